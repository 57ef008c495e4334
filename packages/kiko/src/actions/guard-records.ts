// A role can write to progress.md and to earlier results, where one line would skip the audit or the review.

import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { readText, writeFileAtomically } from "@gatewright/project";
import { listResults, type RunRecord } from "../controller/records.js";
import type { Repair } from "../controller/state.js";
import { keepSpecCopy } from "../files/spec-copies.js";
import type { Context } from "../run/context.js";
import { locateResult } from "../workspace/find-spec.js";

/** Notes how the records stand as an agent is sent off. */
export function guardRecords(context: Context, records: RunRecord[], name: string): void {
  const { paths, journal, host } = context;
  const copies = listResults(records).map((each) => [
    each.name,
    keepSpecCopy(paths, readText(locateResult(paths, each.name))),
  ]);
  const results = Object.fromEntries(copies);
  const progress = keepSpecCopy(paths, readText(paths.progress));
  journal.append({ type: "guarding", name, root: paths.root, progress, results });
  if (!host) context.sent = name;
}

export function restoreRecords({ paths, journal, notify }: Context, { cause, files }: Repair): void {
  const name = journal.read().findLast((entry) => entry.type === "guarding")?.name ?? "earlier";
  const logs = join(paths.ownFolder, "logs");
  mkdirSync(logs, { recursive: true });
  notify(cause);
  for (const [path, text] of Object.entries(files)) {
    let copy = join(logs, `${name}.${basename(path)}`);
    for (let count = 2; existsSync(copy); count += 1) copy = join(logs, `${name}.${count}.${basename(path)}`);
    const isThere = existsSync(path);
    if (isThere) copyFileSync(path, copy);
    writeFileAtomically(path, text);
    notify(`${path} was put back.${isThere ? ` The changed file is ${copy}.` : ""}`);
  }
}
