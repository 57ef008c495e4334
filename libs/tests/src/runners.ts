import { join } from "node:path";
import { readTextIfExists } from "@gatewright/project";

/** A way to narrow `test.command` by adding arguments to it. */
export interface Runner {
  name: string;
  /** `changed`: the runner finds the related tests itself. `tests`: it must be given the test files. */
  takes: "changed" | "tests";
  narrow(files: string): string;
}

const LAUNCHER = /^(\w+=\S* )*((npx|pnpm( exec)?|yarn|uv run|poetry run|python3? -m) )?(\S*\/)?/;
const NPM_SCRIPT = /^(npm|pnpm|yarn) (?:run )?([\w:-]+)$/;

/** Null for anything but one known runner with only options after it: its own paths would widen the run again. */
export function findRunner(root: string, command: string): Runner | null {
  const [, manager, scriptName] = NPM_SCRIPT.exec(command.trim()) ?? [];
  const script = scriptName === undefined ? null : readScript(root, scriptName);
  const line = (script ?? command).trim();
  if (/[;&|<>\n]/.test(line)) return null;
  const [program, ...words] = line.replace(LAUNCHER, "").split(/\s+/);
  const options = program === "vitest" && words[0] === "run" ? words.slice(1) : words;
  if (!options.every((word) => word.startsWith("-"))) return null;

  const base = `${command.trim()}${script !== null && manager === "npm" ? " --" : ""}`;
  if (program === "jest") {
    return { name: "jest", takes: "changed", narrow: (files) => `${base} --findRelatedTests ${files}` };
  }
  if (program === "vitest" && script === null) {
    const related = base.replace(/(^|[\s/])vitest(\s+run)?(?=\s|$)/, "$1vitest related --run");
    return { name: "vitest", takes: "changed", narrow: (files) => related.replace(" --run", () => ` ${files} --run`) };
  }
  const takesFiles = program === "vitest" || program === "pytest" || (program === "node" && options.includes("--test"));
  return takesFiles ? { name: program, takes: "tests", narrow: (files) => `${base} ${files}` } : null;
}

function readScript(root: string, name: string): string | null {
  const text = readTextIfExists(join(root, "package.json")) ?? "{}";
  try {
    const script: unknown = JSON.parse(text).scripts?.[name];
    return typeof script === "string" ? script : null;
  } catch {
    // The test run reports a broken manifest better than we could.
    return null;
  }
}
