#!/usr/bin/env bash
# Installs the real test runners and web frameworks that test/external runs, into .tools/.
set -euo pipefail
cd "$(dirname "$0")/.."

# Jest cannot load a newer light-my-request.
npm install --prefix .tools/test-stacks-node --no-save --ignore-scripts --no-audit --no-fund \
  jest@30 jest29@npm:jest@29 vitest@4 mocha@11 express@5 supertest@7 koa@3 fastify@5 hono@4 \
  light-my-request@6.6.0

[ -x .tools/test-stacks/bin/go ] ||
  micromamba create --yes --quiet --prefix "$PWD/.tools/test-stacks" --override-channels --channel conda-forge \
    python=3.12 pytest flask django fastapi httpx go-nocgo

# conda-forge has no Rails.
GEMS=(ruby bundler ruby-rack-test ruby-sinatra ruby-minitest ruby-rspec ruby-railties ruby-actionpack)
# Debian has no Fiber.
GO_ROUTERS=(golang-github-{labstack-echo,gin-gonic-gin,go-chi-chi}-dev)
# Chromium shows the HTML report.
PACKAGES=("${GEMS[@]}" "${GO_ROUTERS[@]}" chromium)
if ! dpkg --status "${PACKAGES[@]}" > /dev/null 2>&1; then
  [ "$(id -u)" = 0 ] && as_root=() || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --yes --quiet --no-install-recommends "${PACKAGES[@]}"
fi
