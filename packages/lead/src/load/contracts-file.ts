import { isDeepStrictEqual } from "node:util";
import { type ArtifactData, renderArtifact, updateArtifact } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { ContractName } from "../contracts/constraints.js";
import type { Design } from "../contracts/design.js";
import { followDesign, GROUPS, type Rule, type Rules } from "../contracts/rules.js";
import type { OwnedPath } from "../ownership/ownership.js";
import { readArtifact } from "./read-artifact.js";
import { pathOf } from "./tree.js";
import type { Workspace, Write } from "./workspace.js";

export interface Contracts extends Design, Rules {
  text: string;
  /** All that the TEST CONTRACT says. */
  testText: string;
  coverageTarget: number | null;
  overrides: OwnedPath[];
}

export interface ContractsDraft extends Design, Rules {
  coverageTarget: number | null;
  titleRule: string;
  constraints: Record<ContractName, string[]>;
  checklist: string[];
}

type Data = ArtifactData<"contracts">;
type Group = Data["testContract"]["groups"][number];

export function readContracts(workspace: Workspace): Contracts | null {
  const data = readArtifact(workspace, FILES.contracts, "contracts", ["unfilled-skeleton"]);
  if (data === null) return null;
  const { endpoints, tables, testContract, patternContract } = data;
  return {
    text: workspace.read(FILES.contracts) ?? "",
    testText: [testContract.notes, ...listRules(testContract.groups).map(({ text }) => text)].join("\n"),
    coverageTarget: testContract.coverageTarget,
    endpoints,
    tables,
    cases: listRules(testContract.groups),
    patterns: listRules(patternContract.groups),
    overrides: listOverrides(data),
  };
}

export function writeContracts(draft: ContractsDraft): Write {
  const { coverageTarget, constraints } = draft;
  const toGroups = (rules: Rule[], carried: string[]): Group[] =>
    Object.values(GROUPS)
      .map((title) => ({ title, items: title === GROUPS.constraints ? carried : listTexts(rules, title) }))
      .filter(({ items }) => items.length > 0);
  const text = renderArtifact("contracts", {
    title: "Contracts",
    testContract: { coverageTarget, notes: draft.titleRule, groups: toGroups(draft.cases, constraints.test) },
    endpoints: draft.endpoints,
    apiConstraints: constraints.api,
    tables: draft.tables,
    databaseConstraints: constraints.database,
    patternContract: { groups: toGroups(draft.patterns, constraints.pattern) },
    checklist: draft.checklist,
  });
  return { file: FILES.contracts, text };
}

/** Splices what differs into the file. No write when nothing does. */
export function editContracts(workspace: Workspace, edited: Contracts): Write[] {
  const before = workspace.read(FILES.contracts) ?? "";
  const change = (data: Data): Data => {
    const { cases, patterns } = followDesign(data, edited);
    return {
      ...data,
      endpoints: edited.endpoints,
      tables: edited.tables,
      testContract: { ...data.testContract, groups: regroup(data.testContract.groups, cases) },
      patternContract: { ...data.patternContract, groups: regroup(data.patternContract.groups, patterns) },
      overrides: edited.overrides,
    };
  };
  const text = updateArtifact(before, "contracts", change, { file: pathOf(workspace, FILES.contracts) });
  return text === before ? [] : [{ file: FILES.contracts, text }];
}

/** The carried constraints are left out: they are checked from the ledger, which knows their status. */
function listRules(groups: Group[]): Rule[] {
  return groups
    .filter(({ title }) => title !== GROUPS.constraints)
    .flatMap(({ title, items }) => items.map((text) => ({ group: title, text })));
}

function regroup(groups: Group[], rules: Rule[]): Group[] {
  if (isDeepStrictEqual(listRules(groups), rules)) return groups;
  const titles = new Set([...groups.map(({ title }) => title), ...rules.map(({ group }) => group)]);
  const carried = groups.filter(({ title }) => title === GROUPS.constraints).flatMap(({ items }) => items);
  return [...titles].map((title) => ({
    title,
    items: title === GROUPS.constraints ? carried : listTexts(rules, title),
  }));
}

function listTexts(rules: Rule[], title: string): string[] {
  return rules.filter(({ group }) => group === title).map(({ text }) => text);
}

function listOverrides({ overrides }: Data): OwnedPath[] {
  return overrides.flatMap(({ path, layer }) => (layer === null ? [] : [{ path, layer }]));
}
