import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { editFile } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { tryGit } from "@gatewright/project";
import type { SetupDocument } from "../documents.js";
import { isPresent, MANAGED_PATHS, resolveRoot, type WorkspaceOptions } from "./layout.js";

/** kiko's own setup looks for this exact line, so the two tools take turns without rewriting the file. */
const MARKER = "# kiko: managed local state; keep this block last";
const IGNORED = ["/TODO.md", "/.implement/", "/.gitignore"];
const OUTDATED = ["/notes/", "# kiko: local run state, never committed"];

/** Creates what `.kiko` lacks. It keeps everything that is there, so it is safe to repeat. */
export async function setUpWorkspace(options: WorkspaceOptions & { dryRun?: boolean } = {}): Promise<SetupDocument> {
  const { dryRun = false } = options;
  const root = resolveRoot(options);
  const missing = MANAGED_PATHS.filter((path) => !isPresent(root, path));
  const written = new Set(missing.map(({ name }) => name));
  if (!dryRun) {
    for (const { name, type } of missing) {
      if (type === "folder") mkdirSync(join(root, name), { recursive: true });
    }
    if (written.has(".kiko/TODO.md")) writeFileAtomically(join(root, ".kiko/TODO.md"), "# TODO\n");
  }
  const { changed } = await editFile(join(root, ".kiko/.gitignore"), putIgnoreRulesLast, { dryRun });
  if (changed) written.add(".kiko/.gitignore");

  const { stdout } = await tryGit(root, ["rev-parse", "--is-inside-work-tree"]);
  const warnings = stdout === "true" ? [] : [`${root} is not in a git repository, so nothing will version the specs.`];
  return { kind: "kiko-setup", root, path: join(root, ".kiko"), written: [...written], warnings, dryRun };
}

// Last, because a later `!` line would cancel them.
function putIgnoreRulesLast(before: string | null): string {
  const byteOrderMark = before?.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = (before ?? "").slice(byteOrderMark.length);
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const managed = [MARKER, ...IGNORED, ...OUTDATED];
  const kept = lines.filter((line) => !managed.includes(line.trimEnd())).join("");
  const separator = kept === "" || kept.endsWith("\n") ? "" : lineBreak;
  return byteOrderMark + kept + separator + [MARKER, ...IGNORED, ""].join(lineBreak);
}
