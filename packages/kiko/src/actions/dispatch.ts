import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Call } from "@gatewright/agents";
import { formatDiagnostic, parseArtifact } from "@gatewright/artifacts";
import { readText } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { listEntries, repositorySchema } from "../controller/entries.js";
import type { Action, Dispatch, RunState } from "../controller/state.js";
import { writeManifest } from "../files/manifest.js";
import { appendRecord } from "../files/progress.js";
import { keepSpecCopy, locateDraft, locateDraftManifest } from "../files/spec-copies.js";
import { describeRepository } from "../repositories/describe-repositories.js";
import { createPrompt, createRequestPrompt } from "../roles/prompt.js";
import type { Context } from "../run/context.js";
import { locateResult } from "../workspace/find-spec.js";

export interface PlannedCall {
  call: Call;
  /** Writes what the call needs. The limits may forbid the call, so nothing is written before. */
  prepare(): void | Promise<void>;
}

/** Steps 5 and 8. */
export function planDispatch(context: Context, state: RunState, action: Dispatch): PlannedCall {
  const { paths, records, entries, repositories } = state;
  const { role, resume } = action;
  const position = action.name === undefined ? records.length : records.length - 1;
  // A kill may have left a manifest that no record names yet.
  const begun = listEntries(entries, "dispatching").findLast((entry) => entry.position === position);
  const name = action.name ?? begun?.name ?? randomBytes(4).toString("hex");
  const call: Call = {
    id: name,
    role,
    access: "commit",
    prompt: createPrompt(state, role, name, position),
    output: locateResult(paths, name),
    repositories: repositories.map(({ path }) => path),
    resume: resume ?? begun?.resume,
  };
  const prepare = (): void => {
    reportOrigins(context, state);
    if (position === 0) reportSpecFaults(context);
    context.journal.append({
      type: "dispatching",
      position,
      name,
      resume: call.resume,
      spec: keepSpecCopy(paths, readText(paths.spec)),
      repositories: repositories.map((repository) => repositorySchema.parse(repository)),
    });
    if (action.name !== undefined) return;
    writeManifest(paths, records, name, action);
    appendRecord(paths, { type: "dispatch", role, name });
  };
  return { call, prepare };
}

/** A draft is no part of kiko's record, so its files stay in our own folder. */
export function planDraft(state: RunState, { name, request }: Extract<Action, { type: "draft-spec" }>): PlannedCall {
  const { paths, repositories } = state;
  const [manifest, output] = [locateDraftManifest(paths, name), locateDraft(paths, name)];
  const lines = ["Role: drafter", `Spec: ${paths.spec}`, `Facts: ${paths.facts}`, `Output: ${output}`];
  return {
    call: {
      id: name,
      role: "drafter",
      access: "read",
      prompt: createRequestPrompt(paths, "drafter", manifest),
      output,
      repositories: repositories.map(({ path }) => path),
    },
    prepare() {
      writeFileAtomically(manifest, [...lines, "", "## Request", "", request, ""].join("\n"));
      mkdirSync(dirname(output), { recursive: true });
    },
  };
}

/** Step 3's report, for each repository whose work branch would start at a place that the user has not been shown. */
function reportOrigins({ notify }: Context, { paths, records, entries, repositories }: RunState): void {
  const shown = listEntries(entries, "dispatching").at(-1)?.repositories ?? [];
  for (const repository of repositories) {
    const { path, branch, head } = repository;
    const isShown = shown.some((each) => each.path === path && each.branch === branch && each.head === head);
    if (records.length === 0 || (branch !== paths.branch && !isShown))
      notify(describeRepository(paths.root, repository));
  }
}

function reportSpecFaults({ paths, notify }: Context): void {
  const { diagnostics } = parseArtifact(readText(paths.spec), { kind: "spec", file: paths.spec });
  for (const diagnostic of diagnostics) notify(formatDiagnostic({ ...diagnostic, severity: "warning" }));
}
