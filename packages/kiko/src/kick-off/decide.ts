import type { Question } from "@gatewright/agents";
import { explainMissingResult, NO_RESULT_WILL_COME } from "../controller/decide-pending.js";
import { openDialogue } from "../controller/questions.js";
import { numberFacts } from "../files/decisions-and-facts.js";
import { decideConfirmation, decideOutcomes, decideQuestion, decideSummary } from "./decide-with-user.js";
import type { KickOffRole, Move, Position } from "./entries.js";
import { type Output, toFact } from "./read-output.js";
import { type KickOffState, listAttempts } from "./state.js";

export type KickOffAction =
  /** `topic` names a new spec folder, and `specText` is kept as the move's spec. */
  | { type: "move"; move: Move; topic?: string; specText?: string }
  | { type: "finish-move"; move: Move }
  | { type: "dispatch"; role: KickOffRole; name: string; notes: string[]; resume: string | undefined }
  | { type: "judge"; name: string; failure: string | null }
  | { type: "ask"; question: Question }
  | { type: "complete" }
  | { type: "incomplete"; cause: string; nextAction: string };

/** It reads nothing and changes nothing, so resuming a kick-off is the same as running it. */
export function decideKickOff(state: KickOffState): KickOffAction {
  const position = state.moves.at(-1)?.to;
  if (state.unfinished !== undefined) return { type: "finish-move", move: state.unfinished };
  switch (position?.at) {
    case undefined:
      return { type: "move", move: state.opening };
    case "dispatch":
      return decideDispatch(state, position);
    case "outcomes":
      return decideOutcomes(state, position.cut);
    case "questions":
      return decideQuestion(state, position);
    case "summary":
      return decideSummary(state, position.summary);
    case "confirm":
      return decideConfirmation(state);
    case "recorded":
      return state.wantsSpec
        ? { type: "move", move: { to: { at: "dispatch", role: "author" } } }
        : { type: "complete" };
    case "done":
      return { type: "complete" };
  }
}

function decideDispatch(state: KickOffState, { role, note }: Extract<Position, { at: "dispatch" }>): KickOffAction {
  const { attempt, moves, calls } = state;
  const attempts = listAttempts(state);
  const failure = attempts.findLast((call) => call.failure !== undefined)?.failure;
  const dispatch = (name = `${moves.length}-${attempts.length + 1}`): KickOffAction => ({
    type: "dispatch",
    role,
    name,
    notes: [
      ...(note ? [note] : []),
      ...(failure ? [`An earlier attempt at this job came to nothing. ${failure}`] : []),
    ],
    resume: failure ? undefined : calls.findLast((call) => call.role === role && call.verdict === "accepted")?.id,
  });
  if (attempt === undefined) return dispatch();

  const { call, output, changedFiles } = attempt;
  const name = call.id;
  const isSound = output !== null && output.type !== "faulty";
  if (call.verdict !== undefined)
    return call.verdict === "accepted" && isSound ? adopt(state, role, output) : dispatch();
  const isOut = call.state === "handed-over" && output === null && state.reportedFailed !== name;
  if (isOut) return dispatch(name);

  // An agent need not ask for permission, and git cannot tell its edits from the user's.
  const dialogue = openDialogue(state.answers, `files ${name} ${call.attempts}`);
  const answer = dialogue.findAnswer("files-changed");
  const report = [`These files changed while the ${role}, who may only read, was at work:`, ...changedFiles];
  if (answer?.option === "stop") return { type: "incomplete", cause: report.join("\n"), nextAction: "Put them back." };
  if (changedFiles.some((file) => !answer?.covers?.includes(file))) {
    return dialogue.ask("files-changed", report, changedFiles);
  }

  if (isSound) return { type: "judge", name, failure: null };
  if (call.state === "interrupted") return dispatch(name);
  if (output?.type === "faulty")
    return { type: "judge", name, failure: `Its output was not adopted: ${output.faults.join(" ")}` };
  return { type: "judge", name, failure: call.state === "ended" ? explainMissingResult(call) : NO_RESULT_WILL_COME };
}

function adopt({ facts }: KickOffState, role: KickOffRole, output: Exclude<Output, { type: "faulty" }>): KickOffAction {
  if (output.type === "cut") return { type: "move", move: { to: { at: "outcomes", cut: output.cut } } };
  if (output.type === "spec") return { type: "move", move: { to: { at: "confirm" } }, specText: output.text };
  const { questions, summary } = output.round;
  const to: Position =
    questions.length > 0 ? { at: "questions", role, questions } : { at: "summary", summary: summary ?? "" };
  return { type: "move", move: { to, facts: numberFacts(facts, output.round.facts.map(toFact)) } };
}
