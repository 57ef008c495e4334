import { join, resolve } from "node:path";
import { editFile, readText } from "@gatewright/artifacts/internal";
import { findFeatureFolder } from "@gatewright/artifacts/node";
import { findProjectRoot, replaceDescription, writeFileAtomically } from "@gatewright/project";
import * as z from "zod";
import { updateRun } from "../feature/run-file.js";
import type { Pipeline } from "../pipeline/pipeline.js";
import { attempt } from "../trackers/attempt.js";
import { openIssue } from "../trackers/open-issue.js";
import { DECLINE_MARKER, isWriteBackDeclined } from "./decline-marker.js";
import { type DescriptionEdit, editDescription } from "./edit-description.js";
import { loadPipeline, type PipelineSource } from "./load-pipeline.js";

export const saveResultSchema = z.object({
  kind: z.literal("save"),
  /** After `commented`, `declined` and `not-saved`, a person has to paste `block` into the description. */
  status: z.enum(["saved", "commented", "unchanged", "declined", "not-saved"]),
  ref: z.string().nullable(),
  reason: z.string(),
  block: z.string(),
  dryRun: z.boolean(),
});
export type SaveResult = z.infer<typeof saveResultSchema>;

export interface SaveOptions extends PipelineSource {
  /** A file that holds the issue, instead of a tracker. */
  issue?: string;
  /** Save although the project said not to ask again. */
  force?: boolean;
  dryRun?: boolean;
}

type Outcome = Pick<SaveResult, "status" | "reason" | "block">;

/** Writes a pipeline's corrections, or its checklist, to the issue. A tracker's failure is a result, not an error. */
export async function savePipeline(options: SaveOptions): Promise<SaveResult> {
  const { cwd = process.cwd(), dryRun = false } = options;
  const pipeline = await loadPipeline(options);
  const ref = options.issue === undefined ? (options.ref ?? pipeline.issue.ref) : null;
  const file = options.issue ?? pipeline.issue.file;
  const root = findProjectRoot(cwd);
  const isManual = pipeline.source === "manual";
  const { block } = editDescription("", pipeline);

  const save = async (): Promise<Outcome> => {
    if (!isManual && !pipeline.checklistSetAside && Object.keys(pipeline.corrections).length === 0) {
      return { status: "unchanged", reason: "Nothing was corrected, so there is nothing to save.", block: "" };
    }
    // No rule can rebuild a pipeline picked by hand, so it is saved even then.
    if (!isManual && !options.force && isWriteBackDeclined(root)) {
      return {
        status: "declined",
        reason: `Not saved: this project said not to ask again (${DECLINE_MARKER}).`,
        block,
      };
    }
    if (ref !== null) {
      const result = await attempt(() => saveToTracker(pipeline, ref, root, dryRun));
      return result.ok ? result.value : askToPaste(result.reason, block);
    }
    return file === null ? askToPaste("no issue was named", block) : saveToFile(pipeline, file, cwd, dryRun);
  };
  const outcome = await save();
  if (
    isManual &&
    pipeline.feature !== null &&
    !dryRun &&
    ["saved", "commented", "unchanged"].includes(outcome.status)
  ) {
    await updateRun(findFeatureFolder(pipeline.feature, cwd), (run) => ({ ...run, manual: "done" }));
  }
  return { kind: "save", ref, ...outcome, dryRun };
}

/** "Don't ask again in this project." */
export function declineWriteBack({ cwd, dryRun = false }: { cwd?: string; dryRun?: boolean } = {}): SaveResult {
  if (!dryRun) writeFileAtomically(join(findProjectRoot(cwd), DECLINE_MARKER), "");
  const reason = `${dryRun ? "Would write" : "Wrote"} ${DECLINE_MARKER}. While it exists, corrections are not saved.`;
  return { kind: "save", status: "declined", ref: null, reason, block: "", dryRun };
}

async function saveToTracker(pipeline: Pipeline, ref: string, root: string, dryRun: boolean): Promise<Outcome> {
  const { tracker, call } = await openIssue(ref, root);
  const { description } = await tracker.read(call);
  let edit = editDescription(description, pipeline);
  if (edit.text === undefined) return describeEdit(edit, ref, dryRun);
  const written = await attempt(async () => {
    if (dryRun) return;
    const { writeDescription, listVersions } = tracker;
    if (writeDescription === undefined) return tracker.comment(call, edit.block);
    const live = {
      read: async () => (await tracker.read(call)).description,
      write: (text: string) => writeDescription(call, text),
      listVersions: async () => (await listVersions?.(call)) ?? null,
    };
    return replaceDescription(live, (text) => {
      edit = editDescription(text, pipeline);
      return edit.text ?? text;
    });
  });
  if (!written.ok) return askToPaste(written.reason, edit.block);
  if (tracker.writeDescription !== undefined) {
    const outcome = describeEdit(edit, ref, dryRun);
    const doubt = " Its history could not be read: if someone saved it in the same second, their text is there.";
    return written.value === false ? { ...outcome, reason: outcome.reason + doubt } : outcome;
  }
  const reason =
    `${dryRun ? "Would comment" : "Commented"} on ${ref}. A later run reads only the description, ` +
    `which ${tracker.title} cannot take from us unchanged: paste this into it.`;
  return { status: "commented", reason, block: edit.block };
}

async function saveToFile(pipeline: Pipeline, file: string, cwd: string, dryRun: boolean): Promise<Outcome> {
  const path = resolve(cwd, file);
  let edit = editDescription(readText(path), pipeline);
  const change = (text: string | null): string => {
    edit = editDescription(text ?? "", pipeline);
    return edit.text ?? text ?? "";
  };
  await editFile(path, change, { dryRun });
  return describeEdit(edit, file, dryRun);
}

function describeEdit({ text, refusal, block }: DescriptionEdit, name: string, dryRun: boolean): Outcome {
  if (refusal !== undefined) return askToPaste(refusal, block);
  if (text === undefined) return { status: "unchanged", reason: `${name} already says this.`, block };
  return { status: "saved", reason: `${dryRun ? "Would save" : "Saved"} to ${name}.`, block };
}

function askToPaste(why: string, block: string): Outcome {
  return { status: "not-saved", reason: `Not saved: ${why}. Paste this into the issue's description.`, block };
}
