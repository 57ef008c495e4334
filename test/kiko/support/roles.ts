// Plays a role by hand, in kiko's formats, without the SDK that the controller reads them with.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { readFile, writeFiles } from "../../support/project.js";
import { BRANCH } from "./project.js";

export function readManifest({ manifest }) {
  const lines = readFileSync(manifest, "utf8").trim().split("\n");
  return Object.fromEntries(lines.map((line) => line.split(/: (.*)/, 2)));
}

/** Commits files on the work branch, which it creates if need be. */
export function work(repository, files) {
  writeFiles(repository, files);
  // One process from here, since starting one from a test's is what costs.
  const script = `git switch -qC ${BRANCH} && git add --all && git commit -q --allow-empty -m Work`;
  execFileSync("sh", ["-c", script], { cwd: repository });
}

export function describeRepository(repository, overrides = {}) {
  const top = existsSync(`${repository}/.git`) ? repository : dirname(repository);
  const readRef = (ref) => readFile(top, `.git/${ref}`).trim();
  const [head, base] = [readRef(readRef("HEAD").replace("ref: ", "")), readRef("refs/heads/main")];
  const keys = { Path: repository, Branch: BRANCH, "Created from": "main", Base: base, Head: head, ...overrides };
  const lines = Object.entries(keys).map(([key, value]) => `${key}: ${value}`);
  return `### ${basename(repository)}\n\n${lines.join("\n")}`;
}

export function renderResult(title, status, blocks, sections = {}) {
  const rest = Object.entries(sections).map(([heading, text]) => `## ${heading}\n\n${text}`);
  return `${[`# ${title} Result`, `Status: ${status}`, "## Repositories", ...blocks, ...rest].join("\n\n")}\n`;
}

export const VERIFIED = { Verification: "The tests pass." };
export const FIXED = "Fix: DONE\n\n### Verification\n\nThe tests pass.";

export function report(dispatch, status, blocks, sections) {
  const title = dispatch.role === "implementer" ? "Implementation" : "Review";
  writeFileSync(dispatch.output, renderResult(title, status, blocks, sections));
}

export function implement(root, dispatch, files = { "app.js": "export const answer = 0;\n" }) {
  work(root, files);
  report(dispatch, "DONE", [describeRepository(root)], VERIFIED);
}

export function block(root, dispatch, sections = {}) {
  work(root, {});
  report(dispatch, "BLOCKED", [describeRepository(root)], { Remaining: "The parser.", ...sections });
}

export function approve(root, dispatch) {
  report(dispatch, "clean", [describeRepository(root)]);
}

/** By default the fix changes behavior. */
export function fix(root, dispatch, files?) {
  const id = readManifest(dispatch)["First finding ID"];
  work(root, files ?? { "app.js": `export const answer = ${id.slice(1)};\n` });
  report(dispatch, "issues", [describeRepository(root)], {
    Findings: `- ${id} | minor | It is off by one.`,
    Fix: FIXED,
  });
}
