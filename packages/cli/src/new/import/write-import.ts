import { join } from "node:path";
import {
  type ArtifactInput,
  type Endpoint,
  GatewrightError,
  type KindName,
  newArtifact,
  parseArtifact,
  renderArtifact,
  type Table,
  updateArtifact,
} from "@gatewright/artifacts";
import {
  Clash,
  editFile,
  FILES,
  formatPath,
  JOURNAL_FOLDER,
  mergeData,
  openJournal,
  readTextIfExists,
  wrapCode,
} from "@gatewright/artifacts/internal";
import * as z from "zod";
import { type Criterion, findLastNumber, numberCriteria } from "./number-criteria.js";
import type { Requirement } from "./spec-format.js";

export interface ImportedSpec {
  /** From the project root. */
  source: string;
  title: string;
  requirements: Requirement[];
  endpoints: Endpoint[];
  tables: Table[];
}

/** What the last import wrote, so that the next can tell their changes from a person's edits here. */
const recordSchema = z.object({
  source: z.string(),
  requirements: z.object({ criteria: z.array(z.object({ id: z.string(), text: z.string() })) }),
  architecture: z.object({ endpoints: z.array(z.unknown()), tables: z.array(z.unknown()) }),
});

type Fields = Record<string, unknown>;

const COUNTS = { critical: 0, high: 0, medium: 0, low: 0 };

export async function writeImport(
  folder: string,
  spec: ImportedSpec,
  dryRun: boolean,
): Promise<{ written: string[]; criteria: Criterion[] }> {
  const journal = openJournal(join(folder, JOURNAL_FOLDER), "import", recordSchema);
  const records = journal.read();
  const last = records.at(-1);
  const current = readTextIfExists(join(folder, FILES.requirements));
  const present = current === null ? [] : parseArtifact(current, { kind: "requirements" }).data.criteria;
  const lastNumber = findLastNumber(records.flatMap(({ requirements }) => requirements.criteria));
  const criteria = numberCriteria(spec.requirements, [...(last?.requirements.criteria ?? []), ...present], lastNumber);
  const { source, title, endpoints, tables } = spec;
  const record = { source, requirements: { criteria }, architecture: { endpoints, tables } };

  const origin = `Imported from ${wrapCode(source)}, which has the rest.`;
  const common = { status: "ready", riskCounts: COUNTS } as const;
  const requirements: ArtifactInput<"requirements"> = { ...common, title: `Requirements: ${title}`, scope: origin };
  const architecture: ArtifactInput<"architecture"> = {
    ...common,
    title: `Architecture: ${title}`,
    promptable: true,
    domains: tables.length > 0 ? ["backend", "db"] : ["backend"],
    selectedOption: origin,
  };
  const edits: [string, (text: string | null, file: string) => string][] = [
    [FILES.requirements, merge("requirements", requirements, last?.requirements ?? { criteria: [] }, { criteria })],
    [
      FILES.architecture,
      merge("architecture", architecture, last?.architecture ?? { endpoints: [], tables: [] }, record.architecture),
    ],
    [FILES.constraints, (text) => text ?? newArtifact("constraints")],
    [FILES.decisions, (text) => text ?? newArtifact("decisions")],
    [FILES.questions, (text) => text ?? newArtifact("open-questions")],
  ];
  const apply = async (isTrial: boolean): Promise<string[]> => {
    const written: string[] = [];
    for (const [name, edit] of edits) {
      const file = join(folder, name);
      if ((await editFile(file, (text) => edit(text, file), { dryRun: isTrial })).changed) written.push(name);
    }
    return written;
  };
  // A clash in the second file must not leave the first one changed.
  const written = await apply(true);
  if (!dryRun) await apply(false);
  if (!dryRun && JSON.stringify(last) !== JSON.stringify(record)) journal.append(record);
  return { written, criteria };
}

function merge(
  kind: KindName,
  fresh: Fields,
  base: Fields,
  imported: Fields,
): (text: string | null, file: string) => string {
  return (text, file) => {
    const isSkeleton = (it: string): boolean =>
      it === newArtifact(kind, { title: parseArtifact(it, { kind }).data.title });
    if (text === null || isSkeleton(text)) return renderArtifact(kind, { ...fresh, ...imported });
    const change = (now: Fields): unknown => mergeData({ ...now, ...base }, { ...now, ...imported }, now);
    try {
      return updateArtifact(text, kind, change as never, { file });
    } catch (error) {
      if (!(error instanceof Clash)) throw error;
      throw new GatewrightError(
        "edit-conflict",
        `${file}: ${formatPath(error.path)} was changed here, and also in the spec.`,
        {
          hint: "Nothing was written. Make the two agree, or undo one of the changes, and run this again.",
        },
      );
    }
  };
}
