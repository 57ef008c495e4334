import { join } from "node:path";
import { maskData, maskKnownSecrets } from "@gatewright/secrets";
import type * as z from "zod";
import { GatewrightError } from "../error.js";
import { throwIfCancelled } from "./cancellation.js";
import { appendLine, createDamageError, readLines } from "./journal-file.js";

export const JOURNAL_FILE = "journal.jsonl";
const FORMAT_VERSION = 1;
/** A journal is too short to repay the code that zod would generate for its schemas. */
const ONCE = { jitless: true };

/** One owner's view of a journal file that several owners share. */
export interface Journal<Entry> {
  folder: string;
  /** This owner's entries, oldest first, as they are on disk now. Empty if there is no journal yet. */
  read(): Entry[];
  /** Returns once the entry is on disk, with known secrets masked. The first one creates the folder. */
  append(entry: Entry): void;
}

/** Opening reads and writes nothing. `folder` must be ours alone, because it tells git to ignore all that it holds. */
export function openJournal<Schema extends z.ZodType>(
  folder: string,
  owner: string,
  schema: Schema,
): Journal<z.output<Schema>> {
  const path = join(folder, JOURNAL_FILE);
  return {
    folder,
    read() {
      const entries: z.output<Schema>[] = [];
      for (const { line, value } of readLines(path)) {
        const envelope = openEnvelope(path, line, value);
        if (envelope.owner !== owner) continue;
        const result = schema.safeParse(envelope.entry, ONCE);
        if (!result.success) throw createDamageError(path, line, describeIssues(result.error));
        entries.push(result.data);
      }
      return entries;
    },
    append(given) {
      throwIfCancelled();
      const entry = maskData(given, maskKnownSecrets);
      // An entry that its own reader refuses would block every later run.
      schema.parse(entry, ONCE);
      appendLine(path, { version: FORMAT_VERSION, at: new Date().toISOString(), owner, entry });
    },
  };
}

function openEnvelope(path: string, line: number, value: unknown): { owner: string; entry: unknown } {
  const { version, owner, entry } = Object(value) as Record<string, unknown>;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    const message = `${path}:${line}: this entry has format ${version}, and this release reads format ${FORMAT_VERSION}.`;
    throw new GatewrightError("journal-too-new", message, { hint: "Update Gatewright." });
  }
  if (version !== FORMAT_VERSION || typeof owner !== "string") {
    throw createDamageError(path, line, "expected an entry with a version and an owner");
  }
  return { owner, entry };
}

function describeIssues({ issues }: z.ZodError): string {
  return issues.map(({ path, message }) => `${["entry", ...path].join(".")}: ${message}`).join("; ");
}
