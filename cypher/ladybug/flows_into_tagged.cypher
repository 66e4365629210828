// The relationships that arrive at a node with any tag.
MATCH (s)-[r:FLOWS]->(t:`Column`:Asset)
WHERE t.tagged
RETURN s.id AS source, t.id AS target, r.hop AS hop, r.pair AS pair
