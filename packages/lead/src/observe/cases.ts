// Whether each planned test case is met: by traffic, by the database check, or by a test that names it.
import type { DrawnResponse } from "@gatewright/checks";
import { isAbout, isCriterionCase } from "@gatewright/contracts";
import type { KnownTest, ResultFinder, TestRun } from "@gatewright/tests";
import { createTitleMatcher, listSenders, nameSender } from "@gatewright/tests";
import { NOWHERE, normalize, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

export interface CaseInput {
  run: TestRun;
  findResults: ResultFinder;
  /** Null without a usable JUnit report. */
  tests: KnownTest[] | null;
  /** Null when the tests sent the app no request at all. */
  drawn: DrawnResponse[] | null;
  /** The responses that a test's own stub gave. */
  stubbed: string[];
  /** The points of the other layers. */
  checked: Observation[];
  /** The plan is ours, so the tests were told of its cases. */
  areBinding: boolean;
  /** A test file failed as a whole, so its tests were never reported. */
  someFileBroke: boolean;
}

const BROKEN_FILE = "a test file failed before it reported its tests";

export function aboutCase(name: string): { layer: "tests"; source: string; field: string } {
  return { layer: "tests", source: SOURCES.test, field: `case ${name}` };
}

export function observeCases(names: string[], input: CaseInput): Observation[] {
  const drawn = new Map(input.drawn?.map((response) => [normalize(response.name), response]));
  const titles = new Map(input.tests?.map((test) => [test, createTitleMatcher(test.title)]));
  return names.flatMap((name) => {
    const naming = [...titles]
      .filter(([test, contains]) => contains(name) || test.cites?.includes(name))
      .map(([test]) => test);
    const response = drawn.get(normalize(name));
    if (response !== undefined) return observeResponse(name, response, naming, input);
    if (input.stubbed.includes(name)) return leave(name, "only a stub in the tests' own code gave this response");
    return /^Table \S+$/.test(name) ? observeTable(name, input) : observeNamed(name, naming, input);
  });
}

function observeResponse(name: string, response: DrawnResponse, naming: KnownTest[], input: CaseInput): Observation[] {
  const senders = listSenders(response.exchanges, input.run, input.findResults);
  const passing = senders.filter(({ outcome }) => outcome === "passed");
  const proof = passing.find(({ inHook }) => !inHook) ?? passing[0];
  if (proof !== undefined)
    return [{ outcome: "passed", ...aboutCase(name), evidence: `drawn by ${nameSender(proof)}` }];
  // The failure is a row of its own.
  if ([...senders, ...naming].some(({ outcome }) => outcome === "failed")) return [];

  const endpoint = name.split(" ", 2).join(" ");
  if (
    input.checked.some(
      ({ outcome, layer, field }) => outcome === "mismatch" && layer === "backend" && [name, endpoint].includes(field),
    )
  ) {
    return leave(name, "the app does not give this response, so no test can draw it");
  }
  if (input.someFileBroke) return leave(name, BROKEN_FILE);
  if (input.run.exitCode !== 0)
    return leave(name, "no passing test drew it, and a failing one may not have come so far");
  if (response.isInDoubt) return leave(name, "a test drew this status, but no error code could be read in the body");
  if (!input.areBinding) return leave(name, "no passing test drew it, and this plan does not ask for that");
  const found = input.stubbed.includes(name)
    ? "only a stub gave it"
    : senders.length > 0
      ? "only a skipped test drew it"
      : "no test drew it";
  const identity = {
    rule: "test-case",
    args: { name, isSkipped: [...senders, ...naming].some(({ outcome }) => outcome === "skipped") },
  };
  return [
    {
      outcome: "mismatch",
      ...aboutCase(name),
      ...identity,
      expected: "a passing test that gets this response from the app",
      found,
      ...NOWHERE,
    },
  ];
}

function observeTable(name: string, { checked }: CaseInput): Observation[] {
  const table = name.slice("Table ".length);
  const points = checked.filter(({ layer, field }) => layer === "database" && isAbout(field, table));
  if (points.some(({ outcome }) => outcome === "mismatch")) return [];
  if (!points.some(({ outcome }) => outcome === "passed"))
    return leave(name, "the database check did not see the table");
  return [{ outcome: "passed", ...aboutCase(name), evidence: "the database check" }];
}

function observeNamed(
  name: string,
  naming: KnownTest[],
  { tests, areBinding, someFileBroke }: CaseInput,
): Observation[] {
  if (tests === null) return leave(name, "no JUnit report shows the tests' titles");
  // The failure is a row of its own.
  if (naming.some(({ outcome }) => outcome === "failed")) return [];
  const proof = naming.find(({ outcome, doubtful }) => outcome === "passed" && !doubtful);
  if (proof !== undefined) return [{ outcome: "passed", ...aboutCase(name), evidence: `test "${proof.title}"` }];
  if (naming.some(({ doubtful }) => doubtful)) return leave(name, "its test did not run, and test files have changed");
  if (!areBinding) return leave(name, "no passing test's title contains its name, and this plan does not ask for that");
  if (someFileBroke) return leave(name, BROKEN_FILE);
  const expected = isCriterionCase(name)
    ? `a test that cites "${name}" in its title or a comment`
    : `a test whose title contains "${name}"`;
  const found = naming.length > 0 ? "only a skipped test" : "no such test";
  const identity = { rule: "test-case", args: { name, isSkipped: naming.length > 0 } };
  return [{ outcome: "mismatch", ...aboutCase(name), ...identity, expected, found, ...NOWHERE }];
}

function leave(name: string, reason: string): Observation[] {
  return [{ outcome: "unchecked", ...aboutCase(name), reason }];
}
