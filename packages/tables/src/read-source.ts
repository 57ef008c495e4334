import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { GatewrightError, inspectTarget } from "@gatewright/project";

/** A squashed history with its seed rows is the largest file that projects have. */
const MAX_MIB = 16;

/** Without a byte order mark, and with plain line breaks. */
export function readSource(root: string, file: string): string {
  const path = resolve(root, file);
  if (statSync(path).size > MAX_MIB * 2 ** 20)
    throw new GatewrightError("limit", `${file} is over the limit of ${MAX_MIB} MiB for one file of a schema.`);
  const bytes = readFileSync(path);
  try {
    return normaliseText(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new GatewrightError("unreadable-input", `${file} is not UTF-8 text.`, { hint: "Save it as UTF-8.", cause });
  }
}

export function normaliseText(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll(/\r\n?/g, "\n");
}

export function isFile(root: string, path: string): boolean {
  return inspectTarget(resolve(root, path))?.isFile() === true;
}

export function isFolder(root: string, path: string): boolean {
  return inspectTarget(resolve(root, path))?.isDirectory() === true;
}

/** The folder itself, then those above it, up to the project root. */
export function listAncestors(folder: string): string[] {
  const parts = folder.split("/").filter((part) => part !== "" && part !== ".");
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join("/")), "."];
}
