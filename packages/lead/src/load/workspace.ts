import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { editFile, JOURNAL_FOLDER, readTextIfExists } from "@gatewright/artifacts/internal";
import { type FeatureFolder, findFeatureFolder } from "@gatewright/artifacts/node";
import { changeLedger, type LedgerChange } from "@gatewright/ledger";
import { ledgerChangeSchema } from "@gatewright/ledger/internal";
import {
  createIgnoredFolder,
  digest,
  endSurvivors,
  loadConfig,
  openJournal,
  type ProjectConfig,
  withLock,
  writeFileAtomically,
} from "@gatewright/project";
import * as z from "zod";
import { type LeadState, leadStateSchema } from "../model/lead-state.js";
import type { FeatureOptions } from "../model/options.js";

export interface FileWrite {
  file: string;
  text: string;
  /** Our share of the text, where it also holds what a person added. */
  generated?: string;
}
export type Write = FileWrite | { ledger: LedgerChange[] };

/** A feature folder that one step has to itself. */
export interface Workspace {
  folder: FeatureFolder;
  root: string;
  config: ProjectConfig;
  journalFolder: string;
  dryRun: boolean;
  /** As the last step left it. */
  readonly savedState: LeadState;
  /** As each step left it, oldest first. */
  readonly history: LeadState[];
  /** What came up while files were read. */
  notices: string[];
  /** In a dry run, the ledger changes that were not made. */
  unwritten: LedgerChange[];
  onProgress(message: string): void;
  /** A dry run reads what it would have written. */
  read(file: string): string | null;
  /** What an earlier step generated for the file. Null when the journal does not know. */
  readGenerated(file: string): string | null;
  /** Journals the state and the writes, then makes the writes in order. After a kill, the next step finishes them. */
  commit(state: LeadState, ...writes: Write[]): Promise<void>;
}

const textsSchema = z.object({ text: z.string(), generated: z.string().optional() });
const writeSchema = z.union([
  // The journal masks secrets, so the texts, which must come back byte for byte, are stored beside it.
  z.object({ file: z.string(), replaces: z.string(), stored: z.string() }),
  z.object({ file: z.string(), replaces: z.string(), text: z.string() }),
  z.object({ ledger: z.array(ledgerChangeSchema) }),
]);
type JournalledWrite = z.infer<typeof writeSchema>;
type PendingWrite = (FileWrite & { replaces: string }) | { ledger: LedgerChange[] };
const entrySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("began"), state: leadStateSchema, writes: z.array(writeSchema) }),
  z.object({ type: z.literal("finished") }),
]);

type Entry = z.infer<typeof entrySchema>;

/** Takes the feature's lock, finishes what a killed step left, and runs the step. */
export async function withWorkspace<T>(
  options: FeatureOptions,
  step: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const folder = findFeatureFolder(options.feature, options.cwd);
  const run = async (): Promise<T> => step(await openWorkspace(folder, options));
  // Even a dry run takes the lock, since it runs the tests.
  return withLock(join(folder.path, ".lead.lock"), run, { waitMs: 0, subject: `The feature ${folder.name}` });
}

/** Without the lock, this is safe only as a dry run that runs no tests. */
export async function openWorkspace(folder: FeatureFolder, options: FeatureOptions): Promise<Workspace> {
  const { dryRun = false, onProgress = () => {} } = options;
  const journalFolder = join(folder.path, JOURNAL_FOLDER);
  const journal = openJournal(journalFolder, "lead", entrySchema);
  const entries: Entry[] = journal.read();
  const drafts = new Map<string, string>();
  const texts = new Map<string, string | null>();

  const workspace: Workspace = {
    folder,
    root: folder.root,
    config: loadConfig(folder.root),
    journalFolder,
    dryRun,
    savedState: entries.findLast((entry) => entry.type === "began")?.state ?? leadStateSchema.parse({}),
    history: entries.flatMap((entry) => (entry.type === "began" ? entry.state : [])),
    notices: [],
    unwritten: [],
    onProgress,
    read(file) {
      const text = drafts.get(file) ?? readTextIfExists(join(folder.path, file));
      texts.set(file, text);
      return text;
    },
    readGenerated(file) {
      const writes = entries.flatMap((entry) => (entry.type === "began" ? entry.writes : []));
      const last = writes.filter((write) => "file" in write).findLast((write) => write.file === file);
      const [write] = last === undefined ? [] : loadWrite(journalFolder, last);
      return write !== undefined && "file" in write ? (write.generated ?? write.text) : null;
    },
    async commit(state, ...given) {
      const writes = given.map((write) => {
        if ("ledger" in write) return write;
        return {
          ...write,
          replaces: hash(texts.has(write.file) ? (texts.get(write.file) ?? null) : workspace.read(write.file)),
        };
      });
      // A write that is bound to fail must not be journalled: every later step would try it again.
      await perform(folder, writes, true);
      if (dryRun) return draft(writes);
      journal.append({ type: "began", state, writes: writes.map((write) => storeWrite(journalFolder, write)) });
      await finish(writes);
    },
  };

  function draft(writes: PendingWrite[]): void {
    for (const write of writes) {
      if ("ledger" in write) workspace.unwritten.push(...write.ledger);
      else drafts.set(write.file, write.text);
    }
  }

  async function finish(writes: PendingWrite[]): Promise<void> {
    for (const file of await perform(folder, writes, false))
      onProgress(`${file} was edited meanwhile, and is left as it is.`);
    texts.clear();
    if (writes.length > 0) journal.append({ type: "finished" });
  }

  const last = entries.at(-1);
  const unfinished = last?.type === "began" ? last.writes.flatMap((write) => loadWrite(journalFolder, write)) : [];
  if (dryRun) draft(unfinished);
  else {
    for (const { label } of await endSurvivors(journalFolder)) onProgress(`Ended "${label}", left by an earlier run.`);
    await finish(unfinished);
  }
  return workspace;
}

function storeWrite(journalFolder: string, write: PendingWrite): JournalledWrite {
  if ("ledger" in write) return writeSchema.parse(write);
  const { file, replaces, ...texts } = write;
  const json = JSON.stringify(texts);
  const stored = digest(json);
  // The journal's folder keeps itself out of git.
  createIgnoredFolder(journalFolder);
  writeFileAtomically(join(journalFolder, "texts", `${stored}.json`), json);
  return { file, replaces, stored };
}

/** Nothing when someone has removed the stored texts. */
function loadWrite(journalFolder: string, write: JournalledWrite): PendingWrite[] {
  if (!("stored" in write)) return [write];
  const path = join(journalFolder, "texts", `${write.stored}.json`);
  return existsSync(path) ? [{ ...write, ...textsSchema.parse(JSON.parse(readFileSync(path, "utf8"))) }] : [];
}

/** Returns the files that someone else has changed since they were read. Those are never overwritten. */
async function perform(folder: FeatureFolder, writes: PendingWrite[], dryRun: boolean): Promise<string[]> {
  const skipped: string[] = [];
  for (const write of writes) {
    if ("ledger" in write) {
      if (write.ledger.length > 0) await changeLedger(folder.path, write.ledger, { dryRun });
      continue;
    }
    const replace = (current: string | null): string => {
      if (current === null || current === write.text || hash(current) === write.replaces) return write.text;
      skipped.push(write.file);
      return current;
    };
    await editFile(join(folder.path, write.file), replace, { dryRun });
  }
  return skipped;
}

function hash(text: string | null): string {
  return createHash("sha256")
    .update(text ?? "")
    .digest("hex");
}
