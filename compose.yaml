# TUSSLE_API_KEY=<a long random secret> docker compose up
services:
  tussle:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      TUSSLE_API_KEY: ${TUSSLE_API_KEY:?Set TUSSLE_API_KEY to a long random secret}
      TUSSLE_REDIS_URL: redis://redis:6379
      TUSSLE_ARCHIVE: /data/archive
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["archive:/data"]
    stop_grace_period: 15s
    restart: unless-stopped
    depends_on:
      redis: {condition: service_healthy}

  redis:
    image: redis:8
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  archive:
  redis:
