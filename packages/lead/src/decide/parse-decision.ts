import { GatewrightError } from "@gatewright/artifacts";
import { toOneLine } from "@gatewright/project";
import type { HumanAnswer } from "../model/lead-state.js";

export interface HumanDecision extends Pick<HumanAnswer, "kind" | "text"> {
  /** Null stands for every Needs Human row. */
  id: string | null;
}

const ADDRESSED =
  /^((?:[*`]*[a-z]{1,2}\d+[*`]*(?:\s*,\s*|\s+and\s+))*[*`]*[a-z]{1,2}\d+)[*`]*(?:\s*[:=]|\s|$)(?:\*\*)?\s*(.*)$/i;
/** A reason may follow, set off from the answer. Without that, `accept null here` is an instruction. */
const REASON = /^(.+?)(?:\s*[,;:.(—–]|\s+-\s|\s+(?=because\b))\s*(.*?)\)?$/;
const ANSWERS = [
  { kind: "accept", text: "accept", said: /^accept(ed)?( it)?( as (is|(a )?((documented|known) )?gap))?$/ },
  { kind: "fixed", text: "fixed by hand", said: /^(i )?fixed( it)?( by hand| manually)?$/ },
] as const;

/** `X1: accept`, `X1: fixed by hand`, or `X1:` and an instruction. `X1, X2:` decides both. */
export function parseDecisions(line: string): HumanDecision[] {
  const whole = toOneLine(line, Number.POSITIVE_INFINITY);
  const [, ids, text = whole] = ADDRESSED.exec(whole) ?? [];
  if (text === "") {
    throw new GatewrightError("invalid-decision", `"${whole}" decides nothing.`, {
      hint: 'Write "X1: accept", "X1: fixed by hand", or "X1: " and an instruction.',
    });
  }
  return (ids?.toUpperCase().match(/[A-Z]+\d+/g) ?? [null]).map((id) => ({ id, ...readAnswer(text) }));
}

function readAnswer(text: string): Omit<HumanDecision, "id"> {
  const [, opening = text, reason = ""] = REASON.exec(text.replace(/^\W+/, "")) ?? [];
  const words = opening
    .toLowerCase()
    .replaceAll(/[^a-z\d]+/g, " ")
    .trim();
  const answer = ANSWERS.find(({ said }) => said.test(words));
  // `accept, but log it` asks for work.
  if (answer === undefined || /^(but|if|only|unless|once|after|and|then)\b/i.test(reason))
    return { kind: "instruction", text };
  return { kind: answer.kind, text: reason === "" ? answer.text : `${answer.text}: ${reason}` };
}
