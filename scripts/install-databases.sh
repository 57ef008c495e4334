#!/usr/bin/env bash
# Installs the real database servers and migration runners that test/external/database uses.
set -euo pipefail
cd "$(dirname "$0")/.."

npm install --prefix .tools/databases-node --no-save --ignore-scripts --no-audit --no-fund \
  knex@3 pg@8 mysql2@3 drizzle-orm@0.45 dbmate@2 supabase@3 typeorm@1 sequelize@6 sequelize-cli@6 \
  prisma@6.19 @prisma/adapter-pg@6.19

[ -x .tools/databases/bin/alembic ] ||
  micromamba create --yes --quiet --prefix "$PWD/.tools/databases" --override-channels --channel conda-forge \
    python=3.12 alembic django psycopg pymysql

[ -x .tools/mysql/bin/mysqld ] ||
  micromamba create --yes --quiet --prefix "$PWD/.tools/mysql" --override-channels --channel conda-forge mysql-server=8.4

# Neither Debian nor conda-forge has goose, golang-migrate, Diesel, sqlx or Flyway.
PACKAGES=(mariadb-server-core postgresql sql-migrate ruby-railties ruby-activerecord ruby-pg ruby-sqlite3
  php-cli php-laravel-framework php-pgsql php-sqlite3)
if ! dpkg --status "${PACKAGES[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] && as_root=() || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --yes --quiet --no-install-recommends "${PACKAGES[@]}"
fi
