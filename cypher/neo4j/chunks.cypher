// The pieces of one entry of the record.
MATCH (chunk:DyetraceChunk {dyetrace: $digest})
RETURN chunk.start AS start, chunk.data AS data
