import { GatewrightError } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { Design } from "../contracts/design.js";
import { listProseRules } from "../contracts/prose-rules.js";
import type { Rule } from "../contracts/rules.js";
import { readLooseDesign } from "./loose-design.js";
import { missingFile, readArtifact } from "./read-artifact.js";
import type { Workspace } from "./workspace.js";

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

export function readArchitecture(workspace: Workspace): Architecture {
  const data = readArtifact(workspace, FILES.architecture, "architecture", ["unfilled-skeleton", "duplicate-id"]);
  if (data === null) {
    const hint = "The contracts come from it. To start one: gatewright artifacts new architecture";
    throw missingFile(workspace, FILES.architecture, "no-architecture", hint);
  }
  return {
    text: workspace.read(FILES.architecture) ?? "",
    endpoints: data.endpoints,
    tables: data.tables,
    // An older architecture has no `domains`.
    domains: data.domains ?? readArtifact(workspace, FILES.impact, "impact")?.domains ?? [],
    integrations: data.integrationPoints.filter(({ system }) => !/^\W*(none|n\/a)?\W*$/i.test(system)),
    errorRules: listProseRules(data.errorHandling),
    ...readLooseDesign(workspace.read(FILES.architecture) ?? "", data),
  };
}

/** For a step that goes by the contracts. A fault in the architecture does not stop it. */
export function tryReadArchitecture(workspace: Workspace): Architecture | null {
  try {
    return readArchitecture(workspace);
  } catch (error) {
    if (!(error instanceof GatewrightError)) throw error;
    workspace.notices.push(`The contracts were not compared with the architecture: ${error.message}`);
    return null;
  }
}

export function readCriteria(workspace: Workspace): { id: string; text: string }[] {
  return readArtifact(workspace, FILES.requirements, "requirements")?.criteria ?? [];
}
