import { detectKind, formatDiagnostic, GatewrightError, parseArtifact, trustData } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import type { Design } from "../contracts/design.js";

/** The endpoints and tables of a contracts or an architecture file. `warn` hears of lines that were not read. */
export function readDesign(text: string, file: string, warn: (message: string) => void): Design {
  // A committed architecture often has neither its usual name nor its frontmatter.
  const kind = detectKind(text, file) ?? "architecture";
  if (kind !== "contracts" && kind !== "architecture") {
    throw new GatewrightError("wrong-kind", `${file} is of the kind "${kind}", which states no contracts.`, {
      hint: `Give --contracts a file such as ${FILES.contracts} or ${FILES.architecture}.`,
    });
  }
  const artifact = parseArtifact(text, { kind, file });
  const { endpoints, tables } = trustData<Design>(artifact);
  for (const diagnostic of artifact.diagnostics) {
    if (diagnostic.severity === "warning") warn(formatDiagnostic(diagnostic));
  }
  return { endpoints, tables };
}
