// Parameters and columns: see the header of matches.rq
MATCH (a:ANP)-[m:MATCHES]-(b:ANP)
WHERE b.language = $language AND m.score >= $min_score
RETURN a.language AS language, a.key AS key, a.english AS english,
       b.language AS match_language, b.key AS match_key, b.english AS match_english,
       m.score AS score, m.method AS method, m.confidence AS confidence, m.origin AS origin
