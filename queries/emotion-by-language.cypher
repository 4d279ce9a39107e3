// Parameters and columns: see the header of emotion-by-language.rq
MATCH (a:ANP)-[r:EVOKES]->(e:Emotion)
WITH a.language AS language, e.name AS emotion, r.value AS value,
     CASE WHEN a.uniform_emotions THEN 0 ELSE 1 END AS evidence, coalesce(a.images, 0) AS images
RETURN language, emotion, sum(evidence) AS anps, sum(1 - evidence) AS uniform_anps,
       sum(evidence * value) AS plain, sum(evidence * value * images) AS weighted
