// Where no journal says which words the criteria had at the plan, the plan, git or the files' times may.
import { statSync } from "node:fs";
import { join } from "node:path";
import { parseArtifact } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { tryGit } from "@gatewright/project";
import type { ApprovedPlan } from "./approved-plan.js";
import { readCriteria } from "./architecture.js";
import { pathOf } from "./tree.js";
import type { Workspace } from "./workspace.js";

/** In place of a digest. */
const OTHER_WORDS = "other";
export const UNKNOWN_WORDS = "unknown";
/** A checkout or a copy writes a folder's files in any order. */
const SAME_TIME_MS = 1_000;
const MAX_COMMITS = 20;

type Criterion = { id?: string; text: string };

export interface RecalledCriteria {
  /** A digest for each criterion that is not shown to be newer than the plan. */
  criteriaSeen: Record<string, string>;
  /** Nothing shows whether the plan was made before or after they got these words. */
  criteriaUndated: boolean;
}

export async function recallCriteria(
  workspace: Workspace,
  plan: ApprovedPlan,
  now: Record<string, string>,
): Promise<RecalledCriteria> {
  const compare = (planned: Criterion[]): Record<string, string> =>
    Object.fromEntries(
      readCriteria(workspace).flatMap(({ id, text }) => {
        const earlier = planned.find((each) => each.id === id);
        // Our plan has no case for a criterion that is left to a person.
        if (earlier === undefined && !plan.isOurs) return [];
        return [[id, listWords(earlier?.text ?? text) === listWords(text) ? (now[id] ?? "") : OTHER_WORDS]];
      }),
    );
  if (plan.isOurs) {
    const planned = plan.cases.map(({ name, intent }) => ({ id: name.split(" ").at(-1), text: intent }));
    return { criteriaSeen: compare(planned), criteriaUndated: false };
  }

  const committed = await readCommittedCriteria(workspace);
  const criteriaSeen = committed === null ? now : compare(committed.criteria);
  const hasChanged = Object.keys(now).some((id) => criteriaSeen[id] !== now[id]);
  if (hasChanged || committed?.precedePlan) return { criteriaSeen, criteriaUndated: false };
  const delay = measureDelay(workspace);
  // Where git shows that the last edit was of something else, the file's time says nothing about the criteria.
  if (delay <= SAME_TIME_MS || committed?.isEditedSince)
    return { criteriaSeen, criteriaUndated: delay >= -SAME_TIME_MS && Object.keys(now).length > 0 };
  return {
    criteriaSeen: Object.fromEntries(Object.keys(now).map((id) => [id, UNKNOWN_WORDS])),
    criteriaUndated: false,
  };
}

/** As of the commit that gave the plan its test cases. Its approval and its answered risks may be of a later one. */
async function readCommittedCriteria(
  workspace: Workspace,
): Promise<{ criteria: Criterion[]; precedePlan: boolean; isEditedSince: boolean } | null> {
  const git = async (...args: string[]): Promise<string> => (await tryGit(workspace.root, args)).stdout;
  const read = (commit: string, file: string): Promise<string> =>
    git("cat-file", "blob", `${commit}:./${pathOf(workspace, file)}`);
  const readCases = (text: string): string => JSON.stringify(parseArtifact(text, { kind: "plan" }).data.testCases);
  const parse = (text: string): Criterion[] => parseArtifact(text, { kind: "requirements" }).data.criteria;

  const cases = readCases(workspace.read(FILES.plan) ?? "");
  const log = await git(
    "--literal-pathspecs",
    "rev-list",
    `-${MAX_COMMITS}`,
    "HEAD",
    "--",
    pathOf(workspace, FILES.plan),
  );
  let planned: string | undefined;
  for (const commit of log.match(/\w+/g) ?? []) {
    const text = await read(commit, FILES.plan);
    if (text === "" || readCases(text) !== cases) break;
    planned = commit;
  }
  const text = planned === undefined ? "" : await read(planned, FILES.requirements);
  if (text === "") return null;
  const criteria = parse(text);
  const before = parse(await read(`${planned}^`, FILES.requirements));
  return {
    criteria,
    precedePlan: criteria.every((one) => before.some(({ id, text }) => id === one.id && text === one.text)),
    isEditedSince: listWords(text) !== listWords(workspace.read(FILES.requirements) ?? ""),
  };
}

/** How long after the plan the requirements were saved. An approval saves the plan again, but not its contracts. */
function measureDelay({ folder }: Workspace): number {
  const readTimes = (...files: string[]): number[] =>
    files.flatMap((file) => statSync(join(folder.path, file), { throwIfNoEntry: false })?.mtimeMs ?? []);
  return Math.max(0, ...readTimes(FILES.requirements)) - Math.min(...readTimes(FILES.plan, FILES.contracts));
}

/** A table's cell spells marks and line breaks in its own way. */
function listWords(text: string): string {
  return text.replaceAll(/<br>|[\s\\*_`]+/g, "").toLowerCase();
}
