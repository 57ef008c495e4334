import { tryGit } from "@gatewright/project";
import { normaliseText, readSource, type SchemaSource } from "@gatewright/tables/internal";
import type { CheckInput } from "../../check.js";

const NAME = /(?:[^/]+\/(?:up|down|migration)|[^/]+)\.sql$/i;

/** A migration that was only moved or renamed is not new, if its runner still knows it for the one that it has run. */
export async function overlookMoves({ root, since }: CheckInput, source: SchemaSource): Promise<CheckInput["since"]> {
  if (since?.commit == null) return since;
  const readName = (path: string): string | undefined => NAME.exec(path)?.[0];
  const identify = (path: string): string | undefined =>
    source.runner.sameVersion === "refused"
      ? readName(path)?.replace(/^([A-Z]?\d+(?:[._-]\d+)*)\D.*?((?:up|down)\.sql)?$/, "$1 $2")
      : readName(path);
  const list = (kind: string): string[] =>
    since.changes.flatMap(({ path, change }) => (change === kind && NAME.test(path) ? path : []));
  const deleted = new Map(list("deleted").map((path) => [identify(path), path]));
  const moved = new Set<string>();
  for (const path of list("created").filter((one) => one.startsWith(`${source.folder}/`))) {
    const old = deleted.get(identify(path));
    if (old === undefined) continue;
    const { exitCode, stdout } = await tryGit(root, ["show", `${since.commit}:./${old}`]);
    if (exitCode !== 0 || normaliseText(stdout).trimEnd() !== readSource(root, path).trimEnd()) continue;
    moved.add(path);
    // Flyway knows a file by its description too.
    if (source.runner.id !== "flyway" || readName(old) === readName(path)) moved.add(old);
  }
  return { ...since, changes: since.changes.filter(({ path }) => !moved.has(path)) };
}
