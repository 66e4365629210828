// Every node that reaches each of $ids over the classes of hop in $hops, short of the edges in $cut.
UNWIND $ids AS id
MATCH (s:Dyetrace {dyetrace: $generation, id: id})
CALL (s) {
  MATCH p = (s)<-[*1..]-(t)
  WHERE all(r IN relationships(p) WHERE r.hop IN $hops AND NOT r.pair IN $cut)
  RETURN t, min(length(p)) AS hops
}
WITH s, t, hops WHERE t <> s
RETURN s.id AS start, collect(t.id) AS `node[]`, collect(hops) AS `hops[]`
