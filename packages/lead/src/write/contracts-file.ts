import { isDeepStrictEqual } from "node:util";
import { type ArtifactData, renderArtifact, updateArtifact } from "@gatewright/artifacts";
import { FILES, protectNotes } from "@gatewright/artifacts/internal";
import type { Contracts, ContractsDraft } from "@gatewright/contracts";
import { CARRIED_GROUPS, followDesign, GROUPS, listRules, type Rule, type RuleGroup } from "@gatewright/contracts";
import { pathOf } from "../load/tree.js";
import type { Workspace, Write } from "../load/workspace.js";

type Data = ArtifactData<"contracts">;

export function writeContracts(draft: ContractsDraft): Write {
  const {
    coverageTarget,
    constraints,
    endpoints,
    interfaces = [],
    apiNotes = "",
    tables,
    enums = [],
    dataNotes = "",
  } = draft;
  const decisions = draft.decisions.map((text) => ({ group: GROUPS.decisions, text }));
  const toGroups = (rules: Rule[], carried: string[]): RuleGroup[] =>
    Object.values(GROUPS)
      .map((title) => ({ title, items: title === GROUPS.constraints ? carried : listTexts(rules, title) }))
      .filter(({ items }) => items.length > 0);
  const text = renderArtifact("contracts", {
    title: "Contracts",
    testContract: { coverageTarget, notes: draft.titleRule, groups: toGroups(draft.cases, constraints.test) },
    ...protectNotes({ endpoints, interfaces, apiNotes, tables, enums, dataNotes }),
    apiConstraints: constraints.api,
    databaseConstraints: constraints.database,
    patternContract: { groups: toGroups([...draft.patterns, ...decisions], constraints.pattern) },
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
      interfaces: edited.interfaces ?? data.interfaces,
      tables: edited.tables,
      enums: edited.enums ?? data.enums,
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
  const listCarried = (title: string): string[] =>
    groups.flatMap((group) => (group.title === title ? group.items : []));
  return [...titles].map((title) => ({
    title,
    items: CARRIED_GROUPS.includes(title) ? listCarried(title) : listTexts(rules, title),
  }));
}

function listTexts(rules: Rule[], title: string): string[] {
  return rules.filter(({ group }) => group === title).map(({ text }) => text);
}
