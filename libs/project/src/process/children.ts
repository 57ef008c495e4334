import {
  identifyProcess,
  isRunning,
  type Journal,
  openJournal,
  type ProcessIdentity,
  runCancellable,
} from "@gatewright/artifacts/internal";
import * as z from "zod";
import { identifyBoot } from "./process-table.js";
import { stopTree } from "./process-tree.js";

const identitySchema = z.object({ pid: z.int().min(1), startTime: z.string() });
const entrySchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("started"),
    child: identitySchema,
    parent: identitySchema.nullable(),
    boot: z.string().nullable(),
    label: z.string(),
  }),
  z.object({ type: z.literal("branched"), child: identitySchema, descendant: identitySchema }),
  z.object({ type: z.literal("ended"), child: identitySchema }),
]);
type Entry = z.infer<typeof entrySchema>;

export interface ChildRecord {
  /** A descendant left the child's session, so it could not be found once the child is gone. */
  noteBranch(descendant: ProcessIdentity): void;
  noteEnd(): void;
}

export interface Survivor {
  pid: number;
  label: string;
}

/**
 * Ends every recorded child, with its descendants, whose parent has died. Call it before reading what a child wrote.
 * The children of a process that still runs are left alone.
 */
export async function endSurvivors(folder: string): Promise<Survivor[]> {
  const journal = openChildren(folder);
  const survivors: Survivor[] = [];
  for (const { child, parent, boot, label, branches } of listUnfinished(journal.read())) {
    if (parent !== null && isRunning(parent)) continue;
    const roots = boot === identifyBoot() ? [child, ...branches] : [];
    // Without knowing the boot, a session whose leader has gone may be anybody's.
    if (await stopTree(boot === null ? roots.filter(isRunning) : roots)) survivors.push({ pid: child.pid, label });
    journal.append({ type: "ended", child });
  }
  return survivors;
}

export function recordChild(folder: string, child: ProcessIdentity, label: string): ChildRecord {
  const journal = openChildren(folder);
  journal.append({ type: "started", child, parent: identifyProcess(process.pid), boot: identifyBoot(), label });
  // What becomes of a child is noted even if the call that started it has been cancelled.
  const note = (entry: Entry): void => runCancellable(undefined, () => journal.append(entry));
  return {
    noteBranch: ({ pid, startTime }) => note({ type: "branched", child, descendant: { pid, startTime } }),
    noteEnd: () => note({ type: "ended", child }),
  };
}

type Unfinished = Extract<Entry, { type: "started" }> & { branches: ProcessIdentity[] };

function listUnfinished(entries: Entry[]): Unfinished[] {
  const open = new Map<string, Unfinished>();
  for (const entry of entries) {
    const key = `${entry.child.pid} ${entry.child.startTime}`;
    if (entry.type === "started") open.set(key, { ...entry, branches: [] });
    else if (entry.type === "branched") open.get(key)?.branches.push(entry.descendant);
    else open.delete(key);
  }
  return [...open.values()];
}

function openChildren(folder: string): Journal<Entry> {
  return openJournal(folder, "children", entrySchema);
}
