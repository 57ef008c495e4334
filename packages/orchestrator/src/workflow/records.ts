import { GatewrightError, openJournal } from "@gatewright/project";
import * as z from "zod";
import { type Entry, isKnownKey } from "./entries.js";

const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("begun"), run: z.int(), key: z.string() }),
  z.object({
    type: z.literal("done"),
    run: z.int(),
    key: z.string(),
    at: z.string(),
    value: z.json(),
    revision: z.int().default(1),
  }),
]);

/** Raise it with the first step that is added to a workflow after a release. See `Flow.skips`. */
const REVISION = 2;

export interface Recorded<Value> {
  /** Written by this revision of the workflows. */
  isCurrent: boolean;
  value: Value;
  /** ISO time. */
  at: string;
}

/** What one run has done and seen. */
export interface Records {
  run: number;
  /** When it was opened. */
  isEmpty: boolean;
  /** The key of the last entry that an earlier revision wrote. */
  lastOldKey: string | undefined;
  find<Value>(entry: Entry<Value>): Recorded<Value> | undefined;
  /** Whether an effect was begun and never finished. */
  wasCutShort(entry: Entry<unknown>): boolean;
  begin(entry: Entry<unknown>): void;
  finish<Value>(entry: Entry<Value>, value: Value): void;
}

/** A feature has several runs when a later one covers the remaining areas. The default is the latest. */
export function openRecords(journalFolder: string, wanted?: number): Records {
  const journal = openJournal(journalFolder, "orchestrator", lineSchema);
  const all = journal.read();
  const run = wanted ?? all.at(-1)?.run ?? 1;
  const lines = all.filter((line) => line.run === run);
  const refuse = (key: string, cause: string): GatewrightError =>
    new GatewrightError("journal-damaged", `The journal in ${journalFolder} has an entry "${key}" ${cause}`, {
      hint: "If a newer Gatewright wrote it, update. Otherwise remove that folder to go on from the feature's files.",
    });
  const unknown = lines.find(({ key }) => !isKnownKey(key));
  if (unknown !== undefined) throw refuse(unknown.key, "that this version does not know. Going on could repeat it.");

  const stored = new Map(lines.flatMap((line) => (line.type === "done" ? [[line.key, line] as const] : [])));
  const begun = new Set(lines.map(({ key }) => key));
  // Every step replays the run from its start, so each value is checked only the first time.
  const checked = new Map<string, Recorded<unknown>>();
  return {
    run,
    isEmpty: lines.length === 0,
    lastOldKey: lines.findLast((line) => line.type === "done" && line.revision < REVISION)?.key,
    find<Value>({ key, schema }: Entry<Value>) {
      const line = stored.get(key);
      if (line !== undefined && !checked.has(key)) {
        const { data, error } = schema.safeParse(line.value);
        if (error) throw refuse(key, `with an unexpected value:\n${z.prettifyError(error)}`);
        checked.set(key, { value: data, at: line.at, isCurrent: line.revision >= REVISION });
      }
      return checked.get(key) as Recorded<Value> | undefined;
    },
    wasCutShort: ({ key }) => begun.has(key) && !checked.has(key) && !stored.has(key),
    begin({ key }) {
      journal.append({ type: "begun", run, key });
      begun.add(key);
    },
    finish(entry, value) {
      const recorded = { value: toStored(entry, value), at: new Date().toISOString(), isCurrent: true };
      journal.append({
        type: "done",
        run,
        key: entry.key,
        at: recorded.at,
        revision: REVISION,
        value: recorded.value as z.core.util.JSONType,
      });
      checked.set(entry.key, recorded);
    },
  };
}

/** Through JSON and the schema at once, so that this process sees what a later one would. */
export function toStored<Value>({ schema }: Entry<Value>, value: Value): Value {
  return schema.parse(JSON.parse(JSON.stringify(value ?? null)));
}
