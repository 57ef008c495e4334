// The architecture and the contracts, as the lead uses them.

import type { OwnedPath } from "@gatewright/project";
import type { ContractName } from "./constraints.js";
import type { Design } from "./design.js";
import type { Rules } from "./rules.js";

export interface Architecture extends Design {
  text: string;
  domains: string[];
  integrations: { system: string; how: string }[];
  /** What Error Codes & Handling says, one rule each. */
  errorRules: string[];
  /** The answers to the contract checklist, where they have a section of their own. */
  answers: string[];
  /** The performance targets. */
  targets: string[];
  /** The paragraphs and bullets of its other sections. */
  prose: string[];
  /** The lines that give an endpoint or a table in a form that no contract can be built from. */
  unread: string[];
}

export interface Contracts extends Design, Rules {
  text: string;
  /** All that the TEST CONTRACT says. */
  testText: string;
  coverageTarget: number | null;
  overrides: OwnedPath[];
}

export interface ContractsDraft extends Design, Rules {
  /** The ledger's decisions that are in force. */
  decisions: string[];
  coverageTarget: number | null;
  titleRule: string;
  constraints: Record<ContractName, string[]>;
  checklist: string[];
}
