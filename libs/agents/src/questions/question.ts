import * as z from "zod";

export interface Question {
  /** What `--answer` calls it, such as `land` or `X1`. It may come up many times in a run. No `=`. */
  id: string;
  /** Names this one occasion. The answer is journalled under it, and a key is never asked twice. */
  key: string;
  text: string;
  options: QuestionOption[];
  /** The option that a terminal starts on. It is never taken unasked. */
  recommended?: string;
}

export interface QuestionOption {
  /** No `:`. */
  id: string;
  description: string;
  /** The option takes free text, given as `--answer "ID=OPTION: text"`. */
  input?: { label: string; optional?: boolean };
  /** The answer holds for this command only, as "not now" does, so the next one asks again. */
  transient?: boolean;
  /** What the option acts on, such as files. An `--answer` does not reach further than the question last printed. */
  covers?: string[];
  /** An `--answer` counts only once the question has been printed with all that the option covers. */
  mustBeShown?: boolean;
  /** An `--answer` counts at once, but covers only what a printed question has shown. */
  coversOnlyShown?: boolean;
}

export interface Reply {
  option: string;
  text?: string;
}

export interface Answer extends Reply {
  id: string;
  key: string;
  /** As the option had it when it was chosen. */
  covers?: string[];
}

export const questionDocumentSchema = z.object({
  kind: z.literal("question"),
  id: z.string(),
  text: z.string(),
  options: z.array(z.string()),
  /** What each option does. */
  descriptions: z.record(z.string(), z.string()),
  /** For each option that takes free text, what that text is. */
  inputs: z.record(z.string(), z.object({ label: z.string(), optional: z.boolean().optional() })),
  recommended: z.string().optional(),
});
export type QuestionDocument = z.infer<typeof questionDocumentSchema>;

export function createQuestionDocument({ id, text, options, recommended }: Question): QuestionDocument {
  return {
    kind: "question",
    id,
    text,
    options: options.map((option) => option.id),
    descriptions: Object.fromEntries(options.map((option) => [option.id, option.description])),
    inputs: Object.fromEntries(options.flatMap((option) => (option.input ? [[option.id, option.input]] : []))),
    recommended,
  };
}
