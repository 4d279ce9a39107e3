// Parameters and columns: see the header of cluster-pictures.rq
MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)-[:IN_NOUN_CLUSTER]->(n:NounCluster)
WHERE $cluster IN ['', s.id, n.id, s.label, n.label]
  AND s.id >= $from_subcluster AND s.id < $to_subcluster // a slice of them, on a large graph
MATCH (a)<-[r:TAGGED_WITH|MAY_SHOW]-(i:Image)
WHERE (r.score IS NULL) = ($basis = 'tags')
WITH DISTINCT s.id AS subcluster, s.label AS label, a.language AS language,
     i.id AS image, i.sentiment AS seen, i.faces AS faces
RETURN subcluster, label, language, count(*) AS images, count(seen) AS described,
       avg(seen) AS sentiment, count(faces) AS searched, avg(faces) AS faces_per_image
