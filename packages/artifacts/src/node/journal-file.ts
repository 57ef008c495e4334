import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { GatewrightError } from "../error.js";

/** Closes a line that a crash cut short. Cutting it off instead could take another process's new entry along. */
const TORN_MARK = "\t#torn";

export function readLines(path: string): { line: number; value: unknown }[] {
  if (!existsSync(path)) return [];
  const lines = new TextDecoder().decode(readFileSync(path)).split(/\r?\n/);
  return lines.flatMap((text, index) => {
    // JSON.stringify writes no tab, so one can only be the start of a mark.
    const [json = ""] = text.trim().split("\t");
    if (json === "") return [];
    try {
      return [{ line: index + 1, value: JSON.parse(json) as unknown }];
    } catch {
      if (index === lines.length - 1 || text.endsWith(TORN_MARK)) return [];
      throw createDamageError(path, index + 1, "this line is not JSON");
    }
  });
}

/** One write in append mode, so that entries from several processes never mix. */
export function appendLine(path: string, value: object): void {
  createIgnoredFolder(dirname(path));
  const file = openSync(path, "a+");
  try {
    const { size } = fstatSync(file);
    const seal = size === 0 || endsWithLineBreak(file, size) ? "" : `${TORN_MARK}\n`;
    appendFileSync(file, `${seal}${JSON.stringify(value)}\n`);
    fsyncSync(file);
    if (size === 0) syncFolder(dirname(path));
  } finally {
    closeSync(file);
  }
}

/** Makes a folder that git never shows, wherever it lies. */
export function createIgnoredFolder(folder: string): void {
  const path = join(folder, ".gitignore");
  if (statSync(path, { throwIfNoEntry: false })?.size) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, "*\n");
}

export function createDamageError(path: string, line: number, cause: string): GatewrightError {
  return new GatewrightError("journal-damaged", `${path}:${line}: the journal is damaged: ${cause}.`, {
    hint: "Mend or remove that line. The step that a removed line recorded may run again.",
  });
}

function endsWithLineBreak(file: number, size: number): boolean {
  const last = Buffer.alloc(1);
  readSync(file, last, 0, 1, size - 1);
  return last.toString() === "\n";
}

// A new file's name is part of its folder, which is flushed separately.
function syncFolder(folder: string): void {
  const handle = openSync(folder, "r");
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}
