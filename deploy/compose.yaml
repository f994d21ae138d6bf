# LIASSE_TOKEN=… docker compose -f deploy/compose.yaml up --build
name: liasse

x-liasse: &liasse
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  restart: unless-stopped
  volumes: ["data:/data"]
  # Any LIASSE_* setting, one a line. See docs/settings.md.
  env_file: [{ path: liasse.env, required: false }]
  environment:
    LIASSE_TOKEN: ${LIASSE_TOKEN:?Set LIASSE_TOKEN}
    ANTHROPIC_API_KEY:
    # A proxy on the host comes from the gateway of Compose's network, not from 127.0.0.1.
    FORWARDED_ALLOW_IPS:

services:
  api:
    <<: *liasse
    command: [serve, --workers, "0"]
    ports: ["127.0.0.1:3001:3001"]
    stop_grace_period: 20s
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:3001/health')"]
  worker:
    <<: *liasse
    command: [worker, --max-time, "86400"]
    # The page in hand may take --timeout, 120 s. Raise both together.
    stop_grace_period: 150s

volumes:
  data:
