import { GatewrightError } from "@gatewright/artifacts";
import { FILES, hidesItem, mapOtherCriteria, takeDesign } from "@gatewright/artifacts/internal";
import type { Architecture } from "@gatewright/contracts";
import { readArchitectureText } from "@gatewright/contracts";
import { digest } from "@gatewright/project";
import { normalize } from "../model/observation.js";
import { missingFile, openArtifact, readArtifact } from "./read-artifact.js";
import { keepThisSlice, readSlicePlan } from "./slices.js";
import type { Workspace } from "./workspace.js";

export function readArchitecture(workspace: Workspace): Architecture {
  const artifact = openArtifact(workspace, FILES.architecture, "architecture", ["unfilled-skeleton", "duplicate-id"]);
  if (artifact === null) {
    const hint = "The contracts come from it. To start one: gatewright artifacts new architecture";
    throw missingFile(workspace, FILES.architecture, "no-architecture", hint);
  }
  const { data, diagnostics } = artifact;
  const text = workspace.read(FILES.architecture) ?? "";
  return keepThisSlice(workspace, {
    text,
    ...takeDesign(data),
    ...readArchitectureText(data),
    // An older architecture has no `domains`.
    domains: data.domains ?? readArtifact(workspace, FILES.impact, "impact")?.domains ?? guessDomains(workspace),
    integrations: data.integrationPoints.filter(({ system }) => !/^\W*(none|n\/a)?\W*$/i.test(system)),
    unread: quoteLines(text, diagnostics.filter(hidesItem)),
  });
}

function guessDomains(workspace: Workspace): string[] {
  const scope = readArtifact(workspace, FILES.requirements, "requirements")?.scope ?? "";
  return /\b(?:the|a|new) (?:\w+ )?(?:page|screen|form|dialog)\b(?! size| of\b)/i.test(scope) ? ["frontend"] : [];
}

function quoteLines(text: string, places: { line: number }[]): string[] {
  const lines = text.split(/\r\n?|\n/);
  const quote = (line: number): string =>
    (lines[line - 1] ?? "")
      .replaceAll(/^[#\s|*-]+|[`*]/g, "")
      .slice(0, 80)
      .trim();
  return [...new Set(places.map(({ line }) => quote(line) || `line ${line}`))];
}

/** For a step that goes by the contracts, and must still end with a verdict. */
export function tryReadArchitecture(workspace: Workspace): Architecture | GatewrightError {
  try {
    return readArchitecture(workspace);
  } catch (error) {
    if (error instanceof GatewrightError) return error;
    throw error;
  }
}

/** By id. Wrapping, emphasis and letter case change no meaning. */
export function digestCriteria(workspace: Workspace): Record<string, string> {
  const fold = (text: string): string => normalize(text.replaceAll("*", "")).toLowerCase();
  return Object.fromEntries(readCriteria(workspace).map(({ id, text }) => [id, digest(fold(text))]));
}

/** Those of this run's slice. */
export function readCriteria(workspace: Workspace): { id: string; text: string }[] {
  const plan = readSlicePlan(workspace);
  const others = plan && mapOtherCriteria(plan);
  return (readArtifact(workspace, FILES.requirements, "requirements")?.criteria ?? []).filter(
    ({ id }) => !others?.has(id),
  );
}
