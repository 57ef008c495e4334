import { createHash } from "node:crypto";
import { join } from "node:path";
import { editFile, JOURNAL_FOLDER, readTextIfExists } from "@gatewright/artifacts/internal";
import { type FeatureFolder, findFeatureFolder } from "@gatewright/artifacts/node";
import { changeLedger, type LedgerChange } from "@gatewright/ledger";
import { ledgerChangeSchema } from "@gatewright/ledger/internal";
import { endSurvivors, loadConfig, openJournal, type ProjectConfig, withLock } from "@gatewright/project";
import * as z from "zod";
import { type LeadState, leadStateSchema } from "../model/lead-state.js";
import type { FeatureOptions } from "../model/options.js";

export type Write = { file: string; text: string } | { ledger: LedgerChange[] };

/** A feature folder that one step has to itself. */
export interface Workspace {
  folder: FeatureFolder;
  root: string;
  config: ProjectConfig;
  journalFolder: string;
  dryRun: boolean;
  /** Set it freely; `commit` records it. */
  state: LeadState;
  /** What the step's reader should know, in the order in which it came up. */
  notices: string[];
  /** In a dry run, the ledger changes that were not made. */
  unwritten: LedgerChange[];
  onProgress(message: string): void;
  /** A dry run reads what it would have written. */
  read(file: string): string | null;
  /** Journals the state and the writes, then makes the writes in order. After a kill, the next step finishes them. */
  commit(...writes: Write[]): Promise<void>;
}

const writeSchema = z.union([
  z.object({ file: z.string(), text: z.string(), replaces: z.string() }),
  z.object({ ledger: z.array(ledgerChangeSchema) }),
]);
type JournalledWrite = z.input<typeof writeSchema>;
const entrySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("began"), state: leadStateSchema, writes: z.array(writeSchema) }),
  z.object({ type: z.literal("finished") }),
]);

export async function withWorkspace<T>(
  options: FeatureOptions,
  step: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const { feature, cwd, dryRun = false, onProgress = () => {} } = options;
  const folder = findFeatureFolder(feature, cwd);
  const journalFolder = join(folder.path, JOURNAL_FOLDER);
  const journal = openJournal(journalFolder, "lead", entrySchema);
  const drafts = new Map<string, string>();
  const texts = new Map<string, string | null>();

  const workspace: Workspace = {
    folder,
    root: folder.root,
    config: loadConfig(folder.root),
    journalFolder,
    dryRun,
    state: leadStateSchema.parse({}),
    notices: [],
    unwritten: [],
    onProgress,
    read(file) {
      const text = drafts.get(file) ?? readTextIfExists(join(folder.path, file));
      texts.set(file, text);
      return text;
    },
    async commit(...given) {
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
      journal.append({ type: "began", state: workspace.state, writes: z.array(writeSchema).parse(writes) });
      await finish(writes);
    },
  };

  function draft(writes: JournalledWrite[]): void {
    for (const write of writes) {
      if ("ledger" in write) workspace.unwritten.push(...write.ledger);
      else drafts.set(write.file, write.text);
    }
  }

  async function finish(writes: JournalledWrite[]): Promise<void> {
    for (const file of await perform(folder, writes, false))
      onProgress(`${file} was edited meanwhile, and is left as it is.`);
    texts.clear();
    if (writes.length > 0) journal.append({ type: "finished" });
  }

  async function resume(): Promise<T> {
    const entries = journal.read();
    workspace.state = entries.findLast((entry) => entry.type === "began")?.state ?? workspace.state;
    const last = entries.at(-1);
    const unfinished = last?.type === "began" ? last.writes : [];
    if (dryRun) draft(unfinished);
    else {
      for (const { label } of await endSurvivors(journalFolder))
        onProgress(`Ended "${label}", left by an earlier run.`);
      await finish(unfinished);
    }
    return step(workspace);
  }

  // Even a dry run takes the lock, since it runs the tests.
  return withLock(join(folder.path, ".lead.lock"), resume, { waitMs: 0, subject: `The feature ${folder.name}` });
}

/** Returns the files that someone else has changed since they were read. Those are never overwritten. */
async function perform(folder: FeatureFolder, writes: JournalledWrite[], dryRun: boolean): Promise<string[]> {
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
