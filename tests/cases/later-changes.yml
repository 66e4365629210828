# A finding of `rule` is accepted in `files`. It stays accepted after the `harmless` edit, and fails
# again after `then`, which adds what `new` names. Model-labelled.

a procedure is edited:
  rule: blind-spot
  files: &procedure
    base.sql: &base create table shop.customers (id int, email text, phone text);
    tags.csv: &tags "asset,column,tag\nshop.customers,email,PII\n"
    job.sql: |
      create function shop.notify() returns void language plpython3u as $$
        log(len(plpy.execute("select email from shop.customers")))
      $$;
  harmless:
    job.sql: |
      create table dw.days (d date);

      create function shop.notify() returns void
      language plpython3u as $$
          log(len(plpy.execute("select email from shop.customers")))
      $$;
  then:
    job.sql: |
      create function shop.notify() returns void language plpython3u as $$
        post(plpy.execute("select email from shop.customers"))
      $$;
  new: code

its table gains a sensitive column:
  rule: blind-spot
  files: *procedure
  harmless:
    tags.csv: "asset,column,tag\nshop.customers,email,PII\nshop.customers,id,Internal\n"
  then:
    tags.csv: "asset,column,tag\nshop.customers,email,PII\nshop.customers,phone,PII\n"
  new: shop.customers.phone

a program is edited:
  rule: blind-spot
  files:
    base.sql: *base
    tags.csv: *tags
    sync.py: print(len(db.fetch("select email from shop.customers")))
  harmless:
    other.sql: create table dw.days (d date);
  then:
    sync.py: crm.send(db.fetch("select email from shop.customers"))
  new: code

a dbt model in Python is edited:
  rule: blind-spot
  files:
    p/dbt_project.yml: "name: p"
    p/models/s.yml: "sources: [{name: shop, tables: [{name: customers, columns: [{name: email, tags: [pii]}]}]}]"
    p/models/m.py: "def model(dbt, session):\n    return dbt.source('shop', 'customers').select('id')\n"
  harmless:
    p/models/n.sql: select 1 as one
  then:
    p/models/m.py: "def model(dbt, session):\n    return dbt.source('shop', 'customers')\n"
  new: code

the copy of a deleted source is copied:
  rule: lost-source
  files:
    tags.csv: "asset,column,tag\nshop.customers,email,PII\nshop.staff,email,PII\n"
    assets.csv: "asset,status\nshop.customers,deleted\n"
    job.sql: create table dw.x as select id, email from shop.customers;
  harmless:
    more.sql: create table dw.y as select id from dw.x;
  then:
    more.sql: create table dw.y as select id, email from dw.x;
  new: dw.y.email

the column that a misspelt tag means is copied:
  rule: unmatched-tag
  files:
    base.sql: *base
    tags.csv: "asset,column,tag\nshop.customers,emial,PII\n"
  harmless:
    job.sql: create table dw.x as select id from shop.customers;
  then:
    job.sql: create table dw.x as select id, email from shop.customers;
  new: dw.x.email

a misspelt table in the lineage is copied again:
  rule: unmatched-tag
  files:
    base.sql: *base
    tags.csv: *tags
    job.sql: create table dw.x as select email from shop.custmers;
  harmless:
    more.sql: create table dw.y as select id from shop.customers;
  then:
    more.sql: create table dw.y as select email from dw.x;
  new: dw.y.email
