// The relationships that leave the nodes in $ids.
MATCH (s:`Column`:Asset)-[r:FLOWS]->(t)
WHERE s.id IN $ids
RETURN s.id AS source, t.id AS target, r.hop AS hop, r.pair AS pair,
       r.expression AS expression, r.job AS job
