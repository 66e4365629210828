# One estate, loaded once, and its audit under each policy. `changes` are against the defaults'
# verdicts; null means that the row is gone. The answers are model-labelled.
estate:
  edges:
    - a/x > alias/x
    - a/x > hashed/x hash
    - hashed/x > below/x
    - a/x > both/x
    - hashed/x > both/x
    - a/x > counted/n aggregate
    - h/x > counted/m aggregate
    - c/x > stronger/x
    - c > board
    - lake.copy/x > far/x
  tags: [a/x PII, alias/x personal_data, h/x HIPAA, c/x Confidential, stronger/x Restricted]
  files:
    udf.sql: CREATE TABLE hidden AS SELECT vault.redact(x) AS x FROM h;

defaults:
  a/x > alias/x: different
  a/x > hashed/x: dropped
  a/x > below/x: dropped
  a/x > both/x: dropped
  a/x > counted/n: review
  h/x > counted/m: review
  h/x > hidden/x: dropped
  c/x > stronger/x: different
  c/x > board: dropped

policies:
  - policy: "tags: {PII: {aliases: [personal_data]}}"
    changes: {a/x > alias/x: propagated}
  - policy: "tags: {Confidential: {satisfied_by: [Restricted]}}"
    changes: {c/x > stronger/x: propagated}
  - policy: "tags: {HIPAA: {hops: {aggregate: inherit}}}"
    changes: {h/x > counted/m: dropped}
  - policy: "hops: {aggregate: stop, hash: review}"
    changes: {a/x > counted/n: null, h/x > counted/m: null, a/x > hashed/x: review, a/x > below/x: review}
  - policy: "partial_lineage: reclassify"
    changes: {c/x > board: review}
  - policy: "partial_lineage: block"
    changes: {c/x > board: blocked}
  - policy: "functions: {vault.redact: mask}"
    changes: {h/x > hidden/x: null}
  - policy: "same_as: [[stronger, lake.copy]]"
    changes: {c/x > far/x: dropped, stronger/x > far/x: dropped}
  - policy: "exceptions: [{target: hashed.x, reason: r, owner: o, expires: 2999-01-01}]"
    changes: {a/x > hashed/x: excepted}
  - policy: "exceptions: [{target: hashed, tags: [PCI], reason: r, owner: o, expires: 2999-01-01}]"
    changes: {}
  - policy: "exceptions: [{target: hashed.x, reason: r, owner: o, expires: TODAY}]"
    changes: {a/x > hashed/x: excepted}
  - policy: "exceptions: [{target: hashed.x, reason: r, owner: o, expires: YESTERDAY}]"
    changes: {}
  # both/x is also reached by another path.
  - policy: "exceptions: [{from: a.x, target: hashed.x, reason: r, owner: o, expires: 2999-01-01}]"
    changes: {a/x > hashed/x: excepted, a/x > below/x: excepted}
  - policy: |
      hops: {hash: block}
      exceptions: [{target: hashed.x, reason: r, owner: o, expires: 2999-01-01}]
    changes: {a/x > hashed/x: blocked, a/x > below/x: blocked, a/x > both/x: blocked}
  - policy: |
      hops: {hash: block}
      exceptions: [{from: a.x, target: hashed.x, reason: r, owner: o, expires: 2999-01-01}]
    changes: {a/x > hashed/x: excepted, a/x > below/x: excepted}
  - policy: ""
    changes: {}
