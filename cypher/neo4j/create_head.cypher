// The head of an empty store, unless there is one already.
MERGE (head:DyetraceRecord {dyetrace: 'head'})
ON CREATE SET head.format = $format, head.state = $state, head.generations = []
