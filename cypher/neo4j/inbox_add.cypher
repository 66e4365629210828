// A message, kept whoever holds the lock on the record.
CREATE (:DyetraceMessage {dyetrace: $number, data: $data})
