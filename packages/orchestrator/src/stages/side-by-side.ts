// A stage whose agents edit at the same time, each in a copy of its own.

import { join, relative } from "node:path";
import type { Call } from "@gatewright/agents";
import { type FileChange, GatewrightError } from "@gatewright/project";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";
import type { FindOwner, Stage } from "./job.js";
import { applyChange, createCopy, listCopyChanges, removeCopy, type WorkCopy } from "./work-copy.js";

export type Returns = Value<"returns">;

export async function prepareCopy(flow: Flow, call: Call): Promise<Partial<Call>> {
  const { path, linked } = await createCopy(locateCopy(flow, call.role));
  return { cwd: path, writable: linked };
}

/** Once no agent is at work. Null where the stage has no copies, or was checked before there were any. */
export function* bringBack(flow: Flow, stage: Stage, watch: Key): Work<Returns | null> {
  const entry = ENTRIES.returns(watch);
  const { loadOwners, jobs } = stage;
  const { feature, journalFolder, records } = flow.setting;
  if (loadOwners === undefined || (!flow.has(entry) && flow.has(ENTRIES.edits(watch, 1)))) return null;
  const returns = yield* flow.once(entry, "Bring the changes into the project", async () => {
    const findOwner = await loadOwners().catch(withoutOwners);
    const found = jobs.map(({ role }) => ({ role, changes: listCopyChanges(locateCopy(flow, role)) }));
    const changes = found.flatMap(({ role, changes }) => changes?.map((change) => ({ ...change, role })) ?? []);
    const isOwn = ({ path, role }: { path: string; role: string }): number => Number(findOwner(path) === role);
    // The owner's version wins. Deletions go ahead, so that a folder can take a file's place.
    const rank = (change: (typeof changes)[number]): number => 2 * isOwn(change) + Number(change.after === undefined);
    const files = changes
      .toSorted((a, b) => rank(b) - rank(a))
      .map(({ role, ...change }) => {
        const aside = join(journalFolder, "set-aside", `run ${records.run} ${watch} ${role}`.replaceAll(/\W+/g, "-"));
        const fits = applyChange(feature.root, change, aside);
        return { path: change.path, role, aside: fits ? null : relative(feature.root, aside) };
      });
    return { files, lost: found.flatMap(({ role, changes }) => (changes === null ? role : [])) };
  });
  yield* flow.once(ENTRIES.copiesRemoved(watch), "Remove the copies", () => {
    for (const { role } of jobs) removeCopy(locateCopy(flow, role));
  });
  return returns;
}

/** What no look at the project can mend, so it is shown once. `isKnown` leaves out what git ignores. */
export function listLosses({ files, lost }: Returns, isKnown: (path: string) => boolean): string[] {
  return [
    ...lost.map((role) => `the copy in which ${role} worked is gone`),
    ...files
      .filter(({ path, aside }) => aside !== null && isKnown(path))
      .map(
        ({ path, role, aside }) =>
          `${path} was changed twice. The change by ${role} is left out, and kept in ${aside}/`,
      ),
  ];
}

/** The changes to a file that someone other than its owner made. */
export function listIntrusions({ files }: Returns, changes: FileChange[], findOwner: FindOwner): string[] {
  const authors = new Map<string, string[]>();
  for (const { path, role, aside } of files)
    if (aside === null) authors.set(path, [...(authors.get(path) ?? []), role]);
  return changes.flatMap(({ path, change }) => {
    const [owner, by] = [findOwner(path), authors.get(path)];
    if (owner === null || by?.includes(owner)) return [];
    return `${path} belongs to ${owner}, and was ${change} ${by ? `by ${by.join(", ")}` : "outside the layers' copies"}`;
  });
}

/** A broken plan is reported by the check of the edits, which comes next. */
function withoutOwners(error: unknown): FindOwner {
  if (error instanceof GatewrightError) return () => null;
  throw error;
}

function locateCopy({ setting }: Flow, role: string): WorkCopy {
  return { root: setting.feature.root, record: join(setting.journalFolder, "copies", `${role}.json`) };
}
