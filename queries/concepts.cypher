// Parameters and columns: see the header of concepts.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WHERE a.language IN $languages
OPTIONAL MATCH (a)-[:HAS_NOUN_SENSE]->(sense:Sense)
OPTIONAL MATCH (n)-[:IN_THEME]->(t:Theme)
RETURN a.language AS language, a.key AS key, a.label AS label, a.english AS english,
       a.adjective AS adjective, a.noun AS noun,
       a.sentiment AS sentiment, a.top_emotion AS top_emotion,
       n.id AS noun_cluster, s.id AS subcluster,
       n.label AS noun_cluster_label, s.label AS subcluster_label,
       sense.id AS noun_sense, t.id AS theme, a.english_origin AS english_origin
