// The columns of the assets in $ids.
MATCH (a:Asset)-[:HAS_COLUMN]->(c:`Column`)
WHERE a.id IN $ids
RETURN c.id AS id, a.id AS asset_id, c.key AS key, c.position AS position
