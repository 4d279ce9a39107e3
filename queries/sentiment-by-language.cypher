// Parameters and columns: see the header of sentiment-by-language.rq
MATCH (a:ANP)-[r:HAS_SENTIMENT]->(s:SentimentSource)
WHERE s.id = $source
RETURN a.language AS language, r.value AS value, a.images AS images, count(*) AS anps
