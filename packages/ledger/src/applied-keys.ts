// The ledger's tables have no place for a key, so keys are kept in the feature's journal.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { JOURNAL_FOLDER, type Journal, openJournal, readTextIfExists } from "@gatewright/artifacts/internal";
import * as z from "zod";
import type { TableName } from "./ledger.js";

const entrySchema = z.object({ key: z.string(), id: z.string(), text: z.string(), done: z.boolean() });

/** Recorded before the table is written, and again as done. After a kill in between, the row's text tells. */
export type KeyEntry = z.infer<typeof entrySchema>;

export function readKeys(featurePath: string, table: TableName): Map<string, KeyEntry> {
  const entries = [...readKeyFile(featurePath, table), ...openKeys(featurePath, table).read().flat()];
  return new Map(entries.map((entry) => [entry.key, entry]));
}

export function recordKeys(featurePath: string, table: TableName, entries: KeyEntry[]): void {
  if (entries.length === 0) return;
  openKeys(featurePath, table).append([...readKeyFile(featurePath, table), ...entries]);
  rmSync(locateKeyFile(featurePath, table), { force: true });
}

function openKeys(featurePath: string, table: TableName): Journal<KeyEntry[]> {
  return openJournal(join(featurePath, JOURNAL_FOLDER), `ledger-${table}`, z.array(entrySchema));
}

/** A feature may have been stored with its keys in a file for each table. The next keyed write moves them. */
function readKeyFile(featurePath: string, table: TableName): KeyEntry[] {
  const lines = readTextIfExists(locateKeyFile(featurePath, table))?.split("\n") ?? [];
  // A line that a kill cut short lacks its last field.
  return lines
    .filter((line) => /"done":(true|false)\}\r?$/.test(line))
    .map((line) => entrySchema.parse(JSON.parse(line)));
}

function locateKeyFile(featurePath: string, table: TableName): string {
  return join(featurePath, JOURNAL_FOLDER, `${table}-keys.jsonl`);
}
