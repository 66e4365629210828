// Those of $ids that are columns.
UNWIND $ids AS id
MATCH (c:`Column` {id: id})
RETURN c.id AS id, c.asset AS asset_id, c.name AS `column`, c.type AS column_type,
       list_to_string('\n', c.tags) AS tags, c.tagset AS tagset
