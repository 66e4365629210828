// Note a generation before building it, so that the next writer sweeps it if this one is killed.
MATCH (head:DyetraceRecord {dyetrace: 'head'})
SET head.generations = head.generations + $generation
