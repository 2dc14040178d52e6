# In this folder: docker compose up --detach --build
services:
  server:
    build:
      context: ../..
      dockerfile: deploy/container/Containerfile
    restart: unless-stopped
    ports:
      - "1980:1980"
    volumes:
      - data:/var/lib/pacbattle
      # For your own settings: a folder with a pacbattle.ini, which user 1980 may read.
      # - ./settings:/etc/pacbattle:ro
    ulimits:
      nofile: 65536
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
