#!/usr/bin/env bash
# Installs the real frameworks that test/external/declared-frameworks.test.ts asks for their routes.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -x .tools/dotnet/lib/dotnet/dotnet ] ||
  micromamba create --yes --quiet --prefix "$PWD/.tools/dotnet" --override-channels --channel conda-forge \
    dotnet-sdk=10 dotnet-aspnetcore=10

# conda-forge has neither Rails, Laravel nor Spring.
PACKAGES=(
  python3-django python3-djangorestframework
  ruby-railties ruby-actionpack ruby-activerecord ruby-sqlite3 ruby-jbuilder ruby-active-model-serializers
  php-cli php-sqlite3 php-laravel-framework
  default-jdk-headless libspring-web-servlet-java libspring-test-java libjackson2-databind-java
  libhibernate-validator-java libtomcat9-java
)
if ! dpkg --status "${PACKAGES[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] && as_root=() || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --yes --quiet --no-install-recommends "${PACKAGES[@]}"
fi
