// Parameters and columns: see the header of crowd-ratings.rq
MATCH (a:ANP)-[:HAS_VERDICT]->(v:Verdict)
WHERE v.kind = 'ratings'
RETURN a.language AS language, a.key AS key, v.judgements AS judgements, v.mean AS rating,
       v.agreement AS agreement, a.sentiment AS lexicon
