# The bot with a Redis of its own. Put BOT_TOKEN in .env, then: docker compose up --detach
# For the Mini App, add HTTPS_DOMAIN there, and: docker compose --profile https up --detach
name: gin-rummy

services:
  bot:
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      BOT_TOKEN: ${BOT_TOKEN:?set BOT_TOKEN in .env}
      HTTPS_DOMAIN: ${HTTPS_DOMAIN:-}
      REDIS_URL: redis://redis:6379/0
      HTTP_HOST: 0.0.0.0
      HTTP_PORT: ${HTTP_PORT:-8080} # an empty one in .env would leave the health check nothing to ask
    # For a proxy of your own, or for metrics:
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

  caddy:
    profiles: [https]
    image: caddy:2-alpine
    environment:
      HTTPS_DOMAIN: ${HTTPS_DOMAIN:-}
      BOT_ADDRESS: bot:${HTTP_PORT:-8080}
    # The shell asks for the domain, since Compose would ask even those who don't use this profile.
    command:
      - sh
      - -c
      - ': "$${HTTPS_DOMAIN:?set it in .env}" && exec caddy run --config /etc/caddy/Caddyfile'
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data # the certificates, which may be asked for only a few times a week
    restart: unless-stopped

volumes:
  redis:
  caddy:
