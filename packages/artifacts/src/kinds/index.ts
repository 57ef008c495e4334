import { context, impact, triage } from "./kairos/analysis.js";
import { architecture } from "./kairos/architecture.js";
import { contracts } from "./kairos/contracts.js";
import { deploymentPlan, documentation, qaPlan, qaRegression } from "./kairos/delivery.js";
import { implementation } from "./kairos/implementation.js";
import { layerReport } from "./kairos/layer-report.js";
import { constraints, decisions, openQuestions } from "./kairos/ledger.js";
import { loops } from "./kairos/loops.js";
import { pipeline } from "./kairos/pipeline.js";
import { plan } from "./kairos/plan.js";
import { requirements } from "./kairos/requirements.js";
import { codeReview, securityReview, testVerification } from "./kairos/reviews.js";
import { run } from "./kairos/run.js";
import { verify } from "./kairos/verify.js";
import { implementationResult } from "./kiko/implementation-result.js";
import { manifest } from "./kiko/manifest.js";
import { facts, kikoDecisions } from "./kiko/notes.js";
import { progress } from "./kiko/progress.js";
import { reviewResult } from "./kiko/review-result.js";
import { spec } from "./kiko/spec.js";
import type { Kind } from "./kind.js";

/** Every kind of file, by the name that `--kind` takes. */
export const KINDS = {
  context,
  impact,
  triage,
  requirements,
  architecture,
  contracts,
  plan,
  "layer-report": layerReport,
  verify,
  implementation,
  "code-review": codeReview,
  "security-review": securityReview,
  "test-verification": testVerification,
  "qa-plan": qaPlan,
  "qa-regression": qaRegression,
  "deployment-plan": deploymentPlan,
  documentation,
  constraints,
  decisions,
  "open-questions": openQuestions,
  loops,
  run,
  spec,
  facts,
  "kiko-decisions": kikoDecisions,
  progress,
  manifest,
  "implementation-result": implementationResult,
  "review-result": reviewResult,
  pipeline,
};

export type KindName = keyof typeof KINDS;

export const KIND_NAMES = Object.keys(KINDS) as KindName[];

export type ArtifactData<K extends KindName> = (typeof KINDS)[K] extends Kind<infer Data> ? Data : never;

/** The same with anything left out, at any depth. What is left out is blank. */
export type ArtifactInput<K extends KindName> = DeepPartial<ArtifactData<K>>;

type DeepPartial<T> = T extends (infer Entry)[]
  ? DeepPartial<Entry>[]
  : T extends object
    ? { [Name in keyof T]?: DeepPartial<T[Name]> }
    : T;
