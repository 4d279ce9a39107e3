// Parameters and columns: see the header of language-groups.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)
WHERE a.language IN $languages
RETURN a.language AS language, s.id AS subcluster, count(*) AS anps
