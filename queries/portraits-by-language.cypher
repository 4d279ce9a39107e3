// Parameters and columns: see the header of portraits-by-language.rq
MATCH (p:PortraitProfile)<-[:HAS_PORTRAITS]-(a:ANP)-[r:HAS_SENTIMENT]->(s:SentimentSource)
WHERE p.basis = $basis AND s.id = $source
RETURN a.language AS language, p.score AS score, p.faces AS faces, p.images AS images,
       p.face_size AS face_size, r.value AS sentiment
