// The columns of any asset whose key is $key, or ends in the nested field $dotted.
MATCH (c:`Column` {dyetrace: $generation})
WHERE c.key = $key OR c.key ENDS WITH $dotted
RETURN c.id AS id
