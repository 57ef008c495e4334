import type { LeadState, Position } from "../model/lead-state.js";
import type { Stage } from "../model/step-report.js";

export const FIX_ROUNDS = 2;
/** `03-verify.md` does not say which wave it is of. */
export const UNKNOWN_WAVE = 0;

export interface PositionRequest {
  stage: Stage;
  wave: number;
  round: number | undefined;
  /** The code or a layer report differs from what the last step saw. */
  changed: boolean;
}

/** Rounds count within a chain: the verifies after GREEN, the closes after REFACTOR, or a scope and its closes. */
export function locateStep({ last, answers }: LeadState, request: PositionRequest): Position {
  const { stage, changed } = request;
  const isGranted = answers.some(({ turn }) => turn === null);
  const limit = (round: number, earlier: number): number => (isGranted ? round + FIX_ROUNDS : earlier);
  if (last === null) {
    const round = request.round ?? 0;
    const before = { tree: null, memory: null };
    return { stage, round, turn: 1, roundLimit: limit(round, FIX_ROUNDS), before, startsAfresh: true };
  }

  const { kind, verdict, wave, round: lastRound } = last.report;
  const isClosed = kind === "close" && verdict === "pass";
  const isSameWave = wave === request.wave || wave === UNKNOWN_WAVE;
  const continues = !isClosed && isSameWave && (kind === stage || (kind === "scope" && stage === "close"));
  const advances = continues && changed && stage !== "scope";
  const round = request.round ?? (continues ? lastRound + Number(advances) : 0);
  const isNewTurn = continues ? round !== lastRound : changed || verdict === "pass" || stage === "scope";
  const startsAfresh = isNewTurn && verdict === "pass";

  let earlierLimit = continues && round >= lastRound ? last.roundLimit : FIX_ROUNDS;
  // Work that goes on after a pass has had no fix round yet, whatever its number.
  if (startsAfresh && request.round === undefined) earlierLimit = round + FIX_ROUNDS;
  return {
    stage,
    round,
    turn: last.turn + Number(isNewTurn),
    roundLimit: limit(round, earlierLimit),
    before: isNewTurn ? last.after : last.before,
    startsAfresh,
  };
}
