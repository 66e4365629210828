// A batch of relationships of one $type. $rows has a list for each property.
UNWIND range(0, $count - 1) AS i
MATCH (s:Dyetrace {dyetrace: $generation, id: $rows.source[i]})
MATCH (t:Dyetrace {dyetrace: $generation, id: $rows.target[i]})
CREATE (s)-[:$($type) {
  hop: $rows.hop[i], pair: $rows.pair[i], expression: $rows.expression[i], job: $rows.job[i]
}]->(t)
