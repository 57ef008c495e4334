import type { ContractFile } from "./contract-files.js";
import type { Pair } from "./merge-designs.js";

/** The item's heading, then the first line below it that names the row. */
export function locateEntry(
  { file, text, lines }: Pick<ContractFile, "file" | "text" | "lines">,
  { added, owners }: Pick<Pair, "added" | "owners">,
): string {
  const [item = added, ...rows] = [...owners, added];
  const shape = (it: string): string => it.replaceAll(/\{[^}]*\}|:\w+/g, "{}").toLowerCase();
  const title = item.path === undefined ? String(item.name) : `${item.method} ${item.path}`;
  if (lines !== undefined) return `${file}:${[...lines].find(([name]) => shape(name) === shape(title))?.[1] ?? 1}`;
  const all = text.split(/\r?\n/).map(shape);
  const mentions = (line: string, name: string): boolean => {
    const at = line.indexOf(shape(name));
    return at !== -1 && !/[\w/]/.test(line[at + shape(name).length] ?? "") && !/\w/.test(line[at - 1] ?? "");
  };
  const heading = all.findIndex((line) => /^\s*(#|\*\*|create|model)/.test(line) && mentions(line, title));
  let line = heading === -1 ? all.findIndex((it) => mentions(it, title)) : heading;
  for (const row of rows) {
    const found = all.findIndex((it, index) => index > line && mentions(it, String(row.name ?? row.status)));
    if (found !== -1) line = found;
  }
  return `${file}:${Math.max(line, 0) + 1}`;
}
