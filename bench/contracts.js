// `lead draft` and `report` on generated projects of 500 and 2,000 endpoints.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, createFolder, measureInterleaved, medianMs, medianRatio, peakMb, reportTarget } from "./measure.js";

const SIZES = [500, 2000];
const ENDPOINTS_IN_FILE = 20;

export function run() {
  const jobs = {};
  for (const size of SIZES) {
    const cwd = createFolder(createProject(size));
    const gatewright = (...args) => execFileSync(process.execPath, [CLI, ...args], { cwd, stdio: "ignore" });
    execFileSync("git", ["init", "--quiet"], { cwd });
    gatewright("lead", "draft");
    cpSync(join(cwd, "docs/contracts.md"), join(cwd, ".kairos/all/02-architecture.md"));
    gatewright("lead", "plan", "all");
    // No test covers the cases, so the verdict is `fix`, with a row for each endpoint.
    measureInterleaved({ verify: { args: [CLI, "lead", "verify", "all"], cwd, exitCode: 1 } }, 0);
    const before = () => rmSync(join(cwd, "docs"), { recursive: true, force: true });
    jobs[`draft ${size}`] = { args: [CLI, "lead", "draft"], cwd, before };
    // Half of the endpoints are there, and the others are added between them.
    const half = readFileSync(join(cwd, "docs/contracts.md"), "utf8").replaceAll(/^### .*[02468]`\n[^#]*/gm, "");
    const restore = () => writeFileSync(join(cwd, "half.md"), half);
    jobs[`second draft ${size}`] = { args: [CLI, "lead", "draft", "--contracts", "half.md"], cwd, before: restore };
    jobs[`report ${size}`] = { args: [CLI, "report", "all", "--format", "html"], cwd };
  }
  const samples = measureInterleaved(jobs, 3);
  for (const [name, each] of Object.entries(samples)) {
    console.log(`${name} endpoints: ${medianMs(each).toFixed(0)} ms, ${peakMb(each).toFixed(0)} MB`);
  }
  for (const job of ["draft", "second draft", "report"]) {
    const ratio = medianRatio(samples[`${job} 2000`], samples[`${job} 500`], "cpuMs");
    reportTarget(`${job}: time for 2,000 endpoints over time for 500`, ratio, 4.4, "x");
  }
}

function createProject(size) {
  const files = Array.from({ length: size / ENDPOINTS_IN_FILE }, (_, id) => id);
  const writeRoute = (_, id) =>
    `router.post("/shelves${id}", (req, res) => { shelf.parse(req.body); res.status(201).json({ id: ${id} }); });`;
  const router = [
    'import express from "express";\nimport { z } from "zod";',
    "const shelf = z.object({ name: z.string().max(40) });\nexport const router = express.Router();",
    ...Array.from({ length: ENDPOINTS_IN_FILE }, writeRoute),
  ].join("\n");
  return {
    ".gitignore": ".kairos\ndocs\nhalf.md\njunit.xml\n",
    "package.json": '{ "type": "module", "dependencies": { "express": "^5.0.0" } }',
    "gatewright.yaml": `layers: { backend: src/**, tests: test/** }
test: { command: node --test --test-reporter=junit --test-reporter-destination=junit.xml, junit: junit.xml }`,
    "test/a.test.js": 'import test from "node:test";\ntest("runs", () => {});',
    "src/app.js": [
      'import express from "express";\nconst app = express();',
      ...files.map((id) => `import { router as r${id} } from "./r${id}.js";\napp.use("/rooms${id}", r${id});`),
      "app.listen(3000);",
    ].join("\n"),
    ...Object.fromEntries(files.map((id) => [`src/r${id}.js`, router])),
  };
}
