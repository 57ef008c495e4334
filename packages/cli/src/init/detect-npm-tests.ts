import type { RepoView } from "./repo-view.js";
import { REPORT, type TestSetup } from "./test-setup.js";

const NODE_TEST = /\b(node|tsx)\b.* --test\b/;
const NODE_FLAGS = "--test-reporter=junit --test-reporter-destination=junit.xml";

/** The project's own script always runs whole, with its `pretest`: it may build what it tests. */
export function detectNpmTests({ scripts, dependencies }: RepoView): TestSetup | null {
  const script = scripts.test;
  if (script === undefined || script.includes("no test specified")) return null;
  // npm appends our flags to the script's last command.
  const last = script.split(/&&|\|\||;/).at(-1) ?? script;

  if (/\bvitest\b/.test(last)) return describeVitest(last);
  if (/\bjest\b/.test(last)) {
    const command = "npm test -- --reporters=default --reporters=jest-junit";
    if (dependencies.has("jest-junit"))
      return { runner: "jest", command: `JEST_JUNIT_OUTPUT_FILE=${REPORT} ${command}`, junit: REPORT };
    return { runner: "jest", command: "npm test", advice: `install jest-junit and run \`${command}\`` };
  }
  if (/\bmocha\b/.test(last)) {
    const command = `npm test -- --reporter xunit --reporter-option output=${REPORT}`;
    return { runner: "mocha", command, junit: REPORT };
  }
  if (NODE_TEST.test(last)) return describeNodeTest(script.trim(), "pretest" in scripts || "posttest" in scripts);
  return { runner: "npm", command: "npm test", advice: "add your runner's JUnit reporter" };
}

// Vitest refuses an option that is given twice.
function describeVitest(script: string): TestSetup {
  const runner = "vitest";
  const once = /\s(--)?run\b/.test(script) ? [] : ["--run"];
  const spell = (flags: string[]): string => (flags.length === 0 ? "npm test" : `npm test -- ${flags.join(" ")}`);
  if (!/\s--output-?file\b/i.test(script)) {
    const reporters = ["default", "junit"].filter((name) => !new RegExp(`--reporters?[= ]${name}\\b`).test(script));
    const flags = [...once, ...reporters.map((name) => `--reporter=${name}`), `--outputFile.junit=${REPORT}`];
    return { runner, command: spell(flags), junit: REPORT };
  }
  const junit = /--output-?file(?:\.junit)?[= ]["']?([^\s"']+\.xml)/i.exec(script)?.[1];
  return { runner, command: spell(once), ...(junit ? { junit } : { advice: "add Vitest's JUnit reporter" }) };
}

// Node takes its flags only before the file names, so they cannot be appended.
function describeNodeTest(script: string, hasHooks: boolean): TestSetup {
  const runner = "node:test";
  const existing = /--test-reporter[= ]junit\s+--test-reporter-destination[= ](\S+\.xml)/.exec(script)?.[1];
  if (existing !== undefined) return { runner, command: "npm test", junit: existing };
  const commands = script.split(/[&|;]+/);
  // A second run would write over the first one's report.
  if (
    script.includes("--test-reporter") ||
    /\bcd\s/.test(script) ||
    commands.filter((it) => NODE_TEST.test(it)).length > 1
  ) {
    return { runner, command: "npm test", advice: `add \`${NODE_FLAGS}\` to the test script` };
  }
  // A lone command is spelt out, so that the lead can run it on the related files alone.
  const isLone = commands.length === 1 && !hasHooks && script.startsWith("node ");
  const command = isLone
    ? script.replace(/ --test(?!\S)/, ` --test ${NODE_FLAGS}`)
    : `NODE_OPTIONS="$NODE_OPTIONS ${NODE_FLAGS}" npm test`;
  return { runner, command, junit: "junit.xml" };
}
