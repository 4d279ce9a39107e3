// Parameters and columns: see the header of exact-alignment.rq
MATCH (other:ANP)-[:TRANSLATES_TO]->(t:Translation)
WITH DISTINCT t, other.language AS other_language
MATCH (a:ANP)-[:TRANSLATES_TO]->(t)
RETURN a.language AS language, other_language,
       count(DISTINCT t.id) AS shared, count(DISTINCT a.id) AS aligned_anps
