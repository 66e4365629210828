# Neo4j, the demo estate, the app and the HTTP API. Copy .env.example to .env first.
#
#   app  http://localhost:8501    API  http://localhost:8000    Neo4j  http://localhost:7474
#
# The app asks for no sign-in, so every port is published on loopback alone.

x-store: &store
  DYETRACE_STORE: bolt://neo4j:7687
  NEO4J_USERNAME: neo4j
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?copy .env.example to .env and set it}

x-dyetrace: &dyetrace
  build: .
  init: true
  environment: *store
  volumes:
    - estate:/estate  # the working folder: `demo` puts dyetrace.yml there
  depends_on:
    demo:
      condition: service_completed_successfully

x-health: &health
  interval: 10s
  timeout: 15s
  retries: 12
  start_period: 30s

services:
  neo4j:
    image: neo4j:5.26.30-community
    # The image takes any other NEO4J_ variable for a setting, so NEO4J_PASSWORD stays out.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?copy .env.example to .env and set it}
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      <<: *health
      test: NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell --username neo4j "RETURN 1"
    restart: unless-stopped

  demo:
    <<: *dyetrace
    command: demo --no-app --store bolt://neo4j:7687 --folder /estate
    depends_on:
      neo4j:
        condition: service_healthy

  app:
    <<: *dyetrace
    command: app --host 0.0.0.0 --port 8501 --no-browser --allow-anonymous
    ports:
      - 127.0.0.1:8501:8501
    healthcheck:
      <<: *health
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health')"
    restart: unless-stopped

  api:
    <<: *dyetrace
    command: serve --host 0.0.0.0 --port 8000
    environment:
      <<: *store
      DYETRACE_TOKEN: ${DYETRACE_TOKEN:-}
      DYETRACE_READ_TOKEN: ${DYETRACE_READ_TOKEN:-}
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *health
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/v1/health')"
    restart: on-failure:3

volumes:
  estate:
  neo4j:
