import { type ArtifactData, parseArtifact } from "@gatewright/artifacts";
import { hidesItem, takeDesign } from "@gatewright/artifacts/internal";
import { readArchitectureText } from "../contracts/architecture-text.js";
import type { Architecture } from "../contracts/documents.js";

export function readLooseDesign(
  text: string,
  data: ArtifactData<"architecture">,
): Omit<Architecture, "text" | "domains" | "integrations" | "endpoints" | "tables" | "errorRules"> {
  const lines = text.split(/\r\n?|\n/);
  const hidden = parseArtifact(text, { kind: "architecture" }).diagnostics.filter(hidesItem);
  const unread = hidden.map(
    ({ line }) =>
      (lines[line - 1] ?? "")
        .replaceAll(/^[#\s|*-]+|[`*]/g, "")
        .slice(0, 80)
        .trim() || `line ${line}`,
  );
  return { ...takeDesign(data), ...readArchitectureText(data), unread: [...new Set(unread)] };
}
