// Preloaded into every Node process of a test run. It uses only Node's own modules, and no fault of its own may show.
if (process.env.GATEWRIGHT_TRAFFIC) {
  const { attempt, settings } = require("./log.cjs");
  // Hono needs module hooks, which cost every process a thread.
  const parts = ["tests", "sockets", "fastify", ...(settings?.usesHono ? ["hono"] : [])];
  // Without settings the run is over, and this is the child of a daemon that it left behind.
  for (const part of settings ? parts : []) attempt(() => require(`./${part}.cjs`).attach());
}
