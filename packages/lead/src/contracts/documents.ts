// The architecture and the contracts, as the lead uses them.

import type { OwnedPath } from "../ownership/ownership.js";
import type { ContractName } from "./constraints.js";
import type { Design } from "./design.js";
import type { Rule, Rules } from "./rules.js";

export interface Architecture extends Design {
  text: string;
  domains: string[];
  integrations: { system: string; how: string }[];
  /** What Error Codes & Handling says, one rule each. */
  errorRules: string[];
  /** What API Contracts and Data Model say outside any one endpoint or table. */
  sharedRules: Rule[];
  /** Endpoints and tables that are given in a form that no contract can be built from. */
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
  coverageTarget: number | null;
  titleRule: string;
  constraints: Record<ContractName, string[]>;
  checklist: string[];
}
