// The assets whose name, description, owner or tags contain $text, which is in lower case.
MATCH (a:Asset {dyetrace: $generation})
WHERE a.names CONTAINS $text
   OR lower(a.description) CONTAINS $text
   OR lower(a.owner) CONTAINS $text
   OR lower(a.tagset) CONTAINS $text
RETURN a.id AS id, coalesce(a.description, '') AS description
