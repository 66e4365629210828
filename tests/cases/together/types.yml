Databricks lineage:
  files:
    lineage.csv: |
      source_table_full_name,source_type,target_table_full_name,target_type
      a.b.plain,TABLE,a.b.live,STREAMING_TABLE
      a.b.live,STREAMING_TABLE,a.b.kept,MATERIALIZED_VIEW
  types: {a.b.plain: table, a.b.live: streaming table, a.b.kept: materialized view}

dbt, with a later log that calls every object a table:
  files:
    manifest.json:
      manifest:
        sources: {people: {}, lake: {}}
        models:
          live: {reads: people, sql: &id select id from db.raw.people, config: {materialized: streaming_table}}
          ice: {reads: people, sql: *id, config: {materialized: incremental, table_format: iceberg}}
          seen: {reads: people, sql: *id, config: {materialized: view, table_format: iceberg}}
    catalog.json:
      json:
        metadata: {dbt_schema_version: dbt/catalog/v1.json}
        nodes: {}
        sources:
          source.shop.lake:
            metadata: {database: db, schema: raw, name: lake, type: ICEBERG TABLE}
            columns: {id: {name: id, index: 1}}
    history.csv:
      access_history: [{hour: 1, read: Table DB.MARTS.ICE}]
  types:
    db.raw.people: table
    db.raw.lake: iceberg table
    db.marts.live: streaming table
    db.marts.ice: iceberg table
    db.marts.seen: view
