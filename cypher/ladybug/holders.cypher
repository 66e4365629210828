// The columns, and the assets without columns, whose tagset is one of $tagsets.
// Unless they are $deleted, they could be sources.
MATCH (n:`Column`:Asset)
WHERE n.tagged AND n.deleted = $deleted AND n.tagset IN $tagsets
  AND coalesce(n.column_count, 0) = 0
RETURN n.id AS id, n.tagset AS tagset
