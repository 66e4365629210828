// Those of $ids that are columns. Tags come one to a line.
UNWIND $ids AS id
MATCH (c:Dyetrace {dyetrace: $generation, id: id})
WHERE c.asset IS NOT NULL
RETURN coalesce(c.type, '') AS column_type, coalesce(c.tagset, '') AS tagset,
       trim(reduce(text = '', tag IN c.tags | text + '\n' + tag)) AS tags,
       collect(c.id) AS `id[]`, collect(c.asset) AS `asset_id[]`, collect(c.name) AS `column[]`
