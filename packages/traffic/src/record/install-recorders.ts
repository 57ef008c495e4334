import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeFileAtomically } from "@gatewright/project";

const require = createRequire(import.meta.url);

/** By the place that each gets. Coverage tools pass over `node_modules`. */
const listRecorders = (): Record<string, string> => ({
  "node_modules/recorder/index.cjs": require.resolve("../../recorders/node/index.cjs"),
  "node_modules/recorder/log.cjs": require.resolve("../../recorders/node/log.cjs"),
  "node_modules/recorder/tests.cjs": require.resolve("../../recorders/node/tests.cjs"),
  "node_modules/recorder/sockets.cjs": require.resolve("../../recorders/node/sockets.cjs"),
  "node_modules/recorder/watch-exchange.cjs": require.resolve("../../recorders/node/watch-exchange.cjs"),
  "node_modules/recorder/fastify.cjs": require.resolve("../../recorders/node/fastify.cjs"),
  "node_modules/recorder/hono.cjs": require.resolve("../../recorders/node/hono.cjs"),
  "python/sitecustomize.py": require.resolve("../../recorders/sitecustomize.py"),
  "python/recorder.txt": require.resolve("../../recorders/recorder.py"),
  "recorder.rb": require.resolve("../../recorders/recorder.rb"),
  "recorder.go": require.resolve("../../recorders/recorder.go"),
});

/**
 * Puts the recorders into a folder that outlasts the run: a daemon that the tests start keeps their NODE_OPTIONS, and
 * its children would fail on a file that has gone.
 */
export function installRecorders(): string {
  const uid = process.getuid?.();
  const home = join(realpathSync(tmpdir()), `gatewright-recorders-${uid}`);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const stats = lstatSync(home);
  // Whoever can write there can run code as this user.
  if (stats.uid !== uid || (stats.mode & 0o022) !== 0) throw new Error(`${home} is not this user's alone`);

  const texts = Object.entries(listRecorders()).map(([path, source]) => [path, readFileSync(source, "utf8")] as const);
  const folder = join(home, createHash("sha256").update(JSON.stringify(texts)).digest("hex").slice(0, 12));
  for (const [path, text] of texts) if (!existsSync(join(folder, path))) writeFileAtomically(join(folder, path), text);
  return folder;
}
