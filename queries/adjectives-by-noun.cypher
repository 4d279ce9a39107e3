// Parameters and columns: see the header of adjectives-by-noun.rq
MATCH (a:ANP)-[:HAS_NOUN]->(given:Word)
WHERE given.text = $noun
OPTIONAL MATCH (a)-[m:MATCHES]-(:ANP)-[:HAS_NOUN]->(reached:Word)
WHERE m.method <> 'embedding' OR m.score >= $min_score
UNWIND [given.id, coalesce(reached.id, '')] AS word
WITH word, sum(CASE WHEN word = given.id THEN 0 ELSE 1 END) AS links
MATCH (user:ANP)-[:HAS_NOUN]->(w:Word)
WHERE w.id = word AND user.adjective IS NOT NULL
WITH w.language AS language, w.text AS noun, links,
     collect(DISTINCT user.adjective) AS adjectives, collect(DISTINCT user.english) AS english
RETURN language, noun, links, size(adjectives) AS adjective_count, adjectives, english
