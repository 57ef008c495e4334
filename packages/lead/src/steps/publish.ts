import { relative, resolve } from "node:path";
import { type Design, GatewrightError } from "@gatewright/artifacts";
import { FILES, resolveDesign, takeDesign } from "@gatewright/artifacts/internal";
import type { PublishReport } from "@gatewright/contracts";
import {
  addPublication,
  createPublisher,
  listPublications,
  locateContracts,
  mapDesign,
  mergeIntoParts,
  readParts,
  saveParts,
  type Unwritten,
} from "@gatewright/contracts";
import { loadLedger } from "@gatewright/ledger";
import { digest } from "@gatewright/project";
import { listDesignChanges } from "../load/design-digests.js";
import { readImplementation } from "../load/implementation-file.js";
import { missingFile, readArtifact } from "../load/read-artifact.js";
import { findSoloCheck } from "../load/solo-check.js";
import { type Workspace, withWorkspace } from "../load/workspace.js";
import type { FeatureOptions } from "../model/options.js";
import { listGaps } from "../model/row-formats.js";

export interface PublishOptions extends FeatureOptions {
  /** The default is `contracts.path` in gatewright.yaml. */
  contracts?: string;
  /** Points that the code does not keep and a person has let pass, besides the ledger's accepted gaps. */
  gaps?: string[];
}

/** Applies a closed feature's design to the project's contracts, once. */
export function publishFeature(options: PublishOptions): Promise<PublishReport> {
  return withWorkspace(options, async (workspace) => {
    const { root, folder, dryRun, savedState } = workspace;
    assertClosed(workspace);
    const solo = findSoloCheck(workspace);
    assertSameDesign(workspace, solo?.design);
    const given = options.contracts && resolve(options.cwd ?? ".", options.contracts);
    const path = given || locateContracts(workspace.config);
    const parts = readParts(path, root);
    const gaps = [
      ...listGaps(loadLedger(folder.path).decisions).map(({ field }) => field),
      ...(solo?.mismatches ?? []),
      ...(options.gaps ?? []),
    ];
    const whole = readDesign(workspace);
    const { design, leftOut } = leaveOutGaps(whole, gaps);
    const own = {
      feature: folder.name,
      digest: digest(JSON.stringify([whole.endpoints, whole.interfaces, whole.tables, whole.enums])).slice(0, 12),
    };
    const report = { kind: "publish", feature: folder.name, contracts: relative(root, path), leftOut, dryRun } as const;
    const publications = listPublications(parts[0]?.text ?? "");
    if (publications.some((it) => it.feature === own.feature && it.digest === own.digest)) {
      return { ...report, wasPublished: true, added: [], changed: [], removed: [], files: [] };
    }

    const others = publications.filter(({ feature }) => feature !== folder.name);
    const publisher = createPublisher({ feature: folder.name, others, known: savedState.publishedAtPlan });
    const { merged, unwritten } = mergeIntoParts(parts, { path, root }, design, publisher.resolve);
    const { clashes, ...applied } = publisher.applied;
    if (clashes.length > 0) {
      throw new GatewrightError("publish-clash", clashes.slice(0, 20).join("\n"), {
        hint: `Nothing was written. Settle it in ${report.contracts} or in the design, so that the two agree, and publish again.`,
      });
    }
    if (unwritten.length > 0) throw refuseUnwritten(unwritten);
    const changed = [...applied.added, ...applied.changed, ...applied.removed];
    const marked = merged.map((part, index) =>
      index === 0 ? { ...part, text: addPublication(part.text, { ...own, changed }) } : part,
    );
    return { ...report, wasPublished: false, ...applied, files: await saveParts(marked, dryRun) };
  });
}

function refuseUnwritten(unwritten: Unwritten[]): GatewrightError {
  const lines = unwritten.map(
    ({ name, place, changes }) =>
      `${place}: ${name} is in a form that is never rewritten, and this changes: ${changes.join(", ")}.`,
  );
  return new GatewrightError("unwritable-data", lines.slice(0, 20).join("\n"), {
    hint: "Nothing was written. Make these changes by hand, or delete those items, and publish again.",
  });
}

function assertClosed(workspace: Workspace): void {
  const last = workspace.savedState.last?.report;
  if (readImplementation(workspace)?.status === "complete" && (last === undefined || last.verdict === "pass")) return;
  const cause =
    last !== undefined && last.verdict !== "pass"
      ? `Its last verdict is ${last.verdict}.`
      : `${FILES.implementation} does not say that it is complete.`;
  throw new GatewrightError("not-closed", `${workspace.folder.name} is not closed. ${cause}`, {
    hint: `Run: gatewright lead close ${workspace.folder.name}`,
  });
}

function assertSameDesign(workspace: Workspace, checkedByRun: Record<string, string> | undefined): void {
  const files = listDesignChanges(workspace, checkedByRun);
  if (files.length === 0) return;
  throw new GatewrightError("design-changed", `The design has changed since it was checked: ${files.join(", ")}.`, {
    hint: checkedByRun
      ? `Put it back, or have the code checked against it: gatewright lead plan ${workspace.folder.name} --force, then verify and close.`
      : `Run: gatewright lead close ${workspace.folder.name}`,
  });
}

function readDesign(workspace: Workspace): Design {
  const data =
    readArtifact(workspace, FILES.contracts, "contracts") ??
    readArtifact(workspace, FILES.architecture, "architecture");
  if (data === null)
    throw missingFile(workspace, FILES.architecture, "no-architecture", "Without a design, use: gatewright lead draft");
  return resolveDesign(takeDesign(data));
}

/** A gap in one side of a row, such as `loans.days default`, takes the row with it. */
function leaveOutGaps(whole: Design, gaps: string[]): { design: Design; leftOut: string[] } {
  const leftOut: string[] = [];
  const design = mapDesign(whole, ({ kind, name, added }) => {
    const isRow = ["column", "request", "field"].includes(kind);
    if (!gaps.some((gap) => gap === name || (isRow && gap.startsWith(`${name} `)))) return added;
    leftOut.push(name);
    return null;
  });
  return { design, leftOut };
}
