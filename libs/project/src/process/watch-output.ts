import { createWriteStream, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { maskSecrets } from "@gatewright/secrets";

const TAIL_CHARACTERS = 64 * 1024;
const MAX_LINE_CHARACTERS = 16 * 2 ** 20;

export type StreamName = "stdout" | "stderr";

/** Secrets are masked in all that a child prints, before anyone gets it. */
export interface OutputOptions {
  /** Both streams are appended to this file, whole. */
  logFile?: string;
  /** Gets each line without its line break. A line of more than 16 Mi characters comes in pieces. */
  onLine?: (line: string, stream: StreamName) => void;
  /** How much of the end of each stream is kept. The default is 64 Ki. */
  tailCharacters?: number;
  /** Standard output is data to be parsed, so its tail and its lines are not masked. The log and `output` still are. */
  stdoutIsData?: boolean;
}

export interface Tails {
  stdout: string;
  stderr: string;
  /** Both streams, in the order in which their lines arrived. */
  output: string;
}

export interface OutputWatcher {
  watch(stream: Readable, name: StreamName): void;
  readTails(): Tails;
  close(): Promise<void>;
}

export function watchOutput(options: OutputOptions): OutputWatcher {
  const { logFile, onLine, tailCharacters = TAIL_CHARACTERS, stdoutIsData = false } = options;
  if (logFile !== undefined) mkdirSync(dirname(logFile), { recursive: true });
  const log = logFile === undefined ? undefined : createWriteStream(logFile, { fd: openSync(logFile, "a") });
  // A full disk costs the log, not the work.
  log?.on("error", () => {});
  const tails: Tails = { stdout: "", stderr: "", output: "" };
  // A secret may come in two chunks, so only whole lines are passed on.
  const unfinished = { stdout: "", stderr: "" };
  const cut = (text: string): string => text.slice(-tailCharacters);

  function keep(key: keyof Tails, text: string): void {
    tails[key] += text;
    if (tails[key].length > 2 * tailCharacters) tails[key] = cut(tails[key]);
  }

  function flush(name: StreamName): void {
    if (unfinished[name] === "") return;
    const masked = maskSecrets(unfinished[name]);
    const text = stdoutIsData && name === "stdout" ? unfinished[name] : masked;
    unfinished[name] = "";
    log?.write(masked);
    keep("output", masked);
    keep(name, text);
    if (onLine) for (const line of text.replace(/\n$/, "").split("\n")) onLine(line.replace(/\r$/, ""), name);
  }

  return {
    watch(stream, name) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        const end = text.lastIndexOf("\n") + 1;
        unfinished[name] += text.slice(0, end);
        if (end > 0 || unfinished[name].length > MAX_LINE_CHARACTERS) flush(name);
        unfinished[name] += text.slice(end);
      });
    },
    readTails: () => ({ stdout: cut(tails.stdout), stderr: cut(tails.stderr), output: cut(tails.output) }),
    close() {
      flush("stdout");
      flush("stderr");
      return new Promise((resolve) => (log ? log.end(resolve) : resolve()));
    },
  };
}
