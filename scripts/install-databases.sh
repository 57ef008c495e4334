#!/usr/bin/env bash
# Installs the real database servers and migration runners that test/external/database uses.
set -euo pipefail
cd "$(dirname "$0")/.."

npm install --prefix .tools/databases-node --no-save --ignore-scripts --no-audit --no-fund \
  knex@3 pg@8 mysql2@3 drizzle-orm@0.45 dbmate@2

[ -x .tools/databases/bin/alembic ] ||
  micromamba create --yes --quiet --prefix "$PWD/.tools/databases" --override-channels --channel conda-forge \
    python=3.12 alembic django psycopg pymysql

PACKAGES=(mariadb-server-core postgresql sql-migrate)
if ! dpkg --status "${PACKAGES[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] && as_root=() || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --yes --quiet --no-install-recommends "${PACKAGES[@]}"
fi
