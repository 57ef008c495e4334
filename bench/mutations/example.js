import { execFile, execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { copyToolshed, FEATURE } from "../../scripts/copy-toolshed.js";
import { CLI, createFolder } from "../measure.js";

export const CONTRACTS = `.kairos/${FEATURE}/02-architecture.md`;
export const WITHOUT_PROBES = ["gatewright.yaml", /^api:\n( .*\n)+/m, ""];

const SAVE_DATABASE = `const { PGlite } = await import("@electric-sql/pglite");
  const archive = await (await PGlite.create()).dumpDataDir("none");
  (await import("node:fs")).writeFileSync(process.argv[1], Buffer.from(await archive.arrayBuffer()));
  process.exit();`;
let archive;

/** The mended example with a change's edits. Its tests load an empty database, which is quicker than making one. */
export function createExample({ name, edits }, ...more) {
  const root = join(createFolder({}), "toolshed");
  copyToolshed(root);
  execFileSync("git", ["apply", "mend-drifts.patch"], { cwd: root });
  // With no feature to say which migrations are new, a rollback counts only if the contract asks for it.
  appendFileSync(join(root, CONTRACTS), "\n## Rollbacks\n\nEvery migration has a rollback.\n");
  if (archive === undefined) {
    archive = join(createFolder({}), "empty.tar");
    execFileSync(process.execPath, ["--liftoff-only", "--input-type=module", "-e", SAVE_DATABASE, archive], {
      cwd: root,
    });
  }
  const load = `((await import("node:v8")).setFlagsFromString("--liftoff-only"), await PGlite.create({ loadDataDir: new Blob([readFileSync(${JSON.stringify(archive)})]) }))`;
  for (const [file, from, to] of [...edits, ...more, ["test/shed.js", "await PGlite.create()", load]]) {
    const path = join(root, file);
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    if (to === null) rmSync(path);
    else if (text.replace(from, to) === text) throw new Error(`"${name}" changes nothing in ${file}: ${from}`);
    else writeFileSync(path, text.replace(from, to));
  }
  return root;
}

/** The command's JSON document. */
export function call(cwd, args, input = "") {
  return new Promise((resolve, reject) => {
    const child = execFile(
      process.execPath,
      [CLI, ...args, "--json"],
      { cwd, maxBuffer: 2 ** 26 },
      (_, stdout, stderr) => {
        const document = JSON.parse(stdout || '{"kind":"error"}');
        if (document.kind === "error") reject(new Error(`${args.join(" ")} failed: ${stdout}${stderr}`));
        else resolve(document);
      },
    );
    child.stdin.end(input);
  });
}

/** Nothing here is timed, so every core is used. */
export async function mapInParallel(items, work) {
  const results = [];
  const queue = items.entries();
  const serve = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, serve));
  return results;
}
