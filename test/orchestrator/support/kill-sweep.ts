import { expect } from "vitest";
import { gatewrightKilledAt } from "../../support/kill.js";
import { readFile } from "../../support/project.js";
import { by, FEATURE, toFlags } from "./project.js";
import { codeReview, context, requirements, row, SLICED } from "./reports.js";
import { createMediumFeature, createSlicedFeature, createSmallFix, MEDIUM_ANSWERS, SLICE_ANSWERS } from "./stories.js";

const fault = codeReview([row("I1", "high", "src/shelf.js:1 loses a packet")]);

export const STORIES = {
  "a small fix with a review loop and a fix pass": {
    create: () =>
      createSmallFix({
        turns: [by("code-reviewer", codeReview(), { says: "had to mend" }), by("code-reviewer", fault)],
      }),
    answers: ["04/I1=mitigate", "review=approve", "recheck=approve"],
  },
  "a layered feature": {
    create: createMediumFeature,
    answers: MEDIUM_ANSWERS,
  },
  "a second slice, with its archive, QA delivery and clean-up": {
    async create() {
      const project = createSlicedFeature();
      await project.run([...SLICE_ANSWERS, "cleanup=keep"]);
      return project;
    },
    answers: ["new-run=2", ...SLICE_ANSWERS, "cleanup=delete"],
    outside: [".kairos/_qa-regression.md", `docs/qa-plans/${FEATURE}.md`],
  },
  "an analysis with its context, a deferred risk and child issues": {
    create: () =>
      createMediumFeature({
        issue: "## KAIROS Pipeline\n\nAreas: analysis\n",
        turns: [
          by("context-extractor", context()),
          by("pm", requirements({ ...SLICED, risks: [row("R1", "high", "Packets get damp")] })),
        ],
      }),
    flags: ["--context"],
    answers: ["01/R1=defer", "requirements=approve", "architecture=approve"],
  },
};

/**
 * Runs one command again and again, killing it at each of the given writes in turn, until it is no longer killed
 * or has been `most` times.
 * The outcome must be that of a run that nobody killed. Returns the number of kills.
 */
export async function sweep({ create, answers, flags = [], outside = [] }, writes, most = Number.POSITIVE_INFINITY) {
  const [calm, killed] = [await create(), await create()];
  expect(await calm.run(answers, ...flags)).toMatchObject({ kind: "complete" });
  const args = ["run", "--issue", "issue.md", "--no-judge", "--json", ...flags, ...toFlags(answers)];
  let kills = 0;
  for (; kills < most; kills += 1) {
    const result = await gatewrightKilledAt(writes[kills % writes.length], killed.root, args, {
      only: /(\.kairos|qa-plans)\/.*(?<!\.lock|\.log)$/,
    });
    // The last write comes after the outcome is shown, and the next command would be a new one.
    if (!result.killed || result.stdout !== "") {
      expect(JSON.parse(result.stdout), result.stdout + result.stderr).toMatchObject({ kind: "complete" });
      break;
    }
    expect(kills).toBeLessThan(500);
  }
  if (kills === most) expect(await killed.run(answers, ...flags)).toMatchObject({ kind: "complete" });
  expect(readOutcome(killed)).toEqual(readOutcome(calm));
  for (const path of outside) expect(readFile(killed.root, path)).toBe(readFile(calm.root, path));
  // A call that a kill cut short says so. No other is made twice.
  const listFirstCalls = (project) => project.calls().filter(({ recovery }) => !recovery).length;
  expect(listFirstCalls(killed)).toBeLessThanOrEqual(listFirstCalls(calm));
  expect(new Set(killed.listCalls())).toEqual(new Set(calm.listCalls()));
  return kills;
}

function readOutcome(project) {
  const files = Object.entries(project.files()).filter(([name]) => !/^\.gatewright|_usage/.test(name));
  return Object.fromEntries(
    files.map(([name, text]) => [name, text.replaceAll(/\d{4}-\d\d-\d\dT[\d:]+Z|(?<=on the tree )\w+/g, "")]),
  );
}
