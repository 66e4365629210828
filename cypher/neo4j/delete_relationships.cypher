// Every flow from each source to its target.
UNWIND range(0, $count - 1) AS i
MATCH (s:Dyetrace {dyetrace: $generation, id: $rows.source[i]})
MATCH (t:Dyetrace {dyetrace: $generation, id: $rows.target[i]})
MATCH (s)-[r]->(t)
WHERE r.hop IS NOT NULL
DELETE r
