// The same program gets the same verdict in every language.
import { describe, expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { apiSourceCheck } from "./source-check.js";
import { LANGUAGES } from "./test-support/languages.js";

/** Each case: what it is, the verdict on a promised 409, and its code. What stands before `null` is outside the handler. */
const listCases = ({ when, not, and, equals, set, give, unknown, declare, constant, repeat, helper, answer }) => {
  const refuse = answer(409);
  return [
    ["a branch that a request can take", "passed", when(unknown, refuse)],
    ["a dead branch", "mismatch", when(false, refuse)],
    ["the else of a branch that is always taken", "mismatch", when(true, answer(201), refuse)],
    ["a condition with a false half", "mismatch", when(and(unknown, false), refuse)],
    ["code after a return", "mismatch", answer(201), refuse],
    ["code after branches that all return", "mismatch", when(unknown, answer(201), answer(400)), refuse],
    ["a false flag", "mismatch", declare("taken", false), when("taken", refuse)],
    ["a true flag, negated", "mismatch", declare("free", true), when(not("free"), refuse)],
    ["a false constant", "mismatch", constant("STRICT", false), null, when("STRICT", refuse)],
    ["a flag that is cleared", "mismatch", declare("taken", true), set("taken", false), when("taken", refuse)],
    ["a flag that is set", "passed", declare("taken", false), set("taken", true), when("taken", refuse)],
    [
      "a flag that a branch sets",
      "passed",
      declare("taken", false),
      when(unknown, set("taken", true)),
      when("taken", refuse),
    ],
    [
      "a flag that a branch clears",
      "passed",
      declare("taken", true),
      when(unknown, set("taken", false)),
      when("taken", refuse),
    ],
    [
      "a flag that an earlier turn sets",
      "passed",
      declare("seen", false),
      repeat(`${when("seen", refuse)}\n${set("seen", true)}`),
    ],
    ["a flag that a loop may clear", "passed", declare("none", true), repeat(set("none", false)), when("none", refuse)],
    ["a comparison of known numbers", "mismatch", declare("count", 1), when(equals("count", 2), refuse)],
    ["a status in a variable", "passed", declare("status", 409), answer("status")],
    ["an overwritten variable", "mismatch", declare("status", 409), set("status", 400), answer("status")],
    [
      "a variable that one branch overwrites",
      "passed",
      declare("status", 409),
      when(unknown, set("status", 400)),
      answer("status"),
    ],
    [
      "a variable that both branches overwrite",
      "mismatch",
      declare("status", 409),
      when(unknown, set("status", 400), set("status", 404)),
      answer("status"),
    ],
    [
      "a variable that is overwritten where it is used",
      "mismatch",
      declare("status", 409),
      when(unknown, `${set("status", 400)}\n${answer("status")}`),
    ],
    ["a status from a helper", "passed", helper("choose", give(409)), null, answer("choose()")],
    ["a helper that nothing calls", "mismatch", helper("choose", give(409)), null, when(unknown, answer(400))],
  ];
};

async function judge({ wrap }, parts) {
  const split = parts.indexOf(null);
  const files = wrap(parts.slice(0, Math.max(split, 0)).join("\n"), parts.slice(split + 1).join("\n"));
  return runCheck(apiSourceCheck, files, [endpoint("POST /a", ["201", "409"])]);
}

describe.each(Object.entries(LANGUAGES))("in %s", (_name, language) => {
  for (const [title, outcome, ...parts] of listCases(language)) {
    test(`${title}: ${outcome}`, async () => {
      const { outcomes } = await judge(language, parts);
      expect(outcomes).toMatchObject({ "POST /a": "passed", "POST /a 409": outcome });
    });
  }

  test("40 helpers that each call the next three times cost only that call", async () => {
    const { helper, run, give, when, unknown, answer } = language;
    const helpers = Array.from({ length: 40 }, (_item, n) =>
      helper(`step${n}`, [...(n < 39 ? Array(3).fill(run(`step${n + 1}`)) : []), give(0)].join("\n")),
    );
    const code = [...helpers, helper("choose", give(409)), null, run("step0"), when(unknown, answer("choose()"))];
    expect(Object.values((await judge(language, code)).outcomes)).toEqual(["passed", "passed", "passed"]);
  });
});
