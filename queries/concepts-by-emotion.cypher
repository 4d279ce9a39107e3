// Parameters and columns: see the header of concepts-by-emotion.rq
MATCH (a:ANP)-[r:EVOKES]->(e:Emotion)
WHERE e.name = $emotion AND a.uniform_emotions = false AND a.language IN $languages
WITH a.language AS language, avg(r.value) AS mean, count(*) AS language_anps,
     collect({key: a.key, label: a.label, english: a.english, score: r.value, top: a.top_emotion}) AS anps
UNWIND anps AS anp
WITH language, mean, language_anps, anp
WHERE anp.score > mean + 0.000000000001
RETURN language, anp.key AS key, anp.label AS label, anp.english AS english,
       anp.score AS score, anp.score / mean AS lift, anp.top AS top_emotion, language_anps
