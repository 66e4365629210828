// The relationships that arrive at the nodes in $ids.
UNWIND $ids AS id
MATCH (s)-[r]->(t:Dyetrace {dyetrace: $generation, id: id})
WHERE r.hop IS NOT NULL
RETURN collect(s.id) AS `source[]`, collect(t.id) AS `target[]`,
       collect(r.hop) AS `hop[]`, collect(r.pair) AS `pair[]`,
       collect(coalesce(r.expression, '')) AS `expression[]`, collect(coalesce(r.job, '')) AS `job[]`
