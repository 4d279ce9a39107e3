// Parameters and columns: see the header of co-occurrence.rq
MATCH (a:ANP)<-[:TAGGED_WITH]-(:Image)-[:TAGGED_WITH]->(b:ANP)
WHERE a.id < b.id AND a.language IN $languages AND b.language IN $languages
WITH a.language AS language, a.key AS key, a.english AS english,
     b.language AS other_language, b.key AS other_key, b.english AS other_english, count(*) AS images
WHERE images >= $min_shared
RETURN language, key, english, other_language, other_key, other_english, images
