# Every secret and every filter value has "hush" in it.

addresses in tables:
  files:
    edges.csv: |
      source_asset,source_column,target_asset,target_column,expression
      postgres://etl:hush@db/shop/users,a,s3://lake/a?X-Amz-Signature=hush,a,"case when a = 'hush' then a end"
    assets.csv: |
      asset,url
      board,https://viewer:hush@bi.example.com/board?id=7&access_token=hush
    reads.csv: |
      principal,asset,at,destination
      ops,board,2030-01-01,https://files.example.com/a.csv?sv=1&sig=hush

events:
  files:
    events.jsonl:
      events:
        - hour: 1
          from: "jdbc:postgresql://etl:hush@db:5432?password=hush public.a"
          to: "abfss://c@acct.dfs.core.windows.net a?sv=1&sig=hush"
          how: [{type: DIRECT, subtype: TRANSFORMATION, description: "if(id = 'hush', email, null)"}]
          job_facets: {sql: {query: "insert into b select email from public.a where id = 'hush'"}}
        - hour: 2
          from: "jdbc jdbc:sqlserver://db;user=etl;password=hush;databaseName=shop"
          to: "jdbc jdbc:oracle:thin:etl/hush@//db:1521/shop"

warehouse exports:
  files:
    history.csv:
      access_history: [{hour: 1, read: Table DB.RAW.A, wrote: "Location azure://a.blob.core.windows.net/c?sig=hush"}]
    lineage.csv: |
      source_table_full_name,source_path,target_table_full_name,target_path,created_by,event_time
      a.b.c,,,s3a://key:hush/more@lake/a,etl,2030-01-01

dbt:
  files:
    manifest.json:
      manifest:
        sources: {people: {meta: {connection: {password: hush}, api_token: hush}}}
        models:
          a: {reads: people, sql: "select iff(name = 'hush', email, null) as e from db.raw.people where id = 'hush'"}
          b: {reads: people, sql: "select 'hush' from from where", config: {post-hook: [{sql: "insert into x values ('hush')"}]}}
        exposures: {board: {reads: a, url: "https://bi.example.com/7?token=hush"}}

a workbook:
  files:
    sales.twb: |
      <workbook><datasources><datasource name='d'>
        <connection class='postgres' dbname='shop' username='hush' password='hush' one-time-sql="set key = 'hush'">
          <relation type='text' name='q'>select email from people where name = 'hush'</relation>
        </connection>
        <column name='[c]'><calculation class='tableau' formula='IF [email] = "hush" THEN [email] END // hush'/></column>
        <filter column='[email]'><groupfilter function='member' member='hush'/></filter>
      </datasource></datasources></workbook>
