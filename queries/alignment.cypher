// Parameters and columns: see the header of alignment.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WITH CASE WHEN $level = 'subcluster' THEN s.id ELSE n.id END AS cluster, a.language AS language, count(*) AS members
WITH cluster, collect({language: language, members: members}) AS sides
UNWIND sides AS one
UNWIND sides AS other
RETURN one.language AS language, other.language AS other_language,
       count(*) AS shared, sum(one.members) AS aligned_anps
