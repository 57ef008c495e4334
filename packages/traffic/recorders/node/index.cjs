// Preloaded into every Node process of a test run. It uses only Node's own modules, and no fault of its own may show.
if (process.env.GATEWRIGHT_TRAFFIC) {
  const { attempt } = require("./log.cjs");
  for (const part of ["tests", "sockets", "fastify", "hono"]) attempt(() => require(`./${part}.cjs`).attach());
}
