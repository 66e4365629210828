// A piece of an entry of the record. It counts only once the head names its digest.
CREATE (:DyetraceChunk {dyetrace: $digest, start: $start, data: $data})
