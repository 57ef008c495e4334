import { createThrowawayCopy, type Env, explainDenial, openSandbox, runForOutput } from "@gatewright/project";
import type { SchemaSource } from "../schema-source.js";
import { overrideEnvFiles } from "./database-env.js";

/** Runs a command of the project's as a probed app runs: in a throwaway copy and a sandbox, with an allow-listed environment. */
export async function runInCopy(
  setting: string,
  command: string,
  { workplace, tree, config }: Pick<SchemaSource, "workplace" | "tree" | "config">,
  databaseEnv: Env,
): Promise<{ output: string } | { problem: string }> {
  const copy = await createThrowawayCopy(workplace.root, { tree });
  try {
    // Ours come last, so that no setting can point the command at another database by accident.
    const given = { ...config.env, ...databaseEnv };
    overrideEnvFiles(copy.root, given);
    const sandbox = await openSandbox(workplace.root, copy, [given]);
    if ("problem" in sandbox) return { problem: `${setting} was not run: ${sandbox.problem}` };
    const [place, env] = [
      { ...workplace, root: copy.root },
      { ...copy.isolatedEnv, ...given },
    ];
    const result = await runForOutput(setting, sandbox.wrap(command, copy.root), place, env).finally(sandbox.close);
    return "problem" in result
      ? { problem: copy.restorePaths(result.problem) + explainDenial(result.problem) }
      : result;
  } finally {
    copy.remove();
  }
}
