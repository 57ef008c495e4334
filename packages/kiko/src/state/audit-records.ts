// kiko's own prompts may go on with a run, and a role may only pretend that they did. The results and git tell which.
import { existsSync, readFileSync } from "node:fs";
import type { CallRecord } from "@gatewright/agents";
import { GatewrightError, readTextIfExists } from "@gatewright/project";
import { type Entry, type EntryOf, findDispatching, listEntries } from "../controller/entries.js";
import { listResults, type RunRecord } from "../controller/records.js";
import { findRoute, isUserRoute } from "../controller/routes.js";
import type { Repair } from "../controller/state.js";
import { listDecisions } from "../files/decisions-and-facts.js";
import { cutProgress, listProgress, loadRecord, loadRecords, type ProgressLine } from "../files/progress.js";
import { differsFromSpec, nameSpecCopy, readSpecCopy } from "../files/spec-copies.js";
import { listHoldingRefs } from "../repositories/revisions.js";
import type { Context } from "../run/context.js";
import { locateManifest, locateResult } from "../workspace/find-spec.js";
import { auditAdoptedResult } from "./audit-result.js";

/** The records that can be believed, and what to put back if there are others. */
export async function auditRecords(
  context: Context,
  entries: Entry[],
  calls: CallRecord[],
): Promise<{ records: RunRecord[]; repair: Repair | null }> {
  const { paths, results } = context;
  // Without a dispatch of ours, all of it is the other tool's word.
  if (!entries.some(({ type }) => type === "dispatching"))
    return { records: loadRecords(paths, results), repair: null };
  const guard = findGuard(context, entries, calls);
  const repair = guard && compareWithGuard(context, guard);
  if (repair) return { records: [], repair };

  const text = readTextIfExists(paths.progress) ?? "";
  const lines = listProgress(paths, text);
  const known = countOwnLines(lines, entries, calls);
  const records = lines.slice(0, known).map((line) => loadRecord(paths, results, line));
  let cause: string | undefined;
  for (const line of lines.slice(known)) {
    cause = await findObjection(context, { records, entries }, line, lines);
    if (cause !== undefined) break;
    records.push(loadRecord(paths, results, line));
  }
  // The result of our own dispatch, with nothing after it, gets the whole audit.
  const last = records.at(-1);
  if (records.length > known && last?.type === "result" && last.name === guard?.name) {
    results.delete(last.name);
    records.pop();
    cause ??= `results/${last.name}.md has not been checked yet.`;
  }
  if (cause === undefined) return { records, repair: null };
  const files = { [paths.progress]: cutProgress(text, records.length) };
  return { records, repair: { cause: `progress.md has records that Gatewright did not write. ${cause}`, files } };
}

/** It holds until the agent's work has been judged, and only where the project has not been moved. */
function findGuard({ paths }: Context, entries: Entry[], calls: CallRecord[]): EntryOf<"guarding"> | undefined {
  const last = entries.findLast(({ type }) => type === "guarding" || type === "dispatching" || type === "deciding");
  if (last?.type !== "guarding" || last.root !== paths.root) return undefined;
  return calls.some(({ id, verdict }) => id === last.name && verdict === undefined) ? last : undefined;
}

function compareWithGuard({ paths, sent }: Context, guard: EntryOf<"guarding">): Repair | null {
  const read = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");
  const files: Repair["files"] = {};
  const copies = Object.entries(guard.results).map(([name, copy]) => [locateResult(paths, name), copy] as const);
  for (const [path, copy] of [...copies, [paths.progress, guard.progress] as const]) {
    const text = read(path);
    if (nameSpecCopy(text) === copy) continue;
    const kept = readSpecCopy(paths, copy);
    if (kept === null || nameSpecCopy(kept) !== copy) {
      throw new GatewrightError("records-lost", `${path} changed while an agent was at work, and so did its copy.`, {
        hint: `To start this spec again, delete ${paths.runFolder} and ${paths.ownFolder}.`,
      });
    }
    const mayGrow = path === paths.progress && sent !== guard.name;
    if (!(mayGrow && startsWith(text, kept) && isReadable(() => listProgress(paths, text)))) files[path] = kept;
  }
  return Object.keys(files).length > 0
    ? { cause: "The run's records changed while an agent was at work.", files }
    : null;
}

/** Up to the last line that the journal bears out. What stands above that was checked before it was written. */
function countOwnLines(lines: ProgressLine[], entries: Entry[], calls: CallRecord[]): number {
  const landing = entries.at(-1);
  const isOwn = ({ type, name }: ProgressLine, index: number): boolean => {
    if (type === "dispatch") return findDispatching(entries, name)?.position === index;
    if (type === "complete") return landing?.type === "landing" && landing.position === index;
    if (type === "result") {
      const isAccepted = calls.some(({ id, verdict }) => id === name && verdict === "accepted");
      return isAccepted && findDispatching(entries, name)?.position === index - 1;
    }
    const plans = listEntries(entries, "deciding");
    return plans.some((plan) => plan.position === index && plan.record === type && plan.decision.id === name);
  };
  return lines.findLastIndex(isOwn) + 1;
}

async function findObjection(
  context: Context,
  { records, entries }: { records: RunRecord[]; entries: Entry[] },
  line: ProgressLine,
  lines: ProgressLine[],
): Promise<string | undefined> {
  const { paths, results } = context;
  const { type, name } = line;
  if (type === "dispatch")
    return existsSync(locateManifest(paths, name)) ? undefined : `dispatch/${name}.md is missing.`;
  if (type === "result") {
    const record = isReadable(() => loadRecord(paths, results, line)) ? loadRecord(paths, results, line) : undefined;
    if (record?.type !== "result") return `results/${name}.md cannot be read.`;
    const isAmended = lines.slice(records.length).some((each) => each.type === "spec-amendment");
    if (!isAmended && differsFromSpec(paths, findDispatching(entries, name)?.spec)) return "spec.md has changed.";
    return (await auditAdoptedResult(context, { records, entries }, record))[0];
  }
  const isSettled = records.at(-1)?.type !== "dispatch";
  if (type === "complete") {
    if (!isSettled || findRoute(records, false) !== "land") return "No review leads to Complete.";
    return (await isLanded(context, records)) ? undefined : "The work is neither merged nor pushed.";
  }
  const route = findRoute(records, true);
  const isAsked = isSettled && (type === "risk-acceptance" ? route === "finding-gate" : isUserRoute(route));
  if (!isAsked) return `No question leads to ${name}.`;
  return listDecisions(paths).some(({ id }) => id === name) ? undefined : `decisions.md has no ${name}.`;
}

async function isLanded({ paths }: Context, records: RunRecord[]): Promise<boolean> {
  for (const { path, head } of listResults(records).at(-1)?.repositories ?? []) {
    if ((await listHoldingRefs(path, head)).every((ref) => ref === `refs/heads/${paths.branch}`)) return false;
  }
  return true;
}

function startsWith(text: string, beginning: string): boolean {
  return text.replaceAll("\r\n", "\n").startsWith(beginning.replaceAll("\r\n", "\n"));
}

function isReadable(read: () => unknown): boolean {
  try {
    read();
    return true;
  } catch (error) {
    if (error instanceof GatewrightError) return false;
    throw error;
  }
}
