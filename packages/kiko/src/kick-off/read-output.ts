import { existsSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parseArtifact } from "@gatewright/artifacts";
import { GatewrightError, inspectTarget, maskData, maskKnownSecrets, readText } from "@gatewright/project";
import { renderWithDecision, renderWithFacts } from "../files/decisions-and-facts.js";
import { isError } from "../files/faults.js";
import { checkCut } from "./check-cut.js";
import type { KickOffRole } from "./entries.js";
import { type Cut, cutSchema, parseForm, type Round, roundSchema, unwrap } from "./forms.js";
import type { KickOffState } from "./state.js";

export type Output =
  | { type: "cut"; cut: Cut }
  | { type: "round"; round: Round }
  | { type: "spec"; text: string }
  | { type: "faulty"; faults: string[] };

/** What a role wrote, if it can be believed. Null without a file. All of it will be committed, so secrets are masked. */
export function readOutput(state: KickOffState, role: KickOffRole, path: string): Output | null {
  if (!existsSync(path)) return null;
  try {
    const text = unwrap(readText(path));
    if (role === "planner") return readCut(state, text);
    // An author that finds a gap returns questions.
    if (role === "interviewer" || text.startsWith("{")) return readRound(state, role, text);
    return unlessFaulty(checkSpec(text), { type: "spec", text: `${maskKnownSecrets(text)}\n` });
  } catch (error) {
    if (!(error instanceof GatewrightError)) throw error;
    return { type: "faulty", faults: [error.message] };
  }
}

export function checkSpec(text: string): string[] {
  const { data, diagnostics } = parseArtifact(text, { kind: "spec" });
  const faults = diagnostics.filter(isError).map(({ line, message }) => `Line ${line}: ${message}`);
  return data.goal.trim() === "" ? [...faults, "It has no Goal."] : faults;
}

function readCut({ waiting }: KickOffState, text: string): Output {
  const form = parseForm(text, cutSchema);
  if (form.faults) return { type: "faulty", faults: form.faults };
  return unlessFaulty(checkCut(form.data, waiting), { type: "cut", cut: maskData(form.data) });
}

function readRound({ paths, decisions }: KickOffState, role: KickOffRole, text: string): Output {
  const form = parseForm(text, roundSchema);
  if (form.faults) return { type: "faulty", faults: form.faults };
  const round = maskData(form.data);
  const faults = round.facts.flatMap(({ source, bearsOn }) => [
    ...bearsOn.filter((id) => !decisions.some((each) => each.id === id)).map((id) => `decisions.md has no ${id}.`),
    ...checkSource(paths.root, source),
  ]);
  if (role === "author" && round.questions.length === 0) faults.push("It is neither a spec nor a list of questions.");
  // Text that these files cannot hold is refused now, while the role can still be asked again.
  renderWithFacts(
    "",
    round.facts.map((fact, index) => ({ id: `FACT${index + 1}`, ...toFact(fact) })),
  );
  for (const { question } of round.questions) renderWithDecision("", { id: "DECISION1", question, answer: "Yes" });
  return unlessFaulty(faults, { type: "round", round });
}

export function toFact({ text, source, bearsOn }: Round["facts"][number]): {
  text: string;
  verified: string;
  bearsOn: string[];
} {
  return { text, verified: source, bearsOn };
}

/** A source that is a command is not run: commands come only from the configuration. */
function checkSource(root: string, source: string): string[] {
  const [, file, line] = /^`?([^\s:`]+):(\d+)(?:-\d+)?`?$/.exec(source) ?? [];
  if (file === undefined) return [];
  const path = resolve(root, file);
  const isFile = !relative(root, path).startsWith("../") && inspectTarget(path)?.isFile();
  if (!isFile) return [`The source ${source} is no file of this project.`];
  const count = readFileSync(path, "latin1").replace(/\n$/, "").split("\n").length;
  return Number(line) >= 1 && Number(line) <= count ? [] : [`${file} has no line ${line}.`];
}

function unlessFaulty(faults: string[], output: Output): Output {
  return faults.length > 0 ? { type: "faulty", faults } : output;
}
