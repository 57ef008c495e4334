import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { readSettingsFile } from "@gatewright/project";

const require = createRequire(import.meta.url);

export const ROLE_FOLDER = ".gatewright/roles";

const ROLE_FILES = {
  "context-extractor-agent": () => require.resolve("../../roles/context-extractor-agent.md"),
  "bug-triage-agent": () => require.resolve("../../roles/bug-triage-agent.md"),
  "impact-assessment-agent": () => require.resolve("../../roles/impact-assessment-agent.md"),
  "pm-agent": () => require.resolve("../../roles/pm-agent.md"),
  "architect-agent": () => require.resolve("../../roles/architect-agent.md"),
  "implementer-tdd-agent": () => require.resolve("../../roles/implementer-tdd-agent.md"),
  "implementer-coder-agent": () => require.resolve("../../roles/implementer-coder-agent.md"),
  "teammate-tests-agent": () => require.resolve("../../roles/teammate-tests-agent.md"),
  "teammate-backend-agent": () => require.resolve("../../roles/teammate-backend-agent.md"),
  "teammate-frontend-agent": () => require.resolve("../../roles/teammate-frontend-agent.md"),
  "teammate-database-agent": () => require.resolve("../../roles/teammate-database-agent.md"),
  judge: () => require.resolve("../../roles/judge.md"),
  "code-reviewer-agent": () => require.resolve("../../roles/code-reviewer-agent.md"),
  "security-reviewer-agent": () => require.resolve("../../roles/security-reviewer-agent.md"),
  "test-verifier-agent": () => require.resolve("../../roles/test-verifier-agent.md"),
  "qa-plan-agent": () => require.resolve("../../roles/qa-plan-agent.md"),
  "release-planner-agent": () => require.resolve("../../roles/release-planner-agent.md"),
  "documentation-agent": () => require.resolve("../../roles/documentation-agent.md"),
};

export type Role = keyof typeof ROLE_FILES;
export const ROLES = Object.keys(ROLE_FILES) as Role[];

/** The project's own `.gatewright/roles/<role>.md`, or else ours. */
export function readRole(root: string, role: Role): string {
  const own = readSettingsFile(root, `${ROLE_FOLDER}/${role}.md`) ?? readFileSync(ROLE_FILES[role](), "utf8");
  // The lead holds every layer to these rules, so a replaced role must hear them too.
  const rules = role.startsWith("teammate-") ? readFileSync(require.resolve("../../roles/layer-rules.md"), "utf8") : "";
  return `${own.trim()}\n\n${rules}`.trim();
}
