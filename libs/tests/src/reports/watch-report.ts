import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import { ReportError } from "./xml.js";

const MAX_REPORT_MIB = 64;

/** Reads what was written since the watch began. A fault is a sentence that names the report. */
export type ReportReader = <T>(
  read: (text: string, path: string) => Promise<T>,
) => Promise<{ reports: T[] } | { fault: string }>;

/**
 * Call before the run. `setting` is a file, a folder of XML files, or a glob. Nothing is deleted: a file counts
 * if its identity or its change time differs afterwards, which needs no agreement between clocks.
 */
export function watchReport(root: string, setting: string): ReportReader {
  const before = new Map(listReports(root, setting).map((path) => [path, stamp(root, path)]));
  return async (read) => {
    const all = listReports(root, setting);
    const fresh = all.filter((path) => before.get(path) !== stamp(root, path));
    if (all.length === 0) return { fault: `${setting} is missing: the run did not write it` };
    if (fresh.length === 0) return { fault: `${setting} is stale: it was there before, and the run did not write it` };
    const reports = [];
    for (const path of fresh) {
      try {
        reports.push(await read(readReport(resolve(root, path)), path));
      } catch (error) {
        if (error instanceof ReportError) return { fault: `${path} ${error.message}` };
        throw error;
      }
    }
    return { reports };
  };
}

function listReports(root: string, setting: string): string[] {
  const stats = statSync(resolve(root, setting), { throwIfNoEntry: false });
  if (stats?.isFile()) return [setting];
  const pattern = stats?.isDirectory() ? `${setting.replace(/\/$/, "")}/**/*.xml` : setting;
  return globSync(pattern, { cwd: root, dot: true, ignore: ["**/node_modules/**"] }).sort();
}

function stamp(root: string, path: string): string {
  const { ino, size, ctimeNs } = statSync(resolve(root, path), { bigint: true });
  return `${ino} ${size} ${ctimeNs}`;
}

function readReport(path: string): string {
  if (statSync(path).size > MAX_REPORT_MIB * 2 ** 20)
    throw new ReportError(`is over the limit of ${MAX_REPORT_MIB} MiB`);
  const bytes = readFileSync(path);
  // Windows PowerShell redirects into UTF-16.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.slice(0, 2).includes("\0"))
    throw new ReportError("is UTF-16 without a byte order mark, or binary: write it as UTF-8");
  if (text.trim() === "") throw new ReportError("is cut off: it is empty");
  return text;
}
