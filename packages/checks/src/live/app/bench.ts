import { createThrowawayCopy, type Env, explainDenial, openSandbox, type Sandbox } from "@gatewright/project";
import { type ApiConfig, apiConfigSchema } from "@gatewright/routes/internal";
import { type OpenEngine, overrideEnvFiles, spellAppUrls } from "@gatewright/tables/internal";
import type { CheckInput, Handover } from "../../check.js";
import { type AppDatabase, openAppDatabase } from "./app-database.js";
import { watchDatabaseUse } from "./database-use.js";
import { runSeed, type Seed } from "./seed.js";
import { type App, findFreePort, startApp } from "./start-app.js";

/** The running app, and all that surrounds it. */
export interface Bench {
  app: App;
  database: AppDatabase;
  seed: Seed;
  sandbox: Sandbox;
  /** Whether the app has been seen on the throwaway database, or the project has none. */
  mayWrite(): boolean;
  prefix: string | undefined;
  tables: CheckInput["tables"];
}

/** Starts and seeds the app in a throwaway copy and a sandbox, on a throwaway database. After the work, all of that is gone. */
export async function withBench<Result>(
  input: CheckInput,
  engine: { open: OpenEngine; handover?: Handover },
  work: (bench: Bench) => Promise<Result>,
): Promise<Result | { problem: string }> {
  const config = input.config.section("api", apiConfigSchema);
  const closers: (() => unknown)[] = [];
  try {
    const database = await openAppDatabase(input, engine.open, engine.handover);
    if ("problem" in database) return { problem: `the app was not started: ${database.problem}` };
    closers.push(database.close);
    const copy = await createThrowawayCopy(input.root);
    closers.push(copy.remove);
    if (copy.doubts.length > 0) return { problem: `the app was not started: ${copy.doubts[0]}` };
    const use = await watchDatabaseUse(database.env);
    closers.push(use.close);
    const explain = (problem: string, note = ""): { problem: string } => ({
      problem: [copy.restorePaths(problem) + note + explainDenial(problem), ...copy.leftOut.slice(0, 3)].join("; "),
    });

    const port = await findFreePort();
    const place = { root: copy.root, journalFolder: input.journalFolder };
    const appEnv = createEnv(config, port, spellAppUrls(use.env, config.start ?? "", input.root));
    overrideEnvFiles(copy.root, appEnv);
    const seedEnv = createEnv(config, port, spellAppUrls(database.env, config.seed ?? "", input.root));
    const sandbox = await openSandbox(input.root, copy, [appEnv, seedEnv], port);
    if ("problem" in sandbox) return { problem: `the app was not started: ${sandbox.problem}` };
    closers.push(sandbox.close);
    const app = await startApp(config, { ...place, sandbox }, { ...copy.isolatedEnv, ...appEnv }, port);
    if ("problem" in app)
      return explain(app.problem, " (it gets no untracked env file, and only the variables in api.env)");
    closers.push(app.stop);

    let isSeen = !database.isNeeded;
    const mayWrite = (): boolean => {
      isSeen ||= use.isSeen(app.pid);
      return isSeen;
    };
    // What connected before the app listened may have been a tool that migrates, and what comes next is the seed.
    use.reset();
    mayWrite();
    const seedCommand = config.seed === undefined ? undefined : sandbox.wrap(config.seed, copy.root);
    const seed = await runSeed(seedCommand, place, { ...copy.isolatedEnv, ...seedEnv, API_URL: app.url });
    if ("problem" in seed) return explain(seed.problem);
    use.reset();
    await database.saveRows();
    return await work({ app, database, seed, sandbox, mayWrite, prefix: config.prefix, tables: input.tables });
  } finally {
    for (const close of closers.reverse()) await close();
  }
}

/** In `api.env`, `${NAME}` stands for one of our own variables. It never reads the user's environment. */
function createEnv({ env }: ApiConfig, port: number, databaseEnv: Env): Env {
  const ours: Env = { ...databaseEnv, PORT: String(port), HOST: "127.0.0.1" };
  const fill = (value: string): string => value.replaceAll(/\$\{(\w+)\}/g, (whole, name) => ours[name] ?? whole);
  const added = Object.entries(env).map(([name, value]) => [name, fill(value)]);
  return { ...ours, ...Object.fromEntries(added), PORT: ours.PORT };
}
