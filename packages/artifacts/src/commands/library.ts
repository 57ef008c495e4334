// What the commands load when they run.
import { stringify } from "yaml";

export { toKindName } from "../document/format.js";
export { formatDiagnostic, parseArtifact } from "../index.js";
export { packBase } from "../node/base.js";
export { readText } from "../node/read-text.js";
export { validatePaths } from "../node/validate-paths.js";

export function describeData(data: unknown): string {
  return stringify(data, { aliasDuplicateObjects: false, lineWidth: 0 });
}
