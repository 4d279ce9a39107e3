// Parameters and columns: see the header of crowd-votes.rq
MATCH (a:ANP)-[:HAS_VERDICT]->(v:Verdict)
WHERE v.kind = 'votes'
RETURN a.language AS language, count(*) AS anps, sum(v.judgements) AS judgements,
       avg(CASE WHEN v.mean > 0.5 THEN 1.0 ELSE 0.0 END) AS accepted, avg(v.agreement) AS agreement
