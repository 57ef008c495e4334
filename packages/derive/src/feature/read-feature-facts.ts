import { existsSync } from "node:fs";
import { join } from "node:path";
import { displayPath, parseFrontmatter, readText } from "@gatewright/artifacts/internal";
import { type FeatureFolder, loadArtifact } from "@gatewright/artifacts/node";
import { REPORTERS, reportArtifact } from "../facts/artifact-facts.js";
import type { FactReport } from "../facts/fact-values.js";

export function readFeatureFacts(feature: FeatureFolder, notices: string[]): FactReport[] {
  return REPORTERS.flatMap((reporter) => {
    const path = join(feature.path, reporter.file);
    if (!existsSync(path)) return [];
    const read = reporter.isFrontmatter
      ? parseFrontmatter(readText(path), reporter.kind, displayPath(path))
      : loadArtifact(path, reporter.kind);
    return reportArtifact(reporter, read, notices);
  });
}
