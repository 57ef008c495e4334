// facts.md and decisions.md: two lists that only grow.
import * as z from "zod";
import { entries, entryTextSchema } from "../../parts/entries.js";
import { defineKind } from "../kind.js";
import { checkUniqueIds, findIds } from "../rules.js";

export interface Fact {
  id: string;
  /** The command or `path:line` that showed it. Null for the user's word. */
  verified: string | null;
  text: string;
  bearsOn: string[];
}

export interface KikoDecision {
  id: string;
  by: "user" | "controller";
  question: string;
  answer: string;
}

/** An id, a tag in square brackets that may hold one more level of them, and the rest. */
const TAGGED = /^[*_`]*(fact|decision) ?(\d{1,9})[*_`]*[\s:—–-]*[*_`]*\[((?:[^[\]]|\[[^[\]]*\])*)\][*_`]*:? *(.*)$/is;
const BEARS_ON = /(?:[—–-]\s{1,4})?[*_]{0,2}bears\s{1,4}on[*_]{0,2}:/gi;

const factEntries = entries<Fact>({
  schema: () =>
    z.strictObject({
      id: z.string().regex(/^FACT\d+$/),
      verified: z.string().nullable().default(null),
      text: entryTextSchema(),
      bearsOn: z.array(z.string()).default(() => []),
    }),
  parse(entry) {
    const [, word = "", number, tag = "", rest = ""] = TAGGED.exec(entry) ?? [];
    const source = /^(?:user$|verified\b:?(.*))/is.exec(tag.trim());
    if (word.toUpperCase() !== "FACT" || source === null) return undefined;
    const end = [...rest.matchAll(BEARS_ON)].at(-1)?.index ?? rest.length;
    const bearsOn = findIds(rest.slice(end).toUpperCase(), "DECISION|[RDAO]");
    return { id: `FACT${number}`, verified: source[1]?.trim() ?? null, text: rest.slice(0, end).trim(), bearsOn };
  },
  print: ({ id, verified, text, bearsOn }) =>
    `${id} [${verified === null ? "user" : `verified: ${verified}`}] ${text}${bearsOn.length > 0 ? ` — bears on: ${bearsOn.join(", ")}` : ""}`,
  form: "FACT1 [verified: command or path:line] statement — bears on: R1",
  insists: (text, isBullet) => isBullet || /^\W*fact ?\d|FACT\d+\s\[/i.test(text),
  lines: "read",
});

const decisionEntries = entries<KikoDecision>({
  schema: () =>
    z.strictObject({
      id: z.string().regex(/^DECISION\d+$/),
      by: z.enum(["user", "controller"]),
      question: z.string().trim(),
      answer: entryTextSchema().default(""),
    }),
  parse(entry) {
    const [, word = "", number, tag = "", rest = ""] = TAGGED.exec(entry) ?? [];
    const by = tag.trim().toLowerCase();
    if (word.toUpperCase() !== "DECISION" || (by !== "user" && by !== "controller")) return undefined;
    const [question = "", ...answer] = rest.split("\n");
    return { id: `DECISION${number}`, by, question: question.trim(), answer: answer.join("\n").trim() };
  },
  print: ({ id, by, question, answer }) => `${id} [${by}] ${question}\n${answer}`.trimEnd(),
  form: "DECISION1 [user] question, with the answer on the next line",
  insists: (text, isBullet) => isBullet || /^\W*decision ?\d|DECISION\d+\s\[/i.test(text),
  lines: "read",
});

export const facts = defineKind({
  summary: "What is known about the project, for every role. Entries are added, and never changed.",
  path: /(?:^|\/)\.kiko\/docs\/[^/]+\/facts\.md$/,
  recognises: ({ title, lines }) =>
    /^facts\d{8}/.test(title) || lines.some((line) => /^\W*FACT\d+\W+(?:user|verified)/.test(line)),
  title: "Facts",
  body: () => ({ facts: factEntries }),
  check(data, flag) {
    checkUniqueIds(data.facts, ["facts"], flag);
    for (const [index, { id, bearsOn }] of data.facts.entries()) {
      const expected = "DECISION, R or D ids";
      if (bearsOn.length === 0) {
        flag({ rule: "missing-value", message: `${id} does not say what it bears on.`, expected }, ["facts", index]);
      }
      for (const found of bearsOn.filter((target) => /^[AO]/.test(target))) {
        flag({ rule: "dangling-id", message: `${id} bears on ${found}, expected ${expected}.`, found, expected }, [
          "facts",
          index,
        ]);
      }
    }
  },
});

export const kikoDecisions = defineKind({
  summary: "What was decided on the way to a spec, and since. Entries are added, and never changed.",
  path: /(?:^|\/)\.kiko\/docs\/[^/]+\/decisions\.md$/,
  recognises: ({ lines }) => lines.some((line) => /^\W*DECISION\d+\W+(?:user|controller)/.test(line)),
  title: "Decisions",
  body: () => ({ decisions: decisionEntries }),
  check({ decisions }, flag) {
    checkUniqueIds(decisions, ["decisions"], flag);
    for (const [index, { id, answer }] of decisions.entries()) {
      if (answer !== "") continue;
      flag({ rule: "missing-value", message: `${id} has no answer.`, expected: "an indented line below it" }, [
        "decisions",
        index,
      ]);
    }
    const [first] = decisions;
    if (first !== undefined && (first.by !== "user" || !/^\W*outcome\b/i.test(first.question))) {
      const message = 'The first decision should be the user\'s "Outcome".';
      flag({ rule: "missing-value", severity: "warning", message, expected: "[user] Outcome" }, ["decisions", 0]);
    }
  },
});
