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

/** `now` has a digest for each criterion. It stays for each whose words are not shown to be newer than the plan. */
export async function recallCriteria(
  workspace: Workspace,
  plan: ApprovedPlan,
  now: Record<string, string>,
): Promise<Record<string, string>> {
  const planned = plan.isOurs
    ? plan.cases.map(({ name, intent }) => ({ id: name.split(" ").at(-1), text: intent }))
    : await readCommittedCriteria(workspace);
  if (planned === null)
    return wereRequirementsSavedLater(workspace)
      ? Object.fromEntries(Object.keys(now).map((id) => [id, UNKNOWN_WORDS]))
      : now;
  const reworded = readCriteria(workspace).filter(({ id, text }) => {
    const earlier = planned.find((each) => each.id === id);
    return earlier !== undefined && listWords(earlier.text) !== listWords(text);
  });
  return { ...now, ...Object.fromEntries(reworded.map(({ id }) => [id, OTHER_WORDS])) };
}

/** As of the commit that has the plan as it is. */
async function readCommittedCriteria(workspace: Workspace): Promise<{ id: string; text: string }[] | null> {
  const { root } = workspace;
  const plan = pathOf(workspace, FILES.plan);
  const { stdout: commit } = await tryGit(root, ["--literal-pathspecs", "rev-list", "-1", "HEAD", "--", plan]);
  if (commit === "") return null;
  const read = async (path: string): Promise<string> =>
    (await tryGit(root, ["cat-file", "blob", `${commit}:./${path}`])).stdout;
  if (listWords(await read(plan)) !== listWords(workspace.read(FILES.plan) ?? "")) return null;
  const text = await read(pathOf(workspace, FILES.requirements));
  return text === "" ? null : parseArtifact(text, { kind: "requirements" }).data.criteria;
}

function wereRequirementsSavedLater({ folder }: Workspace): boolean {
  const readTime = (file: string): number => statSync(join(folder.path, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return readTime(FILES.requirements) > readTime(FILES.plan) + SAME_TIME_MS;
}

/** A table's cell spells marks and line breaks in its own way. */
function listWords(text: string): string {
  return text.replaceAll(/<br>|[\s\\*_`]+/g, "").toLowerCase();
}
