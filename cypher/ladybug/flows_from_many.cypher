// As flows_from, by a join: it reads every relationship, but only once.
UNWIND $ids AS id
MATCH (s:`Column`:Asset {id: id})-[r:FLOWS]->(t)
RETURN s.id AS source, t.id AS target, r.hop AS hop, r.pair AS pair,
       r.expression AS expression, r.job AS job
