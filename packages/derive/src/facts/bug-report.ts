import type { FactReport } from "./fact-values.js";

const FEATURE_TITLE =
  /^\W*(?:add|allow|build|create|implement|introduce|let|make|show|support|document|feat|feature)\b/i;
const FAULT_TITLE =
  /^\W*(?:bug|defect|regression)\b|\bcrash(?:es|ed|ing)\b|\b(?:crash|fails|error|hangs|freezes) (?:when|on|with|after|if|to)\b|\b(?:is|are) broken\b|\b(?:doesn'?t|does not|no longer|stopped) work|\bthrows\b|\breturns (?:a )?5\d\d\b/i;

const label = (words: string): RegExp => new RegExp(`^[#*_\\s>-]{0,12}(?:${words})[*_ ]{0,4}(?::|$)`, "im");

/** Each is enough alone. An offer that is declined costs one answer, but it stops an unattended run. */
const SIGNS: [sign: string, test: (text: string, title: string) => boolean][] = [
  [
    "its steps to reproduce",
    (text) => label("(?:steps |how )?to reproduce|repro(?:duction)?(?: steps)?|describe the bug").test(text),
  ],
  [
    "its expected and actual behaviour",
    (text) => ["expected", "actual"].every((word) => label(`${word}(?: behaviou?r| results?| output)?`).test(text)),
  ],
  [
    "its stack trace",
    (text) => /^[ \t]+at .{1,300}:\d+(?::\d+)?\)?\r?$|^Traceback \(most recent call last\)|^panic: /m.test(text),
  ],
  ["its first line", (_, title) => FAULT_TITLE.test(title) && !FEATURE_TITLE.test(title)],
];

/** Says whether the label, the issue or the prompt makes this a bug report. */
export function reportBug(labels: string[], texts: (string | undefined)[]): FactReport[] {
  const name = labels.find((each) => /^(?:(?:type|kind)\W+)?bug$/i.test(each));
  const sign = texts
    .filter((text) => text !== undefined)
    .flatMap((text) => SIGNS.filter(([, test]) => test(text, /\S.{0,300}/.exec(text)?.[0] ?? "")))[0]?.[0];
  const source = name === undefined ? sign : `the label ${name}`;
  return source === undefined ? [] : [{ origin: "project", source, values: { bugReport: true } }];
}
