import { relative } from "node:path";
import type { Repository } from "./read-repositories.js";

export function nameRepository(root: string, path: string): string {
  return relative(root, path) || ".";
}

export function shorten(commit: string | null): string {
  return commit?.slice(0, 10) ?? "no commit";
}

/** Step 3's report. Reviewers see only Base..Head, so this is the one time that anyone looks at where Base comes from. */
export function describeRepository(root: string, { path, branch, head, upstream, ahead, behind }: Repository): string {
  const distance = ahead === null ? `its upstream ${upstream} is gone` : `${ahead} ahead, ${behind} behind ${upstream}`;
  const place = `${branch ?? "detached"} at ${shorten(head)}`;
  return `Repository ${nameRepository(root, path)}: ${place}, ${upstream === null ? "no upstream" : distance}`;
}

/** Every file, however many: an answer may commit them. */
export function describeChanges(root: string, { path, changes }: Repository): string[] {
  return [`Repository ${nameRepository(root, path)}:`, ...changes.map(({ state, file }) => `  ${state}: ${file}`)];
}

const MAX_NAMED_ITEMS = 5;

export function abridge(items: string[]): string {
  const rest = items.length - MAX_NAMED_ITEMS;
  return [...items.slice(0, MAX_NAMED_ITEMS), ...(rest > 0 ? [`and ${rest} more`] : [])].join(", ");
}
