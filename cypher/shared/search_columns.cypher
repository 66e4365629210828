// The columns whose name, description or tags contain $text, which is in lower case.
MATCH (c:`Column` {dyetrace: $generation})
WHERE c.key CONTAINS $text
   OR lower(c.description) CONTAINS $text
   OR lower(c.tagset) CONTAINS $text
RETURN c.id AS id, coalesce(c.description, '') AS description
