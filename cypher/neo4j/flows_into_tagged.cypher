// The relationships that arrive at a node with any tag.
MATCH (s)-[r]->(t:DyetraceTagged {dyetrace: $generation})
WHERE r.hop IS NOT NULL
RETURN collect(s.id) AS `source[]`, collect(t.id) AS `target[]`,
       collect(r.hop) AS `hop[]`, collect(r.pair) AS `pair[]`
