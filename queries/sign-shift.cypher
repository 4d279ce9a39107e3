// Parameters and columns: see the header of sign-shift.rq
MATCH (a:ANP)-[:HAS_SENTIMENT]->(:SentimentSource)
WHERE a.language <> 'en'
WITH DISTINCT a
OPTIONAL MATCH (a)-[m:MATCHES]-(b:ANP)
WHERE b.language = 'en'
WITH a, max(m.score) AS best
OPTIONAL MATCH (a)-[m:MATCHES]-(b:ANP)
WHERE b.language = 'en' AND m.score = best
WITH a, collect(b.id) AS linked
OPTIONAL MATCH (a)-[:TRANSLATES_TO]->(:Translation)<-[:TRANSLATES_TO]-(b:ANP)
WHERE b.language = 'en'
WITH a, linked, collect(DISTINCT b.id) AS translated
WITH a, CASE WHEN $matching = 'links' THEN linked ELSE translated END AS counterparts
UNWIND CASE WHEN size(counterparts) > 0 THEN counterparts ELSE [''] END AS counterpart
MATCH (a)-[r:HAS_SENTIMENT]->(s:SentimentSource)
WHERE $source = s.id OR $source = 'all'
WITH a.id AS anp, a.language AS language, s.id AS source, counterpart,
     (s.minimum + s.maximum) / 2 AS middle, r.value AS value
OPTIONAL MATCH (b:ANP)-[r:HAS_SENTIMENT]->(s:SentimentSource)
WHERE b.id = counterpart AND s.id = source
WITH anp, language, source, value - middle AS own, avg(r.value - middle) AS english
UNWIND [0.0, 0.1, 0.2, 0.3] AS threshold
RETURN source, language, threshold, count(*) AS anps, count(english) AS matched,
       sum(CASE WHEN abs(own) > threshold + 0.000000001 AND own * english < -0.000000000001
                THEN 1 ELSE 0 END) AS shifted
