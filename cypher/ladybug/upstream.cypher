// Every node that reaches each of $ids over the classes of hop in $hops, short of the edges in $cut.
MATCH (s:`Column`:Asset)
      <-[e:FLOWS* SHORTEST 1..65535 (r, _ | WHERE r.hop_id IN $hops AND NOT r.pair IN $cut | {}, {})]-
      (t:`Column`:Asset)
WHERE s.id IN $ids
WITH s.id AS start, t.id AS node, length(e) AS hops
WHERE node <> start
RETURN start, node, hops
