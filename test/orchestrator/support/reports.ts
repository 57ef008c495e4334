// What the scripted agents write. Counts are left wrong on purpose: the orchestrator recounts.
import { renderArtifact } from "@gatewright/artifacts";

const summary = (what) => ({ what, decision: "none", attention: "none", open: "none", next: "end of pipeline" });
const isSevere = ({ impact }) => impact === "high" || impact === "critical";

export const row = (id, impact, description, fix = "mend it") => ({ id, impact, description, fix });

export function impact(facts = {}) {
  const usual = { size: "M", effort: "medium", domains: ["backend", "db"], testSuite: true, contractChange: true };
  return renderArtifact("impact", { ...usual, changeKind: "code", summary: summary("the footprint"), ...facts });
}

export const SMALL = { size: "XS", effort: "simple_fix", domains: ["backend"], contractChange: false };

export const context = () => renderArtifact("context", { summary: summary("the repository") });

export function triage(facts = {}) {
  const usual = { reproduced: "yes", severity: "medium", rootCauseFound: true, recommendedEntry: "quick-fix" };
  return renderArtifact("triage", { ...usual, summary: summary("the cause"), ...facts });
}

export function requirements(more = {}) {
  const criteria = [{ id: "AC-1", text: "A packet can be shelved" }];
  return renderArtifact("requirements", { summary: summary("one criterion"), criteria, ...more });
}

export function soloPlan(paths, more = {}) {
  return renderArtifact("plan", {
    summary: summary("a plan"),
    filesToModify: paths.map((path) => ({ path })),
    ...more,
  });
}

export function implementation(paths, more = {}) {
  return renderArtifact("implementation", {
    status: "complete",
    summary: summary("the change"),
    passLog: [{ id: "P1", kind: more.kind ?? "initial", what: "wrote it" }],
    filesWritten: paths.map((path) => ({ path, kind: path.startsWith("test") ? "test" : "code", pass: "P1" })),
    ...more.data,
  });
}

export function layerReport(layer, step, paths = [], more = {}) {
  const files = paths.map((path) => ({ path, change: "created", step }));
  return renderArtifact("layer-report", { layer, step, status: "complete", files, notes: "Done.", ...more });
}

export function codeReview(issues = [], more = {}) {
  const status = issues.some(isSevere) ? "NEEDS_FIXES" : "READY";
  return renderArtifact("code-review", { status, summary: summary("a review"), issues, ...more });
}

export function securityReview(findings = []) {
  const status = findings.some(isSevere) ? "VULNERABILITIES_FOUND" : "SECURE";
  return renderArtifact("security-review", { status, summary: summary("a security review"), findings });
}

export function testVerification(criteriaMapping = [{ criterion: "AC-1", tests: "POST /packets 201" }]) {
  const status = criteriaMapping.every(({ tests }) => tests) ? "READY" : "NEEDS_FIXES";
  return renderArtifact("test-verification", { status, coverageSummary: { status: "PASS" }, criteriaMapping });
}

export const qaPlan = (more = {}) =>
  renderArtifact("qa-plan", { status: "READY", summary: summary("cases to try"), ...more });
export const deploymentPlan = () => renderArtifact("deployment-plan", { status: "ready", summary: summary("steps") });

export function documentation(isWritten) {
  const docsWritten = isWritten ? [{ file: "README.md", result: "written" }] : [];
  return renderArtifact("documentation", { status: "ready", docsTouched: [{ file: "README.md" }], docsWritten });
}

export const MANUAL_CASES = `| ID | Source | Setup | Preconditions | Steps | Expected result |
|---|---|---|---|---|---|
| MT1 | AC-1 | a new shelf | — | shelve \`a\\|b\` | it is listed |`;

export const SLICED = {
  criteria: [
    { id: "AC-1", text: "A packet can be shelved" },
    { id: "AC-2", text: "The packets can be listed" },
  ],
  slices: [
    { id: "S1", holds: "shelving", criteria: "AC-1", waitsFor: "nothing" },
    { id: "S2", holds: "listing", criteria: "AC-2", waitsFor: "S1" },
  ],
};
