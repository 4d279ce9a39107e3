// Parameters and columns: see the header of concepts.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WHERE a.language IN $languages
RETURN a.language AS language, a.key AS key, a.label AS label,
       a.adjective AS adjective, a.noun AS noun,
       a.sentiment AS sentiment, a.top_emotion AS top_emotion,
       n.id AS noun_cluster, s.id AS subcluster,
       n.label AS noun_cluster_label, s.label AS subcluster_label
