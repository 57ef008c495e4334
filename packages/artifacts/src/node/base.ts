// `parse` prints the data a second time as `base`, so that `write` can tell what was edited since.
// It is packed, so that a jq or sed filter over the document leaves it alone.
import { existsSync, realpathSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { isContainer } from "../equality.js";
import { GatewrightError } from "../error.js";
import { findProjectRoot } from "./feature-folder.js";

/** Far above the data of the largest artifact. */
const MAX_BYTES = 64 * 2 ** 20;

/** `file` is undefined for stdin. */
export function packBase(data: unknown, file?: string): string {
  return deflateRawSync(JSON.stringify({ file: file === undefined ? null : nameFile(file), data })).toString("base64");
}

/** The data as it was parsed, or undefined if it was parsed from another file: then the write is a copy. */
export function unpackBase(base: string, file: string): unknown {
  try {
    const packed: unknown = JSON.parse(
      inflateRawSync(Buffer.from(base, "base64"), { maxOutputLength: MAX_BYTES }).toString(),
    );
    if (!isContainer(packed) || !isContainer(packed.data)) throw new TypeError("It holds no data.");
    return packed.file === null || packed.file === nameFile(file) ? packed.data : undefined;
  } catch (cause) {
    throw new GatewrightError("invalid-data", "The document's base is not what `artifacts parse` printed.", {
      hint: "Nothing was written. Edit only what is under .data.",
      cause,
    });
  }
}

/** The same from every folder of the project, and through every link. */
function nameFile(file: string): string {
  const path = existsSync(file) ? realpathSync(file) : resolve(file);
  return relative(findProjectRoot(dirname(path)), path);
}
