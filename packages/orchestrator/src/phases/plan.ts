import { FILES } from "@gatewright/artifacts/internal";
import type { Implementer } from "@gatewright/derive/internal";
import { planFeature } from "@gatewright/lead";
import { isUsable, readArtifact } from "../feature/files.js";
import { deriveAt, describeDecisions } from "../gates/derive-at-gate.js";
import { type GateOutcome, holdGate } from "../gates/hold-gate.js";
import { rememberOutput } from "../stages/adopt-outputs.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, RUN } from "../workflow/keys.js";
import { isPassedOver, produceDocument } from "./document-phase.js";
import { isPresent } from "./progress.js";

export const LEAD: Implementer = "implementer-lead-agent";

const NO_DESIGN = "Layered Mode needs an architecture, so one implementer builds this.";

const PLAN = at(RUN, "plan");

/** In quick-fix mode one call plans and builds, with no gate between. */
export function needsPlan({ trace }: Flow, implementer: Implementer): boolean {
  return implementer === LEAD || !trace.pipeline?.quickFixMode;
}

/** Returns who builds the approved plan. At its gate a person can choose another implementer, or none. */
export function* writePlan(flow: Flow, chosen: Implementer): Work<Implementer | null> {
  const { trace } = flow;
  if (chosen !== LEAD && (yield* isPassedOver(flow, "plan", FILES.plan))) return chosen;
  let feedback: string | undefined;
  let role: Implementer | null = chosen;
  for (let attempt = 1; role !== null; attempt += 1) {
    const [key, derived] = [at(RUN, "plan", attempt), trace.pipeline?.implementer];
    const output = { file: FILES.plan, kind: "plan" } as const;
    if (role === "implementer-lead-agent") yield* planLayers(flow, key, attempt > 1);
    else yield* produceDocument(flow, key, { role, output, lines: { step: "3a" } }, feedback);
    trace.produced.add("plan");

    const outcome: GateOutcome = yield* holdGate(flow, {
      id: "plan",
      key: at(key, "gate"),
      phase: "plan",
      files: [FILES.plan],
      notes: [`Implementer: ${role}`],
      offers: [role === LEAD ? "replan" : "request-changes"],
      isOutdated: () => trace.pipeline?.implementer !== derived,
    });
    if (outcome.option === "approve") break;
    feedback = outcome.feedback ?? "The plan was made for another implementer. Make your own.";
    if (outcome.option === "reopen") role = yield* switchImplementer(flow, key);
  }
  return role;
}

function* switchImplementer(flow: Flow, key: Key): Work<Implementer | null> {
  const wanted = flow.trace.pipeline?.implementer ?? null;
  const isPossible = wanted !== LEAD || flow.observe(ENTRIES.hasDesign(key), () => hasDesign(flow));
  const implementer = isPossible ? wanted : "implementer-tdd-agent";
  if (!isPossible) yield* flow.tell(ENTRIES.noDesignShown(key), NO_DESIGN);
  flow.log("implementer", { choice: implementer ?? "none" });
  return implementer;
}

function hasDesign({ feature }: Flow): boolean {
  return isUsable(feature, FILES.architecture) || isUsable(feature, FILES.contracts);
}

/** Null in a run without development. */
export function* chooseImplementer(flow: Flow): Work<Implementer | null> {
  const { feature } = flow;
  let pipeline = yield* deriveAt(flow, ENTRIES.pipeline(PLAN), "plan");
  if (pipeline.implementer === null) return null;
  yield* flow.tell(ENTRIES.shown(PLAN), describeDecisions(pipeline).join("\n"));

  const found = flow.observe(ENTRIES.foundPlan(), () => ({
    hasDesign: hasDesign(flow),
    isLayered: isPresent(flow, FILES.plan) ? readArtifact(feature, FILES.plan, "plan")?.implementer === LEAD : null,
  }));
  const isOffered = pipeline.layeredOffered || pipeline.implementer === LEAD;
  // A plan that exists has settled it. Without a design, the lead has nothing to make contracts from.
  const isLayered = found.isLayered ?? (isOffered && found.hasDesign && (yield* confirmLayeredMode(flow)));
  if (isLayered !== (pipeline.implementer === LEAD)) {
    pipeline = yield* deriveAt(flow, ENTRIES.pipelineWithImplementer(), "plan", [
      `${isLayered ? "add" : "skip"} ${LEAD}`,
    ]);
  }
  const solo =
    pipeline.implementer === null || pipeline.implementer === LEAD ? "implementer-tdd-agent" : pipeline.implementer;
  const implementer = isLayered ? LEAD : solo;
  flow.log("implementer", { choice: implementer });
  if (isOffered && !isLayered && !found.hasDesign) yield* flow.tell(ENTRIES.noDesignShown(PLAN), NO_DESIGN);
  return implementer;
}

function* confirmLayeredMode(flow: Flow): Work<boolean> {
  const { option } = yield* flow.ask({
    id: "layered",
    key: "layered",
    text: "This change can be built in layers: one agent for each, side by side, checked against contracts. That takes more dispatches.",
    options: [
      { id: "layered", description: "Build in layers" },
      { id: "single", description: "Use one implementer" },
    ],
  });
  return option === "layered";
}

function* planLayers(flow: Flow, key: Key, isRedone: boolean): Work<void> {
  const { feature, notify } = flow.setting;
  if (!isRedone && flow.observe(ENTRIES.isPresent(key), () => isPresent(flow, FILES.plan))) return;
  const status = yield* flow.once(ENTRIES.leadPlanStatus(key), "Run lead plan", async () => {
    rememberOutput(flow, { file: FILES.plan, kind: "plan" });
    const report = await planFeature({ feature: feature.path, force: true, onProgress: notify });
    for (const notice of report.notices) notify(notice);
    return report.status;
  });
  flow.log("lead plan", { verdict: status });
}
