// Those of $ids that are assets. Tags come one to a line.
UNWIND $ids AS id
MATCH (a:Dyetrace {dyetrace: $generation, id: id})
WHERE a.asset IS NULL
RETURN coalesce(a.platform, '') AS platform, a.type AS type, coalesce(a.owner, '') AS owner,
       a.deleted AS deleted, coalesce(a.tagset, '') AS tagset,
       trim(reduce(text = '', tag IN a.tags | text + '\n' + tag)) AS tags,
       collect(a.id) AS `id[]`, collect(a.name) AS `asset[]`,
       collect(a.column_count) AS `column_count[]`
