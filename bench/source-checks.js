// The API and frontend checks on generated projects of 500 and 2,000 files.
import { fileURLToPath } from "node:url";
import { CLI, createFolder, measureInterleaved, medianMs, medianRatio, peakMb, reportTarget } from "./measure.js";

const SIZES = [500, 2000];
const FILES_IN_FEATURE = 4;
const HELPERS_IN_FILE = 14;
const ENDPOINTS = 25;

export function run() {
  const jobs = {};
  for (const size of SIZES) {
    const files = createProject(size);
    const megabytes = Object.values(files).join("").length / 2 ** 20;
    console.log(`${size} files: ${megabytes.toFixed(1)} MB of source`);
    jobs[size] = {
      args: [CLI, "lead", "check", "all", "--contracts", "contracts.md", "--strict"],
      cwd: createFolder(files),
    };
  }
  const { cwd } = jobs[2000];
  jobs.api = { args: [CLI, "lead", "check", "api", "--contracts", "contracts.md", "--strict"], cwd };
  jobs.parse = { args: [fileURLToPath(new URL("parse-only.cjs", import.meta.url)), "src"], cwd };
  const samples = measureInterleaved(jobs, 3);
  for (const size of SIZES) {
    console.log(`${size} files: ${medianMs(samples[size]).toFixed(0)} ms, ${peakMb(samples[size]).toFixed(0)} MB`);
  }
  // Four times the files, with a tenth to spare for noise.
  reportTarget("time for 2,000 files over time for 500", medianRatio(samples[2000], samples[500]), 4.4, "x");
  reportTarget("peak memory for 2,000 files", peakMb(samples[2000]), 500, " MB");
  console.log(
    `the server's 1,000 files: ${medianMs(samples.api, "cpuMs").toFixed(0)} ms of CPU to check, ${medianMs(samples.parse, "cpuMs").toFixed(0)} to parse`,
  );
  reportTarget("CPU time of the API check over only parsing", medianRatio(samples.api, samples.parse, "cpuMs"), 3, "x");
  reportTarget("peak memory of the API check", peakMb(samples.api), 500, " MB");
}

function createProject(size) {
  const ids = Array.from({ length: size / FILES_IN_FEATURE }, (_, id) => id);
  return {
    "gatewright.yaml": "layers:\n  backend: src/**\n  frontend: web/**\n",
    "contracts.md": `# Architecture\n\n## API Contracts\n\n${ids.slice(-ENDPOINTS).map(describeEndpoint).join("\n")}`,
    "src/app.ts": [
      'import express from "express";',
      ...ids.map((id) => `import { router${id} } from "./f${id}/routes.js";`),
      "const app = express();",
      ...ids.map((id) => `app.use("/api/shelves${id}", router${id});`),
      "app.listen(3000);",
    ].join("\n"),
    ...Object.assign({}, ...ids.map(createFeature)),
  };
}

function describeEndpoint(id) {
  return `### \`POST /api/shelves${id}/{id}\`

**Response \`4xx/5xx\`**

| Status | Error | Meaning |
| --- | --- | --- |
| 409 | full_${id} | no room |
`;
}

function createFeature(id) {
  return {
    [`src/f${id}/routes.ts`]: `import { Router } from "express";
import { shelve } from "./service.js";
export const router${id} = Router();
router${id}.get("/", (request, response) => response.json([]));
router${id}.post("/:id", async (request, response) => {
  if (!(await shelve(request.body))) return response.status(409).json({ error: "full_${id}" });
  response.status(201).json({});
});
${createHelpers()}`,
    [`src/f${id}/service.ts`]: `import { helper0 as neighbour } from "../f${id >> 1}/service.js";
export const shelve = async (book) => book.fits && helper${HELPERS_IN_FILE - 1}(book.rows, neighbour(book.rows, 1));
${createHelpers()}`,
    [`web/f${id}/api.ts`]: `export const shelve = async (shelf) => (await fetch(\`/api/shelves${id}/\${shelf}\`, { method: "POST" })).json();
${createHelpers()}`,
    [`web/f${id}/Shelf.tsx`]: `import { shelve } from "./api";
export const Shelf = ({ shelf }) => <button onClick={async () => (await shelve(shelf)).error === "full_${id}"}>Add</button>;
${createHelpers()}`,
  };
}

/** Each calls the two before it, so following every call would take exponential time. */
function createHelpers() {
  const createHelper = (
    _,
    index,
  ) => `export function helper${index}(rows: { name: string; size: number }[], limit: number) {
  const kept = rows.filter((row) => row.size > limit).map(({ name, size }) => ({ label: \`\${name}: \${size}\`, size }));
  if (kept.length === 0) {
    return { total: 0, labels: [] };
  }
  const earlier = ${index < 2 ? "[]" : `[helper${index - 1}(rows, limit), helper${index - 2}(rows, limit)]`};
  return { total: kept.reduce((sum, row) => sum + row.size, 0), labels: kept.map((row) => row.label), earlier };
}
`;
  return Array.from({ length: HELPERS_IN_FILE }, createHelper).join("\n");
}
