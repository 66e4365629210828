// New properties for existing nodes. $rows has a list for each property, and null removes one.
UNWIND range(0, $count - 1) AS i
MATCH (n:Dyetrace {dyetrace: $generation, id: $rows.id[i]})
FOREACH (property IN keys($rows) | SET n[property] = $rows[property][i])
REMOVE n:DyetraceTagged
WITH n WHERE n.tagset IS NOT NULL
SET n:DyetraceTagged
