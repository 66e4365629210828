// The columns of the assets in $ids.
UNWIND $ids AS id
MATCH (a:Dyetrace {dyetrace: $generation, id: id})-[:HAS_COLUMN]->(c:Dyetrace)
RETURN a.id AS asset_id, collect(c.id) AS `id[]`, collect(c.key) AS `key[]`,
       collect(c.position) AS `position[]`
