# PostgreSQL, the server with its schedule and the desk, and workers. See docs/nightly.md.
name: copydesk

x-copydesk: &copydesk
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 45s
  # The owner of the workspace folder, so that revised/ is theirs.
  user: ${COPYDESK_USER:-1000:1000}
  # Any other variable that the policy's `key_env` or `password_env` names, as NAME=value lines.
  env_file:
    - {path: "${COPYDESK_KEYS:-keys.env}", required: false}
  volumes:
    - ${COPYDESK_WORKSPACE:?set it to the folder that holds policy.yaml}:/workspace

x-environment: &environment
  COPYDESK_STORE_URL: postgresql://copydesk:${POSTGRES_PASSWORD:?choose one}@postgres/copydesk
  COPYDESK_DESK_URL: ${COPYDESK_DESK_URL:-http://127.0.0.1:4300}  # as editors reach it
  # Each of these is passed on if it is set.
  ANTHROPIC_API_KEY: null
  ANTHROPIC_WORKSPACE_ID: null
  DEEPSEEK_API_KEY: null
  GEMINI_API_KEY: null
  OPENAI_API_KEY: null
  OPENROUTER_API_KEY: null

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: copydesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    configs:
      - source: prefect-database
        target: /docker-entrypoint-initdb.d/prefect.sql
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "copydesk"]
      interval: 5s
      retries: 20

  server:
    <<: *copydesk
    environment:
      <<: *environment
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://copydesk:${POSTGRES_PASSWORD}@postgres/prefect
      PREFECT_SERVER_API_AUTH_STRING: ${COPYDESK_LOGIN:?set it to user:password}
    ports:
      - 127.0.0.1:4200:4200  # Prefect
      - 127.0.0.1:4300:4300  # the desk
    depends_on:
      postgres: {condition: service_healthy}

  worker:
    <<: *copydesk
    command: worker
    environment: *environment
    healthcheck: {disable: true}  # the image's check is for the server
    deploy:
      replicas: 2
    depends_on:
      server: {condition: service_healthy}

configs:
  # Each keeps its migrations in a table of the same name, so they need a database each.
  prefect-database:
    content: CREATE DATABASE prefect;

volumes:
  postgres:
