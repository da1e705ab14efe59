# One process on SQLite:         docker compose up
# Two processes on PostgreSQL:   docker compose --profile sharded up shard-0 shard-1

x-bot: &bot
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

x-shard: &shard
  <<: *bot
  profiles: [sharded]
  depends_on:
    postgres:
      condition: service_healthy

x-shard-settings: &shard-settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:-}
  DATABASE_URL: postgres://veil:${POSTGRES_PASSWORD:-}@postgres/veil
  ADOPT_APPLICATION: ${ADOPT_APPLICATION:-}
  SHARD_COUNT: 2

services:
  bot:
    <<: *bot
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      DATABASE_URL: ${DATABASE_URL:-}
      ADOPT_APPLICATION: ${ADOPT_APPLICATION:-}
    volumes:
      - data:/app/data

  shard-0:
    <<: *shard
    environment:
      <<: *shard-settings
      SHARD_IDS: 0

  shard-1:
    <<: *shard
    environment:
      <<: *shard-settings
      SHARD_IDS: 1

  postgres:
    image: postgres:17
    profiles: [sharded]
    restart: unless-stopped
    environment:
      POSTGRES_USER: veil
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, veil]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  data:
  postgres:
