import { maskData } from "@gatewright/secrets";
import { formatJson } from "./format.js";

export const ExitCode = {
  ok: 0,
  /** The answer is no: an invalid artifact, a mismatch, an incomplete run. */
  no: 1,
  failure: 2,
  setupMissing: 3,
  waitingForPerson: 4,
} as const;
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

export interface Document {
  kind: string;
}

export interface Outcome<D extends Document = Document> {
  /** What `--json` prints. `version: 1` is added. */
  document: D;
  /** What a person reads. */
  text: string;
  /** The command to run next, without the program's name, such as `lead close checkout`. */
  next?: string;
  /** Standard output is data (a file's text, a word for a script): nothing is added to it, and `next` goes to stderr. */
  raw?: boolean;
  /** Nothing is masked or removed: the output is a user's file on its way to a file again, or is masked already. */
  verbatim?: boolean;
  exitCode?: ExitCode;
}

export function printDocument({ kind, ...fields }: Document, verbatim = false): void {
  process.stdout.write(`${formatJson({ kind, version: 1, ...(verbatim ? fields : maskData(fields)) })}\n`);
}
