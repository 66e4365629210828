// Those of $ids that are assets.
UNWIND $ids AS id
MATCH (a:Asset {id: id})
RETURN a.id AS id, a.name AS asset, a.platform AS platform, a.type AS type, a.owner AS owner,
       a.deleted AS deleted, a.column_count AS column_count,
       list_to_string('\n', a.tags) AS tags, a.tagset AS tagset
