import {
  type ArtifactData,
  artifactSchema,
  type Diagnostic,
  isBlocking,
  type KindName,
  type RuleId,
} from "@gatewright/artifacts";
import { FILES, foldName, RULES } from "@gatewright/artifacts/internal";
import * as z from "zod";
import { validateInput } from "../validate-input.js";
import type { FactName, FactReport, FactValues, Origin } from "./fact-values.js";

interface Reporter<Kind extends KindName> {
  /** Inside a feature folder. */
  file: string;
  origin: Origin;
  /** All its facts are in the frontmatter, so no fault in the body can hide one. */
  isFrontmatter?: boolean;
  read(data: ArtifactData<Kind>): FactValues;
}

const reporter = <Kind extends KindName>(kind: Kind, rest: Reporter<Kind>): Reporter<KindName> & { kind: KindName } =>
  ({ kind, ...rest }) as Reporter<KindName> & { kind: KindName };

/** The artifacts that state facts. Where two state the same one, the earlier in this list wins. */
export const REPORTERS = [
  reporter("architecture", {
    file: FILES.architecture,
    origin: "architecture",
    isFrontmatter: true,
    read: ({ domains, testFirst, contractChange, behaviourDelta, threatRows }) => {
      return { domains, testFirst, contractChange, behaviourDelta, threatRows };
    },
  }),
  reporter("impact", { file: FILES.impact, origin: "impact", read: readImpact }),
  reporter("triage", {
    file: FILES.triage,
    origin: "triage",
    read: ({ recommendedEntry }) => ({ recommendedEntry }),
  }),
  reporter("implementation", { file: FILES.implementation, origin: "implementation", read: readImplementation }),
  reporter("code-review", { file: FILES.codeReview, origin: "review", read: () => ({}) }),
  reporter("security-review", { file: FILES.securityReview, origin: "review", read: () => ({}) }),
  reporter("test-verification", { file: FILES.testVerification, origin: "verification", read: readVerification }),
  reporter("constraints", {
    file: FILES.constraints,
    origin: "project",
    read: ({ rows }) => ({
      constraints: rows.flatMap(({ category, status }) => (status === "dropped" ? [] : (category ?? []))),
    }),
  }),
];

/** A fault can drop an entry of these without leaving a gap, so they are unknown in a broken file. */
const LISTS: FactName[] = ["escalations", "changedFiles", "manualCriteria", "constraints"];

const parsedSchema = z.lazy(() =>
  z.object({
    artifactKind: z.enum(REPORTERS.map(({ kind }) => kind)),
    data: z.unknown(),
    diagnostics: z
      .array(
        z.looseObject({
          line: z.int(),
          severity: z.string(),
          rule: z.enum(Object.keys(RULES) as RuleId[]),
          message: z.string(),
        }),
      )
      .default([]),
  }),
);

export function reportArtifact(
  { file, origin, read }: Reporter<KindName>,
  { data, diagnostics }: { data: unknown; diagnostics: Diagnostic[] },
  notices: string[],
): FactReport {
  const values = read(data as ArtifactData<KindName>);
  const faults = diagnostics.filter(isBlocking);
  const [fault] = faults;
  if (fault === undefined || Object.keys(values).length === 0) return { origin, source: file, values };
  notices.push(`${file}:${fault.line}: ${fault.message} The facts that this may hide count as unknown.`);
  const doubted = faults.some(({ message }) => message.startsWith("domains ")) ? [...LISTS, "domains"] : LISTS;
  const kept = Object.entries(values).map(([name, value]) => [name, doubted.includes(name as FactName) ? null : value]);
  return { origin, source: file, values: Object.fromEntries(kept), failed: true };
}

/** From what `artifacts parse --json` printed. */
export function reportParsedArtifact(document: unknown, notices: string[]): FactReport[] {
  const { artifactKind, data, diagnostics } = validateInput("The artifact", document, parsedSchema);
  const checked = validateInput("The artifact's data", data, artifactSchema(artifactKind));
  const artifact = { data: checked, diagnostics: diagnostics as unknown as Diagnostic[] };
  return REPORTERS.filter(({ kind }) => kind === artifactKind).map((each) => reportArtifact(each, artifact, notices));
}

function readImpact(data: ArtifactData<"impact">): FactValues {
  const { size, effort, domains, testSuite, contractChange, changeKind } = data;
  // The frontmatter has no way to say unknown. It holds the cautious value, and the table tells the truth.
  const unknown = data.pipelineFacts
    .filter(({ value }) => /^\W*unknown/i.test(value))
    .map(({ fact }) => foldName(fact));
  const facts = Object.entries({ size, effort, domains, testSuite, contractChange, changeKind });
  const rows = [...data.risks, ...data.openQuestions, ...data.flaggedConflicts];
  return {
    ...Object.fromEntries(facts.map(([name, value]) => [name, unknown.includes(foldName(name)) ? null : value])),
    escalations: rows.filter(({ disposition }) => disposition === "escalate").map(({ id }) => id),
  };
}

function readImplementation({
  filesWritten,
  filesGenerated,
  testsWritten,
}: ArtifactData<"implementation">): FactValues {
  const changedFiles = [...filesWritten.map(({ path }) => path), ...filesGenerated.flatMap(({ files }) => files)];
  const listsTests =
    filesWritten.some(({ kind }) => foldName(kind).startsWith("test")) ||
    filesGenerated.some(({ layer, files }) => layer === "tests" && files.length > 0);
  return {
    changedFiles: changedFiles.length === 0 ? null : changedFiles,
    testsWritten: listsTests || (testsWritten ?? undefined),
  };
}

function readVerification({ criteriaMapping, uncovered }: ArtifactData<"test-verification">): FactValues {
  const findCriteria = (text: string): string[] => text.toUpperCase().match(/\bAC-\d+/g) ?? [];
  const manual = criteriaMapping.filter(({ tests, gap }) => [tests, gap].some((cell) => /^\W*manual\b/i.test(cell)));
  const criteria = [
    ...manual.map(({ criterion }) => findCriteria(criterion)[0] ?? criterion),
    ...uncovered.flatMap((row) => findCriteria(Object.values(row).join(" "))),
  ];
  return { manualCriteria: [...new Set(criteria)] };
}
