// The messages that wait to be taken into the record.
MATCH (message:DyetraceMessage)
RETURN collect(message.dyetrace) AS numbers
