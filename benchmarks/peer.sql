-- The audit of edges.csv and tags.csv under the default policy, as one recursive query.
-- It leaves out exposure, lost_at and the trail breaks, which dyetrace also works out.
WITH RECURSIVE
edges AS MATERIALIZED (
  SELECT source_asset || '.' || source_column AS source,
         target_asset || '.' || target_column AS target,
         kind = 'aggregate' AS reviewed
  FROM read_csv('edges.csv')
  WHERE kind NOT IN ('mask', 'indirect')
),
tags AS MATERIALIZED (
  SELECT asset || '.' || "column" AS node, list_sort(list(DISTINCT tag)) AS tags
  FROM read_csv('tags.csv')
  GROUP BY node
),
reach (source, target, reviewed, hops) USING KEY (source, target, reviewed) AS (
  SELECT node, node, false, 0 FROM tags
  UNION ALL
  SELECT DISTINCT r.source, e.target, r.reviewed OR e.reviewed, r.hops + 1
  FROM reach r
  JOIN edges e ON e.source = r.target
  ANTI JOIN recurring.reach seen
    ON seen.source = r.source AND seen.target = e.target
    AND seen.reviewed = (r.reviewed OR e.reviewed)
),
handovers AS MATERIALIZED (
  SELECT source, target FROM reach SEMI JOIN tags ON node = target WHERE NOT reviewed
),
handed AS (
  SELECT DISTINCT h.target AS node, unnest(tags.tags) AS tag
  FROM handovers h
  JOIN tags ON tags.node = h.source
  ANTI JOIN handovers back ON back.source = h.target AND back.target = h.source
),
sources AS (
  SELECT DISTINCT node FROM (SELECT node, unnest(tags) AS tag FROM tags EXCEPT FROM handed)
),
pairs AS (
  SELECT source, target, bool_and(reviewed) AS reviewed,
         coalesce(min(hops) FILTER (NOT reach.reviewed), min(hops)) AS hops
  FROM reach SEMI JOIN sources ON node = source
  WHERE source <> target
  GROUP BY source, target
),
compared AS (
  SELECT pairs.*, s.tags AS given, t.tags AS found,
         list_filter(s.tags, lambda tag: NOT list_contains(coalesce(t.tags, []), tag)) AS dropped
  FROM pairs JOIN tags s ON s.node = source LEFT JOIN tags t ON t.node = target
)
SELECT source, target, hops, array_to_string(dropped, ';') AS dropped_tags,
       CASE WHEN dropped = [] THEN 'propagated'
            WHEN reviewed THEN 'review'
            WHEN dropped <> given THEN 'partial'
            WHEN found IS NOT NULL THEN 'different'
            ELSE 'dropped' END AS verdict
FROM compared
