import { count, type Layer, listSome, sortLayers, toOneLine } from "@gatewright/project";
import type { Implementation } from "../load/implementation-file.js";
import { type Closing, listMendedFiles } from "./closing.js";
import { describePhases, namePassKind } from "./describe-pass.js";
import { mergeFilesGenerated } from "./files-generated.js";

type PassRecord = Pick<Implementation, "passLog" | "filesGenerated" | "tddPhases" | "changesThisIteration">;

interface Touched {
  layer: Layer | null;
  path: string;
}

/** The parts of 03-implementation.md that a new pass adds to or replaces. */
export function recordPass(closing: Closing): PassRecord {
  const { state, feature, tree } = closing.step;
  const { passLog = [], filesGenerated = [] } = feature.implementation ?? {};
  const id = `P${Math.max(0, ...passLog.map((row) => Number(/\d+/.exec(row.id)?.[0] ?? 0))) + 1}`;
  const touched = listTouched(closing, new Set(filesGenerated.flatMap(({ files }) => files)));
  const row = { id, kind: toOneLine(namePassKind(closing)), what: describeWork(touched, closing) };
  const changesThisIteration = (state.fixPass?.backlog ?? []).map((item) => {
    const files = listMendedFiles(item, closing);
    const layers = sortLayers(files.map(feature.ownership.ownerOf));
    const issue = item.id === null || item.text.includes(item.id) ? item.text : `${item.id}: ${item.text}`;
    return { issue, resolvedBy: [...layers, ...files].join(", ") || "no fix was seen" };
  });
  return {
    passLog: [...passLog, row],
    filesGenerated: mergeFilesGenerated(filesGenerated, touched, id, (path) => tree.files.has(path)),
    tddPhases: describePhases(closing),
    changesThisIteration,
  };
}

/** What the snapshots show, and what a layer reports that no earlier pass has listed. */
function listTouched({ step: { feature, tree }, changes }: Closing, listed: Set<string>): Touched[] {
  const reported = feature.reports.flatMap(({ files }) => files).filter((path) => tree.files.has(path));
  const paths = [...(changes ?? []).map(({ path }) => path), ...reported.filter((path) => !listed.has(path))];
  return [...new Set(paths)].map((path) => ({ path, layer: feature.ownership.ownerOf(path) }));
}

function describeWork(touched: Touched[], { changes }: Closing): string {
  if (touched.length === 0) return changes === null ? "no snapshot shows what changed" : "changed no file";
  const layers = sortLayers(touched.map(({ layer }) => layer));
  const owned = layers.map(
    (layer) => `${count(touched.filter((file) => file.layer === layer).length, "file")} in ${layer}`,
  );
  const unowned = touched.filter(({ layer }) => layer === null).map(({ path }) => `\`${path}\``);
  return `changed ${[...owned, ...(unowned.length === 0 ? [] : [`${listSome(unowned)} outside the layers`])].join(", ")}`;
}
