# A production site. docs/hosting.md says what goes in .env.
name: taproom

x-taproom: &taproom
  image: taproom
  pull_policy: never
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://taproom:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/taproom
    REDIS_URL: redis://redis
    TAPROOM_SECRET_KEY: ${TAPROOM_SECRET_KEY:?Set TAPROOM_SECRET_KEY in .env}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *taproom
    build: .
    command: taproom migrate --no-input
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *taproom
    command: taproom serve --host 0.0.0.0 --port 8000 --no-migrate

  # Timeouts and chores. Thinking has workers of its own, so that it never delays a clock.
  clock:
    <<: *taproom
    command: celery --app config worker --queues clock,chores --concurrency 2 --without-mingle --without-gossip --without-heartbeat

  thinking:
    <<: *taproom
    command: celery --app config worker --queues thinking --concurrency 2 --prefetch-multiplier 1 --without-mingle --without-gossip --without-heartbeat

  beat:
    <<: *taproom
    command: celery --app config beat
