// The four questions of a kick-off. Whatever the user says about the work becomes a decision before it is used.
import { relative } from "node:path";
import type { Question } from "@gatewright/agents";
import { parseArtifact } from "@gatewright/artifacts";
import { openDialogue } from "../controller/questions.js";
import { nameNextDecision, toOneLine } from "../files/decisions-and-facts.js";
import { nameSpecCopy } from "../files/spec-copies.js";
import { checkCut, checkPick, joinOutcomes } from "./check-cut.js";
import type { KickOffAction } from "./decide.js";
import type { KickOffRole, Move, Position } from "./entries.js";
import type { Cut, InterviewQuestion } from "./forms.js";
import { checkSpec } from "./read-output.js";
import type { KickOffState } from "./state.js";
import { describeOutcome } from "./todo.js";

export function decideOutcomes(state: KickOffState, cut: Cut): KickOffAction {
  const { waiting, moves } = state;
  if (checkCut(cut, waiting).length > 0) return send("planner", {}, "TODO.md has changed since your last cut.");
  const all = joinOutcomes(cut.outcomes, waiting);
  const lines = [
    ...all.map(
      (each) => `${describeOutcome(each)}${each.waitsOn.length > 0 ? ` (after ${each.waitsOn.join(", ")})` : ""}`,
    ),
    "",
    `Build next: ${cut.pick.join(", ")}. ${cut.reason}`,
  ];
  const dialogue = openDialogue(state.answers, moves.length);
  const { option, text = "" } = dialogue.findAnswer("outcomes") ?? {};
  if (option === undefined) return dialogue.ask("outcomes", [...lines, "The others wait in TODO.md."]);
  if (option === "not-now") return postpone("outcomes");
  if (option === "change")
    return send("planner", {}, [`The user was shown this:`, ...lines, "", `The user says: ${text}`].join("\n"));

  const spell = (word: string): string => all.find(({ id }) => id.toLowerCase() === word.toLowerCase())?.id ?? word;
  const pick = option === "pick" ? (text.match(/[^\s,]+/g) ?? [text]).map(spell) : cut.pick;
  const faults = checkPick(pick, all);
  if (faults.length > 0) return dialogue.ask("outcomes", [...faults, "", ...lines]);
  const picked = all.filter(({ id }) => pick.includes(id));
  const outcome = picked.map((each) => each.text).join("; ");
  const request = moves[0]?.request;
  const move: Move = {
    to: { at: "dispatch", role: "interviewer" },
    decision: {
      id: "DECISION1",
      question: `Outcome: ${outcome}`,
      answer: request ? `Picked from the request: ${toOneLine(request)}` : "Picked from TODO.md.",
    },
    addToTodo: all.slice(waiting.length),
    picked,
  };
  return { type: "move", move, topic: option === "pick" ? outcome : cut.topic };
}

export function decideQuestion(
  state: KickOffState,
  { role, questions }: Extract<Position, { at: "questions" }>,
): KickOffAction {
  const [asked, ...rest] = questions;
  if (asked === undefined) return send(role);
  const key = `${state.moves.length}#1`;
  const answer = state.answers.findLast((each) => each.key === key);
  const id = `Q${state.moves.filter(({ to }) => to.at === "questions").length}`;
  if (answer === undefined) return { type: "ask", question: createQuestion(id, key, asked) };
  if (answer.option === "not-now") return postpone(id);

  const labels = asked.options.map(({ label }) => label);
  const put = labels.length > 0 ? `${asked.question} (Options: ${labels.join(" / ")})` : asked.question;
  if (answer.option === "enough") {
    const decision = decide(
      state,
      questions.map(({ question }) => question).join(" "),
      "Left open, for the implementer.",
    );
    return role === "author"
      ? send(role, { decision })
      : { type: "move", move: { to: { at: "summary", summary: "" }, decision } };
  }
  const chosen = labels[Number(answer.option) - 1];
  const said = [...(chosen === undefined ? [] : [`Chosen: ${chosen}`]), ...(answer.text ? [quote(answer.text)] : [])];
  const decision = decide(state, put, said.join("\n"));
  return rest.length > 0
    ? { type: "move", move: { to: { at: "questions", role, questions: rest }, decision } }
    : send(role, { decision });
}

export function decideSummary(state: KickOffState, summary: string): KickOffAction {
  const { paths, decisions, facts } = state;
  const dialogue = openDialogue(state.answers, state.moves.length);
  const { option, text = "" } = dialogue.findAnswer("summary") ?? {};
  if (option === "spec") return send("author", { commit: "record" });
  if (option === "record") return { type: "move", move: { to: { at: "recorded" }, commit: "record" } };
  if (option === "more")
    return send("interviewer", { decision: decide(state, "What does the summary miss?", quote(text)) });
  if (option === "not-now") return postpone("summary");
  return dialogue.ask("summary", [
    ...(summary === "" ? [] : [summary, ""]),
    ...decisions.map(describeDecision),
    ...facts.map(({ id, text, verified }) => `${id}: ${text} (${verified ?? "your word"})`),
    "",
    `To go on commits ${relative(paths.root, paths.decisions)} and the facts.md beside it, on the current branch.`,
  ]);
}

export function decideConfirmation(state: KickOffState): KickOffAction {
  const { paths, spec, moves } = state;
  if (spec === null) return send("author");
  const version = nameSpecCopy(spec);
  const faults = checkSpec(spec);
  const dialogue = openDialogue(state.answers, moves.length);
  const { option, text = "", covers } = dialogue.findAnswer("confirm-spec") ?? {};
  if (option === "revise")
    return send("author", { decision: decide(state, "What should change in the spec?", quote(text)) });
  if (option === "not-now") return postpone("confirm-spec");
  if (option === "confirm" && faults.length === 0 && covers?.includes(version)) {
    return { type: "move", move: { to: { at: "done" }, commit: "spec" } };
  }

  const { goal, requirements, decisions, acceptance, outOfScope } = parseArtifact(spec, { kind: "spec" }).data;
  const later = moves.slice(
    Math.max(
      0,
      moves.findLastIndex(({ commit }) => commit === "record"),
    ),
  );
  const added = later.flatMap(({ decision }) => decision ?? []);
  const lines = [
    ...(faults.length > 0 ? ["The spec cannot be confirmed as it is:", ...faults, ""] : []),
    `Read ${paths.spec}. You may edit it.`,
    `Goal: ${goal}`,
    `Items: ${requirements.length} R, ${decisions.length} D, ${acceptance.length} A, ${outOfScope.length} O.`,
    decisions.length > 0 ? "These choices will bind the implementer:" : "No internal choice binds the implementer.",
    ...decisions.map(({ id, name, text }) => `${id} (${name}): ${text}`),
    ...(added.length > 0 ? ["Decided while it was written:", ...added.map(describeDecision)] : []),
    "To confirm commits spec.md, decisions.md and facts.md of that folder, on the current branch.",
  ];
  return dialogue.ask("confirm-spec", lines, [version]);
}

function createQuestion(id: string, key: string, { question, options }: InterviewQuestion): Question {
  const remark = { label: "a remark", optional: true };
  return {
    id,
    key,
    text: question,
    options: [
      ...options.map(({ label, reason }, index) => ({
        id: `${index + 1}`,
        description: `${label}: ${reason}`,
        input: remark,
      })),
      { id: "other", description: "Answer in my own words", input: { label: "your answer" } },
      { id: "enough", description: "Leave this and the round's other questions open, and go on" },
      { id: "not-now", description: "Stop here; the next run asks again", transient: true },
    ],
    recommended: options.length > 0 ? "1" : undefined,
  };
}

function send(role: KickOffRole, writes: Omit<Move, "to"> = {}, note?: string): KickOffAction {
  return { type: "move", move: { to: { at: "dispatch", role, note }, ...writes } };
}

function decide({ decisions }: KickOffState, question: string, answer: string): Move["decision"] {
  return { id: nameNextDecision(decisions), question, answer };
}

function postpone(id: string): KickOffAction {
  return { type: "incomplete", cause: "The spec is not settled yet.", nextAction: `Answer the question ${id}.` };
}

function quote(words: string): string {
  return `In the user's words: ${toOneLine(words)}`;
}

function describeDecision({ id, question, answer }: NonNullable<Move["decision"]>): string {
  return `${id}: ${question}\n  ${answer.replaceAll("\n", "\n  ")}`;
}
