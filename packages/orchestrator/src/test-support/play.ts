// Plays a workflow on a real folder, in this process. Agents are functions, and their history is kept in memory.
import { join } from "node:path";
import { parseArtifact } from "@gatewright/artifacts";
import { loadLedger } from "@gatewright/ledger";
import * as reports from "../../../../test/orchestrator/support/reports.js";
import { createFolder, EMPTY_REPOSITORY, readFile, writeFiles } from "../../../../test/support/project.js";
import { runWholePipeline } from "../phases/whole-pipeline.js";
import { decideNext } from "../workflow/decide-next.js";
import { openRecords } from "../workflow/records.js";

export { reports };

export const FOLDER = ".kairos/issue-3_shelf";
export const section = (...lines) => `# Shelf\n\n## KAIROS Pipeline\n\n${lines.join("\n")}\n`;
export const pick = (...agents) =>
  section("Effort: medium", "Auto-fix: 0", "", ...agents.map((name) => `- [x] ${name}-agent`));

let edits = 0;
export const implement =
  (data = {}) =>
  ({ lines, write }) => {
    if (lines.step === "3a") return reports.soloPlan(["src/shelf.js"]);
    edits += 1;
    write({ "src/shelf.js": `// edit ${edits}\n` });
    return reports.implementation(["src/shelf.js"], { kind: lines.pass_kind, data });
  };

const USUAL = {
  "bug-triage": reports.triage(),
  "impact-assessment": reports.impact(reports.SMALL),
  pm: reports.requirements(),
  "implementer-coder": implement(),
  "implementer-tdd": implement(),
  "code-reviewer": reports.codeReview(),
  "security-reviewer": reports.securityReview(),
  "test-verifier": reports.testVerification(),
  "qa-plan": reports.qaPlan(),
  "release-planner": reports.deploymentPlan(),
};

/** An agent is its output, a function that gives it, or a list of those whose last repeats. Undefined writes nothing. */
export function createPlay({
  issue = section("Size: XS"),
  agents = {},
  files = {},
  request = {},
  workflow = undefined,
} = {}) {
  const root = createFolder({
    ...EMPTY_REPOSITORY,
    ".git/info/exclude": ".kairos\n",
    ".kairos/.manual-qa": "no\n",
    ".kairos-cfg/config": "cleanup: keep\n",
    "src/shelf.js": "",
    "gatewright.yaml": "test: { command: echo 1 passing }\n",
    ...files,
  });
  const feature = { name: "issue-3_shelf", root, path: join(root, FOLDER) };
  const journalFolder = join(feature.path, ".gatewright");
  const [calls, answers, prompts, notices] = [[], [], [], []];
  const history = {
    calls,
    answers,
    usage: { dispatches: 0, durationMs: 0 },
    findCall: (id) => calls.find((call) => call.id === id),
    findAnswer: (key) => answers.find((answer) => answer.key === key),
  };
  const records = openRecords(journalFolder);
  const write = (more) => writeFiles(root, more);
  const read = (file) => readFile(feature.path, file);
  const asked = { issueText: issue, replies: [], ...request };

  function callAgent({ id, role, prompt, output }) {
    const name = role.replace(/-agent$/, "");
    const lines = Object.fromEntries(
      prompt
        .split("\n\n", 1)[0]
        .split("\n")
        .map((line) => line.split(/: (.*)/, 2)),
    );
    const turns = [agents[name] ?? USUAL[name]].flat();
    const turn = turns[Math.min(calls.filter((call) => call.role === role).length, turns.length - 1)];
    const text = typeof turn === "function" ? turn({ lines, write, read, root }) : turn;
    if (text !== undefined) writeFiles("/", { [output]: text });
    calls.push({ id, role, state: "ended", attempts: 1, usage: {}, durationMs: 0 });
    prompts.push({ name, lines, prompt });
  }

  /** Goes on until the end, a question without an answer, or the dispatch after a job's second failure. */
  async function go(given = [], { judge = true } = {}) {
    const unused = [...given];
    const setting = { feature, journalFolder, records, judge, notify: (line) => notices.push(line) };
    for (;;) {
      const { step, flow } = decideNext(workflow ?? ((each) => runWholePipeline(each, asked)), setting, history);
      flow.recordObservations();
      if (step.type === "finish") return { ...step.value, changedFiles: [...flow.trace.changedFiles] };
      if (step.type === "act") await step.perform();
      if (step.type === "judge")
        Object.assign(history.findCall(step.id), {
          verdict: step.failure ? "failed" : "accepted",
          failure: step.failure,
        });
      if (step.type === "dispatch") {
        if (step.calls.some(({ id }) => id.endsWith(" 3")) && unused.shift() !== "limit=continue")
          return { id: "limit", text: calls.at(-1).failure };
        for (const call of step.calls) await step.prepare(call);
        step.calls.forEach(callAgent);
      }
      if (step.type !== "ask") continue;
      const { id, key, options } = step.question;
      const index = unused.findIndex((answer) => answer.startsWith(`${id}=`));
      if (index === -1) return step.question;
      const [, option, text] = /=([\w-]+)(?:: (.*))?/.exec(unused.splice(index, 1)[0]);
      if (!options.some((each) => each.id === option)) throw new Error(`${id} has no option ${option}`);
      answers.push({ id, key, option, text });
    }
  }

  return {
    go,
    root,
    records,
    write,
    read,
    prompts,
    notices,
    ledger: () => loadLedger(feature.path),
    data: (file) => parseArtifact(read(file), { file: `${FOLDER}/${file}` }).data,
    listCalls: () => prompts.map(({ name, lines }) => [name, lines.step, lines.wave].filter(Boolean).join(" ")),
  };
}
