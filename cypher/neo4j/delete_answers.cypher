// Make room for an answer: delete any under its $key, and all but the newest $others.
MATCH (answer:DyetraceAnswer)
WITH answer ORDER BY answer.at DESC
WITH collect(answer) AS answers
WITH answers, [each IN answers WHERE each.dyetrace <> $key][..$others] AS kept
UNWIND [each IN answers WHERE NOT each IN kept] AS old
CALL (old) { DELETE old } IN TRANSACTIONS OF 1 ROW
