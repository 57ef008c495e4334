import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { escapeInline, FILES } from "@gatewright/artifacts/internal";
import { findProjectRoot } from "@gatewright/artifacts/node";
import { chooseFolder, type NewFeature } from "../create-feature.js";
import { collectDesign } from "./collect-design.js";
import { SPEC_FORMATS } from "./formats/formats.js";
import { listLeftOut } from "./list-left-out.js";
import { openSpecFolder, type SpecFolder } from "./spec-folder.js";
import type { Requirement, SpecFormat } from "./spec-format.js";
import { writeImport } from "./write-import.js";

export interface ImportOptions {
  /** A Spec Kit feature, an OpenSpec change or a Kiro spec. */
  from: string;
  /** Names the folder. The default is the name of theirs. */
  title?: string;
  ref?: string;
  cwd?: string;
  dryRun?: boolean;
}

/** Writes a feature folder from another tool's spec. Run again, it brings in what changed there since. */
export async function importFeature(options: ImportOptions): Promise<NewFeature> {
  const { from, ref, cwd = process.cwd(), dryRun = false } = options;
  const root = findProjectRoot(cwd);
  const folder = openSpecFolder(resolve(cwd, from));
  const format = findFormat(folder, from);
  const { title, requirements } = format.read(folder);
  if (requirements.length === 0) {
    const files = folder.files.filter((file) => format.requirementFiles.test(file));
    throw new GatewrightError("no-requirements", `${from} has no requirement or scenario.`, {
      hint: files.length === 0 ? `It has no file of requirements for ${format.name}.` : `Read: ${files.join(", ")}`,
    });
  }
  const design = await collectDesign(folder, format, requirements);
  const { feature, path, isEmpty } = chooseFolder(root, options.title ?? folder.name, ref);
  assertOutside(folder.path, join(root, path));
  const source = relative(root, folder.path).split(sep).join("/");
  const { endpoints, tables } = design;
  const spec = { source, title: escapeInline(title), requirements: markRepeats(requirements), endpoints, tables };
  const { written, criteria } = await writeImport(join(root, path), spec, dryRun);
  return {
    kind: "new-feature",
    feature,
    path,
    created: isEmpty,
    files: Object.values(FILES).flatMap((name) => (written.includes(name) ? `${path}/${name}` : [])),
    dryRun,
    imported: {
      format: format.name,
      source,
      criteria,
      endpoints: endpoints.length,
      tables: tables.length,
      leftOut: listLeftOut(folder, format, design.files),
    },
  };
}

function findFormat(folder: SpecFolder, from: string): SpecFormat {
  const format = SPEC_FORMATS.find(({ matches }) => matches(folder));
  if (format !== undefined) return format;
  throw new GatewrightError("unknown-spec-format", `${from} is not the folder of one spec.`, {
    hint: `Expected ${SPEC_FORMATS.map(({ sign }) => sign).join(", or ")} in it.`,
  });
}

function assertOutside(theirs: string, ours: string): void {
  const path = relative(theirs, ours);
  if (path.startsWith("..") || isAbsolute(path)) return;
  throw new GatewrightError("usage", `The feature folder would lie inside ${theirs}, which is only read.`, {
    hint: "Name the folder of one spec, and run this from the project that holds it.",
  });
}

/** A test that cites an id must meet one criterion, not two. */
function markRepeats(requirements: Requirement[]): Requirement[] {
  const counts = new Map<string, number>();
  return requirements.map((requirement) => {
    const count = (counts.get(requirement.sourceId) ?? 0) + 1;
    counts.set(requirement.sourceId, count);
    return count === 1 ? requirement : { ...requirement, sourceId: `${requirement.sourceId} (${count})` };
  });
}
