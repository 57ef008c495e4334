import type { ProjectConfig } from "@gatewright/project";
import { databaseConfigSchema } from "../database-config.js";

/** Starting blocks this thread, so the other work gets this long to start its own process. */
const HEAD_START_MS = 200;

/** For `work` that waits for the tests and then checks the database: the engine starts during the wait. */
export async function withEngineAhead<T>(config: ProjectConfig, work: () => Promise<T>): Promise<T> {
  const { dialect, migrate } = config.section("database", databaseConfigSchema);
  // A command of the project's own gets an engine with every extension.
  if (dialect !== "postgres" || migrate !== undefined) return work();
  let spare: Promise<{ discard(): Promise<void> }> | undefined;
  const timer = setTimeout(() => {
    spare = import("./postgres/start-pglite.js").then(({ startSpare }) => startSpare());
  }, HEAD_START_MS);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    await (await spare)?.discard();
  }
}
