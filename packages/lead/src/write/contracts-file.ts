import { isDeepStrictEqual } from "node:util";
import { type ArtifactData, renderArtifact, updateArtifact } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { Contracts, ContractsDraft } from "../contracts/documents.js";
import { followDesign, GROUPS, listRules, type Rule, type RuleGroup } from "../contracts/rules.js";
import { pathOf } from "../load/tree.js";
import type { Workspace, Write } from "../load/workspace.js";

type Data = ArtifactData<"contracts">;

export function writeContracts(draft: ContractsDraft): Write {
  const { coverageTarget, constraints } = draft;
  const toGroups = (rules: Rule[], carried: string[]): RuleGroup[] =>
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

function regroup(groups: RuleGroup[], rules: Rule[]): RuleGroup[] {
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
