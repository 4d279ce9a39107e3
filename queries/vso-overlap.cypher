// Parameters and columns: see the header of vso-overlap.rq
MATCH (v:VsoANP)
WHERE coalesce(v.images, 0) >= $min_vso_images
OPTIONAL MATCH (a:ANP)-[:IN_SUBCLUSTER]->(:Subcluster)
WHERE a.key = v.key AND a.language = 'en'
WITH count(*) AS vso_anps, count(a.key) AS shared
WHERE vso_anps > 0
RETURN vso_anps, shared, 1.0 * shared / vso_anps AS share_of_vso
