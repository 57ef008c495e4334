import type { Layer } from "@gatewright/project";
import { digest, showsFailedTest, showsPassedTest, toOneLine } from "@gatewright/project";
import type { TestFault, TestResult, TestRun } from "@gatewright/tests";
import { type Attribution, type AttributionInput, attributeFailure, createTitleMatcher } from "@gatewright/tests";
import type { Findings } from "../model/findings.js";
import { type Concern, NOWHERE, type Observation, type Problem } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

export interface RunInput extends AttributionInput {
  root: string;
  layersInScope: Layer[];
  /** Identifies the code that was tested. */
  code: string;
  hasTestFiles: boolean;
  reassigned: Findings["failures"];
}

/** Enough to recognise the failure by. The test log has the rest. */
const MESSAGE_LENGTH = 160;
/** For each layer. Beyond it, one cause is likely, and nobody reads on. */
const FAILURES_LISTED = 25;
export const TEST_RUN = "test run";
const EXPECTED: Record<TestFault["setting"], string> = {
  "test.prepare": "that it succeeds",
  "test.command": "a command that runs to its end",
  "test.junit": "a whole report from this run",
  "test.coverage": "a whole report from this run",
};

/** Whether the suite ran, and who is to mend each failure. */
export function observeTestRun(run: TestRun, input: RunInput): Observation[] {
  const faults = run.faults.map((fault) => describeFault(fault, run, input));
  const { exitCode, results } = run;
  if (exitCode === null) return faults;

  const failures = results?.filter(({ outcome }) => outcome === "failed") ?? [];
  if (failures.length > 0)
    return [...faults, ...gatherRest(failures.map((failure) => describeFailure(failure, input)))];
  if (exitCode !== 0) return [...faults, describeExitCode(run, input)];
  if (faults.length > 0) return faults;

  const subject = { layer: "tests", field: TEST_RUN, source: SOURCES.test } as const;
  const passed = results?.filter(({ outcome }) => outcome === "passed").length;
  if (passed) return [{ outcome: "passed", ...subject, evidence: `${passed} passed` }];
  if (passed === undefined) {
    if (showsFailedTest(run.output)) return [doubtExitCode("a summary that counts failed tests", input)];
    const hasPassed = showsPassedTest(run.output);
    if (hasPassed) return [{ outcome: "passed", ...subject, evidence: "exit code 0, and the runner's summary" }];
    if (hasPassed === null && input.hasTestFiles) return [doubtExitCode("no sign that a test ran", input)];
  }
  const difference = { expected: "at least one test", found: "no tests ran" };
  return [{ outcome: "mismatch", ...subject, rule: "no-tests", args: {}, ...difference, ...NOWHERE }];
}

/** `true` exits with 0 too. A person may vouch for the command, but only on this code. */
function doubtExitCode(sign: string, { code }: RunInput): Concern {
  return {
    outcome: "concern",
    layer: "tests",
    field: TEST_RUN,
    rule: "tests-unproven",
    args: { sign, tree: code },
    expected: "a report or a summary that shows the tests passing",
    found: `exit code 0, with ${sign}`,
    ...NOWHERE,
    why: "Set test.junit in gatewright.yaml, or accept the exit code for this code.",
  };
}

/** Each layer gets its first failures one by one, and the rest as one row. */
function gatherRest(failures: Problem[]): Problem[] {
  return [...new Set(failures.map(({ layer }) => layer))].flatMap((layer) => {
    const own = failures.filter((failure) => failure.layer === layer);
    const [next, ...rest] = own.slice(FAILURES_LISTED);
    if (next === undefined || rest.length === 0) return own;
    const row: Problem = {
      ...next,
      field: "further failing tests",
      rule: "tests-failed",
      args: { titles: digest(JSON.stringify([next, ...rest].map(({ field }) => field).sort())) },
      expected: "a pass",
      found: `${rest.length + 1} more failures`,
      detail: "the report that test.junit names lists them all",
    };
    return [...own.slice(0, FAILURES_LISTED), row];
  });
}

function describeFault({ setting, text }: TestFault, { output }: TestRun, input: RunInput): Problem {
  const problem = { field: setting, rule: "test-setup", args: { setting }, expected: EXPECTED[setting], found: text };
  const why = `The tests prove nothing until ${setting} works, so this cannot be accepted. See gatewright.yaml.`;
  if (setting !== "test.prepare") return { outcome: "concern", layer: null, ...problem, ...NOWHERE, why };
  const attribution = attributeFailure(fromOutput(output), input);
  return assign({ ...problem, detail: quoteOutput(output, input.root) }, attribution, input, why);
}

function describeFailure(failure: TestResult, input: RunInput): Problem {
  const attribution = attributeFailure(failure, input);
  const contains = createTitleMatcher(failure.title);
  const layer = input.reassigned.find(({ test }) => contains(test))?.layer ?? attribution.layer;
  const problem = {
    field: `test: ${hideRoot(failure.title, input.root)}`,
    rule: "test-failed",
    args: { title: hideRoot(failure.title, input.root) },
    expected: "a pass",
    found: "a failure",
    // node:test escapes the quotes in a message twice.
    detail: toOneLine(hideRoot(failure.message, input.root).replaceAll("&quot;", '"'), MESSAGE_LENGTH),
  };
  return assign(problem, { ...attribution, layer }, input, "Nothing shows which layer must mend this test.");
}

function describeExitCode({ exitCode, results, output }: TestRun, input: RunInput): Problem {
  const found = `exit code ${exitCode}${results === null ? "" : ", though the report shows no failure"}`;
  // The code says nothing of which test failed, so accepting it must not cover other code.
  const identity = { rule: "exit-code", args: { exitCode, tree: input.code } };
  const problem = {
    field: TEST_RUN,
    ...identity,
    expected: "exit code 0",
    found,
    detail: quoteOutput(output, input.root),
  };
  // The output holds the titles of passing tests too, so only its frames say anything.
  const attribution = attributeFailure(fromOutput(output), input);
  return assign(problem, attribution, input, "No report names a failing test, and the output points to no layer.");
}

function assign(
  problem: Pick<Concern, "field" | "rule" | "args" | "expected" | "found" | "detail">,
  { layer, file, line }: Attribution,
  { layersInScope }: RunInput,
  why: string,
): Problem {
  const placed = { ...problem, file, line };
  if (layer === null) return { outcome: "concern", layer, ...placed, why };
  if (layersInScope.includes(layer)) return { outcome: "mismatch", layer, ...placed, source: SOURCES.test };
  return { outcome: "concern", layer: null, ...placed, why: `The fix belongs to ${layer}, which is out of scope.` };
}

function fromOutput(output: string): TestResult {
  return { title: "", outcome: "failed", message: "", detail: output, fileHints: [] };
}

/** The first line that speaks of an error. Timings and counts would make two equal runs read differently. */
function quoteOutput(output: string, root: string): string {
  return hideRoot(output.split("\n").find((line) => /error|fail(ed|ure)|not found/i.test(line)) ?? "", root);
}

function hideRoot(text: string, root: string): string {
  return text.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
}
