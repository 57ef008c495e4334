import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { newArtifact } from "@gatewright/artifacts";
import { saveSnapshot, writeFileAtomically } from "@gatewright/project";
import type { PlannedCall } from "../actions/dispatch.js";
import { locateDraftManifest } from "../files/spec-copies.js";
import { CUT_FORM, ROUND_FORM } from "../roles/kick-off-contracts.js";
import { createRequestPrompt } from "../roles/prompt.js";
import type { KickOffAction } from "./decide.js";
import type { KickOffRole } from "./entries.js";
import { type KickOff, type KickOffState, locateOutput, takeProjectSnapshot } from "./state.js";

export function planDispatch(
  { journal }: KickOff,
  { paths, moves, spec }: KickOffState,
  { role, name, notes, resume }: Extract<KickOffAction, { type: "dispatch" }>,
): PlannedCall {
  const [manifest, output] = [locateDraftManifest(paths, name), locateOutput(paths, role, name)];
  const inputs =
    role === "planner"
      ? []
      : [`Decisions: ${paths.decisions}`, `Facts: ${paths.facts}`, ...(spec === null ? [] : [`Spec: ${paths.spec}`])];
  const request = role === "planner" ? ["", "## Request", "", moves[0]?.request || "None. Pick from TODO."] : [];
  const text = [`Role: ${role}`, `TODO: ${paths.todo}`, ...inputs, `Output: ${output}`, ...request, ""].join("\n");
  const sections = [
    "## The form of the output",
    ...describeForm(role),
    ...(notes.length > 0 ? ["## Notes", ...notes] : []),
  ];
  return {
    call: {
      id: name,
      role,
      access: "read",
      prompt: createRequestPrompt(paths, role, manifest, sections),
      output,
      resume,
    },
    async prepare() {
      const snapshot = saveSnapshot(paths.ownFolder, await takeProjectSnapshot(paths));
      journal.append({ type: "dispatching", name, snapshot });
      writeFileAtomically(manifest, text);
      mkdirSync(dirname(output), { recursive: true });
      // An attempt that was cut short may have left half of one.
      rmSync(output, { force: true });
    },
  };
}

function describeForm(role: KickOffRole): string[] {
  const fence = (language: string, text: string): string => `~~~${language}\n${text.trimEnd()}\n~~~`;
  if (role !== "author") return [fence("json", role === "planner" ? CUT_FORM : ROUND_FORM)];
  return [
    fence("markdown", newArtifact("spec")),
    "Replace the comments. For questions, write this in its place:",
    fence("json", ROUND_FORM),
  ];
}
