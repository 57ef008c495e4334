import type { ArtifactData } from "@gatewright/artifacts";
import { quote } from "shlex";
import { describeRow, type FeatureFiles, type OpenRow } from "./load-feature-files.js";
import { at, type Position } from "./standing.js";

/** Where a folder stands that no run keeps a record of. The furthest step that has left a file decides. */
export function placeByHand(files: FeatureFiles, codeChanged: boolean): Position {
  const { verify, implementation, plan } = files.data;
  const feature = quote(files.name);
  if (verify?.verdict === "human" || verify?.verdict === "fix") return placeFailedCheck(verify, feature);
  const isDone = implementation?.status === "complete" && verify?.stage !== "scope";
  if (verify?.verdict === "pass" && verify.stage !== "close" && !isDone) {
    if (codeChanged && verify.stage === "verify")
      return at("in-progress", "An earlier version of the code passed.", `lead verify ${feature}`);
    const summary = verify.stage === "scope" ? "A fix pass is scoped." : "The code passed the lead's checks.";
    return at("in-progress", summary, `lead close ${feature}`);
  }
  if (implementation !== undefined) return placeImplementation(files, implementation);
  return plan === undefined ? placeDesign(files) : placePlan(files, plan);
}

function placeFailedCheck(verify: ArtifactData<"verify">, feature: string): Position {
  const { stage, round, verdict, needsHuman, fixTasks } = verify;
  if (verdict === "human") {
    const decision = quote(`${needsHuman[0]?.id ?? "X1"}: fixed by hand`);
    const rows = needsHuman.map(({ id, description }) => `${id}: ${description}`);
    const next = `lead ${stage ?? "verify"} ${feature} --decision ${decision}`;
    return at("waiting", "The lead needs a person to accept or mend what it found.", next, rows);
  }
  const tasks = fixTasks.flatMap((group) => group.tasks.map((task) => `${group.layer}: ${task}`));
  const next = `lead ${stage === "scope" || stage === "close" ? "close" : "verify"} ${feature}`;
  return at("blocked", `The code needs fixes (round ${round ?? 0}).`, next, tasks);
}

function placeImplementation(files: FeatureFiles, implementation: ArtifactData<"implementation">): Position {
  const { status, implementationType, nextWave } = implementation;
  const feature = quote(files.name);
  if (status === "partial") {
    const wave = nextWave === null ? "" : ` --wave ${nextWave}`;
    const next = implementationType === null ? `run ${feature}` : `lead verify ${feature}${wave}`;
    return at("in-progress", `${nextWave === null ? "A wave" : `Wave ${nextWave}`} is still to be built.`, next);
  }
  if (status !== "complete") {
    const cause = `03-implementation.md has the status ${status ?? "missing"}.`;
    return at("blocked", "The implementer stopped.", `run ${feature}`, [cause]);
  }
  const rows = files.openRows.filter(({ file }) => file >= "04");
  return askForRows(files, rows, "Built. Its reviews wait for answers.") ?? at("complete", "Built and closed.", null);
}

function placePlan(files: FeatureFiles, plan: ArtifactData<"plan">): Position {
  const feature = quote(files.name);
  if (!/lead/i.test(plan.implementer ?? "")) return at("in-progress", "Planned for one implementer.", `run ${feature}`);
  // The lead goes on past every other open risk.
  const rows = files.openRows.filter(
    ({ file, description }) => file.startsWith("03") && /^\W*contract\s+divergence/i.test(description),
  );
  return (
    askForRows(files, rows, "The contracts differ from the architecture.") ??
    at(
      "in-progress",
      "Planned. Write the code and its tests, or have agents do it with `build`.",
      `lead verify ${feature}`,
    )
  );
}

function placeDesign({ name, path, data, skeletons, latest }: FeatureFiles): Position {
  if (data.architecture !== undefined) {
    const unfilled = skeletons.map((file) => ` ${file} is still a skeleton, so the plan will take nothing from it.`);
    return at("in-progress", `Designed, and not yet planned.${unfilled.join("")}`, `lead plan ${quote(name)}`);
  }
  const state = latest === undefined ? "not-started" : "in-progress";
  if (skeletons.length === 0) {
    const summary = "There is no design yet. `artifacts new architecture` prints a skeleton, or agents can write it.";
    return at(state, summary, `run ${quote(name)}`);
  }
  const blockers = skeletons.map((file) => `${path}/${file} is still a skeleton.`);
  return at(state, "Fill in the skeletons. Their comments say how.", `artifacts validate ${quote(path)}`, blockers);
}

function askForRows({ path }: FeatureFiles, rows: OpenRow[], summary: string): Position | undefined {
  const [first] = rows;
  if (first === undefined) return undefined;
  const next = `ledger dispose ${quote(`${path}/${first.file}`)} ${quote(first.id)} mitigate`;
  return at("waiting", summary, next, rows.map(describeRow));
}
