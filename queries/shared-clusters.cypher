// Parameters and columns: see the header of shared-clusters.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WITH CASE WHEN $level = 'subcluster' THEN s.id ELSE n.id END AS cluster,
     CASE WHEN $level = 'subcluster' THEN s.label ELSE n.label END AS label,
     collect(a.language + ':' + a.key) AS concepts,
     collect(DISTINCT a.english) AS english,
     collect(DISTINCT a.language) AS languages
WHERE all(wanted IN $languages WHERE wanted IN languages)
  AND size(languages) >= CASE WHEN $min_languages + size($languages) = 0 THEN 2 ELSE $min_languages END
RETURN cluster, label, size(languages) AS language_count, languages,
       size(concepts) AS concept_count, concepts, english
