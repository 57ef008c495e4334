import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { parseArtifact, repairArtifact, updateArtifact } from "@gatewright/artifacts";
import { type DispositionRow, editDispositions, editFile, FILES, settleStatus } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { applyAgentUpdates } from "@gatewright/ledger/internal";
import { maskKnownSecrets } from "@gatewright/project";
import { isUsable, keepCopy, locate, readArtifact, readModifiedTime } from "../feature/files.js";
import { readRows } from "../feature/gate-facts.js";
import { hasChangedSinceShown } from "../gates/confirm-artifacts.js";
import type { Value } from "../workflow/entries.js";
import type { Flow } from "../workflow/flow.js";
import type { Job } from "./job.js";

/** An output file as it was before the agent ran. */
type Earlier = Value<"earlierOutputs">[string];
type Report = NonNullable<Earlier["report"]>;

/** The agent is about to write over this file, which a person may have worked on. So a copy is kept too. */
export function rememberOutput(flow: Flow, { file, kind }: Job["output"]): Earlier {
  const { feature, notify } = flow.setting;
  const modified = readModifiedTime(feature, file);
  mkdirSync(dirname(locate(feature, file)), { recursive: true });
  const copy = kind === "findings" ? null : keepCopy(feature, file);
  if (copy !== null && hasChangedSinceShown(flow, file))
    notify(`${file} will be written again. It is kept as ${copy}.`);
  if (copy === null || !isUsable(feature, file)) return { modified, answered: [], report: null };

  const answered = readRows(feature, file).flatMap(({ id, description, disposition }) =>
    disposition ? { id, description, disposition } : [],
  );
  const report = file === FILES.implementation ? readArtifact(feature, file, "implementation") : null;
  return { modified, answered, report: report && { passLog: report.passLog, filesWritten: report.filesWritten } };
}

/** Keeps the books that an agent cannot be trusted with: the counts, the Disposition cells, earlier passes, the ledger. */
export async function adoptOutputs(
  feature: FeatureFolder,
  jobs: Job[],
  earlier: Record<string, Earlier>,
  pass: string,
): Promise<Value<"adopted">> {
  const paths: string[] = [];
  for (const { output, amend } of jobs) {
    const { file, kind } = output;
    if (kind === "findings") continue;
    const { answered = [], report = null } = earlier[file] ?? {};
    const restore = ({ id, description }: DispositionRow): Pick<DispositionRow, "disposition"> => ({
      disposition: answered.find((row) => row.id === id && row.description === description)?.disposition ?? null,
    });
    await editFile(locate(feature, file), async (text) => {
      const kept = report === null ? (text ?? "") : keepEarlierPasses(text ?? "", report);
      const amended = editDispositions((await amend?.(kept)) ?? kept, restore, file);
      return maskKnownSecrets(repairArtifact(settleStatus(amended, kind, file), kind, file));
    });
    paths.push(locate(feature, file));
  }
  const { proposals, rows } = await applyAgentUpdates(feature.path, paths, { pass });
  return { proposals, applied: rows.map(({ id }) => id) };
}

/** An agent that starts its report afresh would lose the earlier waves, and number its pass P1 again. */
function keepEarlierPasses(text: string, earlier: Report): string {
  const { data } = parseArtifact(text, { kind: "implementation" });
  const isEarlier = ({ id, kind }: Report["passLog"][number]): boolean =>
    earlier.passLog.some((row) => row.id === id && row.kind === kind);
  const highest = Math.max(0, ...earlier.passLog.map(({ id }) => Number(id.slice(1)) || 0));
  const added = data.passLog.filter((row) => !isEarlier(row));
  const renamed = new Map(added.map(({ id }, index) => [id, `P${highest + index + 1}`]));
  const files = new Map(earlier.filesWritten.map((row) => [row.path, row]));
  for (const row of data.filesWritten) files.set(row.path, { ...row, pass: renamed.get(row.pass) ?? row.pass });
  const passLog = [...earlier.passLog, ...added.map((row) => ({ ...row, id: renamed.get(row.id) ?? row.id }))];
  return updateArtifact(
    text,
    "implementation",
    { ...data, passLog, filesWritten: [...files.values()] },
    { file: FILES.implementation },
  );
}
