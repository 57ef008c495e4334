import type { CallRecord } from "../calls/call.js";
import { addUsage, type Usage, type UsageTotals } from "../calls/usage.js";
import type { Answer } from "../questions/question.js";
import { type Entry, type EntryOf, HOST } from "./entries.js";

/** What the journal says about a run's calls and questions. */
export interface History {
  /** In the order of their first dispatch. */
  calls: CallRecord[];
  /** Oldest first, without the transient answers of earlier commands. */
  answers: Answer[];
  usage: UsageTotals;
  findCall(id: string): CallRecord | undefined;
  findAnswer(key: string): Answer | undefined;
}

export function createHistory(entries: Entry[], command: string): History {
  const records = new Map<string, CallRecord>();
  for (const entry of entries) {
    if (entry.type === "dispatched") records.set(entry.id, beginRecord(entry, records.get(entry.id)));
    else if ("id" in entry && entry.type !== "answered" && entry.type !== "asked") {
      const record = records.get(entry.id);
      if (record) records.set(entry.id, updateRecord(record, entry));
    }
  }
  const answers = listStandingAnswers(entries, command).map(({ entry: { id, key, option, text, covers } }) => ({
    id,
    key,
    option,
    text,
    ...(covers && { covers }),
  }));
  return {
    calls: [...records.values()],
    answers,
    usage: totalUsage(entries),
    findCall: (id) => records.get(id),
    findAnswer: (key) => answers.findLast((answer) => answer.key === key),
  };
}

/** An answer is open while the command that gave it has not reported, so also after that command was killed. */
export function listStandingAnswers(
  entries: Entry[],
  command: string,
): { entry: EntryOf<"answered">; isOpen: boolean }[] {
  const lastReport = entries.findLastIndex(({ type }) => type === "reported");
  return entries.flatMap((entry, index) => {
    if (entry.type !== "answered") return [];
    const isOpen = index > lastReport;
    return !entry.transient || (isOpen && entry.command === command) ? [{ entry, isOpen }] : [];
  });
}

export function totalUsage(entries: Entry[]): UsageTotals {
  const counted = new Set<string>();
  let usage: Usage = {};
  let durationMs = 0;
  for (const entry of entries) {
    if (entry.type === "dispatched") counted.add(entry.id);
    if (entry.type === "interrupted" && entry.isRefused) counted.delete(entry.id);
    if (entry.type !== "used") continue;
    usage = addUsage(usage, entry.usage);
    durationMs += entry.durationMs;
  }
  return { dispatches: counted.size, durationMs, ...usage };
}

function beginRecord(
  { id, role, task, agent, model, at, log }: EntryOf<"dispatched">,
  earlier?: CallRecord,
): CallRecord {
  const { attempts = 0, durationMs = 0, usage = {}, edited } = earlier ?? {};
  const state = agent === HOST ? "handed-over" : "running";
  return {
    id,
    role,
    task,
    state,
    agent,
    model,
    startedAt: at,
    attempts: attempts + 1,
    timedOut: false,
    log,
    durationMs,
    usage,
    edited,
  };
}

function updateRecord(record: CallRecord, entry: EntryOf<"used" | "ended" | "interrupted" | "judged">): CallRecord {
  switch (entry.type) {
    case "used": {
      const durationMs = record.durationMs + entry.durationMs;
      const edited = [...(record.edited ?? []), ...(entry.edited ?? [])];
      return { ...record, session: entry.session, usage: addUsage(record.usage, entry.usage), durationMs, edited };
    }
    case "ended":
      return { ...record, state: "ended", timedOut: entry.timedOut, problem: entry.problem, message: entry.message };
    case "interrupted":
      return { ...record, state: "interrupted", problem: entry.problem };
    case "judged":
      return entry.failure === null
        ? { ...record, verdict: "accepted" }
        : { ...record, verdict: "failed", failure: entry.failure };
  }
}
