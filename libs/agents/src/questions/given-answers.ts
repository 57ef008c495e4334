import { GatewrightError } from "@gatewright/project";
import type { Question, Reply } from "./question.js";

/** One `--answer`. */
export interface GivenAnswer {
  typed: string;
  id: string;
  value: string;
}

export function parseGivenAnswers(answers: string[]): GivenAnswer[] {
  return answers.map((typed) => {
    const [, id = "", value = ""] = /^([^=]*)=(.*)$/s.exec(typed)?.map((part) => part.trim()) ?? [];
    if (id !== "" && value !== "") return { typed, id, value };
    throw new GatewrightError("usage", `Cannot read the answer "${typed}".`, {
      hint: "Write it as --answer ID=OPTION.",
    });
  });
}

/** The first answer for this question's id that is not among those already spent. */
export function findGivenAnswer(
  question: Pick<Question, "id">,
  given: GivenAnswer[],
  spent: string[],
): GivenAnswer | undefined {
  const unspent = [...given];
  for (const typed of spent) {
    const index = unspent.findIndex((answer) => answer.typed === typed);
    if (index !== -1) unspent.splice(index, 1);
  }
  return unspent.find(({ id }) => isSameWord(id, question.id));
}

export function parseReply({ id, options }: Question, value: string): Reply {
  const [word = "", ...rest] = value.split(":");
  const text = rest.join(":").trim();
  const option = options.find((each) => isSameWord(each.id, word));
  const refuse = (cause: string, hint: string): GatewrightError =>
    new GatewrightError("invalid-answer", `"${value}" does not answer the question ${id}: ${cause}.`, { hint });

  if (option === undefined)
    throw refuse("there is no such option", `Choose from ${options.map((each) => each.id).join(", ")}.`);
  if (text !== "" && !option.input) throw refuse("that option takes no text", `Write --answer ${id}=${option.id}.`);
  if (text === "" && option.input && !option.input.optional) {
    throw refuse("that option needs text", `Write --answer "${id}=${option.id}: <${option.input.label}>".`);
  }
  return text === "" ? { option: option.id } : { option: option.id, text };
}

function isSameWord(a: string, b: string): boolean {
  const normalize = (word: string): string =>
    word
      .trim()
      .toLowerCase()
      .replaceAll(/[\s_]+/g, "-");
  return normalize(a) === normalize(b);
}
