// Parameters and columns: see the header of portrait-scores.rq
MATCH (a:ANP)-[:HAS_PORTRAITS]->(p:PortraitProfile)
WHERE p.basis = $basis
RETURN a.language AS language, a.key AS key, a.english AS english, p.images AS images, p.faces AS faces,
       p.score AS score, p.face_size AS face_size
