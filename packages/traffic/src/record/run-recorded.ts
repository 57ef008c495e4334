import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  createScratchFolder,
  type ProcessOptions,
  type ProcessResult,
  type ProjectConfig,
  runProcess,
} from "@gatewright/project";
import { MAX_BODY_BYTES } from "../to-exchange.js";
import { attach, usesHono } from "./attach.js";
import type { Alteration, RecorderSettings } from "./raw-line.js";
import { type Recording, readRecording } from "./read-recording.js";

export interface RecordingOptions {
  config: ProjectConfig;
  alterations?: Alteration[];
  /** From an earlier recording in the same folder. */
  stubFiles?: string[];
}

/** No client retries these, and no test expects them. A success becomes a failure, and a failure a success. */
const [ALTERED_SUCCESS, ALTERED_FAILURE] = [418, 200];

/** Runs a test command in `cwd`, which is the project or a copy of it, with the recorders attached. */
export async function runRecorded(
  options: ProcessOptions & { command: string },
  { config, alterations = [], stubFiles = [] }: RecordingOptions,
): Promise<{ result: ProcessResult; recording: Recording }> {
  const scratch = createScratchFolder("traffic");
  try {
    const settings: RecorderSettings = {
      maxBodyBytes: MAX_BODY_BYTES,
      usesHono: usesHono(options.cwd),
      alterations: alterations
        .map((one, id) => ({
          ...one,
          id,
          newStatus: one.status < 400 ? ALTERED_SUCCESS : ALTERED_FAILURE,
          bodyPattern: toBodyPattern(one.code),
        }))
        // A recorder takes the first that fits, and one without a code fits every body.
        .sort((a, b) => Number(a.code === null) - Number(b.code === null)),
      alteredBody: '{"altered":"by gatewright"}',
      stubFiles,
    };
    writeFileSync(join(scratch.path, "settings.json"), JSON.stringify(settings));
    const { notices, ...attached } = await attach(options.command, options.cwd, options.env ?? {}, scratch.path);
    const result = await runProcess({ label: options.command, ...options, ...attached });
    const recording = await readRecording(scratch.path, options.cwd, config);
    return { result, recording: { ...recording, notices: [...notices, ...recording.notices] } };
  } finally {
    scratch.remove();
  }
}

/** So that "not_found" is not found in "tool_not_found". */
function toBodyPattern(code: string | null): string {
  return code === null ? "" : `(?:^|[^\\w.-])${code.replaceAll(/[^\w-]/g, "\\$&")}(?:$|[^\\w.-])`;
}
