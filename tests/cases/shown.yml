# Inputs that pass `check` though they may tell shop.customers.email, and what the answer then says.
# Model-labelled.

a DROP in a later migration:
  dialect: postgres
  says: an input says that they are deleted (dw.x)
  files:
    db/V1__copy.sql: create table dw.x as select email from shop.customers;
    db/V2__tidy.sql: drop table dw.x;
a constant that an IF chooses:
  dialect: postgres
  says: May need PII
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      do $$ declare r record; f int; begin for r in select id, email from shop.customers loop if r.email like '%@clinic.org' then f := 1; else f := 0; end if; insert into ops.log (n) values (f); end loop; end $$;
a constant that a function returns after a test:
  dialect: tsql
  says: May need PII
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      go
      create function dbo.staff(@id int) returns int as begin if exists (select 1 from shop.customers where id = @id and email like '%@us.org') return 1; return 0; end
      go
      insert into ops.log (n) select dbo.staff(id) from dw.orders;
a row that an IF lets in:
  dialect: postgres
  says: decides rows or values of ops.log
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      do $$ declare r record; begin for r in select id, email from shop.customers loop if r.email like '%@clinic.org' then insert into ops.log (n) values (r.id); end if; end loop; end $$;
a column that a dbt variable leaves out:
  says: if a run sets a variable (mask)
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
      vars: {mask: true}
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
    p/models/m.sql: |
      select id, {% if var('mask') %} null {% else %} email {% endif %} as e from {{ source('shop', 'customers') }}
one field of OPENJSON in a source and a log:
  dialect: tsql
  says: ops.log gets fields of the same argument
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      go
      create procedure shop.add_all @j nvarchar(max) as begin insert into shop.customers (email, country) select email, country from openjson(@j) with (email nvarchar(200), country nvarchar(20)); insert into ops.log (addr) select email from openjson(@j) with (email nvarchar(200)); end
a source loses its tag after it is copied:
  dialect: snowflake
  says: PII was removed, so its copies are no longer audited (dw.kept.ssn)
  files:
    job.sql: |
      create table hr.staff (id int, ssn varchar with tag (gov.tags.pii = 'ssn'));
      create table dw.kept as select id, ssn from hr.staff;
      alter table hr.staff modify column ssn unset tag gov.tags.pii;
a sheet drops one of its tags:
  dialect: postgres
  says: PII was removed, so its copies are no longer audited (dw.kept.ssn)
  files:
    tags.csv: "asset,column,tag\nshop.customers,email,PII\nhr.staff,ssn,PII\n"
    job.sql: &kept create table dw.kept as select ssn from hr.staff;
  then:
    - tags.csv: &others "asset,column,tag\nshop.customers,email,PII\n"
    - tags.csv: "asset,column,tag\nshop.customers,email,PII\nshop.customers,id,key\n"
a sheet drops the tag of a whole table:
  dialect: postgres
  says: PII was removed, so its copies are no longer audited (dw.kept.ssn)
  files:
    tags.csv: "asset,column,tag\nshop.customers,email,PII\nhr.staff,,PII\n"
    job.sql: *kept
  then:
    - tags.csv: *others
the access history shows only a harmless column of a view:
  dialect: snowflake
  says: DB.DW.V may hold more of its columns than were seen
  files:
    deps.csv: |
      REFERENCED_DATABASE,REFERENCED_SCHEMA,REFERENCED_OBJECT_NAME,REFERENCED_OBJECT_DOMAIN,REFERENCING_DATABASE,REFERENCING_SCHEMA,REFERENCING_OBJECT_NAME,REFERENCING_OBJECT_DOMAIN
      DB,SHOP,CUSTOMERS,TABLE,DB,DW,V,VIEW
    h.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q,2026-12-21 10:00:00,bob,"[{""objectDomain"": ""View"", ""objectName"": ""DB.DW.V"", ""objectId"": 467, ""columns"": [{""columnName"": ""COUNTRY""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""COUNTRY""}]}]",[],
a handler stores the error of a cast:
  dialect: postgres
  says: an error may quote its values
  files:
    job.sql: |
      create table dw.rejects (id int, why text);
      do $$ declare r record; n uuid; begin for r in select id,email from shop.customers loop begin n := r.email::uuid; exception when others then insert into dw.rejects values (r.id, sqlerrm); end; end loop; end $$;
a handler stores the detail of a unique violation:
  dialect: postgres
  says: an error may quote its values
  files:
    job.sql: |
      create table dw.errs (why text);
      create unique index on shop.customers(email);
      do $$ declare d text; begin update shop.customers set email=lower(email); exception when unique_violation then get stacked diagnostics d = pg_exception_detail; insert into dw.errs values (d); end $$;
a foreign key to a tagged copy:
  dialect: postgres
  says: Some foreign keys refer to a source or its copy
  files:
    job.sql: |
      create table dw.logins (login text primary key, id int);
      create table dw.sessions (login text references dw.logins(login) on update cascade);
      insert into dw.logins values ('u1',1); insert into dw.sessions values ('u1');
      update dw.logins l set login=c.email from shop.customers c where c.id=l.id;
  then:
    - t2.csv: |
        asset,column,tag
        dw.logins,login,PII
a dbt model that takes another alias:
  dialect: snowflake
  says: Nothing fills it any more
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='table') }} select email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='table', alias='n') }} select id from shop.customers
a Databricks run reads one table and writes from another:
  says: which it writes later
  files:
    l.csv: |
      source_table_full_name,source_column_name,target_table_full_name,target_column_name,event_time,entity_type,entity_id,entity_run_id
      main.shop.customers,email,,,2026-12-21 10:00,JOB,7,r1
      main.dw.orders,id,main.dw.out,id,2026-12-21 10:05,JOB,7,r1
a Tableau URL action:
  says: a URL action puts it
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='c' table='[shop].[customers]' type='table'/></connection><column name='[email]' datatype='string'/></datasource></datasources>
      <actions><action name='[Action1]'><link expression='https://example.com/find?q=&lt;[email]&gt;'/></action></actions></workbook>
    more.csv: |
      asset,column,tag
      w.data.d,email,PII
a dbt table becomes ephemeral:
  dialect: snowflake
  says: Nothing fills it any more
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='table') }} select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='ephemeral') }} select id from shop.customers
a log reads a column that a copy's loaded definition lacks:
  dialect: postgres
  says: dw.t has a column of this name
  files:
    v.sql: |
      create table dw.t as select id from shop.customers;
  then:
    - log.csv: |
        query_text,start_time
        create table dw.x as select email from dw.t,2026-12-21 10:00
a dbt model moves to another schema as it is tagged:
  says: once built it in the default schema
  dialect: postgres
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
    p/models/m.sql: |
      {{ config(materialized='table') }} select id,email from {{ source('shop','customers') }}
  then:
    - p/models/m.sql: |
        {{ config(materialized='table', schema='secure') }} select id,email from {{ source('shop','customers') }}
      p/models/m.yml: |
        version: 2
        models:
        - name: m
          columns:
          - name: email
            tags: [pii]
an export lists the tag of a table that an event saw replaced:
  says: If the export is older
  dialect: snowflake
  files:
    j.sql: |
      create table db.dw.x as select id, email from shop.customers
    t.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_NAME
      GOV,T,PII,y,DB,DW,11,X,,COLUMN,EMAIL
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-12-23T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000003"}, "job": {"namespace": "a", "name": "j", "facets": {"sql": {"query": "create or replace table db.dw.x as select email from db.shop.customers"}}}, "inputs": [{"namespace": "snowflake://acme", "name": "db.shop.customers", "facets": {}}], "outputs": [{"namespace": "snowflake://acme", "name": "db.dw.x", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "snowflake://acme", "name": "db.shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a plain CREATE TABLE AS loses a column:
  says: Nothing that is loaded empties its table
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select id,email from shop.customers;
  then:
    - job.sql: |
        create table dw.x as select id from shop.customers;
a plain CREATE TABLE AS masks a column:
  says: Nothing that is loaded empties its table
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select id,email from shop.customers;
  then:
    - job.sql: |
        create table dw.x as select id,null::text email from shop.customers;
a sheet loses a flow:
  says: Nothing that is loaded empties its table
  dialect: postgres
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column
      shop.customers,id,dw.x,id
      shop.customers,email,dw.x,email
  then:
    - map.csv: |
        source_asset,source_column,target_asset,target_column
        shop.customers,id,dw.x,id
a copy's tag is on a table of its name in some database:
  says: their lineage does not name (share.dw.contacts)
  dialect: postgres
  files:
    job.sql: |
      create table dw.contacts as select email from shop.customers;
    t.csv: |
      asset,column,tag
      share.dw.contacts,email,PII
RAISE LOG quotes the address:
  says: in the server's log
  dialect: postgres
  files:
    a.sql: |
      create procedure shop.remind() language plpgsql as $$
      declare r record;
      begin
        for r in select id, email from shop.customers loop
          raise log 'reminding %', r.email;
        end loop;
      end $$;
      call shop.remind();
RAISERROR WITH LOG quotes the address:
  says: in the server's log
  dialect: tsql
  files:
    a.sql: |
      create procedure dw.p as begin declare @e varchar(200); select top 1 @e = email from shop.customers; raiserror('bounce %s', 10, 1, @e) with log; end
a log renames another table to the name that an export tags:
  says: A log saw some copies made again
  files:
    ah.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED,OBJECT_MODIFIED_BY_DDL
      q0,2025-03-01 10:00:00.000 +0000,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 0}, {""columnName"": ""EMAIL"", ""columnId"": 1}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 0}, {""columnName"": ""EMAIL"", ""columnId"": 1}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS_NEW"", ""objectId"": 3, ""columns"": [{""columnName"": ""ID"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}]}, {""columnName"": ""ADDR"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]","{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS_NEW"", ""objectId"": 3, ""operationType"": ""CREATE"", ""properties"": {}}"
      q1,2025-03-01 10:01:00.000 +0000,ETL,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 2, ""operationType"": ""DROP"", ""properties"": {}}"
      q2,2025-03-01 10:02:00.000 +0000,ETL,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS_NEW"", ""objectId"": 3, ""operationType"": ""ALTER"", ""properties"": {""objectName"": {""value"": ""PROD.DW.CONTACTS""}}}"
    tr.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME
      GOV,T,1,PII,email,PROD,DW,2,CONTACTS,,COLUMN,2,ADDR
a logged rename takes the place of a table that an export tags:
  says: A log saw some copies made again
  dialect: snowflake
  files:
    tr.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME
      GOV,T,1,PII,email,PROD,DW,2,CONTACTS,,COLUMN,2,ADDR
  then:
    - q.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table prod.dw.contacts_new as select id, email as addr from prod.shop.customers",2025-03-01 10:00:00,etl,1,SUCCESS
        drop table prod.dw.contacts,2025-03-01 10:01:00,etl,1,SUCCESS
        alter table prod.dw.contacts_new rename to prod.dw.contacts,2025-03-01 10:02:00,etl,1,SUCCESS
a copy has a namesake of its source's tag:
  says: by a namesake of their source's tag
  dialect: snowflake
  files:
    j.sql: |
      alter table shop.customers modify column email set tag gov.tags.pii = 'email'; create table dw.contacts as select id, email from shop.customers; create tag sandbox_jo.public.pii; alter table dw.contacts modify column email set tag sandbox_jo.public.pii = 'email';
the access history replaces a table that an export tags:
  says: A log saw some copies made again
  files:
    x/a.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      0,2025-03-01 00:10:00.000 +0000,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.C"", ""objectId"": 99, ""columns"": [{""columnName"": ""ID"", ""columnId"": 990, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""columnId"": 991, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]",
      1,2025-03-01 01:00:00.000 +0000,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.C"", ""objectId"": 200, ""columns"": [{""columnName"": ""ID"", ""columnId"": 2000, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""columnId"": 2001, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]","{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.C"", ""objectId"": 200, ""operationType"": ""REPLACE"", ""properties"": {}}"
    x/t.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME
      GOV,TAGS,1,PII,email,PROD,DW,,C,,COLUMN,,EMAIL
a field of a tags sheet that is not read:
  says: searched for known words (ampel)
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    t.csv: |
      asset,column,tag,ampel
      dw.x,email,PII,rot
a folder has a file in no known format:
  says: Some feeds have files that were skipped
  files:
    r/a.sql: |
      create table dw.w as select id from shop.customers;
    r/flow.json: |
      {"nodes": {"n1": {"nodeType": ".v1.LoadSql", "name": "customers"}}}
a bare table that is taken for a tagged one of some schema:
  dialect: postgres
  says: their lineage does not name (dw.leads)
  files:
    ddl.sql: create table dw.leads (id int, email varchar(200));
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.leads,email,PII
    j.sql: create table leads as select id, email from shop.customers
a folder has a log whose headers are not known:
  says: Some feeds have files that were skipped
  files:
    r/a.sql: create table dw.w as select id from shop.customers;
    r/log.csv: |
      wann,was
      2026-01-01,insert into leads select email from kunden
a Looker tile that drills to a tagged field:
  says: decides rows or values of lk.dashboards.d
  files:
    lk/manifest.lkml: 'project_name: "lk"'
    lk/c.view.lkml: |
      view: customers {
        sql_table_name: shop.customers ;;
        dimension: country {}
        dimension: email { tags: ["PII"] }
        measure: count { type: count drill_fields: [detail*] }
        set: detail { fields: [country, email] }
      }
    lk/m.model.lkml: |
      include: "*.view.lkml"
      include: "*.dashboard"
      explore: customers {}
    lk/d.dashboard.lookml: |
      - dashboard: d
        elements:
        - {name: t, model: m, explore: customers, fields: [customers.country, customers.count]}
a skipped file names the table:
  says: checks.yml names it, and is in no format that is read
  files:
    gov/orders.sql: create table shop.orders (id int);
    gov/checks.yml: |
      checks for shop.customers:
        - missing_count(email) = 0
an edge without columns reaches a table with one tagged column:
  says: tagged because one of their columns is (dw.contacts)
  files:
    more.csv: |
      asset,column,tag
      dw.contacts,email,PII
    edges.csv: |
      source_asset,target_asset
      shop.customers,dw.contacts
a call without brackets of a function that is not loaded:
  dialect: postgres
  says: contact is read from it, and its schema has no such column
  files:
    job.sql: create view dw.v as select c.id, c.contact from shop.customers c;
a table gains a column after Looker's star was loaded:
  dialect: postgres
  says: new or has moved since this feed was loaded
  files:
    base.sql: |
      create table shop.customers (id int, country text, phone text);
    tags.csv: |
      asset,column,tag
      shop.customers,phone,PII
    lk/c.view.lkml: |
      view: c {
        derived_table: { sql: select * except (phone) from shop.customers ;; persist_for: "24 hours" }
        dimension: id { sql: ${TABLE}.id ;; }
      }
  then:
    - base.sql: |
        create table shop.customers (id int, country text, phone text, email text);
      tags.csv: |
        asset,column,tag
        shop.customers,phone,PII
        shop.customers,email,PII
a dbt table is left behind, and its tag moves on:
  dialect: postgres
  says: Nothing fills it any more
  files:
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: p
    proj/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, user: u, password: '', port: 5432, dbname: wh, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
        - name: s
          schema: shop
          tables:
            - name: customers
    proj/models/m.sql: |
      {{ config(materialized='table') }} select id,email from {{ source('s','customers') }}
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      wh.dw.m,email,PII
  then:
    - proj/models/m.sql: |
        {{ config(materialized='table',alias='people') }} select id,email from {{ source('s','customers') }}
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        wh.dw.people,email,PII
a model is tagged as it becomes ephemeral:
  dialect: postgres
  says: Nothing fills it any more
  files:
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: p
    proj/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, user: u, password: '', port: 5432, dbname: wh, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
        - name: s
          schema: shop
          tables:
            - name: customers
    proj/models/m.sql: |
      {{ config(materialized='table') }} select id,email from {{ source('s','customers') }}
  then:
    - proj/models/m.sql: |
        {{ config(materialized='ephemeral') }} select id,email from {{ source('s','customers') }}
      proj/models/m.yml: |
        version: 2
        models:
          - name: m
            columns:
              - {name: email, tags: [pii]}
a logged star ran before its table's schema gained a column:
  dialect: postgres
  says: the column is new or has moved
  files:
    base.sql: |
      create table shop.customers (id int, country text);
    tags.csv: |
      asset,column,tag
      crm.people,phone,PII
    log.csv: |
      query_text,start_time
      create table dw.x as select * from shop.customers,2020-01-01 10:00
  then:
    - base.sql: |
        create table shop.customers (id int, country text, email text);
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
two feeds define and call one routine:
  sensitive: false
  dialect: postgres
  says: another gives it other code
  files:
    a.sql: |
      create procedure etl.keep(v text) language sql as $$ insert into dw.a (v) values (v) $$;
      call etl.keep('x');
    b.sql: |
      create procedure etl.keep(v text) language sql as $$ insert into dw.b (v) values (v) $$;
      call etl.keep('y');
a table's template gains a generated column:
  sensitive: false
  dialect: postgres
  says: the column is new or has moved
  files:
    d.sql: |
      create table dw.tpl(id int,email text);
    a.sql: |
      drop table if exists stg.people; create table stg.people (like dw.tpl including all);insert into stg.people(id,email) select id,email from shop.customers
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      stg.people,email,PII
  then:
    - d.sql: |
        create table dw.tpl(id int,email text,k text generated always as (lower(email)) stored);
a writer's stage moves, and its reader's table is never emptied:
  dialect: snowflake
  says: Nothing that is loaded empties its table
  files:
    st.sql: |
      create or replace stage dw.out url='s3://lake/a/';
    job.sql: |
      copy into @dw.out/c/ from (select id,email from shop.customers);
    ext.sql: |
      create stage dw.inn url='s3://lake/a/'; create table dw.t(id int,email text); copy into dw.t from @dw.inn/c/;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.out,,PII
  then:
    - st.sql: |
        create or replace stage dw.out url='s3://lake/b/';
a table gains a column with the name of a routine's variable:
  dialect: oracle
  says: the column is new or has moved
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.x,contact,PII
    a.sql: |
      create table dw.x(id number); create table dw.o(v varchar2(200));
    j.sql: |
      create or replace procedure dw.p is contact varchar2(200) := 'none'; begin insert into dw.o(v) select contact from dw.x; end;
      /
  then:
    - b.sql: |
        alter table dw.x add (contact varchar2(200)); insert into dw.x(id,contact) select id,email from shop.customers;
a table loses a column with the name of a script's alias:
  sensitive: false
  dialect: snowflake
  says: it has lost a column
  files:
    a.sql: |
      create table dw.x(id int,v varchar);
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.o,v,PII
    j.sql: |
      create or replace table dw.o as select c.email as v, v as w from shop.customers c join dw.x on x.id=c.id;
  then:
    - a.sql: |
        create table dw.x(id int);
