// The audit's core: follow each source's tags downstream, and see which targets still have them.
//   $ids   the sources
//   $hops  the classes of hop to follow
//   $cut   the edges that an exception cuts
//   $tags  for each tag: its name, the tagsets that hold it, and those that satisfy it
// SHORTEST visits each node once for each source, however many paths lead there.
MATCH (s:`Column`:Asset)
      -[e:FLOWS* SHORTEST 1..65535 (r, _ | WHERE r.hop_id IN $hops AND NOT r.pair IN $cut | {}, {})]->
      (t:`Column`:Asset)
WHERE s.tagged AND s.id IN $ids
WITH s.id AS source, s.tagset AS given, t.id AS target, t.tagset AS found, length(e) AS hops
UNWIND $tags AS tag
WITH source, given, target, found, hops, tag
WHERE given IN tag.held_by AND target <> source
RETURN source, target, hops, tag.name AS tag, found IN tag.satisfied_by AS inherited
