// Parameters and columns: see the header of crowd-rejected.rq
MATCH (a:ANP)-[:HAS_VERDICT]->(v:Verdict)
WHERE v.kind = 'votes' AND v.mean <= 0.5
RETURN 'deprecate' AS action, a.language AS language, a.key AS key, a.english AS english, v.mean AS yes
