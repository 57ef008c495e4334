import { nameLayerReport } from "@gatewright/artifacts/internal";
import { loadOwnership } from "@gatewright/lead";
import type { Layer } from "@gatewright/project";
import { readArtifact } from "../feature/files.js";
import type { Role } from "../prompts/roles.js";
import type { Job } from "../stages/job.js";
import { runStage } from "../stages/run-stage.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, retry } from "../workflow/keys.js";
import { planSideBySide } from "./side-by-side.js";
import { askAboutUnreportedEdits, nameRole } from "./unreported-edits.js";

export interface Wave {
  number: number;
  total: number;
}

export interface LayerStage {
  key: Key;
  step: "red" | "green" | "fix" | "refactor";
  layers: Layer[];
  round?: number;
  wave?: Wave;
  /** What a person asked for when sending the work back. */
  feedback?: string;
}

/** Each builds on the one before it. */
const TURNS: Layer[] = ["tests", "database", "backend", "frontend"];

/** Runs the layers side by side. Returns the files that they changed. A `partial` layer goes on to the lead, who flags it. */
export function* runLayers(flow: Flow, stage: LayerStage): Work<string[]> {
  const { step, round = 0 } = stage;
  flow.trace.layered = { stage: step, round };
  // Side by side, nothing would show that another layer had edited a test.
  const first = at(stage.key, "tests first");
  if (stage.layers.includes("tests") && stage.layers.length > 1 && !flow.skips(ENTRIES.earlierOutputs(first))) {
    const tests = yield* runLayers(flow, { ...stage, key: first, layers: ["tests"] });
    return [
      ...tests,
      ...(yield* runLayers(flow, { ...stage, layers: stage.layers.filter((layer) => layer !== "tests") })),
    ];
  }
  const changed: string[] = [];
  for (let attempt = 1, layers = stage.layers; layers.length > 0; attempt += 1) {
    const key = retry(stage.key, attempt);
    const folders = yield* planSideBySide(flow, key, layers);
    if (folders === null) {
      for (const layer of TURNS.filter((each) => layers.includes(each)))
        changed.push(...(yield* runLayers(flow, { ...stage, key: at(key, nameRole(layer)), layers: [layer] })));
      break;
    }
    const result = yield* runStage(flow, {
      key,
      jobs: layers.map((layer) => ({
        ...createJob(layer, stage),
        privateFolders: folders[layer],
      })),
      permit: () => permitLayers(flow, layers),
      findOwners: () => findOwners(flow),
    });
    changed.push(...result.changedFiles);
    if (layers.length > 1 && result.changedFiles.length + result.viewEdits.length > 0)
      yield* askAboutUnreportedEdits(flow, { ...stage, key, layers }, result);
    const blocked = flow.observe(ENTRIES.blockedLayers(key), () => layers.flatMap((layer) => readBlocker(flow, layer)));
    flow.log(`${step.toUpperCase()} (${layers.join(", ")})`, { verdict: blocked.length > 0 ? "blocked" : "done" });
    if (blocked.length > 0) {
      yield* flow.ask({
        id: "layer-blocked",
        key,
        text: blocked.map(({ layer, notes }) => `The ${layer} layer is blocked: ${notes}`).join("\n"),
        options: [{ id: "retry", description: "Run the blocked layers again" }],
      });
    }
    layers = blocked.map(({ layer }) => layer);
  }
  return changed;
}

function createJob(layer: Layer, { step, round, wave, feedback }: LayerStage): Job {
  return {
    role: nameRole(layer),
    access: "edit",
    output: { file: nameLayerReport(layer), kind: "layer-report" },
    lines: { step, layer, round, wave: wave && wave.total > 1 ? `${wave.number} of ${wave.total}` : undefined },
    material: { "Changes that a person asked for": feedback },
  };
}

// A file that nobody owns is left to the lead, who makes it a Needs Human row.
async function permitLayers({ feature }: Flow, layers: Layer[]): Promise<(path: string) => boolean> {
  const { ownerOf } = await loadOwnership({ feature: feature.path });
  return (path) => {
    const owner = ownerOf(path);
    return owner === null || layers.includes(owner);
  };
}

async function findOwners({ feature }: Flow): Promise<(path: string) => Role | null> {
  const { ownerOf } = await loadOwnership({ feature: feature.path });
  return (path) => {
    const owner = ownerOf(path);
    return owner && nameRole(owner);
  };
}

function readBlocker({ feature }: Flow, layer: Layer): { layer: Layer; notes: string }[] {
  const report = readArtifact(feature, nameLayerReport(layer), "layer-report");
  return report?.status === "blocked" ? [{ layer, notes: String(report.notes) || "it gives no reason" }] : [];
}
