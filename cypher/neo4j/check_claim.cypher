// No row means that another writer has claimed the head. The SET changes nothing: it locks the
// head before the claim is read, so that nobody can claim it until this transaction ends.
MATCH (head:DyetraceRecord {dyetrace: 'head'})
SET head.format = head.format
WITH head WHERE head.writer = $writer
RETURN true AS claimed
