// A row's cause decides whether it is mended unasked, or not at all. So what it cites is tested first.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArtifact, updateArtifact } from "@gatewright/artifacts";
import { type Cause, dropCause, FILES, isSevere, readCause } from "@gatewright/artifacts/internal";
import { deriveConfigSchema, findBase } from "@gatewright/derive/internal";
import { loadLedger } from "@gatewright/ledger";
import { inspectTarget, loadConfig, tryGit } from "@gatewright/project";
import { isUsable, readArtifact } from "../feature/files.js";
import { normalizePath } from "../feature/work-facts.js";
import { loadTree } from "../verify/code-tree.js";
import type { Flow } from "../workflow/flow.js";

type Row = Parameters<typeof isSevere>[0] & { description: string; location?: string };

const PLACE = /(?<![\w@./:[\]-])([\w@./[\]-]{1,200}\.[A-Za-z]\w*):(\d+)/g;
const ID = /(?<![\w-])(?:AC-|[CD])\d+\b/g;

/** Makes each row whose citation does not hold an `Unsure:` row, which a person is asked about. */
export async function testCitations(
  flow: Flow,
  text: string,
  kind: "code-review" | "test-verification",
  changed: string[],
): Promise<string> {
  const { data } = parseArtifact(text, { kind });
  const issues: Row[] = [];
  for (const row of data.issues) {
    const cause = readCause(row.description);
    const doubt = cause === null || cause === "unsure" ? null : await findDoubt(flow, row, cause, changed);
    issues.push(
      doubt === null
        ? row
        : { ...row, description: `Unsure: ${dropCause(row.description)} (given as ${cause}, but ${doubt})` },
    );
  }
  return updateArtifact(text, kind, { ...data, issues } as typeof data);
}

async function findDoubt(flow: Flow, row: Row, cause: Cause, changed: string[]): Promise<string | null> {
  const { feature } = flow;
  if (cause === "taste" && isSevere(row)) return `it is rated ${row.impact}`;
  const { constraints, decisions } = loadLedger(feature.path);
  const requirements = isUsable(feature, FILES.requirements)
    ? readArtifact(feature, FILES.requirements, "requirements")
    : null;
  const known = [...constraints, ...decisions, ...(requirements?.criteria ?? [])].map(({ id }) => id);
  // Without requirements, a criterion's id can only be the issue's own.
  const unknown = row.description
    .match(ID)
    ?.find((id) => !known.includes(id) && (requirements !== null || !id.startsWith("AC")));
  if (unknown !== undefined) return `there is no ${unknown}`;

  const places = [...`${row.location ?? ""} ${row.description}`.matchAll(PLACE)].map(([, cited = "", line]) => {
    const path = normalizePath(feature, cited);
    const file = changed.includes(path) ? path : (changed.find((each) => each.endsWith(`/${path}`)) ?? path);
    return { file, line: Number(line) };
  });
  const missing = places.find(({ file, line }) => line > countLines(feature.root, file));
  if (missing !== undefined) return `${missing.file} has no line ${missing.line}`;
  if (cause !== "pre-existing") return null;
  const [place] = places;
  if (place === undefined) return "it cites no line";
  return changed.includes(place.file) && (await isInHunk(flow, place)) ? "this change wrote that line" : null;
}

function countLines(root: string, file: string): number {
  const path = join(root, file);
  const isThere = !file.startsWith("../") && inspectTarget(path)?.isFile();
  return isThere ? readFileSync(path, "latin1").replace(/\n$/, "").split("\n").length : 0;
}

/** For a file that the work has changed. Where git cannot tell which lines, it may be any. */
async function isInHunk({ feature, trace }: Flow, { file, line }: { file: string; line: number }): Promise<boolean> {
  const { root } = feature;
  const { base } = loadConfig(root).section("derive", deriveConfigSchema);
  const commit = loadTree(feature, trace.treeAtStart)?.head ?? (await findBase(root, base))?.commit ?? "HEAD";
  const args = ["--literal-pathspecs", "diff", "--unified=0", "--no-color", "--no-ext-diff", commit, "--", file];
  const hunks = [...(await tryGit(root, args)).stdout.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)];
  return (
    hunks.length === 0 ||
    hunks.some(([, first, count = 1]) => line >= Number(first) && line < Number(first) + Number(count))
  );
}
