// `state` names the record's entries and the current generation.
MATCH (head:DyetraceRecord {dyetrace: 'head'})
RETURN head.format AS format, head.state AS state
