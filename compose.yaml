# The bot with a Redis of its own. Put BOT_TOKEN in .env, then: docker compose up --detach
name: gin-rummy

services:
  bot:
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      BOT_TOKEN: ${BOT_TOKEN:?set BOT_TOKEN in .env}
      REDIS_URL: redis://redis:6379/0
      HTTP_HOST: 0.0.0.0
      HTTP_PORT: ${HTTP_PORT:-8080} # an empty one in .env would leave the health check nothing to ask
    # For a webhook's proxy, or for metrics:
    # ports: ["127.0.0.1:8080:${HTTP_PORT:-8080}"]
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s

  # No port is published: only the bot can reach it.
  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  redis:
