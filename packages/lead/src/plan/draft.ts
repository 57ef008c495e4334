import type { Endpoint } from "@gatewright/artifacts";
import type { Architecture, ContractsDraft, Design, PlannedCase } from "@gatewright/contracts";
import {
  carryConstraints,
  describeCase,
  describeTitleRule,
  findCoverageTarget,
  GROUPS,
  listCases,
  listEdges,
  listErrorRules,
  listManualCriteria,
  type Rule,
  type Rules,
} from "@gatewright/contracts";
import { loadLedger } from "@gatewright/ledger";
import { listOpenQuestions } from "@gatewright/ledger/internal";
import { testConfigSchema } from "@gatewright/project";
import { readCriteria } from "../load/architecture.js";
import type { Workspace } from "../load/workspace.js";
import { type ChecklistResult, quoteAnswers, runChecklist } from "./checklist.js";
import { splitIntoWaves } from "./waves.js";

export interface Draft {
  contracts: ContractsDraft;
  cases: PlannedCase[];
  waves: Endpoint[][];
  checklist: ChecklistResult[];
  openQuestions: string[];
}

interface Choices {
  waves?: number;
  /** Sets this feature's criteria apart from those of others in the titles of tests. */
  prefix: string | null;
}

const PATTERN_TOPICS: [group: string, speaksOf: RegExp][] = [
  [GROUPS.retry, /\bretr(y|ie)|back-?off|time-?out/i],
  [GROUPS.transactions, /\btransaction/i],
  [GROUPS.logging, /\blog(s|ged|ging)?\b/i],
];

/** Derives the contracts and the test cases. `design` is the architecture's, or that of contracts that exist. */
export function draftWork(
  workspace: Workspace,
  architecture: Architecture,
  design: Design & Partial<Rules>,
  { waves: waveCount, prefix }: Choices,
): Draft {
  const { constraints, decisions, questions } = loadLedger(workspace.folder.path);
  const waves = splitIntoWaves(design.endpoints, waveCount);
  const manualCriteria = listManualCriteria(constraints);
  const cases = listCases(
    {
      ...design,
      criteria: readCriteria(workspace),
      manualCriteria,
      integrations: architecture.integrations,
      written: design.cases?.map(({ text }) => text) ?? [],
      prefix,
    },
    waves,
  );

  const superseded = new Set(decisions.flatMap(({ supersedes }) => supersedes.match(/D\d+/g) ?? []));
  const binding = decisions.filter(({ id }) => !superseded.has(id));
  const checklist = runChecklist(
    design,
    [architecture.text, ...[...binding, ...constraints].map(({ text }) => text)].join("\n"),
  );
  const answers = architecture.answers.length > 0 ? architecture.answers : quoteAnswers(design, architecture.prose);
  const toRules = (group: string, texts: string[]): Rule[] => texts.map((text) => ({ group, text }));
  const { coverageTarget } = workspace.config.section("test", testConfigSchema);
  const contracts: ContractsDraft = {
    ...design,
    coverageTarget: findCoverageTarget(constraints, coverageTarget),
    titleRule: describeTitleRule(prefix),
    cases: [...cases.map(describeCase), ...listEdges(design)],
    patterns: [
      ...listErrorRules(design),
      ...architecture.errorRules.map(sortRule),
      ...toRules(GROUPS.answers, answers),
      ...toRules(GROUPS.targets, architecture.targets),
    ],
    // The lead's own rows record accepted gaps.
    decisions: binding.filter(({ phase }) => !/\blead\b/i.test(phase)).map(({ id, text }) => `${id}: ${text}`),
    constraints: carryConstraints(constraints, design),
    checklist: checklist.map(({ item, outcome }) => `${item}: ${outcome}`),
  };
  const openQuestions = listOpenQuestions(questions).map(({ id }) => id);
  return { contracts, cases, waves, checklist, openQuestions };
}

function sortRule(text: string): Rule {
  return { group: PATTERN_TOPICS.find(([, speaksOf]) => speaksOf.test(text))?.[0] ?? GROUPS.errorHandling, text };
}
