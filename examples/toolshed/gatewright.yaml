layers:
  tests: ["test/**"]
  backend: ["src/**"]
  frontend: ["web/**"]
  database: ["migrations/**"]
test:
  command: npm test
  junit: junit.xml
database:
  dialect: postgres
  migrations: migrations
api:
  start: node src/server.js
  seed: node test/seed.js
sandbox:
  use: if-possible # the example has no real data to keep it from
