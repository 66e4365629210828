// The descriptions of the columns of the asset $id.
MATCH (a:Asset {dyetrace: $generation, id: $id})-[:HAS_COLUMN]->(c:`Column`)
WHERE c.description <> ''
RETURN c.id AS id, c.description AS description
