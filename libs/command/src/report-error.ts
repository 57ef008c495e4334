import { inspect } from "node:util";
import { removeControlCharacters } from "./format.js";
import { ExitCode, printDocument } from "./outcome.js";

interface Failure {
  code: string;
  message: string;
  hint: string;
  exitCode: number;
}

export function reportError(error: unknown, json: boolean): void {
  const { exitCode, ...fields } = describeError(error);
  process.exitCode = exitCode;
  if (process.env.GATEWRIGHT_DEBUG) console.error(removeControlCharacters(inspect(error)));
  if (json) {
    printDocument({ kind: "error", ...fields });
    return;
  }
  const hint = fields.hint === "" ? "" : `${fields.hint}\n`;
  process.stderr.write(removeControlCharacters(`Error: ${fields.message}\n${hint}`));
}

function describeError(thrown: unknown): Failure {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { message } = error;
  const exitCode = ExitCode.failure;
  // By name, because this package imports none of the libraries that throw it.
  if (error.name === "GatewrightError") {
    const known = error as Error & Failure;
    return { code: known.code, message, hint: known.hint, exitCode: known.exitCode };
  }
  if ("syscall" in error) return { code: "system", message, hint: "", exitCode };
  return { code: "internal", message, hint: "This is a bug. GATEWRIGHT_DEBUG=1 shows where it happened.", exitCode };
}
