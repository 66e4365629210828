// Wait for the senders' lock. It is held until the transaction ends.
MERGE (lock:DyetraceRecord {dyetrace: 'inbox'})
SET lock.held = true
