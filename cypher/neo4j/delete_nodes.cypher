// Assets and columns that no feed names any more.
UNWIND $rows.id AS id
MATCH (n:Dyetrace {dyetrace: $generation, id: id})
DETACH DELETE n
