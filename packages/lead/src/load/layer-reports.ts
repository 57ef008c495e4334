import { type Diagnostic, formatDiagnostic, isBlocking, parseArtifact } from "@gatewright/artifacts";
import { nameLayerReport } from "@gatewright/artifacts/internal";
import { LAYERS, type Layer, toProjectPath } from "@gatewright/project";
import { listCellPaths } from "./path-cell.js";
import { listRemarks } from "./section-prose.js";
import { pathOf } from "./tree.js";
import type { Workspace } from "./workspace.js";

export interface CrossDomainRequest {
  from: Layer;
  /** Null when the layer named none. */
  path: string | null;
  what: string;
}

export interface LayerReport {
  layer: Layer;
  /** Why it cannot be read. Then the rest is blank. */
  fault: string | null;
  step: string | null;
  status: string | null;
  /** From the project root. */
  files: string[];
  /** Those of them that it does not say it deleted or moved. */
  written: string[];
  requests: CrossDomainRequest[];
  clarifications: { point: string; reading: string }[];
}

const NOTHING = /^\W*(?:none|n\/a)?\W*$/i;
const NO_CHANGE = /^\W*(?:$|(?:none|nothing|no|n\/a)\b)/i;

/** A broken report is its layer's to mend, so it does not stop the step. */
export function readLayerReports(workspace: Workspace): LayerReport[] {
  return LAYERS.flatMap((layer) => {
    const text = workspace.read(nameLayerReport(layer));
    return text === null ? [] : [parseReport(workspace, layer, text)];
  });
}

function parseReport(workspace: Workspace, layer: Layer, text: string): LayerReport {
  const name = nameLayerReport(layer);
  const file = pathOf(workspace, name);
  const { data, diagnostics } = parseArtifact(text, { kind: "layer-report", file });
  const lines = text.split(/\r\n?|\n/);
  // Files or requests that were passed over would let the layer pass unseen. Clarifications are read as prose below.
  const isLost = ({ rule, message, line }: Diagnostic): boolean =>
    rule === "unread-content" && !message.startsWith("Clarifications") && !NO_CHANGE.test(lines[line - 1] ?? "");
  const [fault = data.layer === layer ? null : `${file} says that it is the report of ${data.layer}`] = diagnostics
    .filter((one) => isBlocking(one) || isLost(one))
    .map(formatDiagnostic);
  if (fault !== null)
    return { layer, fault, step: null, status: null, files: [], written: [], requests: [], clarifications: [] };

  const requests = data.requests.filter(({ path, change }) => !NOTHING.test(path) || !NO_CHANGE.test(change));
  const remarks = requests.length > 0 ? [] : listRemarks(text, /^crossdomainrequests/);
  const listFiles = (except: RegExp): string[] =>
    data.files
      .filter(({ change }) => !except.test(change))
      .flatMap(({ path }) => listCellPaths(path))
      .map((path) => toProjectPath(workspace.root, path) ?? path)
      .filter((path) => path !== file && path !== name);
  return {
    layer,
    fault,
    step: data.step,
    status: data.status,
    files: listFiles(/^\W*(unchanged|read|no change|not (changed|modified))\b/i),
    written: listFiles(
      /^\W*(unchanged|read|no change|not \w+|renamed?|moved?)\b|^\W*(file )?(delete|remove)d?\W*($|[(:;,—–])/i,
    ),
    requests: requests.flatMap(({ path: cell, change, why }): CrossDomainRequest[] => {
      const what = why === "" ? change : `${change}: ${why}`;
      const paths = listCellPaths(cell);
      if (paths.length === 0)
        return [{ from: layer, path: null, what: NOTHING.test(cell) ? what : `${cell}: ${what}` }];
      return paths.map((path) => ({ from: layer, path, what }));
    }),
    clarifications: joinByPoint([
      ...data.clarifications.filter(({ point, reading }) => !NOTHING.test(point) || !NO_CHANGE.test(reading)),
      ...listRemarks(text, /^clarifications/).map((reading) => ({ point: "", reading })),
      ...remarks.map((reading) => ({ point: "what it needs from other layers", reading })),
    ]),
  };
}

function joinByPoint(rows: LayerReport["clarifications"]): LayerReport["clarifications"] {
  const readings = new Map<string, string[]>();
  for (const { point, reading } of rows) {
    const name = NOTHING.test(point) ? "an unnamed point" : point;
    readings.set(name, [...(readings.get(name) ?? []), reading]);
  }
  return [...readings].map(([point, all]) => ({ point, reading: all.join("; ") }));
}
