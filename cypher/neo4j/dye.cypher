// The audit's core: follow each source's tags downstream, and see which targets still have them.
//   $ids   the sources
//   $hops  the classes of hop to follow
//   $cut   the edges that an exception cuts
//   $tags  for each tag: its name, the tagsets that hold it, and those that satisfy it
// Asked only for the least length, Neo4j searches breadth first and never lists the paths.
UNWIND $ids AS id
MATCH (s:Dyetrace {dyetrace: $generation, id: id})
CALL (s) {
  MATCH p = (s)-[*1..]->(t)
  WHERE all(r IN relationships(p) WHERE r.hop IN $hops AND NOT r.pair IN $cut)
  RETURN t, min(length(p)) AS hops
}
WITH s, t, hops WHERE t <> s  // on a cycle, the source reaches itself
UNWIND [tag IN $tags WHERE s.tagset IN tag.held_by] AS tag
RETURN s.id AS source, tag.name AS tag, collect(t.id) AS `target[]`, collect(hops) AS `hops[]`,
       collect(coalesce(t.tagset, '') IN tag.satisfied_by) AS `inherited[]`
