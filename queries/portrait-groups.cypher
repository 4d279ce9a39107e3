// Parameters and columns: see the header of portrait-groups.rq
MATCH (p:PortraitProfile)<-[:HAS_PORTRAITS]-(a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)
WHERE p.basis = $basis AND p.score > $min_score
RETURN a.language AS language, s.id AS subcluster, count(*) AS anps
