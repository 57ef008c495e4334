import { type Diagnostic, detectKind, GatewrightError, parseArtifact, trustData } from "@gatewright/artifacts";
import { FILES, takeDesign } from "@gatewright/artifacts/internal";
import type { Design } from "../contracts/design.js";

/** The design in a contracts or an architecture file, and the warnings about lines that were not read. */
export function readDesign(text: string, file: string): { design: Design; diagnostics: Diagnostic[] } {
  // A committed architecture often has neither its usual name nor its frontmatter.
  const kind = detectKind(text, file) ?? "architecture";
  if (kind !== "contracts" && kind !== "architecture") {
    throw new GatewrightError("wrong-kind", `${file} is of the kind "${kind}", which states no contracts.`, {
      hint: `Give --contracts a file such as ${FILES.contracts} or ${FILES.architecture}.`,
    });
  }
  const artifact = parseArtifact(text, { kind, file });
  const design = takeDesign(trustData<Parameters<typeof takeDesign>[0]>(artifact));
  return { design, diagnostics: artifact.diagnostics.filter(({ severity }) => severity === "warning") };
}
