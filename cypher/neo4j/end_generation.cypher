// Forget a generation whose nodes are gone.
MATCH (head:DyetraceRecord {dyetrace: 'head'})
SET head.generations = [each IN head.generations WHERE each <> $generation]
