services:
  handhold:
    build: .
    restart: unless-stopped
    # Longer than the 30 seconds that running requests get to finish.
    stop_grace_period: 35s
    ports:
      - "${HANDHOLD_BIND:-127.0.0.1:8000}:8000"
    environment:
      HANDHOLD_DATABASE_URL: postgresql://handhold@postgres/handhold
      # Kept out of the address, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:-handhold}
      HANDHOLD_ADMIN_TOKEN: ${HANDHOLD_ADMIN_TOKEN:-}
      HANDHOLD_OPEN_SIGNUP: ${HANDHOLD_OPEN_SIGNUP:-}
      HANDHOLD_CORS_ORIGINS: ${HANDHOLD_CORS_ORIGINS:-}
      HANDHOLD_PUBLIC_URL: ${HANDHOLD_PUBLIC_URL:-}
      HANDHOLD_RATE_LIMIT: ${HANDHOLD_RATE_LIMIT:-}
      HANDHOLD_TRUSTED_PROXIES: ${HANDHOLD_TRUSTED_PROXIES:-}
      HANDHOLD_MAX_CAMPAIGNS: ${HANDHOLD_MAX_CAMPAIGNS:-}
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
      interval: 10s
      timeout: 5s
      start_period: 20s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: handhold
      # Read only when the volume is new. docs/hosting.md says how to change it later.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-handhold}
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers only on its socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=handhold"]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  postgres-data:
