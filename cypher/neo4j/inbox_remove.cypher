// Messages that the record now holds.
MATCH (message:DyetraceMessage)
WHERE message.dyetrace IN $numbers
DELETE message
