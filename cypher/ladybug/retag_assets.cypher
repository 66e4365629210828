// Give some assets the same tags. $tags and $tagset have one tag to a line.
UNWIND $ids AS id
MATCH (n:Asset {id: id})
SET n.tags = CASE WHEN $tags = '' THEN CAST([] AS STRING[]) ELSE string_split($tags, '\n') END,
    n.tagset = $tagset,
    n.tagged = $tagset <> ''
