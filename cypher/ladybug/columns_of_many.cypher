// As columns_of, by a join: it reads every column, but only once.
UNWIND $ids AS id
MATCH (c:`Column` {asset: id})
RETURN c.id AS id, c.asset AS asset_id, c.key AS key, c.position AS position
