// Wait for the lock. It is held until the transaction ends, which is never by a commit.
MERGE (lock:DyetraceRecord {dyetrace: 'lock'})
SET lock.held = true
