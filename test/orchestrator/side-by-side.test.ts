import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MIGRATION } from "../lead/seed-library.js";
import { gatewright } from "../support/cli.js";
import { git, readFile, writeFiles } from "../support/project.js";
import { HAS_NAMESPACES } from "../support/sandbox.js";
import { createProject, FEATURE, FOLDER, instead, planProject, playLayers } from "./support/project.js";
import { layerReport } from "./support/reports.js";

const MEDDLED = "-- by the backend\n";
const listViolations = ({ text }) => text.match(/(?<=^- ).*/gm);
/** A shell line that is true once the other layer has reached its own. */
const meet = ({ stage }, own, other) => `touch ${stage}/${own}; [ -e ${stage}/${other} ]`;

/** Every layer's files lie in `src/`. */
async function planMixedProject() {
  const project = createProject({ designed: true });
  project.replace("gatewright.yaml", '["migrations/**"]', '["migrations/**", "src/**/*.sql"]');
  await project.lead("plan");
  return project;
}

describe.runIf(HAS_NAMESPACES)("with private folders", () => {
  test("an edit to a file that its owner is writing at that moment is seen, and neither version is lost", async () => {
    const project = await planProject();
    const turns = playLayers(project);
    project.script([
      instead(turns, "backend", "green", { files: { [MIGRATION]: MEDDLED }, waitsFor: meet(project, "b", "d") }),
      instead(turns, "database", "green", { waitsFor: meet(project, "d", "b") }),
      ...turns,
    ]);
    const question = await project.build();
    expect(question).toMatchObject({ id: "forbidden-edit", exitCode: 4 });
    const [violation, ...others] = listViolations(question);
    expect(violation).toContain(`${MIGRATION} belongs to the database layer, and the backend layer changed it`);
    expect(others).toEqual([]);
    const aside = /set aside as (.*)/.exec(violation)[1];
    expect([MIGRATION, aside].map((path) => readFile(project.root, path))).toEqual([
      project.code.database[MIGRATION],
      MEDDLED,
    ]);
    expect(await project.build(["forbidden-edit=reverted"])).toMatchObject({ kind: "complete" });
    expect(readdirSync(join(project.root, FOLDER, ".gatewright/views"))).toEqual([]);
  });

  test("a file that its owner only claims stays as the other layer left it, until a person undoes that", async () => {
    const project = await planProject();
    const turns = playLayers(project);
    const smuggled = "migrations/002_seed.up.sql";
    const output = layerReport("database", "green", [...Object.keys(project.code.database), smuggled]);
    project.script([
      instead(turns, "backend", "green", { files: { [smuggled]: MEDDLED } }),
      instead(turns, "database", "green", { output }),
      ...turns,
    ]);
    const expected = [`${smuggled} belongs to the database layer, and the backend layer changed it`];
    expect(listViolations(await project.build())).toEqual(expected);
    expect(readFile(project.root, smuggled)).toBe(MEDDLED);
    expect(listViolations(await project.build(["forbidden-edit=reverted"]))).toEqual(expected);
    rmSync(join(project.root, smuggled));
    expect(await project.build(["forbidden-edit=reverted"], "--max-dispatches", "3")).toMatchObject({ id: "limit" });
  });

  test("a stage that was begun without them gets them for the calls that are left", async () => {
    const project = await planProject();
    const turns = playLayers(project);
    const files = { "src/shelf.js": `${project.code.backend["src/shelf.js"]}// by the database\n` };
    project.script([instead(turns, "database", "green", { files }), ...turns]);
    expect(await project.build([], "--max-dispatches", "2")).toMatchObject({ id: "limit" });
    const journal = `${FOLDER}/.gatewright/journal.jsonl`;
    const lines = readFile(project.root, journal).split("\n");
    const older = lines.filter((line) => !/\/(private folders|merged|copies removed)"/.test(line));
    expect(older.length).toBeLessThan(lines.length);
    project.write({ [journal]: older.join("\n") });
    expect(listViolations(await project.build(["limit=continue"]))).toEqual([
      "src/shelf.js belongs to the backend layer, and the database layer changed it",
    ]);
  });

  test("a folder that its owner makes anew is no hiding place", async () => {
    const project = await planProject();
    const turns = playLayers(project);
    const remake = `${meet(project, "d", "b")} && rm -r migrations && mkdir migrations`;
    project.script([
      instead(turns, "backend", "green", {
        files: { [MIGRATION]: `${project.code.database[MIGRATION]}${MEDDLED}` },
        waitsFor: `touch ${project.stage}/b; [ -e ${FOLDER}/03-layer-database.md ]`,
      }),
      instead(turns, "database", "green", { waitsFor: remake }),
      ...turns,
    ]);
    expect(listViolations(await project.build())).toEqual([expect.stringContaining("migrations/ was removed or made")]);
  });

  test("an ignored file in another layer's folder is neither overwritten nor deleted", async () => {
    const project = await planProject();
    const turns = playLayers(project);
    const mine = { "migrations/.env": "mine", "migrations/.env.test": "mine too" };
    project.write({ ...mine, ".git/info/exclude": ".env*\n" });
    const meddling = { files: { "migrations/.env": "theirs" }, waitsFor: "rm migrations/.env.test" };
    project.script([instead(turns, "backend", "green", meddling), ...turns]);
    const { stderr } = await project.build([], "--max-dispatches", "3");
    expect(Object.keys(mine).map((path) => readFile(project.root, path))).toEqual(Object.values(mine));
    expect(readFile(project.root, /migrations\/\.env \((.*?)\)/.exec(stderr)[1])).toBe("theirs");
  });

  test("a new ignored folder comes whole from one layer, and a folder may become a file", async () => {
    const project = await planMixedProject();
    const turns = playLayers(project);
    project.write({ ".git/info/exclude": "node_modules/\n", "src/settings/a.js": "" });
    git(project.root, "add", "src/settings");
    const files = { "src/node_modules/a/new.js": "", "src/settings": "" };
    project.script([
      instead(turns, "backend", "green", {
        files,
        waitsFor: "rm -r src/settings",
        output: layerReport("backend", "green", [
          ...Object.keys(project.code.backend),
          "src/settings",
          "src/settings/a.js",
        ]),
      }),
      instead(turns, "database", "green", { files: { "src/node_modules/a/old.js": "" } }),
      ...turns,
    ]);
    const { kind, stderr } = await project.build();
    expect(kind, stderr).not.toBe("error");
    const list = (folder) => readdirSync(join(project.root, folder, "a"));
    expect([list("src/node_modules"), list(/node_modules\/ \((.*)\)/.exec(stderr)[1])]).toEqual([
      ["new.js"],
      ["old.js"],
    ]);
    expect(project.listCalls()).toContain("backend refactor");
  });

  test("layers that share a folder work at the same time, and a kill loses none of it", async () => {
    const project = await planMixedProject();
    const turns = playLayers(project);
    const query = { "src/list.sql": "SELECT 1;\n" };
    const output = layerReport("database", "green", [...Object.keys(project.code.database), "src/list.sql"]);
    project.script([
      instead(turns, "backend", "green", { waitsFor: meet(project, "b", "d") }),
      { on: { layer: "database", recovery: "true" }, output },
      instead(turns, "database", "green", {
        files: query,
        output,
        waitsFor: meet(project, "d", "b"),
        hangsUnless: "go",
      }),
      ...turns,
    ]);
    const child = gatewright(project.root, ["build", FEATURE, "--no-judge"]);
    const hasEnded = () => project.has("_usage.md") && /backend-agent \| — \| accepted/.test(project.read("_usage.md"));
    await expect.poll(() => hasEnded() && project.has("03-layer-database.md"), { timeout: 300_000 }).toBe(true);
    child.kill("SIGKILL");
    await child;
    writeFiles(project.stage, { go: "" });
    const result = await project.build();
    expect(result, JSON.stringify(result)).toMatchObject({ kind: "complete" });
    for (const [path, text] of Object.entries({ ...project.code.backend, ...query }))
      expect(readFile(project.root, path)).toBe(text);
  });

  test("source that git ignores is seen although it was written in a copy", async () => {
    const project = await planMixedProject();
    const turns = playLayers(project);
    project.write({ ".git/info/exclude": "lib/\n" });
    const files = {
      "src/lib/limit.js": "export const LIMIT = 5;\n",
      "src/shelf.js": `import "./lib/limit.js";\n${project.code.backend["src/shelf.js"]}`,
    };
    const waitsFor = `grep -q 'backend-agent.*accepted' ${FOLDER}/_usage.md`;
    project.script([
      instead(turns, "backend", "green", { files }),
      instead(turns, "database", "green", { waitsFor }),
      ...turns,
    ]);
    expect(await project.build()).toMatchObject({
      id: "settings-changed",
      text: expect.stringContaining("src/lib/limit.js is imported"),
    });
  });
});

test.each([
  ["with one call at a time", (text) => `${text}  parallel: 1\n`, ""],
  ["when one owns files at the root", (text) => text.replace('"src/**"', '"src/**", "*.go"'), "owns *.go"],
])("the layers take turns %s, and each is checked by itself", async (_, edit, reason) => {
  const project = await planProject();
  project.write({ "gatewright.yaml": edit(readFile(project.root, "gatewright.yaml")) });
  const turns = playLayers(project);
  project.script([instead(turns, "backend", "green", { files: { [MIGRATION]: MEDDLED } }), ...turns]);
  const { text, stderr } = await project.build();
  expect(text).toContain(
    `While teammate-backend-agent ran, changes were made that are not allowed there:\n- ${MIGRATION} was modified`,
  );
  expect(stderr.includes("take turns") && stderr.includes(reason)).toBe(reason !== "");
  expect(project.listCalls()).toEqual(["tests red", "database green", "backend green"]);
  expect(existsSync(join(project.root, FOLDER, ".gatewright/views"))).toBe(false);
});

test("in one tree, the reports and the clients tell who changed a file", async () => {
  const project = await planProject({ config: "sandbox: { use: never }\n" });
  const turns = playLayers(project);
  const [smuggled, down] = ["migrations/002_seed.up.sql", "migrations/001_packets.down.sql"];
  project.script([
    instead(turns, "backend", "green", {
      files: { [MIGRATION]: MEDDLED, [smuggled]: "SELECT 1;\n" },
      output: layerReport("backend", "green", [...Object.keys(project.code.backend), down]),
      waitsFor: `echo '${JSON.stringify({ type: "edit", path: join(project.root, MIGRATION) })}'`,
    }),
    instead(turns, "database", "green", { waitsFor: `grep -qs backend ${MIGRATION}` }),
    ...turns,
  ]);
  expect(listViolations(await project.build())).toEqual([
    `${down} belongs to the database layer, and the backend layer reports it too`,
    `${MIGRATION} belongs to the database layer, and the backend layer edited it`,
    `${smuggled} changed, and the database layer, which owns it, does not report that for green`,
  ]);
});
