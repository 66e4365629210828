bookshop:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: bookshop.duckdb
