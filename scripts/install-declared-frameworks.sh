#!/usr/bin/env bash
# Installs the real frameworks that test/external/declared-frameworks.test.ts asks for their routes.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -x .tools/dotnet/lib/dotnet/dotnet ] ||
  micromamba create --yes --quiet --prefix "$PWD/.tools/dotnet" --override-channels --channel conda-forge \
    dotnet-sdk=10 dotnet-aspnetcore=10

# conda-forge has neither Rails nor Laravel.
PACKAGES=(python3-django python3-djangorestframework ruby-railties ruby-actionpack php-cli php-laravel-framework)
if ! dpkg --status "${PACKAGES[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] && as_root=() || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --yes --quiet --no-install-recommends "${PACKAGES[@]}"
fi
