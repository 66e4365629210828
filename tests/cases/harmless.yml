# Inputs that name shop.customers and leave no copy of its email. Model-labelled.

pg_partman and pg_cron:
  dialect: postgres
  files:
    job.sql: |
      select partman.create_parent('dw.events','at','1 day'); call partman.run_maintenance_proc(); select cron.schedule('v','0 3 * * *','vacuum shop.customers');
upkeep in T-SQL:
  dialect: tsql
  files:
    job.sql: |
      alter index all on shop.customers rebuild with (online = on);
      update statistics shop.customers with fullscan;
      dbcc checkident ('shop.customers', reseed, 0);
      dbcc checktable ('shop.customers');
      exec sp_updatestats;
      exec sp_recompile 'shop.customers';
      exec sp_spaceused 'shop.customers';
      set identity_insert shop.customers on;
      alter table shop.customers nocheck constraint all;
      alter table shop.customers with check check constraint all;
indexes rebuilt in a loop:
  dialect: tsql
  files:
    job.sql: |
      declare @t sysname, @s nvarchar(max);
      declare c cursor for select name from sys.tables; open c; fetch next from c into @t;
      while @@fetch_status = 0 begin set @s = N'alter index all on ' + quotename(@t) + N' reorganize'; exec sp_executesql @s; fetch next from c into @t; end; close c; deallocate c;
      exec sp_MSforeachtable 'update statistics ?';
upkeep in Oracle:
  dialect: oracle
  files:
    job.sql: |
      begin dbms_stats.gather_table_stats('SHOP','CUSTOMERS', cascade => true); end;
      /
      alter table shop.customers enable row movement;
      alter table shop.customers shrink space;
      alter table shop.customers move online tablespace users;
      analyze table shop.customers compute statistics;
      audit select on shop.customers by access;
      create or replace trigger shop.t before insert on shop.customers for each row begin select shop.s.nextval into :new.id from dual; :new.updated := sysdate; end;
      /
      begin execute immediate 'drop index shop.i'; exception when others then if sqlcode != -1418 then raise; end if; end;
      /
upkeep in MySQL:
  dialect: mysql
  files:
    job.sql: |
      /*!40101 SET NAMES utf8 */;
      LOCK TABLES shop.customers WRITE; /*!40000 ALTER TABLE shop.customers DISABLE KEYS */; UNLOCK TABLES;
      optimize table shop.customers; analyze table shop.customers update histogram on country; check table shop.customers; checksum table shop.customers; repair table shop.customers;
      alter table shop.customers convert to character set utf8mb4 collate utf8mb4_unicode_ci, algorithm=inplace, lock=none;
      alter table shop.customers modify email varchar(320) not null, add fulltext key f (email);
      flush tables shop.customers; show create table shop.customers;
      create trigger t before update on shop.customers for each row set new.updated_at = now();
upkeep in Databricks:
  dialect: databricks
  files:
    job.sql: |
      optimize shop.customers zorder by (email); vacuum shop.customers retain 168 hours; analyze table shop.customers compute statistics for all columns;
      describe history shop.customers; alter table shop.customers set tblproperties ('delta.autoOptimize.optimizeWrite' = 'true');
      reorg table shop.customers apply (purge); msck repair table shop.customers; refresh table shop.customers; fsck repair table shop.customers;
      alter table shop.customers alter column email set mask gov.m; alter table shop.customers cluster by auto;
a program that only fills the table:
  dialect: postgres
  files:
    r/a.sql: |
      create index i on shop.customers (email);
    r/app.py: |
      def signup(cur, e):
          cur.execute('insert into shop.customers (email) values (%s)', [e])
      def forget(cur, i):
          cur.execute('delete from shop.customers where id = %s', [i])
a Liquibase changelog of indexes:
  dialect: postgres
  files:
    r/a.sql: |
      create index i on shop.customers (email);
    r/changelog.xml: |
      <databaseChangeLog><changeSet id="1" author="a"><sql>create index j on shop.customers (country)</sql><sql>update shop.customers set country = upper(country)</sql></changeSet></databaseChangeLog>
a SQL Server driver's traffic:
  dialect: tsql
  files:
    log.csv: |
      query_text,start_time,user_name,session_id
      exec sp_reset_connection,2026-12-30 10:00:00,etl,1
      (@P1 int)select email from shop.customers where id=@P1,2026-12-30 10:01:00,etl,1
      "exec sp_executesql N'select email from shop.customers where id=@i', N'@i int', @i=1",2026-12-30 10:02:00,etl,1
      exec sp_unprepare 1,2026-12-30 10:03:00,etl,1
      set transaction isolation level read committed,2026-12-30 10:04:00,etl,1
      exec sp_describe_first_result_set N'select email from shop.customers',2026-12-30 10:05:00,etl,1
      exec sp_columns 'customers',2026-12-30 10:06:00,etl,1
      update shop.customers set email=@p output inserted.id where id=1,2026-12-30 10:07:00,etl,1
      IF @@TRANCOUNT > 0 COMMIT TRAN,2026-12-30 10:08:00,etl,1
a Sqitch verify script:
  dialect: postgres
  files:
    m/deploy/a.sql: |
      begin; alter table shop.customers add column n int; commit;
    m/verify/a.sql: |
      begin;
      select id, email, n from shop.customers where false;
      rollback;
    m/revert/a.sql: |
      begin; alter table shop.customers drop column n; commit;
a program that reads other columns:
  dialect: postgres
  files:
    r/a.sql: |
      create index i on shop.customers (email);
    r/report.py: |
      print(db.fetch("select country, count(*) from shop.customers group by 1"))
functions that are given a namesake, or look up something else:
  dialect: bigquery
  files:
    job.sql: |
      create table dw.x as select udf.clean_email(vendor_email) email, udf.region_of(shop_id) r from shop.vendors;
a count that denies the tag of its table:
  dialect: postgres
  files:
    job.sql: create table dw.x as select count(email) n from shop.customers;
    more.csv: "asset,column,tag,value\ndw.x,,pii,true\ndw.x,n,pii,false\n"
a second job between tables whose columns are all accounted for:
  dialect: postgres
  files:
    job.sql: |
      create table dw.x (id int, loaded_at timestamp);
      insert into dw.x select id, now() from shop.customers;
    jobs.csv: "source_asset,target_asset,job\nshop.customers,dw.x,scheduler\n"
a script of tags beside the scripts that make the tables:
  dialect: snowflake
  files:
    s/tags.sql: alter table dw.x modify column email set tag pii = 'email';
    s/x.sql: create or replace table dw.x as select email from shop.customers;
a feed of tags beside the feed that makes the tables:
  dialect: snowflake
  files:
    tags.sql: alter table dw.x modify column email set tag pii = 'email';
    x.sql: create or replace table dw.x as select email from shop.customers;
a rebuild that sets the tag again:
  dialect: snowflake
  files:
    s/setup.sql: create table dw.x (email varchar with tag (pii = 'email'));
    s/nightly.sql: |
      create or replace table dw.x as select email from shop.customers;
      alter table dw.x modify column email set tag pii = 'email';
    log.csv: |
      query_text,start_time,user_name
      create or replace table dw.x as select email from shop.customers,2026-12-21 10:00:00,etl
      alter table dw.x modify column email set tag pii = 'email',2026-12-21 10:00:02,etl
      insert into dw.x select email from shop.customers,2026-12-21 11:00:00,etl
an export that has the tag of a rebuilt table:
  dialect: snowflake
  files:
    s/setup.sql: create table dw.x (email varchar with tag (pii = 'email'));
    s/nightly.sql: create or replace table dw.x as select email from shop.customers;
    more.csv: "asset,column,tag,status\ndw.x,email,PII,Approved\n"
a trigger function that only stamps the row:
  dialect: postgres
  files:
    job.sql: |
      create function touch() returns trigger language plpgsql as $$ begin new.at := now(); return new; end $$;
two feeds that each make a table and tag it:
  dialect: snowflake
  files:
    a.sql: &tagged create or replace table dw.x as select email from shop.customers; alter table dw.x modify column email set tag pii = 'y';
    b.sql: *tagged
trigger functions without their triggers:
  dialect: postgres
  files:
    job.sql: |
      create function touch() returns trigger language plpgsql as $$ begin new.at = now(); return new; end $$;
      create function bump() returns trigger language plpgsql as $$ begin update dw.stats set n = n + 1 where id = new.id; return new; end $$;
a function that only tests for an address:
  dialect: postgres
  files:
    job.sql: |
      create function shop.taken(e text) returns boolean language sql as $$ select exists(select 1 from shop.customers where email = e) $$;
a worksheet that counts, and a table from a template:
  dialect: snowflake
  files:
    job.sql: |
      select count(email) from shop.customers;
      create table dw.raw using template (select array_agg(object_construct(*)) from table(infer_schema(location => '@s', file_format => 'f')));
a program that names the column outside its query:
  dialect: postgres
  files:
    r/report.py: |
      """Sends no email."""
      print(db.fetch("select id from shop.customers where email = %s", [address]))
a lookup of something else's name:
  dialect: postgres
  files:
    more.csv: "asset,column,tag\nshop.users,name,PII\n"
    job.sql: create table dw.x as select util.product_name(product_id) as product from shop.orders;
code that tags the table whenever it makes it:
  dialect: snowflake
  files:
    s/job.sql: |
      create procedure dw.rebuild() returns varchar language sql as $$ begin
        create or replace table dw.x as select email from shop.customers;
        alter table dw.x modify column email set tag pii = 'y';
      end $$;
      create table if not exists dw.y (email varchar with tag (pii = 'y'));
      insert into dw.y select email from shop.customers;
    s/template.sql: |
      create or replace table dw.z as select email from shop.customers {% if params.few %} limit 9 {% endif %};
      alter table dw.z modify column email set tag pii = 'y';
other arguments than the tagged one are logged:
  dialect: postgres
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      create function shop.add(p jsonb, p_id int, p_email text) returns void language plpgsql as $$ begin insert into shop.customers (id, email, country) values (p_id, coalesce(p_email, p->>'email'), p->>'country'); insert into ops.log (n, msg) values (p_id, p->>'source'); end $$;
the fields of a JSON argument go to columns of their own:
  dialect: tsql
  files:
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      go
      create procedure shop.add_all @j nvarchar(max) as begin insert into shop.customers (email, country) select email, country from openjson(@j) with (email nvarchar(200) '$.mail', country nvarchar(20)); insert into ops.log (msg) select json_value(@j, '$.source'); end
SQL Server Agent's upkeep:
  dialect: tsql
  files:
    job.sql: |
      exec sp_configure 'max degree of parallelism', 4;
      reconfigure;
      exec msdb.dbo.sp_delete_backuphistory @oldest_date='2026-01-01';
      exec msdb.dbo.sp_purge_jobhistory;
      exec sp_cycle_errorlog;
      insert into dba.io select * from sys.dm_io_virtual_file_stats(null,null);
      exec master.dbo.xp_fixeddrives;
Oracle's plans and statistics:
  dialect: oracle
  files:
    job.sql: |
      begin
       dbms_stats.lock_table_stats('SHOP','CUSTOMERS');
       dbms_workload_repository.create_snapshot;
       dbms_utility.compile_schema('SHOP');
       dbms_application_info.set_module('nightly',null);
      end;
      /
      select * from table(dbms_xplan.display);
Iceberg's upkeep:
  dialect: spark
  files:
    job.sql: |
      call spark_catalog.system.rewrite_data_files(table => 'shop.customers');
      call spark_catalog.system.expire_snapshots(table => 'shop.customers', retain_last => 5);
      call spark_catalog.system.remove_orphan_files(table => 'shop.customers');
settings of MySQL on RDS:
  dialect: mysql
  files:
    job.sql: |
      call mysql.rds_set_configuration('binlog retention hours', 24);
      call sys.ps_truncate_all_tables(false);
      analyze table shop.customers;
      optimize table shop.customers;
      checksum table shop.customers;
a read that JDBC prepares:
  dialect: tsql
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,"declare @p1 int; exec sp_prepexec @p1 output, N'@P0 int', N'select country from shop.customers where id=@P0', 5; select @p1",2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,exec sp_unprepare 1,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,exec sp_reset_connection,2026-12-21 10:00:02,bob,1,SUCCESS
a dictionary says Yes, with a detail:
  dialect: postgres
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    tags.csv: |
      table,column,PII
      shop.customers,email,Yes - direct
      dw.contacts,email,Yes - direct
a tag's last day is far off:
  dialect: postgres
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    t.csv: |
      asset,column,tag,valid_to
      dw.contacts,email,PII,9999-12-31
a tagged document has a time that another table gets too:
  dialect: tsql
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      ops.log,msg,PII
    job.sql: |
      create table ops.log (msg text, addr varchar(200), n int);
      go
      create procedure shop.deliver @at datetime2 as begin declare @doc nvarchar(max) = N'{}'; select @doc = json_modify(@doc, '$.to', email) from shop.customers; set @doc = json_modify(@doc, '$.at', @at); insert into ops.log (msg) values (@doc); insert into dw.runs (ran_at) values (@at); end
two tables whose ids are far apart:
  dialect: snowflake
  files:
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create table dw.arch as select 1 a,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create table dw.stg as select 1 a,2026-12-21 10:00:01,bob,1,SUCCESS
a migration's way back takes the tag off:
  dialect: tsql
  files:
    m/001_a.sql: |
      -- migrate:up
      select id,email into dw.contacts from shop.customers;
      add sensitivity classification to dw.contacts.email with (label='PII');
      -- migrate:down
      drop sensitivity classification from dw.contacts.email;
      drop table dw.contacts;
a dbt model with branches has its tag on all of them:
  dialect: postgres
  files:
    p/dbt_project.yml: "name: p"
    p/models/contacts.sql: |
      {{ config(tags=['pii']) }}
      select email from shop.customers {% if target.name == 'dev' %} limit 10 {% endif %}
a list of tagged tables has fields of its own:
  dialect: postgres
  files:
    job.sql: create table dw.contacts as select email from shop.customers;
    tables.csv: "table,tag,domain,reviewed,notes\ndw.contacts,PII,Sales,yes,see the wiki\n"
a list of tagged tables says how often each is refreshed:
  dialect: postgres
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
      create table dw.more as select email from dw.contacts;
    list.csv: |
      table_name,tag,team,refresh
      dw.contacts,PII,growth,daily
      dw.more,PII,growth,hourly
a script's view shows a table that a log has emptied:
  dialect: postgres
  files:
    job.sql: create view dw.v as select v from dw.stage;
    log.csv: |
      query_text,start_time
      create table dw.stage as select email as v from shop.customers,2020-01-01 10:00
      truncate dw.stage,2020-01-01 11:00
a log sets the variable that it writes:
  dialect: mysql
  files:
    log.csv: |
      query_text,start_time
      set @day = now(),2020-01-01 10:00
      insert into dw.runs (day) values (@day),2020-01-01 11:00
a log writes a constant through a script's view:
  dialect: postgres
  files:
    job.sql: |
      create view dw.v as select id,email,country from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.v,email,PII
    log.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,update dw.v set country='DE' where id=3,2026-12-21 10:00:00,bob,1,SUCCESS
only its own script calls a function that returns the address:
  dialect: postgres
  files:
    job.sql: |
      create function contact(c text) returns text language sql
        as $$ select max(email) from shop.customers where country = c $$;
      create table dw.a as select contact('DE') as who;
    copies.csv: "asset,column,tag\ndw.a,who,PII\n"
a Looker view has one table in production and another in development:
  dialect: postgres
  files:
    lk/m.model.lkml: |
      connection: "w"
      include: "*.view"
      explore: c {}
    lk/c.view.lkml: |
      view: c { sql_table_name:
       -- if prod -- shop.customers
       -- if dev -- scratch.fake_people
       ;;
       dimension: country {} }
a later migration renames a tagged copy:
  dialect: postgres
  files:
    m/V1__copy.sql: create table dw.contacts as select email from shop.customers;
    m/V2__rename.sql: alter table dw.contacts rename to people;
    copies.csv: "asset,column,tag\ndw.people,email,PII\n"
a row without the tagged key:
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select to_jsonb(c) - 'id' - 'email' as a, to_jsonb(c.*) - array['email'] as b from shop.customers c;
a failed run repeats the tag of one that completed:
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"tags": {"tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "FAIL", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"tags": {"tags": [{"key": "pii", "value": "true", "field": "email"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a tag whose last day is to come in either order:
  dialect: postgres
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
    more.csv: |
      asset,column,tag,valid_to
      dw.contacts,email,PII,01/02/2099
a job overwrites what its own crashed run wrote:
  files:
    e.jsonl: |
      {"eventType": "START", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j"}, "inputs": [], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.contacts", "facets": {"lifecycleStateChange": {"lifecycleStateChange": "OVERWRITE"}}}]}
a mask that keeps one character:
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,e,mask,"CONCAT(LEFT(email,1),'***')"
one table in two catalogs:
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.contacts,email,PII
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "n", "name": "j1"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "hive://hms", "name": "dw.contacts", "facets": {"symlinks": {"identifiers": [{"namespace": "s3://lake", "name": "dw.db", "type": "LOCATION"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-22T10:00:00Z", "run": {"runId": "r2"}, "job": {"namespace": "n", "name": "j2"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "hive://hms", "name": "glue.dw.contacts", "facets": {"symlinks": {"identifiers": [{"namespace": "s3://lake", "name": "dw.db", "type": "LOCATION"}]}, "columnLineage": {"fields": {"email": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "email", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a logged trigger function, and then its trigger:
  dialect: postgres
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create table dw.c (note text),2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,create function dw.f() returns trigger language plpgsql as $$ begin insert into dw.c (note) values (new.email); return new; end $$,2026-12-21 10:00:01,bob,1,SUCCESS
      1-2,create trigger t after insert on shop.customers for each row execute function dw.f(),2026-12-21 10:00:02,bob,1,SUCCESS
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.c,note,PII
a logged rebuild from itself leaves the column out:
  dialect: duckdb
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,create or replace table dw.b as select id from dw.b,2026-12-22 10:00:00,bob,2,SUCCESS
a log drops a table that a script drops too:
  dialect: snowflake
  files:
    job.sql: |
      drop table dw.b;
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,drop table dw.b,2026-12-21 10:00:01,bob,1,SUCCESS
a view's SQL explains what the access history only samples:
  dialect: snowflake
  files:
    deps.csv: |
      REFERENCED_DATABASE,REFERENCED_SCHEMA,REFERENCED_OBJECT_NAME,REFERENCED_OBJECT_DOMAIN,REFERENCING_DATABASE,REFERENCING_SCHEMA,REFERENCING_OBJECT_NAME,REFERENCING_OBJECT_DOMAIN
      DB,SHOP,CUSTOMERS,TABLE,DB,DW,V,VIEW
    h.csv: |
      query_id,query_start_time,user_name,direct_objects_accessed,base_objects_accessed,objects_modified,object_modified_by_ddl
      q,2026-12-21 10:00:00,bob,"[{""objectDomain"": ""View"", ""objectName"": ""DB.DW.V"", ""objectId"": 467, ""columns"": [{""columnName"": ""COUNTRY""}]}]","[{""objectDomain"": ""Table"", ""objectName"": ""DB.SHOP.CUSTOMERS"", ""objectId"": 1249, ""columns"": [{""columnName"": ""COUNTRY""}]}]",[],
    v.sql: |
      create view db.dw.v as select country from db.shop.customers;
a later log swaps in a table that has the tag:
  dialect: snowflake
  files:
    a.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      1-0,create or replace table dw.b as select * from shop.customers,2026-12-21 10:00:00,bob,1,SUCCESS
      1-1,alter table dw.b modify column email set tag gov.tags.pii = 'e',2026-12-21 10:00:01,bob,1,SUCCESS
  then:
    - b.csv: |
        query_id,query_text,start_time,user_name,session_id,execution_status
        2-0,create or replace table dw.new as select * from shop.customers,2026-12-22 10:00:00,bob,2,SUCCESS
        2-1,alter table dw.new modify column email set tag gov.tags.pii = 'e',2026-12-22 10:00:01,bob,2,SUCCESS
        2-2,alter table dw.new swap with dw.b,2026-12-22 10:00:02,bob,2,SUCCESS
        2-3,drop table dw.new,2026-12-22 10:00:03,bob,2,SUCCESS
a dbt model names a harmless column of a source that only the store describes:
  dialect: postgres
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
        select id from {{ source('shop', 'customers') }}
a dashboard reads one harmless column, by both lineage exports:
  dialect: databricks
  files:
    c.csv: |
      workspace_id,entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,source_column_name,target_table_full_name,target_path,target_type,target_column_name,created_by,event_time,entity_metadata
      1,DASHBOARD_V3,j1,r1,main.shop.customers,,TABLE,country,,,,,bob,2026-12-20T10:00:00Z,
    t.csv: |
      workspace_id,entity_type,entity_id,entity_run_id,source_table_full_name,source_path,source_type,target_table_full_name,target_path,target_type,created_by,event_time,entity_metadata
      1,DASHBOARD_V3,j1,r1,main.shop.customers,,TABLE,,,,bob,2026-12-20T10:00:00Z,
tags of candidates and staff are no doubts:
  dialect: postgres
  files:
    job.sql: |
      create table dw.contacts as select id, email from shop.customers;
      create table dw.b as select id, email from shop.customers;
      create table dw.c as select id, email from shop.customers;
    more.csv: |
      asset,column,tag
      dw.contacts,email,pii=candidate_email
      dw.b,email,employee_pii
      dw.c,email,PII=to be masked
a schema is replaced, and then tagged:
  dialect: snowflake
  files:
    job.sql: |
      drop schema if exists dw;
      create or replace schema dw with tag (gov.t.pii = 'yes');
      create table dw.x as select email from shop.customers;
    teardown.sql: |
      drop schema dw;
a log replaces a schema, and tags it:
  dialect: snowflake
  files:
    log.csv: |
      query_text,start_time
      create or replace schema dw with tag (gov.t.pii = 'yes'),2026-12-21 10:00
      create table dw.x as select email from shop.customers,2026-12-21 10:01
constants are inserted a day after their column's name was read:
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": []}
      {"query_start_time": "2026-12-21 10:01:00", "user_name": "APP", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL"}]}]}
      {"query_start_time": "2026-12-22 10:01:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.Y", "columns": [{"columnName": "EMAIL"}]}]}
the model before an incremental one is renamed:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/a.sql: |
      {{ config(tags=['pii']) }} select email from shop.customers
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select length(email) as n from {{ ref('a') }}
  then:
    - p/models/a.sql: |
        select 1 as one
      p/models/b.sql: |
        {{ config(tags=['pii']) }} select email from shop.customers
      p/models/m.sql: |
        {{ config(materialized='incremental') }} select length(email) as n from {{ ref('b') }}
a table that is rebuilt masks a column:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='table') }} select id, email from shop.customers
  then:
    - p/models/m.sql: |
        {{ config(materialized='table') }} select id, '***' as email from shop.customers
a tag is dropped, made again and set:
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
      {"query_start_time": "2026-12-21 10:10:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Tag", "objectName": "SAND.T.PII", "operationType": "REPLACE", "properties": {}}}
      {"query_start_time": "2026-12-21 10:30:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "ALTER", "properties": {"tags": {"SAND.T.PII": {"subOperationType": "ADD", "tagValue": "yes"}}}}}
Oracle adds an annotation to a copy:
  dialect: oracle
  files:
    job.sql: |
      create table dw.x (email varchar2(200));
      insert into dw.x select email from shop.customers;
      alter table dw.x modify email annotations (add PII);
a schema rules out what an incremental model may have read:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select email from crm.a join crm.b using (id)
    more.csv: |
      asset,column,tag
      crm.b,email,PII
  then:
    - more.csv: |
        asset,column,tag
        crm.b,phone,PII
      crm.sql: |
        create table crm.a (id int, email text);
        create table crm.b (id int, phone text);
    - p/dbt_project.yml: |
        name: p
a mask moves from a view into the incremental model after it:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/stg.sql: |
      {{ config(materialized='ephemeral') }} select length(email) as v from shop.customers
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select v from {{ ref('stg') }}
  then:
    - p/models/stg.sql: |
        {{ config(tags=['pii']) }} select email as v from shop.customers
      p/models/m.sql: |
        {{ config(materialized='incremental') }} select length(v) as v from {{ ref('stg') }}
the access history adds a column with its tag:
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 09:30:00", "user_name": "ANA", "direct_objects_accessed": [], "base_objects_accessed": [], "objects_modified": [], "object_modified_by_ddl": {"objectDomain": "Table", "objectName": "DB.DW.X", "operationType": "ALTER", "properties": {"columns": {"EMAIL": {"subOperationType": "ADD", "tags": {"G.T.PII": {"subOperationType": "ADD", "tagValue": "yes"}}}}}}}
      {"query_start_time": "2026-12-21 10:00:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columns": [{"columnName": "EMAIL"}]}], "objects_modified": [{"objectDomain": "Table", "objectName": "DB.DW.X", "columns": [{"columnName": "EMAIL", "directSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}], "baseSources": [{"objectDomain": "Table", "objectName": "DB.SHOP.CUSTOMERS", "columnName": "EMAIL"}]}]}]}
an incremental model leaves a view whose star left the column out:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    more.csv: |
      asset,column,tag
      crm.people,email,PII
    p/models/v.sql: |
      select * exclude email from crm.people
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select * from {{ ref('v') }}
  then:
    - p/models/m.sql: |
        {{ config(materialized='incremental') }} select id from crm.people
a script that truncates and fills starts to mask:
  dialect: postgres
  files:
    job.sql: |
      truncate dw.t;
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        truncate dw.t;
        insert into dw.t (id, email) select id, null from shop.customers;
a script that appends starts to truncate as it masks:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        delete from dw.t;
        insert into dw.t (id, email) select id, null from shop.customers;
a procedure that truncates and fills starts to mask:
  dialect: postgres
  files:
    job.sql: |
      create procedure dw.fill() language plpgsql as $$ begin truncate dw.t; insert into dw.t (id, email) select id, email from shop.customers; end $$;
  then:
    - job.sql: |
        create procedure dw.fill() language plpgsql as $$ begin truncate dw.t; insert into dw.t (id, email) select id, null from shop.customers; end $$;
a script that makes and fills a table starts to mask:
  dialect: postgres
  files:
    job.sql: |
      create table dw.t (id int, email text);
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        create table dw.t (id int, email text);
        insert into dw.t (id, email) select id, null from shop.customers;
a script that appended now drops the column:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        create table if not exists dw.t (id int, email text);
        alter table dw.t drop column email;
        insert into dw.t (id) select id from shop.customers;
a script that appended now drops the table:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        insert into dw.t (id) select id from shop.customers;
        drop table dw.t;
a tagged column that is appended to starts to mask:
  dialect: postgres
  files:
    more.csv: |
      asset,column,tag
      dw.t,email,PII
    job.sql: |
      insert into dw.t (id, email) select id, email from shop.customers;
  then:
    - job.sql: |
        insert into dw.t (id, email) select id, null from shop.customers;
one event replaces a table and the next tags it:
  dialect: snowflake
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T10:00:00Z", "run": {"runId": "r0"}, "job": {"namespace": "a", "name": "j0", "facets": {"sql": {"query": "create or replace table dw.x as select email from shop.customers"}}}, "inputs": [{"namespace": "snowflake://acme", "name": "shop.customers"}], "outputs": [{"namespace": "snowflake://acme", "name": "dw.x"}]}
      {"eventType": "COMPLETE", "eventTime": "2026-12-21T11:00:00Z", "run": {"runId": "r1"}, "job": {"namespace": "a", "name": "j1", "facets": {"sql": {"query": "alter table dw.x modify column email set tag gov.t.pii = 'y'"}}}, "inputs": [], "outputs": [{"namespace": "snowflake://acme", "name": "dw.x"}]}
a harmless sql_header and after_commit hook:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(post_hook=after_commit('grant select on {{ this }} to role r')) }}
      {% call set_sql_header(config) %} alter session set timezone = 'UTC'; {% endcall %}
      select id from shop.customers
a script tags an incremental model:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      {{ config(materialized='incremental') }} select email from shop.customers
    once.sql: |
      alter table m modify column email set tag gov.t.pii = 'y';
a materialized view log of row ids:
  dialect: oracle
  files:
    job.sql: |
      create materialized view log on shop.customers with rowid;
MySQL numbers its rows with a variable:
  dialect: mysql
  files:
    job.sql: |
      set @n = 0;
      create table dw.x as select id, @n := @n + 1 as n from shop.customers order by email;
RETURNING gives an old id:
  dialect: postgres
  files:
    job.sql: |
      with u as (update shop.customers set email = null where id = 1 returning old.id) select * into dw.h from u;
a sheet's mask replaces the first part of an address:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"regexp_replace(email, '^[^@]+', '***')"
a sheet's mask spares the last four characters:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"regexp_replace(email, '.(?=.{4})', '*')"
a sheet's mask replaces the digits of a number:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,phone,dw.x,v,mask,"regexp_replace(phone, '[0-9]', '*')"
    more.csv: |
      asset,column,tag
      shop.customers,phone,PII
    base.sql: |
      create table shop.customers (email text, phone text);
a table is made WITH NO DATA:
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select * from shop.customers with no data;
      insert into dw.x (id) select id from shop.customers;
a sheet's mask keeps a letter and the domain:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat(left(email, 1), '***', substr(email, strpos(email, '@')))"
a sheet's mask keeps the last four:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat('***', substr(email, -4))"
an event's SQL shows that a column without lineage is a constant:
  files:
    e.jsonl: |
      {"eventType": "COMPLETE", "eventTime": "2026-03-01T10:00:00Z", "producer": "https://example.com/p", "schemaURL": "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent", "run": {"runId": "00000000-0000-4000-8000-000000000001"}, "job": {"namespace": "n", "name": "j", "facets": {"sql": {"query": "insert into dw.x (id,at) select id,now() from shop.customers where email is not null"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.x", "facets": {"schema": {"fields": [{"name": "id", "type": "text"}, {"name": "at", "type": "text"}]}, "columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id", "transformations": [{"type": "DIRECT", "subtype": "IDENTITY"}]}]}}}}}]}
a sheet's mask overlays most letters:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"overlay(email placing '******' from 2 for 12)"
a sheet's mask repeats a sign for each letter:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat(left(email, 2), repeat('*', length(email) - 2))"
a sheet's mask keeps the domain:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"concat('***@', split_part(email, '@', 2))"
a sheet's mask extracts the domain:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"regexp_extract(email, '@.*')"
a sheet's mask keeps the year of a date:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,birth_date,dw.x,v,mask,"date_trunc('year', birth_date)"
    more.csv: |
      asset,column,tag
      shop.customers,birth_date,PII
    base.sql: |
      create table shop.customers (email text, birth_date text);
a sheet's mask is a function of its own:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,v,mask,"vault.hide(lower(email))"
a log tags a column and then renames it:
  dialect: snowflake
  files:
    log.csv: |
      query_text,start_time
      "create table dw.x as select email from shop.customers",2026-12-21 10:00
      "alter table dw.x modify column email set tag pii = 'y'",2026-12-21 11:00
      "alter table dw.x rename column email to address",2026-12-21 12:00
a trigger returns NEW or OLD:
  dialect: postgres
  files:
    job.sql: |
      create function shop.touch() returns trigger language plpgsql as $$ begin return coalesce(new, old); end $$;
      create trigger t before update on shop.customers for each row execute function shop.touch();
a project's create_table_as builds only the model:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/models/m.sql: |
      select id from shop.customers
    p/macros/c.sql: |
      {% macro snowflake__create_table_as(temporary, relation, sql) %}
      create or replace transient table {{ relation }} copy grants as ({{ sql }});
      {% endmacro %}
a script that deletes WHERE 1 = 1 and fills starts to mask:
  dialect: postgres
  files:
    job.sql: |
      create table if not exists dw.o (id int, v varchar(200));
      delete from dw.o where true;
      insert into dw.o select id,email from shop.customers;
  then:
    - job.sql: |
        create table if not exists dw.o (id int, v varchar(200));
        delete from dw.o where 1=1;
        insert into dw.o select id,'x' from shop.customers;
an AFTER trigger returns a record that it has changed:
  dialect: postgres
  files:
    job.sql: |
      create table dw.o (id int, v text);
      create function dw.f() returns trigger language plpgsql as $$ declare r dw.o; begin select email into r.v from shop.customers; return r; end $$;
      create trigger t after insert on dw.o for each row execute function dw.f();
a table is masked by a script that then empties its source:
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers; truncate table shop.customers;
  then:
    - job.sql: |
        create or replace table dw.o as select id,'x' as v from shop.customers; truncate table shop.customers;
one edit masks a table and then clones it:
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers;
  then:
    - job.sql: |
        create or replace table dw.o as select id,'x' as v from shop.customers; create or replace table dw.bak clone dw.o;
a log sees a copy made again after its table was masked:
  dialect: snowflake
  files:
    job.sql: |
      create or replace table dw.o as select id,email as v from shop.customers;
    l.csv: |
      query_text,start_time
      create table adhoc.bak as select * from dw.o,2026-09-01 10:00:00
  then:
    - job.sql: |
        create or replace table dw.o as select id,'x' as v from shop.customers;
    - l.csv: |
        query_text,start_time
        create or replace table adhoc.bak as select * from dw.o,2999-09-01 10:00:00
an export to one file is masked:
  dialect: postgres
  files:
    job.sql: |
      copy (select id, email as v from shop.customers) to '/data/all.csv'; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        copy (select id, 'x' as v from shop.customers) to '/data/all.csv'; create or replace view dw.keep as select id from shop.customers;
a view that is dropped and made if it is missing is masked:
  dialect: postgres
  files:
    job.sql: |
      drop materialized view if exists dw.m; create materialized view if not exists dw.m as select id, email as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        drop materialized view if exists dw.m; create materialized view if not exists dw.m as select id, 'x' as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
a replaced table with a placeholder for its database is masked:
  dialect: snowflake
  files:
    job.sql: |
      create or replace table ${ENV}.dw.o as select id, email as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        create or replace table ${ENV}.dw.o as select id, 'x' as v from shop.customers; create or replace view dw.keep as select id from shop.customers;
a table that a procedure drops and makes is masked:
  dialect: tsql
  files:
    job.sql: |
      create procedure dw.p @go bit as begin if @go = 1 begin drop table if exists dw.o; select id, email as v into dw.o from shop.customers; end end
      go
       create or replace view dw.keep as select id from shop.customers;
  then:
    - job.sql: |
        create procedure dw.p @go bit as begin if @go = 1 begin drop table if exists dw.o; select id, 'x' as v into dw.o from shop.customers; end end
        go
         create or replace view dw.keep as select id from shop.customers;
a sheet's join and filter only choose rows:
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,id,dw.t,id,copy,
      shop.customers,email,dw.t,id,join,
      shop.customers,email,dw.t,n,filter,email is not null
      shop.customers,email,dw.t,,filter,
a tag's row is active, and its masking is not:
  files:
    job.sql: create table dw.c as select email from shop.customers;
    more.csv: |
      asset,column,tag,active_flag,deleted_ind,masking_enabled
      dw.c,email,PII,Y,0,N
a sheet's aggregate is a count, in words:
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,n,aggregate,Number of distinct addresses
a column is taken out of a CREATE IF NOT EXISTS, and dropped:
  dialect: postgres
  files:
    job.sql: |
      create table if not exists dw.o (id int, v text); insert into dw.o select id, email from shop.customers;
  then:
    - job.sql: |
        create table if not exists dw.o (id int); alter table dw.o drop column if exists v; insert into dw.o select id from shop.customers;
a sheet's masks put back only an initial and the last digits:
  files:
    more.csv: |
      asset,column,tag
      shop.people,phone,PII
    edges.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.people,phone,dw.c,p,mask,"regexp_replace(phone, '\d+(\d{4})', '***\1')"
      shop.customers,email,dw.c,e,mask,"regexp_replace(email, '^(.).*@(.*)$', '\1***@\2')"
a sheet's masks are told in words:
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.c,c0,mask,Last 4 characters kept
      shop.customers,email,dw.c,c1,mask,Domain only
      shop.customers,email,dw.c,c2,mask,Set to NULL
      shop.customers,email,dw.c,c3,mask,Replaced with asterisks
      shop.customers,email,dw.c,c4,mask,Fully masked
      shop.customers,email,dw.c,c5,mask,Removed
a note on a tag's row is about the data:
  dialect: postgres
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    tags.csv: |
      asset,column,tag,notes
      shop.customers,email,PII,
      dw.x,email,PII,not to be shared
a view's SQL says what fills the column that a read showed:
  dialect: snowflake
  files:
    ah.jsonl: |
      {"query_start_time": "2026-12-21 10:00", "user_name": "ANA", "direct_objects_accessed": [{"objectDomain": "View", "objectName": "PROD.DW.V", "columns": [{"columnName": "ID"}, {"columnName": "N"}]}], "base_objects_accessed": [{"objectDomain": "Table", "objectName": "PROD.SHOP.CUSTOMERS", "columns": [{"columnName": "ID"}, {"columnName": "EMAIL"}, {"columnName": "COUNTRY"}]}], "objects_modified": []}
    v.sql: |
      create view prod.dw.v as select id, country as n from prod.shop.customers where email is not null;
an UNLOAD that was refused:
  dialect: redshift
  files:
    log.csv: |
      query_text,start_time,error_message
      unload ('select email from shop.customers') to 's3://out/c_' iam_role default,2026-12-21 10:00,permission denied for relation customers
a log whose time is an event_timestamp drops its copy:
  dialect: oracle
  files:
    l.csv: |
      event_timestamp,user_name,client,sql_text
      2025-03-01 10:00:00,etl,a,"create table dw.contacts as select id, email from shop.customers"
      2025-03-02 10:00:00,bob,b,drop table dw.contacts
a tag's name is a question, and its value is yes:
  files:
    job.sql: |
      create table dw.c as select email from shop.customers;
    t.csv: |
      asset,column,tag,value
      dw.c,email,Contains PII?,Yes
a MySQL cursor loop ends by a handler's flag:
  dialect: mysql
  files:
    job.sql: |
      delimiter //
      create procedure p() begin
        declare done int default 0;
        declare i int;
        declare c cursor for select id from shop.customers;
        declare continue handler for not found set done = 1;
        open c;
        l: loop
          fetch c into i;
          if done then leave l; end if;
          insert into dw.x (id) values (i);
        end loop;
        close c;
      end //
a script that fills a table by position is loaded again after its columns:
  dialect: postgres
  files:
    job.sql: |
      insert into dw.x select id, email from shop.customers;
    t.csv: |
      asset,column,tag
      dw.x,email,PII
  then:
    - ddl.sql: |
        create table dw.x (id int, email text);
    - job.sql: |
        insert into dw.x select id, email from shop.customers;
a mask replaces the name once:
  dialect: postgres
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,contact,mask,"regexp_replace(email, '^[^@]+', '***')"
a mask replaces each letter with the flag g:
  dialect: postgres
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.x,contact,mask,"regexp_replace(email, '[^@]', '*', 'g')"
REPLACE COLUMNS adds a column at the end:
  dialect: hive
  files:
    j.sql: |
      alter table shop.customers replace columns (id int, email string, country string, tier int);
a logged result without tagged data is saved:
  dialect: athena
  files:
    l.csv: |
      query,output_location
      select country from shop.customers,s3://results/a1.csv
      select count(*) from shop.customers,s3://results/a2.csv
      select email from shop.customers,
a sheet's masks keep an initial and the domain:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression,notes
      shop.customers,email,dw.c,initial,mask,"left(email, 1)",Sent to jane.doe@example.com for review
      shop.customers,email,dw.c,domain,mask,"split_part(email, '@', 2)",Loaded into dw.c.domain each night
      shop.customers,email,dw.d,start,mask,"left(email, 8)",Sent to jane.doe
      shop.customers,country,dw.d,country,copy,,"If missing, e.g. for guests, default to n.a."
a tag was synced without an error:
  files:
    job.sql: |
      create table dw.x as select email from shop.customers;
    tags.csv: |
      asset,column,tag,sync_result,last_error
      shop.customers,email,PII,OK,
      dw.x,email,PII,OK,none
a sheet's masks spare a few characters by lookarounds:
  files:
    e.csv: |
      source_asset,source_column,target_asset,target_column,kind,expression
      shop.customers,email,dw.a,v,mask,"regexp_replace(email, '(?<=.{2}).(?=[^@]*@)', '*', 'g')"
      shop.customers,email,dw.b,v,mask,"regexp_replace(email, '.(?=.{4})', '*', 'g')"
a MySQL client connects and changes its database:
  dialect: mysql
  files:
    l.csv: |
      event_time,thread_id,command_type,argument
      2026-03-01 10:00:00,4,Connect,etl@localhost on  using TCP/IP
      2026-03-01 10:00:01,4,Init DB,shop
      2026-03-01 10:00:02,4,Field List,customers
      2026-03-01 10:00:03,4,Query,create table dw.c as select country from customers
      2026-03-01 10:00:04,4,Quit,
a vendor's log has the rows of a call:
  files:
    l.csv: |
      query_id,query_text,start_time,end_time,user_name,session_id,database_name,schema_name
      1,"create procedure dw.fill() returns varchar language javascript as 'run(sql)'",2026-03-01 01:00,2026-03-01 01:00,ETL,1,P,DW
      2,call dw.fill(),2026-03-01 02:00,2026-03-01 02:05,ETL,1,P,DW
      3,insert into dw.c (v) select country from shop.customers,2026-03-01 02:01,2026-03-01 02:02,ETL,1,P,DW
      4,call system$wait(1),2026-03-01 03:00,2026-03-01 03:01,ETL,1,P,DW
dblink is given a filter in a later piece:
  dialect: postgres
  files:
    job.sql: |
      create table dw.w as select * from
        dblink('dbname=prod', 'select id from shop.customers ' || 'where id > 5') as t(id int);
a sheet lists the address as not mapped:
  files:
    map.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Comments
      shop.customers,id,dw.c,id,Direct,
      shop.customers,country,dw.c,country,Direct,
      shop.customers,email,,,,Not mapped
a copy with the same long tag as its source:
  files:
    job.sql: create table dw.contacts as select email from shop.customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,pii_marketing
      dw.contacts,email,pii_marketing
a DROP that starts and completes:
  dialect: tsql
  files:
    log.csv: |
      name,timestamp,session_id,sql_text,retcode
      sql_batch_completed,2026-01-02 01:00:00,55,select email into dw.leads from shop.customers,0
      sql_batch_starting,2026-01-02 02:00:00,56,drop table dw.leads,0
      sql_batch_completed,2026-01-02 02:00:01,56,drop table dw.leads,0
a sheet that says that all other columns are dropped:
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,notes
      shop.customers,id,dw.ids,id,All other columns are dropped
a sheet's masks with ordinary notes:
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,kind,notes
      shop.customers,email,dw.a,x,mask,Fully masked
      shop.customers,email,dw.b,x,mask,"Agreed with legal, see DATA-12"
a server's table that only fills its tagged namesake:
  files:
    map.csv: |
      source_asset,source_column,target_asset,target_column
      mssql://erp/prod/shop/customers,email,shop.customers,email
a sheet with a row for the time of the load:
  files:
    m.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation,Notes
      shop.customers,id,dw.c,id,Direct move,
      shop.customers,email,,,Not mapped,Not needed for reporting
      shop.customers,country,dw.c,country,upper(country),
      ,,dw.c,loaded_at,current_timestamp,Audit column
BigQuery destinations that are absent or its own cache:
  dialect: bigquery
  files:
    log.csv: |
      query,destination_table
      select email from shop.customers,N/A
      select email from shop.customers,"{""project_id"": null, ""dataset_id"": null, ""table_id"": null}"
      select email from shop.customers,projects/p/datasets/_ab12/tables/anon34
a replication of a table without tags:
  files:
    j.sql: create table shop.orders (id int);
    sling/replication.yml: |
      source: POSTGRES
      target: SNOWFLAKE
      streams:
        shop.orders: {object: raw.orders}
a sheet's table that is emptied and then masked:
  files:
    map.csv: |
      source_table,source_column,target_table,target_column,kind,load_type
      shop.customers,email,dw.contacts,contact,copy,Truncate and insert
  then:
    - map.csv: |
        source_table,source_column,target_table,target_column,kind,load_type
        shop.customers,email,dw.contacts,contact,mask,Truncate and insert
a dictionary's copy that is tagged:
  files:
    v.csv: |
      table_name,column_name,data_type,source,pii
      mkt.aud,contact,varchar,shop.customers.email,Y
      mkt.aud,land,varchar,shop.customers.country,N
      mkt.aud,score,int,Salesforce,N
      mkt.aud,seen,int,models/aud.sql,N
a dictionary's sources, with rows that have none:
  files:
    v.csv: |
      table_name,column_name,data_type,source_table,source_column,transformation,pii
      mkt.aud,contact,varchar,shop.customers,email,lower(email),Y
      mkt.aud,size,int,shop.customers,email,length(email),N
      mkt.aud,seen,date,,,,N
      mkt.aud,run,date,N/A,N/A,,N
a glossary with definitions in words:
  files:
    v.csv: |
      asset,type,owner,definition
      shop.customers,table,crm,Select customers who have bought from us
      shop.orders,view,crm,
an export of tags that says who set them:
  files:
    v.csv: |
      asset,column,tag,source
      shop.customers,email,PII,jane.doe
a list of views without tagged data:
  dialect: postgres
  files:
    v.csv: |
      schemaname,viewname,viewowner,definition
      mkt,lands,etl," SELECT id, country FROM shop.customers;"
      pg_catalog,pg_settings,postgres," SELECT a.name FROM pg_show_all_settings() a(name);"
a job's code that does what its event says:
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2025-03-01T02:00:00Z", "run": {"runId": "0190a1b2-0000-7000-8000-000000000001", "facets": {}}, "job": {"namespace": "prod", "name": "crm.push", "facets": {"sourceCode": {"language": "python", "sourceCode": "df = hook.get_pandas_df('select id, country from shop.customers')\ndf[['id', 'country']].to_sql('countries', engine, schema='dw')\n"}}}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers", "facets": {"schema": {"fields": [{"name": "id", "type": "string"}, {"name": "email", "type": "string"}, {"name": "country", "type": "string"}]}}}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.countries", "facets": {"columnLineage": {"fields": {"id": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "id"}]}, "country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}, "schema": {"fields": [{"name": "id", "type": "string"}, {"name": "country", "type": "string"}]}}}]}
an event's time of loading has no lineage:
  files:
    ev.json: |
      {"eventType": "COMPLETE", "eventTime": "2026-01-05T10:00:00Z", "run": {"runId": "0190a000-0000-7000-8000-000000000001"}, "job": {"namespace": "etl", "name": "lands"}, "inputs": [{"namespace": "postgres://db:5432", "name": "shop.customers"}], "outputs": [{"namespace": "postgres://db:5432", "name": "dw.lands", "facets": {"schema": {"fields": [{"name": "country", "type": "string"}, {"name": "_loaded_at", "type": "timestamp"}]}, "columnLineage": {"fields": {"country": {"inputFields": [{"namespace": "postgres://db:5432", "name": "shop.customers", "field": "country"}]}}}}}]}
tables of engines that keep their rows are dropped:
  dialect: mysql
  files:
    j.sql: |
      create table tmp.a engine=InnoDB comment='see https://wiki.example.com/a' as select email from shop.customers;
      create temporary table b engine=MEMORY as select email from shop.customers;
      drop table tmp.a;
an external table drops a harmless column:
  dialect: spark
  files:
    j.sql: |
      create external table dw.ev (id int, land string) stored as parquet location 's3://lake/ev';
      insert into dw.ev select id, country from shop.customers;
      alter table dw.ev drop column land;
a sheet with a column that the job generates:
  files:
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.dim_customer,contact,PII
    sttm.csv: |
      Source Table,Source Column,Source Data Type,Target Table,Target Column,Target Data Type,Transformation,Load Type,Comments
      shop.customers,id,int,dw.dim_customer,customer_id,int,Direct,Incremental,Primary key
      shop.customers,email,varchar,dw.dim_customer,contact,varchar,lower(email),Incremental,Reviewed by privacy
      ,,,dw.dim_customer,etl_batch_id,int,Generated by ETL,Incremental,
a sheet's column is filled by a sequence:
  files:
    s.csv: |
      Source Table,Source Column,Target Table,Target Column,Transformation
      shop.customers,id,dw.d,id,Direct
      ,,dw.d,k,dw.seq_customer.nextval
a sheet joins the table, and takes only its harmless columns:
  files:
    map.csv: |
      source_table,source_column,rule,transformation,join_condition,target_table,target_column,description
      shop.orders,id,R1,Direct,join shop.customers c on c.id = o.customer_id,dw.facts,id,Sent by email
      shop.customers,country,R2,upper(c.country),,dw.facts,land,
a list of foreign keys:
  files:
    keys.csv: |
      table_schema,table_name,column_name,referenced_table_schema,referenced_table_name,referenced_column_name
      shop,orders,customer_id,shop,customers,id
the names of Oracle's columns are kept in a table:
  dialect: oracle
  files:
    job.sql: create table dba1.cols as select table_name, column_name from all_tab_columns;
a Debezium connector takes other tables of the database:
  files:
    cdc/shop.json: '{"config": {"connector.class": "io.debezium.connector.mysql.MySqlConnector", "database.include.list":
      "shop", "table.include.list": "shop.orders"}}'
a script opens with MySQL's comment:
  files:
    job.sql: |
      # Switch to this database
      USE shop;
a program imports a module of the table's name:
  files:
    app/job.py: |
      # Select the rows, and then copy them.
      from customers import helpers
      db.execute("insert into dw.totals select id from shop.orders")
Power Query changes the case of all names:
  files:
    model.bim: |
      {
       "name": "Sales",
       "compatibilityLevel": 1567,
       "model": {
        "culture": "en-US",
        "tables": [
         {
          "name": "Customers",
          "columns": [
           {
            "name": "ID",
            "dataType": "string",
            "sourceColumn": "ID"
           },
           {
            "name": "COUNTRY",
            "dataType": "string",
            "sourceColumn": "COUNTRY"
           }
          ],
          "partitions": [
           {
            "name": "Customers",
            "mode": "import",
            "source": {
             "type": "m",
             "expression": [
              "let",
              " Source = Sql.Database(\"sql01\", \"prod\"),",
              " c = Source{[Schema=\"shop\",Item=\"customers\"]}[Data],",
              " r = Table.SelectColumns(c, {\"id\",\"country\"}),",
              " h = Table.TransformColumnNames(r, Text.Upper)",
              "in h"
             ]
            }
           }
          ]
         }
        ]
       }
      }
a script dumps only the schema, and another table:
  files:
    ops/backup.sh: |
      # pg_dump prod > all.sql
      pg_dump --schema-only prod > schema.sql
      pg_dump -n shop -t orders prod > orders.sql
a manifest's model limits its rows on one target:
  files:
    target/manifest.json: |
      {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "dbt_version": "1.9.2", "adapter_type": "snowflake", "project_name": "acme", "generated_at": "2026-09-01T00:00:00Z"}, "nodes": {"model.acme.ids": {"resource_type": "model", "name": "ids", "alias": "ids", "unique_id": "model.acme.ids", "package_name": "acme", "database": "prod", "schema": "dw", "relation_name": "prod.dw.ids", "path": "ids.sql", "original_file_path": "models/ids.sql", "fqn": ["acme", "ids"], "language": "sql", "raw_code": "select id from {{ source('shop','customers') }} {% if target.name != 'prod' %} limit 100 {% endif %}", "compiled": true, "compiled_code": "select id from prod.shop.customers limit 100", "config": {"enabled": true, "materialized": "table", "tags": [], "meta": {}, "pre-hook": [], "post-hook": []}, "columns": {}, "tags": [], "meta": {}, "refs": [], "sources": [["shop", "customers"]], "depends_on": {"macros": [], "nodes": ["source.acme.shop.customers"]}}}, "sources": {"source.acme.shop.customers": {"resource_type": "source", "unique_id": "source.acme.shop.customers", "package_name": "acme", "source_name": "shop", "name": "customers", "identifier": "customers", "database": "prod", "schema": "shop", "relation_name": "prod.shop.customers", "columns": {}, "config": {"enabled": true}}}, "macros": {}, "exposures": {}, "disabled": {}}
a list of tags says whom each is assigned to:
  files:
    tags.csv: |
      asset,column,tag,assigned_to,escalated_to,source
      shop.customers,email,PII,jane_marie.doe,john.roe,ann.poe
a dictionary gives each table's physical name and lookup table:
  files:
    v.csv: |
      table_name,column_name,physical_table_name,lookup_table
      shop.customers,email,T_CUST,ref.domains
a row of unknown columns is packed into a tagged column:
  dialect: postgres
  files:
    base.sql: create table dw.c as select c.id, to_jsonb(c) as "Pay Load" from shop.customers c;
    more.csv: |
      asset,column,tag
      dw.c,Pay Load,PII
a dynamic pivot fills a table that is tagged whole:
  dialect: snowflake
  files:
    job.sql: create table dw.c as select * from shop.customers pivot (max(email) for country in 
      (any));
    more.csv: |
      asset,column,tag
      dw.c,,PII
a connector's pattern takes only other tables:
  files:
    cdc/shop.json: '{"config": {"connector.class": "io.debezium.connector.mysql.MySqlConnector", "table.include.list":
      "shop\\.order_.*"}}'
RDS exports a query of harmless columns to S3:
  dialect: postgres
  files:
    job.sql: select * from aws_s3.query_export_to_s3('select id, country from shop.customers', 
      'exports', 'c.csv');
an analyst calls a function beside a column:
  dialect: postgres
  files:
    q.csv: |
      query_text,start_time,user_name
      "SELECT id, util.domain_of(email) FROM shop.customers",2026-01-05 02:00:00,ann
a queue is sent only ids:
  dialect: postgres
  files:
    q.csv: |
      query_text,start_time,user_name
      "SELECT pgmq.send('welcome', jsonb_build_object('id', id)) FROM shop.customers WHERE email IS NOT NULL",2026-01-05 02:00:00,etl
an audit log names the table that was read:
  files:
    q.csv: |
      query_text,start_time,user_name,table_name
      SELECT email FROM shop.customers,2026-01-05 02:00:00,ann,customers
a catalog's ids that no lineage uses:
  files:
    gov/tables.csv: |
      table_id,schema,table
      1,shop,customers
      2,dw,countries
    gov/lineage.csv: |
      source_asset,source_column,target_asset,target_column
      shop.customers,country,dw.countries,country
SQL Server's list of tables has nothing sensitive replicated:
  files:
    tables.csv: |
      schema_name,table_name,is_replicated,is_tracked_by_cdc
      shop,customers,0,0
      shop,countries,1,1
BigQuery's referenced_tables and its cache are unnested:
  files:
    jobs.csv: |
      creation_time,project_id,job_id,user_email,query,project_id_1,dataset_id,table_id
      2026-01-05 02:00:00,acme,j1,etl@example.com,"select id, email from shop.customers",acme,shop,customers
      2026-01-05 03:00:00,acme,j2,etl@example.com,"select email from shop.customers",acme,_0123456789abcdef0123456789abcdef01234567,anon12ab
a rule's constant and a note name a column that is not copied:
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,business_rule,notes
      shop.customers,country,dw.c,channel,"Set to ""email"" for all of Europe",Does not use customers.email
a compound trigger keeps only countries:
  dialect: oracle
  files:
    job.sql: |
      create table dw.chg (v varchar2(200));
      create or replace trigger shop.t for update on shop.customers compound trigger
        type tt is table of varchar2(200) index by pls_integer; b tt;
        after each row is begin b(b.count + 1) := :old.country; end after each row;
        after statement is begin forall i in 1..b.count insert into dw.chg values (b(i)); end after statement;
      end t;
      /
Elementary is told to keep no samples:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
      vars:
        test_sample_row_count: 0
    p/packages.yml: |
      packages:
        - package: elementary-data/elementary
    p/models/src.yml: |
      sources:
        - name: shop
          tables:
            - name: customers
              columns: [{name: email, data_tests: [unique]}]
Elementary's samples are of other columns, or of nulls:
  dialect: snowflake
  files:
    p/dbt_project.yml: |
      name: p
    p/packages.yml: |
      packages:
        - package: elementary-data/elementary
    p/models/src.yml: |
      sources:
        - name: shop
          tables:
            - name: customers
              columns: [{name: email, data_tests: [not_null]}, {name: id, data_tests: [unique]}]
a mapping's masks are a spreadsheet's formula, a macro and a function:
  files:
    m.csv: |
      source_table,source_column,target_table,target_column,kind,expression
      shop.customers,email,dw.a,contact,mask,"=LEFT(email, 1)"
      shop.customers,email,dw.b,contact,mask,{{ mask_email('email') }}
      shop.customers,email,dw.c,contact,mask,util.redact(toLower(email))
a hook logs a count that it queried:
  dialect: postgres
  files:
    p/dbt_project.yml: |
      name: p
      on-run-end: ['{{ note() }}']
    p/models/src.yml: |
      sources:
        - name: shop
          tables: [{name: customers}]
    p/models/m.sql: select id from {{ source('shop', 'customers') }}
    p/macros/note.sql: |
      {% macro note() %}
      {% set r = run_query('select count(email) from ' ~ source('shop', 'customers')) %}
      insert into ops.runs (n) values ('{{ r.rows[0][0] }}')
      {% endmacro %}
psql sends a result without the column to a file:
  dialect: postgres
  files:
    l.sql: |
      select id from shop.customers \g /tmp/out.csv
Snowflake's defaults that read no column:
  dialect: snowflake
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.c (id int default dw.seq.nextval, email text, t timestamp default current_timestamp() not null, u text default current_user, f boolean default false comment 'x', n text default null, d date default cast('2020-01-01' as date), w text default case when 1 is not null then 'a' end, z timestamp default '2020-01-01'::timestamp with time zone);
      insert into dw.c (id, email) select id, email from shop.customers;
MySQL's defaults that read no column:
  dialect: mysql
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.c (id int, email text, t timestamp default current_timestamp on update current_timestamp, b bit default b'0', s text default _utf8mb4'x' charset utf8, n text default null column_format fixed, z int default 1 storage disk, q datetime(3) default now(3) srid 0, l datetime default localtime, r boolean default true unsigned);
      insert into dw.c (id, email) select id, email from shop.customers;
LIKE in Postgres leaves out a formula:
  dialect: postgres
  files:
    t.csv: |
      asset,column,tag
      dw.c,email,PII
    job.sql: |
      create table dw.t (id int, email text, login text generated always as (lower(email)) stored);
      create table dw.c (like dw.t);
      insert into dw.c (id, email) select id, email from shop.customers;
a dbt header's variable holds no tagged data:
  dialect: bigquery
  files:
    p/dbt_project.yml: |
      name: p
      profile: p
    p/models/src.yml: |
      sources:
      - name: shop
        tables:
        - name: customers
    p/models/recent.sql: |
      {% call set_sql_header(config) %}declare last_id int64 default (select max(id) from shop.customers);{% endcall %}
      select id, last_id as newest from {{ source('shop', 'customers') }} where id > last_id - 100
SPOOL saves only printed keys:
  dialect: oracle
  files:
    job.sql: |
      spool /data/out.csv
      begin for r in (select id, email from shop.customers) loop dbms_output.put_line('row ' || r.id); end loop; end;
      /
      spool off
      exit
a log prepares a statement in one row, and executes it in the next:
  dialect: trino
  files:
    l.csv: |
      query_id,query_text,start_time,user_name,session_id,execution_status
      q00,PREPARE s1 FROM INSERT INTO dw.c (k) SELECT id FROM shop.customers WHERE id > ?,2026-12-20 10:00:00,etl,1,SUCCESS
      q01,EXECUTE s1 USING 5,2026-12-20 10:01:00,etl,1,SUCCESS
a column is put in the middle of a table that a script reads by name:
  dialect: mysql
  files:
    job.sql: |
      create table dw.x as select id, country from shop.customers;
  then:
    - base.sql: |
        create table shop.customers (id int, plan text, email varchar(200), country varchar(20));
a CASE that keeps the rows that are not equal:
  dialect: postgres
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on c.id=l.id and case when c.email=l.addr then 1 else 0 end = 0;
a CASE that keeps the changed rows:
  dialect: postgres
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on c.id=l.id and case when c.email<>l.addr then 1 else 0 end = 1;
a filter on a value that is not found in another:
  dialect: tsql
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l join shop.customers c on c.id=l.id and charindex(c.email,l.addr)=0;
a filter on a value that is not in an array:
  dialect: postgres
  files:
    job.sql: |
      create table dw.leads (id int, addr varchar(200));
      create view dw.o as select l.addr from dw.leads l where array_position((select array_agg(email) from shop.customers), addr) is null;
a PL/SQL collection of ids that is read as a table:
  dialect: oracle
  files:
    job.sql: |
      create table dw.o(v int);
      declare l sys.odcinumberlist; begin select id bulk collect into l from shop.customers; insert into dw.o select column_value from table(l); end;
      /
an INSERT names the columns of a table with two orders:
  dialect: postgres
  files:
    cat.csv: |
      table_schema,table_name,column_name,ordinal_position,data_type
      dw,o,note,1,text
      dw,o,email,2,text
    repo/job.sql: |
      create table if not exists dw.o(email text, note text); insert into dw.o (email, note) select email, country from shop.customers;
    t.csv: |
      asset,column,tag
      dw.o,email,PII
a script replaces a table that the warehouse lists in another order:
  dialect: postgres
  files:
    cat.csv: |
      table_schema,table_name,column_name,ordinal_position,data_type
      dw,o,note,1,text
      dw,o,email,2,text
    repo/job.sql: |
      drop table dw.o; create table dw.o(email text, note text); insert into dw.o select email, country from shop.customers;
    t.csv: |
      asset,column,tag
      dw.o,email,PII
a star in a CTE over a table with two orders:
  dialect: postgres
  files:
    cat.csv: |
      table_schema,table_name,column_name,ordinal_position,data_type
      shop,customers,id,1,int
      shop,customers,country,2,text
      shop,customers,email,3,text
    job.sql: |
      create table dw.o(id int); with c as (select * from shop.customers) insert into dw.o (id) select id from c;
a table gains a column after a log saw it copied:
  dialect: postgres
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    l.csv: |
      query_text,start_time
      "create table dw.o as select to_jsonb(t) d from dw.v t",2026-12-01 10:00
      "create table dw.p as select * from dw.v",2026-12-02 10:00
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a table gains a column after a logged block copied it:
  dialect: postgres
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    l.csv: |
      query_text,start_time
      "do $$ begin create table dw.p as select * from dw.v; end $$",2026-12-01 10:00
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a model packs part of a source that gains a column:
  dialect: postgres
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
      select to_jsonb(t) d, count(*) n from (select id from {{ source('dw','v') }}) t group by 1
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
a table gains a column that a listed view's star does not take:
  dialect: postgres
  files:
    v.sql: |
      create table dw.v(id int,country text,ssn text);
    r.csv: |
      table_schema,table_name,view_definition
      pub,o,select * from dw.v
  then:
    - m.sql: |
        alter table dw.v add column email text;
      tags.csv: |
        asset,column,tag
        shop.customers,email,PII
        dw.v,email,PII
an Oracle log uses sequences, records and aliases without a table:
  dialect: oracle
  files:
    l.csv: |
      query_text,start_time
      "insert into dw.o (a,b) values (s.nextval, dbms_random.value)",2026-12-01 10:00
      "begin for r in (select id from shop.customers) loop insert into dw.o(a) values (r.id); end loop; if pkg.debug then null; end if; end;",2026-12-02 10:00
      "merge into dw.o o using (select 1 a from dual) s on (o.a=s.a) when not matched then insert (a) values (s.a)",2026-12-03 10:00
      "insert into dw.o(a) with c as (select 1 a from dual) select c.a from c",2026-12-04 10:00
      "insert into dw.o(a) select d.dummy from dual d",2026-12-05 10:00
      "select pkg.x from dual",2026-12-06 10:00
      "update dw.o o set o.a = o.b",2026-12-07 10:00
MySQL's source runs files of the same feed:
  dialect: mysql
  files:
    r/run.sql: |
      source db/a.sql;
      SOURCE b.sql
      create table dw.t (
      source text,
        source_id int);
    r/db/a.sql: |
      create table dw.a (id int);
    r/b.sql: |
      create table dw.b (id int);
two feeds each make their own global temporary table:
  dialect: tsql
  files:
    a.sql: |
      select email into ##x from shop.customers; drop table ##x;
  then:
    - b.sql: |
        select country as email into ##x from shop.customers; select * into dw.keep from ##x;
another feed takes only ids from a global temporary table:
  dialect: tsql
  files:
    a.sql: |
      select id, email into ##x from shop.customers;
  then:
    - b.sql: |
        select id into dw.keep from ##x;
another feed writes ids into a foreign table:
  dialect: postgres
  files:
    a.sql: |
      create foreign table dw.w(id int,v text) server crm options(schema_name 'crm',table_name 'people');
  then:
    - b.sql: |
        insert into dw.w (id) select id from shop.customers;
a later log redefines a procedure that an earlier one called:
  dialect: postgres
  files:
    l.csv: |
      query_text,start_time
      "create or replace procedure dw.p(a int) language plpgsql as $$ begin insert into dw.o (id) values (a); end $$",2026-12-01 10:00
      "call dw.p(1)",2026-12-01 10:01
  then:
    - l2.csv: |
        query_text,start_time
        "create or replace procedure dw.p(a int) language plpgsql as $$ begin insert into dw.o (n) values (a); end $$",2026-12-02 10:00
a log deploys the code that a script has for a procedure:
  dialect: postgres
  files:
    j.sql: |
      create or replace procedure dw.p(a int) language plpgsql as $$ begin insert into dw.o (id) values (a); end $$; call dw.p(1);
  then:
    - l2.csv: |
        query_text,start_time
        "create procedure dw.p(a int) language plpgsql as $$ begin /* v2 */ INSERT INTO dw.o (id) VALUES (a); end $$",2026-12-02 10:00
another feed copies a table after its column was dropped:
  dialect: postgres
  files:
    j.sql: |
      create table dw.t as select id, email from shop.customers; alter table dw.t drop column email;
  then:
    - k.sql: |
        create table bak.t as select * from dw.t;
PL/SQL keeps a value in the fields of its own records:
  dialect: oracle
  files:
    j.sql: |
      declare r shop.customers%rowtype; type t is record (e varchar2(9)); s t; begin select email into r.email from shop.customers; s.e := r.email; end;
      /
      create procedure p(o out shop.customers%rowtype) is begin select email into o.email from shop.customers; end;
      /
      create trigger t before insert on shop.customers for each row begin :new.email := lower(:new.email); end;
      /
a script calls a procedure of an earlier feed:
  dialect: postgres
  files:
    p.sql: |
      create procedure etl.count_countries() language plpgsql as $$ begin insert into dw.n (country) select country from shop.customers; end $$;
  then:
    - job.sql: |
        call etl.count_countries();
a script calls a procedure of a later feed, with a constant:
  dialect: tsql
  files:
    job.sql: |
      exec etl.load_country @c = 'NL';
  then:
    - p.sql: |
        create procedure etl.load_country @c varchar(2) as begin select id into #ids from shop.customers where country = @c; insert into dw.n (id) select id from #ids; end
a log calls a function of another feed that hands nothing back:
  dialect: postgres
  files:
    p.sql: |
      create function etl.refresh() returns void language plpgsql as $$ begin insert into dw.n (country) select country from shop.customers; end $$;
  then:
    - l.csv: |
        query_text,start_time
        select * from etl.refresh(),2026-12-01 10:00
a log calls a procedure of another feed that hands nothing back:
  dialect: postgres
  files:
    p.sql: |
      create procedure etl.fill() language plpgsql as $$ begin create table dw.stage as select id as e from shop.customers; end $$;
  then:
    - l.csv: |
        query_text,start_time
        call etl.fill(),2026-12-01 10:01
a tagged copy of a model whose alias the profile decides:
  dialect: postgres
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
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      ads.o,email,PII
a session variable only finds rows, and another holds a count:
  dialect: mysql
  files:
    a.sql: |
      select email into @e from shop.customers limit 1; select count(*) into @n from shop.customers; delete from dw.o where e = @e;
a temporary table is filled in one log, and copied to a tagged table and dropped in the next:
  dialect: snowflake
  files:
    a.csv: |
      query_text,start_time,session_id
      create temporary table stg.x as select email from shop.customers,2026-12-01 10:00,7
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.t,email,PII
  then:
    - b.csv: |
        query_text,start_time,session_id
        create table dw.t as select email from stg.x,2026-12-01 10:01,7
        drop table stg.x,2026-12-01 10:02,7
a log with full names drops the copy that a log without them made:
  dialect: snowflake
  files:
    a.csv: |
      query_text,start_time
      create table dw.c as select email from shop.customers,2026-12-01 10:00
  then:
    - b.csv: |
        query_text,start_time,database_name,user_name
        select id from shop.customers,2026-12-02 10:00,PROD,etl
        drop table dw.c,2026-12-02 10:01,PROD,etl
a log copies a masked table after the edit was loaded:
  dialect: snowflake
  files:
    j.sql: |
      create or replace table dw.o as select id, email as e from shop.customers
  then:
    - j.sql: |
        create or replace table dw.o as select id, country as e from shop.customers
    - l.csv: |
        query_text,start_time
        create table dw.bak as select e from dw.o,2099-01-01 10:00
a hook names a source without its database:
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
          prod: {type: postgres, host: h, user: u, port: 5432, dbname: wh, schema: dw}
    proj/models/src.yml: |
      version: 2
      sources:
      - name: shop
        schema: shop
        tables:
        - name: customers
    proj/models/a.sql: |
      {{ config(post_hook='insert into aud.l(v) select email from shop.customers') }} select id from {{ source('shop','customers') }}
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      aud.l,v,PII
a log copied only some of the columns that an edit leaves:
  dialect: snowflake
  files:
    j.sql: |
      create or replace table dw.o as select id, country, email from shop.customers
    l.csv: |
      query_text,start_time
      create table dw.bak as select id from dw.o,2026-12-01 10:00
  then:
    - j.sql: |
        create or replace table dw.o as select id, country from shop.customers
a search path's second schema is loaded later, and the copy is tagged:
  dialect: postgres
  files:
    base.sql: |
      set search_path to dw, shop; create table t as select id, email from customers;
    tags.csv: |
      asset,column,tag
      shop.customers,email,PII
      dw.t,email,PII
  then:
    - ddl.sql: |
        create table shop.customers (id int, email text);
a struct's empty field is named after a source:
  dialect: bigquery
  files:
    j.sql: |
      create table dw.h as select struct(id, cast(null as string) as email) as doc from shop.customers
logs whose sessions span them and drop their copies are loaded twice:
  dialect: snowflake
  files:
    logs/a.csv: |
      query_text,start_time,user_name,session_id
      use database wh,2026-12-01 10:00,u,1
      create table dw.c as select email from shop.customers,2026-12-01 10:01,u,1
      create table dw.d as select email from shop.customers,2026-12-01 10:01,u,2
      begin,2026-12-01 10:02,u,2
    logs/b.csv: |
      query_text,start_time,user_name,session_id
      drop table dw.c,2026-12-01 11:00,u,1
      commit,2026-12-01 11:01,u,2
      drop table dw.d,2026-12-01 11:02,u,2
  then:
    - logs/a.csv: |
        query_text,start_time,user_name,session_id
        use database wh,2026-12-01 10:00,u,1
        create table dw.c as select email from shop.customers,2026-12-01 10:01,u,1
        create table dw.d as select email from shop.customers,2026-12-01 10:01,u,2
        begin,2026-12-01 10:02,u,2
another feed's CSV is imported into a tagged column named for its source:
  dialect: postgres
  files:
    x.sql: |
      copy (select id,email,country from shop.customers) to '/data/c.csv' csv;
    i.sql: |
      create table dw.i (n int, contact_email text, b text); copy dw.i from '/data/c.csv' csv;
    t.csv: |
      asset,column,tag
      dw.i,contact_email,PII
      file:///data/c.csv,email,PII
a sheet calls a table deleted long after a log saw it written:
  dialect: postgres
  files:
    assets.csv: |
      asset,status
      dw.c,deleted
    log.csv: |
      query_text,start_time
      create table dw.c as select email from shop.customers,2020-01-03 10:00:00
a log drops the table that a sheet calls deleted:
  dialect: postgres
  files:
    assets.csv: |
      asset,status
      dw.c,deleted
    log.csv: |
      query_text,start_time
      create table dw.c as select email from shop.customers,2999-01-03 10:00:00
      drop table dw.c,2999-01-03 11:00:00
a source is read by its path into a tagged column:
  dialect: databricks
  files:
    base.sql: |
      create table shop.customers (id int, email string) using delta location 's3://lake/c';
    job.sql: |
      create table dw.x as select id, email from delta.`s3://lake/c`;
    own.csv: |
      asset,column,tag
      dw.x,email,PII
tables have folders beside a source's:
  dialect: databricks
  files:
    base.sql: |
      create schema shop location 's3://lake/shop';
      create table shop.customers (id int, email string);
    job.sql: |
      create table dw.x as select * from delta.`s3://lake/shop/orders`;
      create table dw.y (n int) using delta location 's3://lake/shop/customers_by_day';
a default calls another feed's function that tells nothing:
  dialect: postgres
  files:
    f.sql: |
      create function shop.newest() returns int language sql as $$ select max(id) from shop.customers $$;
    job.sql: |
      create table dw.x (id int default shop.newest(), key uuid default public.uuid_generate_v4());
a script refreshes a materialized view whose view is masked:
  dialect: postgres
  files:
    v.sql: |
      create or replace view dw.v as select id, email as k from shop.customers;
    m.sql: |
      create materialized view dw.m as select * from dw.v;
    r.sql: |
      refresh materialized view concurrently dw.m;
  then:
    - v.sql: |
        create or replace view dw.v as select id, country as k from shop.customers;
a log refreshes a materialized view after its view is masked:
  dialect: postgres
  files:
    v.sql: |
      create or replace view dw.v as select id, email as k from shop.customers;
    m.sql: |
      create materialized view dw.m as select * from dw.v;
  then:
    - v.sql: |
        create or replace view dw.v as select id, country as k from shop.customers;
    - log.csv: |
        query_text,start_time
        refresh materialized view dw.m,2999-01-01 10:00
a script makes a materialized view again after its view is masked:
  dialect: postgres
  files:
    v.sql: |
      create or replace view dw.v as select id, email as k from shop.customers;
    m.sql: |
      drop materialized view if exists dw.m;
      create materialized view dw.m as select * from dw.v;
  then:
    - v.sql: |
        create or replace view dw.v as select id, country as k from shop.customers;
Redshift refreshes a materialized view whose view is masked:
  dialect: redshift
  files:
    v.sql: |
      create or replace view dw.v as select id, email as k from shop.customers;
    m.sql: |
      create materialized view dw.m auto refresh yes as select * from dw.v;
  then:
    - v.sql: |
        create or replace view dw.v as select id, country as k from shop.customers;
a table is built aside and swapped in, and its view is masked:
  dialect: postgres
  files:
    v.sql: |
      create or replace view dw.v as select id, email as k from shop.customers;
    m.sql: |
      create table dw.t_new as select * from dw.v;
      drop table if exists dw.t;
      alter table dw.t_new rename to t;
  then:
    - v.sql: |
        create or replace view dw.v as select id, country as k from shop.customers;
SQL reads another topic than the tagged one, and files where none is sensitive:
  dialect: databricks
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column,target_platform
      shop.customers,email,people,email,kafka
    own.csv: |
      asset,column,tag
      people,email,PII
    job.sql: |
      create table dw.x as select value from read_kafka(bootstrapServers => 'b', subscribe => 'clicks');
      create table dw.y as select * from read_files(concat('s3://lake/', 'days'));
a sheet says what SQL takes from a tagged topic:
  dialect: databricks
  files:
    edges.csv: |
      source_asset,source_column,source_platform,target_asset,target_column,target_platform
      shop.customers,email,,people,email,kafka
      people,email,kafka,dw.x,value,
    own.csv: |
      asset,column,tag
      people,email,PII
      dw.x,value,PII
    job.sql: |
      create table dw.x as select value from read_kafka(bootstrapServers => 'b', subscribe => 'people');
a sheet repeats what a view's SQL says:
  dialect: postgres
  files:
    v.sql: |
      create view api.v as select email from shop.customers;
    edges.csv: |
      source_asset,source_column,target_asset,target_column
      shop.customers,email,api.v,email
    own.csv: |
      asset,column,tag
      api.v,email,PII
another session reads the lasting namesake of a temporary table:
  dialect: postgres
  files:
    people.sql: |
      create table public.people (id int, x text);
    a.csv: |
      query_text,start_time,session_id
      create temp table people as select email x from shop.customers,2020-01-01 10:00,1
  then:
    - b.csv: |
        query_text,start_time,session_id
        create table dw.x as select x from people,2020-01-01 11:00,2
another feed imports an export into a tagged column of another name:
  dialect: postgres
  files:
    out.sql: |
      copy (select id, email from shop.customers) to '/data/c.csv' csv;
    in.sql: |
      create table dw.i (n int, contact text); copy dw.i from '/data/c.csv' csv;
    own.csv: |
      asset,column,tag
      dw.i,contact,PII
      file:///data/c.csv,email,PII
a script makes a namesake of its source earlier on its search path:
  dialect: postgres
  files:
    job.sql: |
      set search_path = stg, shop;
      create table customers as select id from customers;
