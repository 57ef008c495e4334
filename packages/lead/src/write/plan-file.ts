import { type ArtifactInput, type Mark, renderArtifact } from "@gatewright/artifacts";
import { countRows, FILES, printMark } from "@gatewright/artifacts/internal";
import { nameEndpoint } from "@gatewright/checks";
import { type Design, describeExtent, isDivergence } from "@gatewright/contracts";
import type { Layer } from "@gatewright/project";
import { count, listSome } from "@gatewright/project";
import type { FileWrite } from "../load/workspace.js";
import type { Risk } from "../model/plan-report.js";
import { GENERATOR } from "../model/signature.js";
import { describeOpen } from "../model/wording.js";
import type { Draft } from "../plan/draft.js";
import type { LayerScope } from "../plan/scope-layers.js";

interface Plan extends Draft {
  feature: string;
  design: Design;
  /** Of the contracts that the layers will read. */
  coverageTarget: number | null;
  scopes: LayerScope[];
  risks: Risk[];
}

export function writePlan(plan: Plan): FileWrite {
  const { waves, cases, scopes, risks } = plan;
  const inScope = scopes.filter((scope) => scope.inScope);
  const showWave = (wave: number): number | null => (waves.length > 1 ? wave : null);
  const text = renderArtifact("plan", {
    title: "Implementation Plan",
    status: "pending_approval",
    implementer: "implementer-lead-agent",
    generator: GENERATOR,
    layersInScope: inScope.map(({ layer }) => layer),
    riskCounts: countRows(risks, null),
    totalWaves: waves.length,
    summary: summarize(plan),
    approach: describeApproach(plan),
    layers: scopes.map(({ layer, inScope, why }) => ({ layer, inScope, why })),
    filesByLayer: inScope.flatMap(({ layer, paths }) =>
      listWaves(layer, waves.length).map((wave) => ({ layer, paths, wave: showWave(wave) })),
    ),
    testCases: cases.map((one) => ({ ...one, wave: showWave(one.wave) })),
    contracts: describeContracts(plan),
    risks: risks.map(({ mitigation, ...risk }) => ({ ...risk, fix: mitigation })),
  });
  return { file: FILES.plan, text };
}

/** The schema comes first, and the client once every endpoint is there. */
function listWaves(layer: Layer, total: number): number[] {
  if (layer === "database") return [1];
  return layer === "frontend" ? [total] : Array.from({ length: total }, (_, index) => index + 1);
}

function summarize({ feature, design, scopes, waves, risks, openQuestions }: Plan): ArtifactInput<"plan">["summary"] {
  const layers = scopes.filter(({ inScope }) => inScope).map(({ layer }) => layer);
  const severe = risks.filter(({ impact }) => impact === "high").map(({ id }) => id);
  const divergences = risks.filter((risk) => isDivergence(risk) && risk.impact !== "high").map(({ id }) => id);
  const attention = severe.length === 0 ? "nothing above medium" : `${listSome(severe)} — see Risks`;
  return {
    what: `${describeExtent(design)} for \`${feature}\``,
    decision: `a layered build (${layers.join(", ")})${waves.length > 1 ? `, in ${waves.length} waves` : ""}`,
    attention: divergences.length === 0 ? attention : `${attention}; contract divergence in ${listSome(divergences)}`,
    open: describeOpen(openQuestions),
    next: "approval of this plan, then the layers from RED to `close`",
  };
}

function describeApproach({ waves, contracts }: Plan): string {
  const opening = `The tests are written first. Then each layer builds to the contracts, inside its own paths.\n\n${contracts.titleRule}`;
  if (waves.length === 1) return opening;
  const lines = waves.map(
    (endpoints, index) => `- Wave ${index + 1}: ${endpoints.map((one) => `\`${nameEndpoint(one)}\``).join(", ")}`,
  );
  return `${opening}\n\n${lines.join("\n")}`;
}

function describeContracts({ design, cases, coverageTarget, risks }: Plan): string {
  const list = (items: (Mark & { name: string })[]): string =>
    items
      .flatMap((item) => (item.unchanged ? [] : `\`${item.name}\`${item.change ? ` (${printMark(item)})` : ""}`))
      .join(", ") || "not in scope";
  const divergences = risks.filter(isDivergence).map(({ id }) => id);
  return [
    `The full text is in \`${FILES.contracts}\`.\n`,
    `- Test: ${count(cases.length, "case")}, ${coverageTarget === null ? "no coverage target" : `coverage of ${coverageTarget}%`}`,
    `- API: ${list([...design.endpoints.map((one) => ({ ...one, name: nameEndpoint(one) })), ...(design.interfaces ?? [])])}`,
    `- Database: ${list(design.tables)}`,
    "- Pattern: error handling, and the constraints that bind every layer",
    ...(divergences.length === 0
      ? []
      : [`- They differ from the architecture: see ${divergences.join(", ")} in Risks`]),
  ].join("\n");
}
