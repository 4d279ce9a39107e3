// Parameters and columns: see the header of single-language-clusters.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WITH CASE WHEN $level = 'subcluster' THEN s.id ELSE n.id END AS cluster,
     CASE WHEN $level = 'subcluster' THEN s.label ELSE n.label END AS label,
     min(a.language) AS language, max(a.language) AS last, collect(a.key) AS concepts,
     collect(DISTINCT a.english) AS english
WHERE language = last AND language IN $languages
RETURN cluster, label, language, size(concepts) AS concept_count, concepts, english
