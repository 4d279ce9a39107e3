// Parameters and columns: see the header of subtree.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WHERE $cluster IN ['', s.id, n.id, s.label, n.label]
RETURN n.id AS noun_cluster, n.label AS noun_cluster_label,
       s.id AS subcluster, s.label AS subcluster_label,
       a.language AS language, a.key AS key, a.label AS label, a.english AS english
