import { createThrowawayCopy, type Env, runForOutput } from "@gatewright/project";
import type { SchemaSource } from "../schema-source.js";
import { overrideEnvFiles } from "./database-env.js";

/** Runs a command of the project's as a probed app runs: in a throwaway copy, with an allow-listed environment. */
export async function runInCopy(
  setting: string,
  command: string,
  { workplace, config }: Pick<SchemaSource, "workplace" | "config">,
  databaseEnv: Env,
): Promise<{ output: string } | { problem: string }> {
  const copy = await createThrowawayCopy(workplace.root);
  try {
    // Ours come last, so that no setting can point the command at another database by accident.
    const given = { ...config.env, ...databaseEnv };
    overrideEnvFiles(copy.root, given);
    const result = await runForOutput(
      setting,
      command,
      { ...workplace, root: copy.root },
      { ...copy.isolatedEnv, ...given },
    );
    return "problem" in result ? { problem: copy.restorePaths(result.problem) } : result;
  } finally {
    copy.remove();
  }
}
