// Those of these messages that are still waiting.
MATCH (message:DyetraceMessage)
WHERE message.dyetrace IN $numbers
RETURN message.dyetrace AS number, message.data AS data
