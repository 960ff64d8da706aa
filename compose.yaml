# A team server on PostgreSQL. Its secrets come from a .env file beside this one; see docs/team-operations.md.
name: sextant

x-sextant: &sextant
  build: .
  restart: unless-stopped
  # Longer than SEXTANT_SHUTDOWN_SECONDS.
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  # Any other SEXTANT_ variable goes there too.
  env_file: .env
  environment:
    SEXTANT_DATABASE_URL: postgres://sextant:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres/sextant
    SEXTANT_SECRET_KEY: ${SEXTANT_SECRET_KEY:?make one with openssl rand -hex 32}
  volumes:
    - settings:/etc/sextant
    - cache:/var/cache/sextant
  depends_on:
    postgres:
      condition: service_healthy

services:
  api:
    <<: *sextant
    # It speaks plain HTTP, so it is for this machine alone, or a TLS proxy on it.
    ports: ['127.0.0.1:4545:4545']

  worker:
    <<: *sextant
    command: [worker]

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: sextant
      POSTGRES_DB: sextant
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, which the server that only sets the database up does not offer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sextant]
      interval: 5s
      retries: 24

volumes:
  cache:
  database:
  settings:
