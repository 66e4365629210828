// The columns, and the assets without columns, whose tagset is one of $tagsets.
// Unless they are $deleted, they could be sources.
MATCH (n:DyetraceTagged {dyetrace: $generation})
WHERE n.deleted = $deleted AND n.tagset IN $tagsets
  AND coalesce(n.column_count, 0) = 0
RETURN n.tagset AS tagset, collect(n.id) AS `id[]`
