import { readdirSync } from "node:fs";
import { join } from "node:path";
import {
  type ArtifactData,
  type Diagnostic,
  formatDiagnostic,
  isBlocking,
  type KindName,
  parseArtifact,
} from "@gatewright/artifacts";
import { displayPath, FILES, readDispositions, readTextIfExists } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";

/** In the order in which the phases write them. */
const PHASE_FILES = {
  impact: FILES.impact,
  requirements: FILES.requirements,
  architecture: FILES.architecture,
  plan: FILES.plan,
  implementation: FILES.implementation,
  "code-review": FILES.codeReview,
  "security-review": FILES.securityReview,
  "test-verification": FILES.testVerification,
  "qa-plan": FILES.qaPlan,
  "deployment-plan": FILES.deploymentPlan,
  documentation: FILES.documentation,
} as const;

const READ_FILES = {
  ...PHASE_FILES,
  contracts: FILES.contracts,
  verify: FILES.verify,
  run: FILES.run,
  constraints: FILES.constraints,
  decisions: FILES.decisions,
  "open-questions": FILES.questions,
} as const satisfies Partial<Record<KindName, string>>;

type Kind = keyof typeof READ_FILES;

/** A row that nobody has answered at a gate. */
export interface OpenRow {
  file: string;
  id: string;
  description: string;
}

export interface FeatureFiles {
  name: string;
  /** The folder, as a command run from here would name it. */
  path: string;
  /** A missing file, a skeleton and a file with a fault have none. */
  data: { [K in Kind]?: ArtifactData<K> };
  skeletons: string[];
  /** What may have made us misread a file, each with its file and line. */
  faults: string[];
  /** The file of the furthest phase. */
  latest: string | undefined;
  openRows: OpenRow[];
}

export function loadFeatureFiles({ name, path }: FeatureFolder): FeatureFiles {
  // A folder that may not be read would otherwise look empty.
  readdirSync(path);
  const empty = { data: {}, skeletons: [], faults: [], latest: undefined, openRows: [] };
  const files: FeatureFiles = { name, path: displayPath(path), ...empty };
  for (const [kind, file] of Object.entries(READ_FILES) as [Kind, string][]) {
    try {
      loadFile(files, kind, file);
    } catch (error) {
      files.faults.push((error as Error).message);
    }
  }
  return files;
}

function loadFile(files: FeatureFiles, kind: Kind, name: string): void {
  const file = join(files.path, name);
  const text = readTextIfExists(file);
  if (text === null) return;
  const { data, diagnostics } = parseArtifact(text, { kind, file });
  const faults = diagnostics.filter(isBlocking);
  if (diagnostics.some(isSkeleton)) files.skeletons.push(name);
  else if (faults.length > 0) files.faults.push(...faults.map(formatDiagnostic));
  else {
    Object.assign(files.data, { [kind]: data });
    if (!(kind in PHASE_FILES)) return;
    files.latest = name;
    const open = readDispositions(text, file).data.filter(({ disposition }) => disposition === null);
    files.openRows.push(...open.map(({ id, description }) => ({ file: name, id, description })));
  }
}

function isSkeleton({ rule }: Diagnostic): boolean {
  return rule === "unfilled-skeleton";
}

export function describeRow({ file, id, description }: OpenRow): string {
  return `${id} in ${file} has no Disposition: ${description}`;
}
