import { parseXml, ReportError, type XmlElement } from "./xml.js";

export interface TestResult {
  /** The names of its suites, its class and itself. */
  title: string;
  outcome: "passed" | "failed" | "skipped";
  /** The first line of the failure. Empty otherwise. */
  message: string;
  /** The whole failure, with its stack. */
  detail: string;
  /** What the report offers as the test's file. Runners use different attributes, and some none. */
  fileHints: string[];
  /** It passed only when it was tried again. */
  wasRetried?: boolean;
  /** The report does not say so: it has a failure and a pass under one title. */
  isRetryInferred?: boolean;
  /** It is the failure of a whole suite, and no test. */
  isSuite?: boolean;
}

/** Counts `testcase` elements: the totals in the attributes often disagree with them. */
export async function readJunit(text: string): Promise<TestResult[]> {
  const roots = await parseXml(text);
  if (!roots.some(isSuite)) throw new ReportError("is not a JUnit report: it has no <testsuite> or <testsuites>");
  return roots.flatMap((root) => readElement(root, []));
}

/**
 * Some runners list each attempt of a retried test. Two tests may share a title too, so attempts are told from
 * namesakes only in a run that the runner itself calls a success.
 */
export function foldRetries(results: TestResult[], exitCode: number | null): TestResult[] {
  const identify = ({ title, fileHints }: TestResult): string => JSON.stringify([title, fileHints]);
  const last = new Map(results.map((result) => [identify(result), result]));
  const failures = results.filter(({ outcome }) => outcome === "failed");
  // node:test names no file, and lists no attempts.
  const isAttempt = (failure: TestResult): boolean =>
    last.get(identify(failure))?.outcome === "passed" && !failure.fileHints.includes("test");
  if (exitCode !== 0 || !failures.every(isAttempt)) return results;
  const retried = new Set(failures.map(identify));
  return results
    .filter(({ outcome }) => outcome !== "failed")
    .map((result) => (retried.has(identify(result)) ? { ...result, wasRetried: true, isRetryInferred: true } : result));
}

function readElement(element: XmlElement, suites: XmlElement[]): TestResult[] {
  if (element.name === "testcase") return [readCase(element, suites)];
  if (!isSuite(element)) return [];
  const path = element.name === "testsuite" ? [...suites, element] : suites;
  const listed = element.children.flatMap((child) => readElement(child, path));
  const results = element.attributes.name === "pytest" ? dropAttempts(listed) : listed;
  // A suite whose set-up broke may hold the error itself.
  return element.children.some(isFailure) ? [...results, { ...readCase(element, suites), isSuite: true }] : results;
}

/** pytest gives no two tests one title. An attempt that was followed by another has no outcome, which reads as a pass. */
function dropAttempts(results: TestResult[]): TestResult[] {
  const last = new Map(results.map((result) => [result.title, result]));
  const attempts = new Set(
    results.filter((result) => result.outcome === "passed" && last.get(result.title) !== result),
  );
  const retried = new Set([...attempts].map(({ title }) => title));
  return results
    .filter((result) => !attempts.has(result))
    .map((result) =>
      result.outcome === "passed" && retried.has(result.title) ? { ...result, wasRetried: true } : result,
    );
}

function readCase({ attributes, children }: XmlElement, suites: XmlElement[]): TestResult {
  const { name = "", classname = "", file = "" } = attributes;
  const suiteNames = suites.map((suite) => suite.attributes.name ?? "");
  const failures = children.filter(isFailure);
  const detail = failures.map((failure) => `${failure.attributes.message ?? ""}\n${failure.text}`.trim()).join("\n");
  // node:test gives every case the class `test`.
  const parts = [...suiteNames, classname === "test" ? "" : classname, name].map((part) => part.trim());
  const hints = [file, ...suites.map((suite) => suite.attributes.file ?? ""), classname, ...suiteNames, name];
  return {
    title: [...new Set(parts)].filter((part) => part !== "").join(" > "),
    outcome: judge(attributes, children),
    message: detail.split("\n", 1)[0]?.trim() ?? "",
    detail,
    fileHints: hints.filter((hint) => hint !== ""),
    ...(children.some((child) => child.name.startsWith("flaky")) && { wasRetried: true }),
  };
}

function judge({ status = "", result = "" }: XmlElement["attributes"], children: XmlElement[]): TestResult["outcome"] {
  const skip = children.find((child) => child.name === "skipped");
  // node:test lets a todo test fail without failing the run.
  if (skip?.attributes.type !== "todo" && children.some(isFailure)) return "failed";
  if (skip !== undefined) return "skipped";
  // GoogleTest and CTest say it in an attribute alone.
  if (/^(fail|error)/i.test(status)) return "failed";
  return /notrun|disabled|skip|suppressed/i.test(`${status} ${result}`) ? "skipped" : "passed";
}

function isSuite({ name }: XmlElement): boolean {
  return name === "testsuites" || name === "testsuite";
}

function isFailure({ name }: XmlElement): boolean {
  return name === "failure" || name === "error";
}
