// The generations that have nodes: current, unfinished or replaced.
MATCH (head:DyetraceRecord {dyetrace: 'head'})
RETURN head.generations AS generations
