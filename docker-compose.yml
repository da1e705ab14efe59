services:
  bot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      DATABASE_URL: ${DATABASE_URL:-}
    volumes:
      - data:/app/data
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
