import { by, createProject, playLayers, QUICK_TESTS } from "./project.js";
import * as reports from "./reports.js";

const SHELF = "src/shelf.js";

/** A small change to code that exists. `turns` come before the usual ones. */
export function createSmallFix({
  issue = "## KAIROS Pipeline\n\nSize: XS\n",
  turns = [],
  config = "",
  runsTests = false,
} = {}) {
  const project = createProject({ command: runsTests ? undefined : QUICK_TESTS, built: true, issue, config });
  project.write({ ".kairos/.manual-qa": "no\n" });
  const edit = (note, on, kind = note) =>
    by("implementer-coder", reports.implementation([SHELF], { kind }), on, {
      files: { [SHELF]: `${project.code.backend[SHELF]}// ${note}\n` },
    });
  project.script([
    ...turns,
    by("impact-assessment", reports.impact(reports.SMALL)),
    ...["loop iteration 1", "loop iteration 2", "fix pass after the review gate"].map((kind) =>
      edit(kind, { pass_kind: kind }),
    ),
    edit("initial", {}),
    by("code-reviewer", reports.codeReview()),
  ]);
  return project;
}

export const MEDIUM_ANSWERS = [
  "layered=layered",
  "publish=no",
  ...["architecture", "plan", "implementation", "review", "release", "documentation"].map((gate) => `${gate}=approve`),
];

/** A feature that needs a design, is built in layers with one fix round, and is reviewed, released and documented. */
export function createMediumFeature({
  issue = "## KAIROS Pipeline\n\nAdd: implementer-lead-agent\n",
  turns = [],
} = {}) {
  const project = createProject({ issue });
  const ledgerUpdate = {
    constraints: [{ row: "new", text: "POST /packets numbers packets from 1", category: "OTHER" }],
  };
  project.script([
    ...turns,
    by("impact-assessment", reports.impact()),
    by("pm", reports.requirements({ ledgerUpdate, risks: [reports.row("R1", "low", "Varieties are misspelt")] })),
    by("architect", project.architecture),
    ...playLayers(project, { drift: true }),
    by("code-reviewer", reports.codeReview()),
    by("security-reviewer", reports.securityReview()),
    by("test-verifier", reports.testVerification()),
    by("qa-plan", reports.qaPlan()),
    by("release-planner", reports.deploymentPlan()),
    by("documentation", reports.documentation(false), { step: "draft" }),
    by(
      "documentation",
      reports.documentation(true),
      { step: "write" },
      { files: { "README.md": "Shelve a packet.\n" } },
    ),
  ]);
  return project;
}

export const SLICE_ANSWERS = [
  ...["requirements", "architecture", "plan", "review", "qa"].map((gate) => `${gate}=approve`),
  "qa-dir=default",
  "publish=no",
];

/** Two slices, each with an endpoint of its own. The design covers both, and each run's code only what is due. */
export function createSlicedFeature() {
  const agents = ["pm", "architect", "implementer-coder", "test-verifier", "qa-plan"];
  const issue = `## KAIROS Pipeline\n\nAuto-fix: 1\n\n${agents.map((name) => `- [x] ${name}-agent\n`).join("")}`;
  const project = createProject({ issue, settings: "", command: QUICK_TESTS });
  const { tests, backend, database } = project.code;
  const first = { ...tests, ...database, ...backend, "src/app.js": backend["src/app.js"].replace(/app\.get.*\n/, "") };
  const second = { "src/app.js": backend["src/app.js"] };
  const forSlice = (id, files, criteriaMapping) => {
    const on = { says: `${id} (THIS RUN)` };
    return [
      by("implementer-coder", reports.soloPlan(Object.keys(files)), { ...on, step: "3a" }),
      by("implementer-coder", reports.implementation(Object.keys(files)), on, { files }),
      by("test-verifier", reports.testVerification(criteriaMapping), on),
    ];
  };
  const catalogueChanges = [{ id: "MT1", action: "add", area: "src" }];
  project.script([
    by("pm", reports.requirements(reports.SLICED)),
    by("architect", project.architecture.replace("### `GET /packets`", "### `GET /packets` (S2)")),
    ...forSlice("S1", first, [
      { criterion: "AC-1", tests: "POST /packets 201" },
      { criterion: "AC-2", tests: "" },
    ]),
    ...forSlice("S2", second, [{ criterion: "AC-2", tests: "GET /packets 200" }]),
    by("qa-plan", reports.qaPlan({ delivery: "file", manualCases: reports.MANUAL_CASES, catalogueChanges })),
  ]);
  return project;
}
