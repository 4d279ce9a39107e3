// Parameters and columns: see the header of portrait-clusters.rq
MATCH (p:PortraitProfile)<-[:HAS_PORTRAITS]-(a:ANP)-[r:HAS_SENTIMENT]->(s:SentimentSource),
      (a)-[:IN_SUBCLUSTER]->(c:Subcluster)
WHERE p.basis = $basis AND s.id = $source
RETURN a.language AS language, c.id AS subcluster, p.score AS score, p.face_size AS face_size,
       r.value AS sentiment
