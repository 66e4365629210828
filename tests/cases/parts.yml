# The column t.v has only a part of an address in `before`, and all of it in `after`. Model-labelled.

a pattern:
  path: job.sql
  before: |
    create table dw.t as select regexp_replace(email, '^.*@', '') as v from shop.customers;
  after: |
    create table dw.t as select regexp_replace(email, '^mailto:', '') as v from shop.customers;
a literal that is not stored:
  path: job.sql
  before: |
    create table dw.t as select regexp_replace(email, '.*example', '') as v from shop.customers;
  after: |
    create table dw.t as select regexp_replace(email, 'nothing', '') as v from shop.customers;
a path into a document:
  path: job.sql
  before: |
    create table dw.t as select email::json ->> 'domain' as v from shop.customers;
  after: |
    create table dw.t as select email::json ->> 'address' as v from shop.customers;
a function that is not loaded:
  path: job.sql
  before: |
    create table dw.t as select util.domain_of(email) as v from shop.customers;
  after: |
    create table dw.t as select util.tidy(email) as v from shop.customers;
the body of a function:
  path: job.sql
  before: |
    create function util.part(e text) returns text language sql as $$ select split_part(e, '@', 2) $$;
    create table dw.t as select util.part(email) as v from shop.customers;
  after: |
    create function util.part(e text) returns text language sql as $$ select lower(e) $$;
    create table dw.t as select util.part(email) as v from shop.customers;
the body of a function that it calls:
  path: job.sql
  before: |
    create function util.inner(e text) returns text language sql as $$ select split_part(e, '@', 2) $$;
    create function util.part(e text) returns text language sql as $$ select util.inner(e) $$;
    create table dw.t as select util.part(email) as v from shop.customers;
  after: |
    create function util.inner(e text) returns text language sql as $$ select lower(e) $$;
    create function util.part(e text) returns text language sql as $$ select util.inner(e) $$;
    create table dw.t as select util.part(email) as v from shop.customers;
a literal in a dbt model:
  path: p/models/t.sql
  before: |
    select regexp_replace(email, '.*example', '') as v from shop.customers
  after: |
    select regexp_replace(email, 'nothing', '') as v from shop.customers
a step of Power Query:
  path: S.SemanticModel/model.bim
  before: |
    {"name": "S", "model": {"tables": [{"name": "T", "columns": [{"name": "v"}], "partitions": [{"source": {"type": "m", "expression": "let C = PostgreSQL.Database(\"db\", \"prod\"){[Schema=\"shop\", Item=\"customers\"]}[Data] in Table.AddColumn(C, \"v\", each Text.AfterDelimiter([email], \"@\"))"}}]}]}}
  after: |
    {"name": "S", "model": {"tables": [{"name": "T", "columns": [{"name": "v"}], "partitions": [{"source": {"type": "m", "expression": "let C = PostgreSQL.Database(\"db\", \"prod\"){[Schema=\"shop\", Item=\"customers\"]}[Data] in Table.AddColumn(C, \"v\", each Text.Lower([email]))"}}]}]}}
