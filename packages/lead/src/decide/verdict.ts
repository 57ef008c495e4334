import { sortLayers, toOneLine } from "@gatewright/project";
import type { Step } from "../load/step.js";
import { isAccepted } from "../model/gaps.js";
import type { HumanAnswer, LastStep, LeadState, Position } from "../model/lead-state.js";
import { isProblem, keyOf, type Mismatch, NOWHERE, type Observation, type Problem } from "../model/observation.js";
import { formatHumanRow, MISSED_TWICE } from "../model/row-formats.js";
import type { FixTask, Gap, HumanRow, StepReport } from "../model/step-report.js";
import { describeFix, describeInstruction } from "../model/wording.js";
import { applyAnswers } from "./apply-answers.js";
import { openIdRegister } from "./ids.js";

/** The third sighting. */
const REPEAT_LIMIT = 2;

export interface Decision {
  rows: Pick<StepReport, "verdict" | "layersToFix" | "mismatches" | "fixTasks" | "needsHuman" | "unchecked" | "passed">;
  exceptions: LastStep["exceptions"];
  state: LeadState;
}

/** From what was observed to rows, ids, repeats and the verdict. */
export function decideVerdict(
  observed: Observation[],
  earlier: LeadState,
  gaps: Gap[],
  position: Position & Pick<Step, "isCapped">,
): Decision {
  const { turn, round, roundLimit, isCapped } = position;
  const answers = earlier.answers.map((answer) => ({ ...answer, turn: answer.turn ?? turn }));
  const instructions = answers.filter((answer) => answer.kind === "instruction" && answer.turn === turn);
  const register = openIdRegister(earlier, gaps);
  const sightings = position.startsAfresh ? {} : { ...earlier.sightings };
  const problems = observed
    .filter(isProblem)
    .map(fitToCells)
    .filter((problem) => !isAccepted(problem, gaps))
    .flatMap((problem) => applyAnswers(problem, answers, turn));

  const mismatches: StepReport["mismatches"] = [];
  const fixTasks: FixTask[] = [];
  const needsHuman: HumanRow[] = [];
  const exceptions: Decision["exceptions"] = {};
  const outOfRounds = isCapped && round >= roundLimit ? `It is still open after ${round} fix rounds. ${CHOICES}` : null;

  for (const problem of problems) {
    const key = keyOf(problem);
    const { field, rule, args, expected, found, file, line } = problem;
    if (problem.outcome === "mismatch") {
      const { layer } = problem;
      const id = register.idOf("X", key);
      const seen = sightings[key];
      const repeat = seen === undefined ? 0 : seen.repeat + Number(seen.turn !== turn);
      sightings[key] = { repeat, turn };
      if (isCapped && repeat >= REPEAT_LIMIT) needsHuman.push(toCappedRow(id, problem));
      else if (outOfRounds !== null) needsHuman.push(toHumanRow(id, problem, outOfRounds));
      else {
        const instruction = instructions.findLast((answer) => answer.key === key);
        mismatches.push({ id, layer, field, rule, args, expected, found, repeat, file, line });
        fixTasks.push({ id, layer, text: describeFix(problem, instruction), file, line });
      }
    } else if (problem.outcome === "concern") {
      const id = problem.id ?? register.idOf(problem.wasMismatch ? "X" : "H", key);
      needsHuman.push(toHumanRow(id, problem, problem.why));
      if (problem.exceptionFor !== undefined) exceptions[id] = problem.exceptionFor;
    } else if (outOfRounds !== null) needsHuman.push(toHumanRow(register.idOf("H", key), problem, outOfRounds));
    else fixTasks.push({ id: null, layer: problem.layer, text: problem.text, file, line });
  }
  fixTasks.push(...instructions.flatMap((instruction) => assignInstruction(instruction, problems)));

  const gapKeys = new Set(gaps.map(keyOf));
  const points = observed.filter((point) => !gapKeys.has(keyOf(point)));
  const unchecked = points
    .filter((point) => point.outcome === "unchecked")
    .map(({ layer, field, reason }) => {
      return {
        id: register.idOf("U", keyOf({ layer, field })),
        layer,
        field: toOneLine(field),
        reason: toOneLine(reason),
      };
    });
  const passed = points
    .filter((point) => point.outcome === "passed")
    .map(({ outcome: _outcome, source: _source, ...row }) => row);

  const verdict = needsHuman.length > 0 ? "human" : fixTasks.length > 0 ? "fix" : "pass";
  const layersToFix = verdict === "fix" ? sortLayers(fixTasks.map(({ layer }) => layer)) : [];
  return {
    rows: { verdict, layersToFix, mismatches, fixTasks, needsHuman, unchecked, passed },
    exceptions,
    state: { ...earlier, ...register.save(), sightings, answers },
  };
}

const CHOICES = "Accept it as a known gap, mend it yourself, or give an instruction.";

/** An instruction whose mismatch is still there has become part of that mismatch's task. */
function assignInstruction(instruction: HumanAnswer, problems: Problem[]): FixTask[] {
  const { id, key, layer, change } = instruction;
  const open = problems.filter((problem) => problem.outcome === "mismatch" && problem.layer === layer);
  const codeFollowsNewContract = change !== null && open.length === 0;
  if (layer === null || codeFollowsNewContract || open.some((problem) => keyOf(problem) === key)) return [];
  return [{ id, layer, text: describeInstruction(instruction), ...NOWHERE }];
}

function toCappedRow(id: string, mismatch: Mismatch): HumanRow {
  const row = toHumanRow(id, mismatch, `Sent to ${mismatch.layer} twice, and not mended. ${CHOICES}`);
  return { ...row, description: `${row.description}${MISSED_TWICE}` };
}

function toHumanRow(id: string, problem: Problem, why: string): HumanRow {
  const { layer, field, rule, args, expected, found, file, line, detail } = problem;
  const description = formatHumanRow(problem);
  const reason = detail ? `${why} (${detail})` : why;
  return { id, layer, field, rule, args, expected, found, file, line, description, why: reason };
}

function fitToCells(problem: Problem): Problem {
  const { field, expected, found, detail = "" } = problem;
  return {
    ...problem,
    field: toOneLine(field),
    expected: toOneLine(expected),
    found: toOneLine(found),
    detail: toOneLine(detail, 400),
  };
}
