// Keep an answer, with a property for each of its tables.
CREATE (answer:DyetraceAnswer {dyetrace: $key, checksum: $checksum, at: timestamp()})
SET answer += $files
