// Become the one writer whose transactions count. This waits for any that is under way.
MATCH (head:DyetraceRecord {dyetrace: 'head'})
SET head.writer = $writer
