# What a breach of `names` exposes. Estates are written as for `support.estates.write_estate`.
# A row is `place < source exposure tags`. `breaks` are words that some trail break must hold.

tags were dropped on the way:
  edges: [a/x > b/y, b/y > c/z hash]
  tags: [a/x PII, a/x GDPR, a/x Internal]
  names: [c]
  rows: [c/z < a/x identifying GDPR+PII]

the original source, not the nearest tag:
  edges: [a/x > b/y, b/y > c/z]
  tags: [a/x PII, b/y PII, c/z PII]
  names: [c.z]
  rows: [c/z < a/x identifying PII]

its own tags:
  edges: [a/x > b/y]
  tags: [a/x PII, b/y PHI]
  names: [b.y, a]
  rows: [a/x < a/x identifying PII, b/y < a/x identifying PII, b/y < b/y identifying PHI]

one column is not its neighbour:
  edges: [a/x > b/x, a/y > b/y]
  tags: [a/x PII, a/y PCI]
  names: [b.y]
  rows: [b/y < a/y identifying PCI]

exceptions and stop rules hide nothing:
  edges: [a/x > b/y hash, b/y > c/z]
  tags: [a/x PII]
  policy: |
    hops: {hash: stop}
    exceptions: [{target: c.z, source: b.y, reason: deal, owner: legal, expires: 2099-01-01}]
  names: [c]
  rows: [c/z < a/x identifying PII]

each form is told apart:
  edges: [a/x > b/t tokenise, a/x > b/m mask, a/x > b/n aggregate, b/t > c/t, b/m > c/m, b/n > c/n]
  tags: [a/x PII]
  names: [c]
  rows: [c/t < a/x pseudonymous PII, c/m < a/x masked PII, c/n < a/x aggregated PII]

a tagged token is still a token:
  edges: [a/x > b/t tokenise]
  tags: [a/x PII, b/t PII]
  names: [b]
  rows: [b/t < a/x pseudonymous PII]

the strongest path counts:
  edges: [a/x > c/z mask, a/x > b/y, b/y > c/z]
  tags: [a/x PII]
  names: [c]
  rows: [c/z < a/x identifying PII]

a filter far upstream is a break and no data:
  edges: [a/diagnosis > b indirect, a/id > b/id, b/id > c/id]
  tags: [a/diagnosis PHI]
  names: [c.id]
  rows: []
  breaks: [a.diagnosis (PHI) decides its rows]

a case branch is a break and no data:
  edges: [a/x > b/flag indirect]
  tags: [a/x PII]
  policy: "hops: {indirect: inherit}"
  names: [b]
  rows: []
  breaks: [a.x (PII) decides its values]

through a deleted table, and from one:
  edges: [a/x > b/y, b/y > c/z, gone/x > c/w]
  tags: [a/x PII, gone/x PCI]
  deleted: [b, gone]
  names: [c]
  rows: [c/w < gone/x identifying PCI, c/z < a/x identifying PII]

past an edge without columns:
  edges: [a/x > b/y, b > c, c/p > d/p, c/q > d/q, d > dashboard]
  tags: [a/x PII]
  names: [c, d.p, dashboard]
  rows: [c < a/x possible PII, d/p < a/x possible PII, dashboard < a/x possible PII]
  breaks: [no column lineage into c]

tables and table tags alone:
  edges: [a > b, b > c]
  tags: [a PII, b PII]
  names: [b, c]
  rows: [b < b identifying PII, b < a possible PII, c < a possible PII]

a tag on the table covers its columns:
  edges: [a/x > b/y]
  tags: [a Confidential]
  names: [b]
  rows: [b/y < a/x identifying Confidential]

a cycle:
  edges: [a/x > b/y, b/y > a/x, b/y > c/z]
  tags: [a/x PII]
  names: [a, c]
  rows: [a/x < a/x identifying PII, c/z < a/x identifying PII]

a field inside the named column:
  edges: [a/x > b/home.phone, a/y > b/home]
  tags: [a/x PII]
  names: [b.home]
  rows: [b/home.phone < a/x identifying PII]

an asset without columns is unknown:
  edges: [a/x > b/y, upload > c]
  tags: [a/x PII]
  names: [upload]
  rows: [upload < possible]
  breaks: [none of its columns is known]

a table without lineage is unknown:
  edges: [a/x > b/y, upload/key > c/key]
  tags: [a/x PII]
  names: [upload]
  rows: []
  breaks: ["no lineage and no tag: key", full schema is not loaded]

tags that are harmless apart:
  edges: [a/zip > met/zip, b/born > met/born, a/zip > half/zip, b/born > half/born mask, met > board]
  tags: [a/zip postcode, b/born birth_date, b/born PHI]
  policy: |
    combinations: [{all: [Postcode, BirthDate], becomes: PII}]
  names: [met, half, board]
  rows:
    - met/born < b/born identifying PHI+PII
    - met/zip < a/zip identifying PII
    - board < a/zip possible PII
    - board < b/born possible PHI+PII
    - half/born < b/born masked PHI

only one part of a combination was taken:
  edges: [a/zip > met/zip, b/born > met/born]
  tags: [a/zip postcode, b/born birth_date]
  policy: |
    combinations: [{all: [Postcode, BirthDate], becomes: PII}]
  names: [met.zip]
  rows: []
