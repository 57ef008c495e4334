import { KIND_NAMES } from "@gatewright/artifacts";
import { packBase } from "@gatewright/artifacts/internal";
import { loadArtifact, validatePaths } from "@gatewright/artifacts/node";
import * as z from "zod";
import { confinePath, confineTree } from "../confine.js";
import { defineTool, dryRunInput, pathInput, type Tool } from "../tool.js";

const kind = z.enum(KIND_NAMES).optional().describe("Only where the path and the content do not tell.");

export const ARTIFACTS_TOOLS: Tool[] = [
  defineTool({
    name: "artifacts_parse",
    description: "Read a KAIROS or kiko file into typed data, with its diagnostics.",
    input: { file: pathInput, kind },
    output: "artifacts-parse",
    writes: false,
    verbatim: true,
    run(input, { root }) {
      const file = confinePath(root, input.file);
      const { kind: artifactKind, data, diagnostics } = loadArtifact(file, input.kind);
      return { kind: "artifact", artifactKind, data, diagnostics, base: packBase(data, file) };
    },
  }),
  defineTool({
    name: "artifacts_validate",
    description: "Report every problem in files or folders, with file and line. Call it after writing an artifact.",
    input: {
      paths: z.array(pathInput).min(1),
      kind,
      fix: z.boolean().optional().describe("Repair what is derived, such as counts."),
      dryRun: dryRunInput,
    },
    output: "artifacts-validate",
    writes: true,
    async run({ paths, ...options }, { root }) {
      const confined = paths.map((path) => confineTree(root, path, /\.md$/i));
      return { kind: "validation", ...(await validatePaths(confined, options)) };
    },
  }),
];
