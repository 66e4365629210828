// Some pieces of entries that were replaced, or that a killed writer never committed.
MATCH (chunk:DyetraceChunk)
WHERE NOT chunk.dyetrace IN $keep
WITH chunk LIMIT 4
DELETE chunk
RETURN count(*) AS deleted
