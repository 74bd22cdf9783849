# A production site. docs/hosting.md says what goes in .env.
name: taproom

x-taproom: &taproom
  image: taproom
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://taproom@postgres/taproom
    # Apart from the address, so that it may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis
    TAPROOM_SECRET_KEY: ${TAPROOM_SECRET_KEY:?Set TAPROOM_SECRET_KEY in .env}
    TAPROOM_URL: &url ${TAPROOM_URL:?Set TAPROOM_URL in .env}
    TAPROOM_PUBLISHED_PORT: ${TAPROOM_PUBLISHED_PORT:-443}
    # Only the proxy publishes a port, and it replaces whatever X-Forwarded-For a client sends.
    TAPROOM_PROXIES: "*"
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-health: &health
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  migrate:
    <<: *taproom
    build: .
    pull_policy: build
    command: taproom migrate --no-input
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *taproom
    command: taproom serve --host 0.0.0.0 --port 8000 --no-migrate
    ulimits: &sockets
      nofile: 65536
    healthcheck:
      <<: *health
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"

  # Timeouts, chores and cheap bots. Hard thinking has workers of its own, so that it never delays a clock.
  clock:
    <<: *taproom
    command: celery --app config worker --queues clock,chores --concurrency 2 --without-mingle --without-gossip --without-heartbeat
    healthcheck: &ticking
      <<: *health
      test: taproom health clock

  thinking:
    <<: *taproom
    command: celery --app config worker --queues thinking --concurrency 2 --prefetch-multiplier 1 --without-mingle --without-gossip --without-heartbeat
    healthcheck:
      <<: *health
      test: taproom health thinking

  beat:
    <<: *taproom
    command: celery --app config beat
    healthcheck: *ticking

  # It fetches the certificate, and shares requests among however many web processes there are.
  proxy:
    image: caddy:2
    restart: unless-stopped
    working_dir: /etc/caddy
    # To Caddy, a slash after the host means that only the home page is to be served.
    command: [sh, -c, 'TAPROOM_URL=$$(echo "$$TAPROOM_URL" | cut -d/ -f1-3) exec caddy run --config Caddyfile']
    environment:
      TAPROOM_URL: *url
    ports:
      - 80:80
      - ${TAPROOM_PUBLISHED_PORT:-443}:${TAPROOM_PUBLISHED_PORT:-443}
      - ${TAPROOM_PUBLISHED_PORT:-443}:${TAPROOM_PUBLISHED_PORT:-443}/udp # HTTP/3
    networks: [default, outside]
    ulimits: *sockets
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]
    healthcheck:
      <<: *health
      test: wget -q -O /dev/null http://127.0.0.1:2019/config/

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_connections=200
    shm_size: 256mb
    environment:
      POSTGRES_USER: taproom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      interval: 5s
      # Over TCP, which the server that makes the first database does not listen on.
      test: pg_isready --host 127.0.0.1 --username taproom

  # Nothing in Redis needs to outlive it.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""
    healthcheck:
      <<: *health
      interval: 5s
      test: redis-cli ping

networks:
  # Without IPv6 here, Docker shows every IPv6 visitor under one address, and they would share its limits.
  outside:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd74:6170:726d::/64

volumes:
  certificates:
  postgres:
