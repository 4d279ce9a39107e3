// Parameters and columns: see the header of counts.rq
MATCH (a:ANP)-[:HAS_NOUN]->(:Word)
WHERE coalesce(a.images, 0) >= $min_images
RETURN a.language AS language, count(*) AS anps,
       count(DISTINCT a.adjective) AS adjectives, count(DISTINCT a.noun) AS nouns
