# PostgreSQL, a migration and its grants, two nodes, and Caddy for TLS. docs/operations.md has the steps.
# The project and its database's volume are named in .env, so that no other clone shares them.

x-arkadia: &arkadia
  build: { context: .., dockerfile: deploy/Dockerfile }
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *arkadia
  environment:
    ARKADIA_DATABASE: postgresql://arkadia_node:${NODE_PASSWORD:?}@postgres:5432/arkadia
    ARKADIA_HOST_KEY: ${HOST_KEY:?}
    ARKADIA_METRICS_KEY: ${METRICS_KEY:-}
    ARKADIA_PUBLIC_URL: https://${SITE:?}
    # No port of a node is published, so a private address can only be another container.
    ARKADIA_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # What .env may set. Named one by one, since it also holds the other roles' passwords.
    ARKADIA_WORKERS: ${ARKADIA_WORKERS:-}
    ARKADIA_BACKUPS: ${ARKADIA_BACKUPS:-}
    ARKADIA_RATE_LIMIT: ${ARKADIA_RATE_LIMIT:-}
    ARKADIA_MAX_SOCKETS: ${ARKADIA_MAX_SOCKETS:-}
    ARKADIA_MAX_SOCKETS_PER_SEAT: ${ARKADIA_MAX_SOCKETS_PER_SEAT:-}
    ARKADIA_MAX_SOCKETS_UNGREETED: ${ARKADIA_MAX_SOCKETS_UNGREETED:-}
    ARKADIA_IDLE_SECONDS: ${ARKADIA_IDLE_SECONDS:-}
    ARKADIA_LOG_LEVEL: ${ARKADIA_LOG_LEVEL:-}
    ARKADIA_LOG_FORMAT: ${ARKADIA_LOG_FORMAT:-json}
  volumes:
    # Shared, so that either node sees a rollback of what the other served.
    - state:/state
    - backups:/backups
  depends_on:
    grant: { condition: service_completed_successfully }
  networks: [front, back]
  restart: unless-stopped
  stop_grace_period: 30s
  ulimits: { nofile: 65536 }

services:
  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
      OWNER_PASSWORD: ${OWNER_PASSWORD:?}
      NODE_PASSWORD: ${NODE_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    healthcheck:
      # Over TCP, which stays closed until roles.sql has run.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      retries: 30
    networks: [back]
    restart: unless-stopped

  migrate:
    <<: *arkadia
    command: [migrate]
    environment:
      ARKADIA_DATABASE: postgresql://arkadia_owner:${OWNER_PASSWORD:?}@postgres:5432/arkadia
      # For the owner's `erase --backups` and `restore --replace`, which are run in this service.
      ARKADIA_BACKUPS: /backups
    volumes:
      - state:/state
      - backups:/backups
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck: { disable: true }
    networks: [back]

  grant:
    image: postgres:17-alpine
    user: postgres
    command: [psql, --host=postgres, --username=arkadia_owner, --file=/grants.sql, arkadia]
    environment:
      PGPASSWORD: ${OWNER_PASSWORD:?}
    volumes:
      - ./grants.sql:/grants.sql:ro
    depends_on:
      migrate: { condition: service_completed_successfully }
    networks: [back]

  node1: *node
  node2: *node

  caddy:
    image: caddy:2-alpine
    environment:
      SITE: ${SITE:?}
      NODES: node1:8000 node2:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [node1, node2]
    networks: [front]
    restart: unless-stopped

networks:
  front: {}
  back: { internal: true }

volumes:
  postgres:
    # External, so that a wrong name stops the start instead of making an empty database.
    external: true
    name: ${DATABASE_VOLUME:?is missing from .env. To keep your database, follow Upgrade in docs/operations.md}
  state: {}
  backups: {}
  caddy: {}
