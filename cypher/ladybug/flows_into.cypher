// The relationships that arrive at the nodes in $ids.
MATCH (s)-[r:FLOWS]->(t:`Column`:Asset)
WHERE t.id IN $ids
RETURN s.id AS source, t.id AS target, r.hop AS hop, r.pair AS pair,
       r.expression AS expression, r.job AS job
