export type {
  Column,
  Design,
  Endpoint,
  EndpointResponse,
  EnumType,
  Interface,
  Mark,
  RequestField,
  ResponseField,
  Table,
  TableIndex,
} from "./design/model.js";
export { type Diagnostic, formatDiagnostic, isBlocking, type RuleId, type Severity } from "./diagnostic.js";
export {
  type Artifact,
  type ArtifactOf,
  detectKind,
  type ParseOptions,
  parseArtifact,
  trustData,
} from "./document/parse.js";
export { newArtifact, renderArtifact } from "./document/render.js";
export { artifactJsonSchema, artifactSchema } from "./document/schema.js";
export { repairArtifact, type UpdateOptions, updateArtifact } from "./document/update.js";
export { GatewrightError } from "./error.js";
export { type ArtifactData, type ArtifactInput, KIND_NAMES, type KindName } from "./kinds/index.js";
export type { ConstraintRow, DecisionRow, QuestionRow } from "./kinds/kairos/ledger.js";
export type { Layer } from "./vocabulary.js";
