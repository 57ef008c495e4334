import { createReadStream } from "node:fs";
import { GatewrightError } from "@gatewright/project";
import { JSONParser } from "@streamparser/json";

export type OnValue = (value: unknown, keys: (string | number | undefined)[]) => void;

/** Hands over the values at these JSON paths one at a time, so that a large file is never held whole. */
export async function streamJson(file: string, paths: string[], onValue: OnValue): Promise<void> {
  const name = nameInput(file);
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 64 * 1024 });
  parser.onValue = ({ value, key, stack }) => onValue(value, [...stack.slice(1).map((parent) => parent.key), key]);
  const fail = (code: string, message: string, hint = ""): GatewrightError =>
    new GatewrightError(code, message, { hint });
  let line = 1;
  let isEmpty = true;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      if (isEmpty && /^(fffe|feff)/.test(chunk.toString("hex", 0, 2))) {
        throw fail("unreadable-input", `${name} is in UTF-16.`, "Save it as UTF-8.");
      }
      isEmpty = false;
      // A line at a time, so that a fault has its line.
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf("\n", start) + 1;
        parser.write(chunk.subarray(start, end || chunk.length));
        if (end > 0) line += 1;
        start = end || chunk.length;
      }
    }
  } catch (error) {
    if (error instanceof GatewrightError) throw error;
    if ("syscall" in (error as Error))
      throw fail("unreadable-input", `Cannot read ${name}: ${(error as Error).message}`);
    // The parser's own message may quote a value.
    throw fail("invalid-json", `${name}:${line} is not JSON.`, "In a pipe, give the producer --json.");
  }
  if (isEmpty) throw fail("invalid-json", `${name} is empty.`);
  if (!parser.isEnded)
    throw fail("invalid-json", `${name}:${line} is cut off: the JSON does not end.`, "Record it again.");
}

export function nameInput(file: string): string {
  return file === "-" ? "stdin" : file;
}
