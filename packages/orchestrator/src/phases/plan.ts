import { FILES } from "@gatewright/artifacts/internal";
import type { Implementer } from "@gatewright/derive/internal";
import { planFeature } from "@gatewright/lead";
import { isUsable, readArtifact } from "../feature/files.js";
import { deriveAt, describeDecisions } from "../gates/derive-at-gate.js";
import { type GateOutcome, holdGate } from "../gates/hold-gate.js";
import { rememberOutput } from "../stages/adopt-outputs.js";
import type { Flow, Work } from "../workflow/flow.js";
import { isPassedOver, produceDocument } from "./document-phase.js";
import type { Phase } from "./phase.js";
import { isPresent } from "./progress.js";

export const LEAD: Implementer = "implementer-lead-agent";

const NO_DESIGN = "Layered Mode needs an architecture, so one implementer builds this.";

export const planPhase: Phase = {
  name: "plan",
  prepare: chooseImplementer,
  // In quick-fix mode one call plans and builds, with no gate between.
  isActive: ({ trace }) => trace.implementer === LEAD || (trace.implementer !== null && !trace.pipeline?.quickFixMode),
  *run(flow: Flow): Work<GateOutcome> {
    const { trace } = flow;
    if (trace.implementer !== LEAD && (yield* isPassedOver(flow, "plan", FILES.plan))) return { option: "approve" };
    let feedback: string | undefined;
    for (let attempt = 1; trace.implementer !== null; attempt += 1) {
      const [key, role, derived] = [`plan ${attempt}`, trace.implementer, trace.pipeline?.implementer];
      const output = { file: FILES.plan, kind: "plan" } as const;
      if (role === "implementer-lead-agent") yield* planLayers(flow, key, attempt > 1);
      else yield* produceDocument(flow, key, { role, output, lines: { step: "3a" } }, feedback);
      trace.produced.add("plan");

      const outcome = yield* holdGate(flow, {
        id: "plan",
        key: `${key}/gate`,
        phase: "plan",
        files: [FILES.plan],
        notes: [`Implementer: ${role}`],
        offers: [role === LEAD ? "replan" : "request-changes"],
        isOutdated: () => trace.pipeline?.implementer !== derived,
      });
      if (outcome.option === "approve") return outcome;
      feedback = outcome.feedback ?? "The plan was made for another implementer. Make your own.";
      if (outcome.option === "reopen") yield* switchImplementer(flow, key);
    }
    return { option: "approve" };
  },
};

function* switchImplementer(flow: Flow, key: string): Work<void> {
  const wanted = flow.trace.pipeline?.implementer ?? null;
  const isPossible = wanted !== LEAD || flow.observe(`${key}/design`, () => hasDesign(flow));
  flow.trace.implementer = isPossible ? wanted : "implementer-tdd-agent";
  if (!isPossible) yield* flow.tell(`${key}/no design`, NO_DESIGN);
  flow.log("implementer", { choice: flow.trace.implementer ?? "none" });
}

function hasDesign({ feature }: Flow): boolean {
  return isUsable(feature, FILES.architecture) || isUsable(feature, FILES.contracts);
}

function* chooseImplementer(flow: Flow): Work<void> {
  const { feature, trace } = flow;
  let pipeline = yield* deriveAt(flow, "plan/derived", "plan");
  if (pipeline.implementer === null) return;
  yield* flow.tell("plan/shown", describeDecisions(pipeline).join("\n"));

  const found = flow.observe("plan/found", () => ({
    hasDesign: hasDesign(flow),
    isLayered: isPresent(flow, FILES.plan) ? readArtifact(feature, FILES.plan, "plan")?.implementer === LEAD : null,
  }));
  const isOffered = pipeline.layeredOffered || pipeline.implementer === LEAD;
  // A plan that exists has settled it. Without a design, the lead has nothing to make contracts from.
  const isLayered = found.isLayered ?? (isOffered && found.hasDesign && (yield* confirmLayeredMode(flow)));
  if (isLayered !== (pipeline.implementer === LEAD)) {
    pipeline = yield* deriveAt(flow, "plan/chosen", "plan", [`${isLayered ? "add" : "skip"} ${LEAD}`]);
  }
  const solo =
    pipeline.implementer === null || pipeline.implementer === LEAD ? "implementer-tdd-agent" : pipeline.implementer;
  trace.implementer = isLayered ? LEAD : solo;
  flow.log("implementer", { choice: trace.implementer });
  if (isOffered && !isLayered && !found.hasDesign) yield* flow.tell("plan/no design", NO_DESIGN);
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

function* planLayers(flow: Flow, key: string, isRedone: boolean): Work<void> {
  const { feature, notify } = flow.setting;
  if (!isRedone && flow.observe(`${key}/present`, () => isPresent(flow, FILES.plan))) return;
  const status = yield* flow.once(key, "Run lead plan", async () => {
    rememberOutput(feature, { file: FILES.plan, kind: "plan" });
    const report = await planFeature({ feature: feature.path, force: true, onProgress: notify });
    for (const notice of report.notices) notify(notice);
    return report.status;
  });
  flow.log("lead plan", { verdict: status });
}
