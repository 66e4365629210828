// Some of a generation's nodes. Repeat it until none are `deleted`: separate transactions free their
// memory, which the parts of one CALL ... IN TRANSACTIONS do not always.
MATCH (n:Dyetrace {dyetrace: $generation})
WHERE n.id IS NOT NULL
WITH n LIMIT 2000
DETACH DELETE n
RETURN count(*) AS deleted
