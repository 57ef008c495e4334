import { newArtifact } from "@gatewright/artifacts";
import { readSettingsFile } from "@gatewright/project";
import { findFailure } from "../controller/decide-pending.js";
import { listHiddenOrigins } from "../controller/origins.js";
import { openDialogue } from "../controller/questions.js";
import type { Role } from "../controller/records.js";
import type { RunState } from "../controller/state.js";
import { RESULT_KINDS } from "../files/results.js";
import { locateManifest, type SpecPaths } from "../workspace/find-spec.js";
import { ROLE_FOLDER } from "../workspace/layout.js";
import { CONTRACTS } from "./contracts.js";

/** For the dispatch that is, or will be, the record at `position`. */
export function createPrompt(state: RunState, role: Role, name: string, position: number): string {
  return joinParagraphs([
    ...pointToManifest(locateManifest(state.paths, name)),
    readContract(state.paths, role),
    "## The form of the result",
    "Replace the comments, and leave out the sections that you have nothing for.",
    `~~~markdown\n${newArtifact(RESULT_KINDS[role]).trimEnd()}\n~~~`,
    ...listNotes(state, role, position),
  ]);
}

/** For a role whose output is no part of kiko's record. */
export function createRequestPrompt(
  paths: SpecPaths,
  role: keyof typeof CONTRACTS,
  manifest: string,
  sections: string[] = [],
): string {
  return joinParagraphs([...pointToManifest(manifest), readContract(paths, role), ...sections]);
}

function pointToManifest(manifest: string): string[] {
  return ["Your manifest is this file:", manifest];
}

function readContract({ root }: SpecPaths, role: keyof typeof CONTRACTS): string {
  return readSettingsFile(root, `${ROLE_FOLDER}/${role}.md`)?.trim() ?? CONTRACTS[role];
}

/** What a manifest has no key for: the user's words, why the dispatch before came to nothing, and what git shows. */
function listNotes(state: RunState, role: Role, position: number): string[] {
  const before = state.records.slice(0, position);
  const dialogue = openDialogue(state.answers, before.findLastIndex(({ type }) => type !== "dispatch") + 1);
  const answers = (["spec-issue", "external-blocker", "blocked-attempt"] as const).map(dialogue.findAnswer);
  const notes = answers.flatMap((answer) => (answer?.text ? [`The user says: ${answer.text}`] : []));
  const previous = before.at(-1);
  if (previous?.type === "dispatch") {
    const cause = findFailure(state, previous.name) ?? "It was cut short.";
    notes.push(
      `An earlier attempt at this job came to nothing. ${cause} Check any commits that it left, and go on from them.`,
    );
  }
  for (const { path, branch, head } of listHiddenOrigins(state)) {
    if (head === null) continue;
    notes.push(
      `In ${path}, an earlier attempt worked off the manifest's Branch. Create that where the repository stands now, if it does not exist, and list the repository with "Created from: ${branch ?? "unrecorded"}" and "Base: ${head}".`,
    );
  }
  if (role === "reviewer" && state.rewrittenTests.length > 0) {
    notes.push(
      "The work edited these older tests. See that none asks less than the spec allows:",
      state.rewrittenTests.map((test) => `- ${test}`).join("\n"),
    );
  }
  if (role === "reviewer" && state.testChanges.length > 0) {
    notes.push(
      "The work changed which tests run, or can fail. Each of these is a finding, unless the spec calls for it or another test took its place:",
      state.testChanges.map((change) => `- ${change}`).join("\n"),
    );
  }
  return notes.length > 0 ? ["## Notes", ...notes] : [];
}

function joinParagraphs(paragraphs: string[]): string {
  return `${paragraphs.join("\n\n")}\n`;
}
