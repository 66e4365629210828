// The answers kept under $key. Each property that holds bytes is a table.
MATCH (answer:DyetraceAnswer {dyetrace: $key})
RETURN answer.checksum AS checksum, [name IN keys(answer) | [name, answer[name]]] AS properties
