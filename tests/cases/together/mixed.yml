# See snowflake.yml for the form.

Databricks through a path, with catalog tags:
  files:
    lineage.csv: |
      entity_type,entity_id,source_table_full_name,source_path,source_column_name,target_table_full_name,target_path,target_column_name,created_by,event_time
      JOB,1,hr.raw.staff,,email,bi.hr.staff,s3://lake/staff/,email,etl,2030-01-01T01:00:00Z
      DASHBOARD_V3,9,bi.hr.staff,,email,,,,etl,2030-01-01T02:00:00Z
    catalog_tags.csv: |
      catalog_name,tag_name,tag_value
      hr,pii,
    events.jsonl:
      events:
        - {hour: 3, from: s3a://lake staff, to: "unitycatalog://host bi.ads.audience"}
  audit:
    hr.raw.staff/email > bi.hr.staff/email: dropped
    hr.raw.staff/email > dashboard/9: dropped
    hr.raw.staff/email > bi.ads.audience/email: dropped

a table spells an address its own way:
  files:
    tags.csv: |
      asset,column,tag
      s3a://lake/raw/users/,email,PII
    edges.csv: |
      source_asset,source_column,target_asset,target_column
      gcs://drop/users/,email,ads.audience,email
    events.jsonl:
      events: [{hour: 1, from: s3://lake raw/users, to: gs://drop users}]
  audit:
    s3a://lake/raw/users//email > gcs://drop/users//email: dropped
    s3a://lake/raw/users//email > ads.audience/email: dropped

dbt without a catalog, between a log and a packaged workbook: &through_dbt
  files:
    tags.csv: |
      Table,Column,Classification
      landing.people,email,PII
    history.json:
      access_history: [{hour: 1, read: Table DB.LANDING.PEOPLE, wrote: Table DB.RAW.PEOPLE}]
    manifest.json:
      manifest:
        sources: {people: {}}
        models:
          star: {reads: people, sql: select * from db.raw.people}
          by_tags: {reads: star, sql: &email select email from db.marts.star, columns: {email: {tags: [pii]}}}
          by_config: {reads: star, sql: *email, columns: {email: {config: {meta: {contains_pii: true}}}}}
          by_model: {reads: star, sql: *email, config: {tags: pii}}
          denied: {reads: star, sql: *email, columns: {email: {meta: {pii: false}}}}
          scored: {reads: star, language: python, sql: "def model(dbt, session): ..."}
        exposures: {board: {reads: denied, type: dashboard}}
    sales.twbx:
      zip:
        sales.twb: |
          <workbook><datasources><datasource name='d' caption='People'>
            <connection class='snowflake' dbname='DB' schema='MARTS'>
              <relation type='table' name='STAR' table='[MARTS].[STAR]'/>
              <metadata-records><metadata-record class='column'>
                <remote-name>EMAIL</remote-name><local-name>[EMAIL]</local-name><parent-name>[STAR]</parent-name>
              </metadata-record></metadata-records>
            </connection></datasource></datasources></workbook>
    reads.csv: |
      user,table,time
      ANALYST,star,2030-01-02
  audit:
    DB.LANDING.PEOPLE/EMAIL > db.raw.people/email: dropped
    DB.LANDING.PEOPLE/EMAIL > db.marts.star/email: dropped
    DB.LANDING.PEOPLE/EMAIL > db.marts.by_tags/email: propagated
    DB.LANDING.PEOPLE/EMAIL > db.marts.by_config/email: propagated
    DB.LANDING.PEOPLE/EMAIL > db.marts.by_model/email: propagated
    DB.LANDING.PEOPLE/EMAIL > db.marts.denied/email: dropped
    DB.LANDING.PEOPLE/EMAIL > db.marts.scored: dropped
    DB.LANDING.PEOPLE/EMAIL > board: dropped
    DB.LANDING.PEOPLE/EMAIL > sales.data.People/EMAIL: dropped

the same, one at a time and downstream first:
  <<: *through_dbt
  steps: [load sales.twbx, load reads.csv, load manifest.json, load history.json, load tags.csv]

a column that the dbt catalog is too old to know is a break:
  files:
    tags.csv: |
      asset,column,tag
      raw.people,email,PII
    manifest.json:
      manifest:
        sources: {people: {}}
        models:
          star: {reads: people, sql: select * from db.raw.people}
          last: {reads: star, sql: select * from db.marts.star}
    catalog.json:
      json:
        metadata: {dbt_schema_version: dbt/catalog/v1.json}
        nodes: {}
        sources:
          source.shop.people:
            metadata: {database: DB, schema: RAW, name: PEOPLE}
            columns: {ID: {name: ID, index: 1, type: NUMBER}}
  steps: [load manifest.json, load tags.csv]
  audit: {}
  breaks: [db.raw.people no-column-lineage]

a published data source joins the workbook that uses it:
  files:
    tags.csv: |
      asset,column,tag
      people,email,PII
    People.tdsx:
      zip:
        People.tds: &published |
          <datasource><repository-location id='People'/>
            <connection class='postgres' dbname='shop'>
              <relation type='table' name='people' table='[public].[people]'/>
              <metadata-records><metadata-record class='column'>
                <remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[people]</parent-name>
              </metadata-record></metadata-records>
            </connection></datasource>
    People.tds: *published
    sales.twb: |
      <workbook><datasources><datasource name='d' caption='Buyers'><repository-location id='People'/>
        <connection class='sqlproxy' dbname='People'>
          <relation type='table' name='sqlproxy' table='[sqlproxy]'/>
          <metadata-records><metadata-record class='column'>
            <remote-name>email</remote-name><local-name>[email]</local-name><parent-name>[sqlproxy]</parent-name>
          </metadata-record></metadata-records>
        </connection></datasource></datasources></workbook>
  audit:
    shop.public.people/email > published.People/email: dropped
    shop.public.people/email > sales.data.Buyers/email: dropped

a file's name does not end in a table's:
  files:
    tags.csv: |
      asset,column,tag
      users,email,PII
    edges.csv: |
      source_asset,source_column,target_asset,target_column
      users,email,audience,email
    events.jsonl:
      events: [{hour: 1, from: s3://lake old.users, to: s3://lake other}]
  audit:
    users/email > audience/email: dropped

a dashboard's tag in dbt, and an exposure named like its table:
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column
      orders,email,partner_feed,email
    manifest.json:
      manifest:
        sources: {people: {columns: {email: {meta: {sensitivity: confidential}}}}}
        models: {orders: {reads: people, sql: select email from db.raw.people}}
        exposures: {orders: {reads: orders, package_name: shop, config: {tags: [confidential]}}}
  audit:
    db.raw.people/email > db.marts.orders/email: dropped
    db.raw.people/email > partner_feed/email: dropped
    db.raw.people/email > shop.orders: propagated

Databricks logs a write by table that its column lineage missed:
  files:
    tags.csv: |
      catalog_name,schema_name,table_name,column_name,tag_name,tag_value
      main,raw,users,email,pii,
    columns.csv: |
      entity_type,entity_id,source_table_full_name,source_column_name,target_table_full_name,target_column_name,event_time
      JOB,1,main.raw.users,id,main.mart.a,id,2030-01-01T01:00:00Z
    tables.csv: |
      entity_type,entity_id,source_table_full_name,target_table_full_name,event_time
      JOB,1,main.raw.users,main.mart.a,2030-01-01T01:00:00Z
      NOTEBOOK,2,main.raw.users,main.mart.b,2030-01-01T02:00:00Z
  audit:
    main.raw.users/email > main.mart.b: dropped

a renamed column, which a tag and a log know by its old name:
  files:
    migration.sql: |
      CREATE TABLE t AS SELECT email AS a, phone AS p FROM s;
      ALTER TABLE t RENAME COLUMN a TO b;
      ALTER TABLE t RENAME COLUMN p TO q;
      ALTER TABLE t RENAME COLUMN q TO r;
      TRUNCATE TABLE t;
      CREATE TABLE u AS SELECT b FROM t;
    log.csv: |
      query,start_time
      create table x as select p from t,2030-01-01
    tags.csv: |
      asset,column,tag
      t,a,PII
      s,phone,PII
  audit:
    t/a > t/b: dropped
    t/a > u/b: dropped
    s/phone > t/r: dropped
    s/phone > x/p: dropped

a table that a later log renames twice takes its tags along:
  files:
    monday.csv: |
      query,start_time
      "create table a as select email, phone from s",2030-01-01
      "create table x as select email, phone from a",2030-01-02
    tuesday.csv: |
      query,start_time
      alter table a rename to b,2030-01-03
      alter table b rename to c,2030-01-04
      create table y as select email from c,2030-01-05
    tags.csv: |
      asset,column,tag
      a,email,PII
      c,phone,PII
  steps: [load monday.csv log, load tags.csv, load tuesday.csv log]
  audit:
    c/email > x/email: dropped
    c/email > y/email: dropped
    c/phone > x/phone: dropped

a tag on an earlier table of the same scratch name is not taken along:
  files:
    monday.csv: |
      query,start_time
      create table tmp as select email from s,2030-01-01
      alter table tmp modify column email set tag pii = 'yes',2030-01-02
      alter table tmp rename to x,2030-01-03
    tuesday.csv: |
      query,start_time
      create table tmp as select email from s,2030-01-04
      alter table tmp rename to y,2030-01-05
    tags.csv: |
      asset,column,tag
      s,email,PII
  steps: [load monday.csv log, load tags.csv, load tuesday.csv log]
  audit:
    s/email > x/email: propagated
    s/email > y/email: dropped

a packed Tableau Prep flow is a break on the table that it reads:
  files:
    base.sql: create table shop.customers (id int, email text);
    audience.tfl:
      zip:
        displaySettings: "{}"
        flow: |
          {"nodes": {"a": {"baseType": "input", "relation": {"table": "[shop].[customers]"}},
                     "b": {"baseType": "output", "nodeType": ".v1.PublishExtract"}}}
  audit: {}
  breaks: [shop.customers opaque-code]
