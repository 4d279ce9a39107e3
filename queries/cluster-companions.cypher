// Parameters and columns: see the header of cluster-companions.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WHERE $cluster IN ['', s.id, n.id, s.label, n.label]
  AND s.id >= $from_subcluster AND s.id < $to_subcluster // a slice of them, on a large graph
MATCH (a)<-[:TAGGED_WITH]-(i:Image)-[:MAY_SHOW]->(other:ANP)
WHERE other.language = $seen_in
WITH DISTINCT s.id AS subcluster, s.label AS label, a.language AS language, other.key AS seen,
     other.english AS english, i.id AS image
RETURN subcluster, label, language, seen, english, count(*) AS images
