// The assets that have a name ending in $suffix, which is written as in `names`: ".key\n".
MATCH (a:Asset {dyetrace: $generation})
WHERE a.names CONTAINS $suffix
RETURN a.id AS id, coalesce(a.platform, '') AS platform, a.names AS names
