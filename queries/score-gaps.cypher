// Parameters and columns: see the header of score-gaps.rq
MATCH (s:Subcluster)<-[:IN_SUBCLUSTER]-(a:ANP)-[r:HAS_SENTIMENT]->(m:SentimentSource)
WHERE $measure = 'sentiment' AND m.id = $source AND a.language IN $languages
OPTIONAL MATCH (a)-[:HAS_ADJECTIVE_SENSE]->(adjective_sense:Sense)
OPTIONAL MATCH (a)-[:HAS_NOUN_SENSE]->(noun_sense:Sense)
RETURN s.id AS subcluster, s.label AS label, a.language AS language, a.key AS key,
       a.adjective AS adjective, a.noun AS noun, a.english AS english,
       coalesce(adjective_sense.id, '') + ' ' + coalesce(noun_sense.id, '') AS senses, r.value AS value
UNION ALL
MATCH (s:Subcluster)<-[:IN_SUBCLUSTER]-(a:ANP)-[r:EVOKES]->(m:Emotion)
WHERE m.name = $measure AND a.uniform_emotions = false AND a.language IN $languages
OPTIONAL MATCH (a)-[:HAS_ADJECTIVE_SENSE]->(adjective_sense:Sense)
OPTIONAL MATCH (a)-[:HAS_NOUN_SENSE]->(noun_sense:Sense)
RETURN s.id AS subcluster, s.label AS label, a.language AS language, a.key AS key,
       a.adjective AS adjective, a.noun AS noun, a.english AS english,
       coalesce(adjective_sense.id, '') + ' ' + coalesce(noun_sense.id, '') AS senses, r.value AS value
