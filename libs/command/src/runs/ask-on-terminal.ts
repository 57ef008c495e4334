import { isCancel, log, select, text } from "@clack/prompts";
import { removeControlCharacters } from "../format.js";

export interface TerminalQuestion {
  id: string;
  text: string;
  options: { id: string; description: string; input?: { label: string; optional?: boolean } }[];
  recommended?: string;
}

export interface TerminalReply {
  option: string;
  text?: string;
}

/** Undefined when the person presses Escape or Ctrl-C. */
export async function askOnTerminal(
  question: TerminalQuestion,
  runSignal: AbortSignal,
): Promise<TerminalReply | undefined> {
  const output = process.stderr;
  // A prompt never removes its listener, so each question gets a signal of its own.
  const signal = AbortSignal.any([runSignal]);
  log.message(removeControlCharacters(question.text), { output });
  const option = await select({
    message: removeControlCharacters(question.id),
    options: question.options.map(({ id, description }) => ({
      value: id,
      label: removeControlCharacters(`${id}: ${description}`),
    })),
    initialValue: question.recommended,
    output,
    signal,
  });
  if (isCancel(option)) return undefined;
  const input = question.options.find(({ id }) => id === option)?.input;
  if (input === undefined) return { option };

  const validate = (value = ""): string | undefined =>
    input.optional || value.trim() ? undefined : "This option needs text.";
  const typed = await text({ message: input.label, validate, output, signal });
  return isCancel(typed) ? undefined : { option, text: typed.trim() || undefined };
}
