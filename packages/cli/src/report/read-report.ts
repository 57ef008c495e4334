import { basename, resolve } from "node:path";
import { findProjectRoot } from "@gatewright/artifacts/node";
import type { Report } from "@gatewright/report";
import { findFeature, findSpecFolder } from "../status/read-project-status.js";

export interface ReportOptions {
  /** A feature or a spec, by name or path. */
  name: string;
  cwd?: string;
}

/** Takes no lock, runs nothing and writes nothing. */
export async function readReport({ name, cwd = process.cwd() }: ReportOptions): Promise<Report> {
  const spec = findSpecFolder(name, cwd, findProjectRoot(cwd));
  if (spec !== undefined) {
    const { reportOnSpec } = await import("@gatewright/kiko/internal");
    return reportOnSpec({ root: resolve(spec, "../../.."), spec: basename(spec) });
  }
  const { reportOnFeature } = await import("@gatewright/orchestrator/internal");
  return reportOnFeature(findFeature(name, cwd));
}
