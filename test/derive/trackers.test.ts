// Bitbucket against a mock of its API, and Jira against a stand-in for its CLI. test/external has the real glab and gh.
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gatewright, gatewrightJson } from "../support/cli.js";
import { createFolder, createRepo, git, readFile } from "../support/project.js";
import { startMockApi } from "./mock-api.js";

const TOKEN = "not-a-real-token-4711";
const MARKER = ".kairos/.issue-writeback-declined";

describe("Bitbucket", () => {
  async function setUp({ raw = "Rooms get double booked.", refuse = () => false, files, env, race } = {}) {
    const issue = { title: "Rooms", content: { raw } };
    const values = [];
    const edit = (content) => {
      const change = { content: { old: issue.content.raw, new: content.raw } };
      for (const changes of [{}, change]) values.unshift({ id: values.length, changes });
      issue.content = content;
    };
    const api = await startMockApi(({ method, path, body, query }) => {
      if (refuse(method)) return refuse(method) === "hang" ? undefined : [403, { type: "error" }];
      if (race && path.endsWith("/7/changes") && query.sort === "-created_on") return [200, { values }];
      if (path !== "/repositories/team/rooms/issues/7") return [404, { type: "error" }];
      if (method === "PUT") for (const content of [...(race?.splice(0) ?? []), body.content]) edit(content);
      return [200, issue];
    });
    const root = createRepo(files);
    git(root, "remote", "add", "origin", "git@bitbucket.org:team/rooms.git");
    const settings = { BITBUCKET_API_URL: api.url, BITBUCKET_USER: "tester", BITBUCKET_TOKEN: TOKEN, ...env };
    const run = (args, input = "") => gatewrightJson(root, args, { input, env: settings });
    const save = async (reply, ...flags) =>
      run(["derive", "save", "-", ...flags], (await run(["derive", "--ref", "7", "--reply", reply])).stdout);
    return { issue, api, root, run, save };
  }

  it("appends the block with one PUT that holds only the description", async () => {
    const { api, save } = await setUp();
    expect((await save("add security-reviewer")).json).toMatchObject({
      status: "saved",
      reason: expect.stringContaining("history could not be read"),
    });
    const [put, ...others] = api.listWrites();
    const raw = "Rooms get double booked.\n\n## KAIROS Pipeline\n\nAdd: security-reviewer-agent\n";
    expect([put.body, others]).toEqual([{ content: { raw } }, []]);
    expect(put.headers.authorization).toBe(`Basic ${btoa(`tester:${TOKEN}`)}`);
  });

  it("puts back an edit that came between its read and its write", async () => {
    const { issue, save } = await setUp({ race: [{ raw: "Desks too." }] });
    expect((await save("skip pm")).json.reason).toBe("Saved to 7.");
    expect(issue.content.raw).toBe("Desks too.\n\n## KAIROS Pipeline\n\nSkip: pm-agent\n");
  });

  it("writes nothing in a dry run, and has no labels to set", async () => {
    const { api, run, save } = await setUp();
    expect((await save("skip pm", "--dry-run")).json).toMatchObject({ status: "saved", dryRun: true });
    expect((await run(["derive", "label", "--ref", "7", "--size", "M"])).json.status).toBe("skipped");
    expect(api.listWrites()).toEqual([]);
  });

  it("only reads when the prompt says to finalize, and has the Epic line for its only epic", async () => {
    const { api, run } = await setUp({ raw: "## KAIROS Pipeline\nEpic: ROOM-2" });
    const { json } = await run(["derive", "--ref", "7", "--prompt", "chiudiamo la issue"]);
    expect([json.epic, api.listWrites()]).toEqual([{ key: "ROOM-2" }, []]);
  });

  it("says that the service is withdrawn when an issue is not found", async () => {
    const { json } = await (await setUp()).run(["derive", "--ref", "8"]);
    expect(json.questions[0].text).toMatch(/HTTP 404.*withdrew.*Jira/);
  });

  it("honours don't-ask-again, except for a pipeline picked by hand", async () => {
    const { api, issue, root, run, save } = await setUp();
    await run(["derive", "save", "--dont-ask-again"]);
    expect(existsSync(join(root, MARKER))).toBe(true);
    expect((await save("skip pm")).json.status).toBe("declined");
    expect(api.listWrites()).toEqual([]);
    expect((await save("pick pm")).json.status).toBe("saved");
    expect(issue.content.raw).toContain("- [x] pm-agent");
  });

  it.each([
    ["a missing credential", { env: { BITBUCKET_TOKEN: undefined } }, "BITBUCKET_TOKEN"],
    ["a refused read", { refuse: () => true }, "HTTP 403"],
    ["a time-out", { refuse: () => "hang", files: { "gatewright.yaml": "tracker: {timeoutSeconds: 0.2}" } }, "within"],
  ])("prints the block, and writes nothing, after %s", async (_, options, reason) => {
    const { api, save } = await setUp(options);
    const { json, exitCode } = await save("skip pm");
    expect([exitCode, json.status, api.listWrites()]).toEqual([0, "not-saved", []]);
    expect(json.reason).toContain(reason);
    expect(json.block).toContain("Skip: pm-agent");
  });
});

describe("Jira", () => {
  const text = (words) => ({ type: "text", text: words });
  const description = {
    type: "doc",
    content: [
      { type: "heading", attrs: { level: 2 }, content: [text("KAIROS Pipeline")] },
      { type: "paragraph", content: [text("Effort: simple_fix"), { type: "hardBreak" }, text("Auto-fix: 3")] },
    ],
  };
  const parent = { key: "ROOM-2", fields: { issuetype: { name: "Epic" } } };

  function setUp(fields, script = "", files = {}) {
    const root = createFolder({
      ...files,
      "bin/jira": `#!${process.execPath}
        const args = process.argv.slice(2);
        const fs = require("node:fs");
        const fields = ${JSON.stringify({ summary: "Rooms", ...fields })};
        fs.appendFileSync("calls", JSON.stringify(args) + "\\n");
        ${script}
        if (args[1] === "view") console.log(JSON.stringify({ fields }));`,
    });
    chmodSync(join(root, "bin/jira"), 0o755);
    const env = { PATH: join(root, "bin"), JIRA_API_TOKEN: TOKEN };
    const run = (args, input = "") => gatewrightJson(root, args, { input, env });
    const listWrites = () =>
      readFile(root, "calls")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
        .filter((args) => args[1] !== "view");
    return { run, listWrites };
  }

  it.each([
    ["a document tree", description],
    [
      "wiki markup",
      "{code}\nh2. KAIROS Pipeline\nAuto-fix: 5\n{code}\nh2. KAIROS Pipeline\nEffort: simple_fix\nAuto-fix: 3",
    ],
  ])("reads the section from %s, and the epic from the parent", async (_, description) => {
    const { json } = await setUp({ description, parent }).run(["derive", "--ref", "ROOM-7"]);
    expect(json).toMatchObject({ effort: "simple_fix", autoFix: 3, epic: { key: "ROOM-2" } });
  });

  it("comments and prints the block, and never edits the description", async () => {
    const { run, listWrites } = setUp({ description, parent: { key: "ROOM-3" } });
    const pipeline = await run(["derive", "--ref", "ROOM-7", "--reply", "skip release-planner"]);
    expect(pipeline.json.epic).toBeNull();
    const { json } = await run(["derive", "save", "-"], pipeline.stdout);
    expect(json.status).toBe("commented");
    expect(json.block).toMatch(/Auto-fix: 3\nSkip: release-planner-agent/);
    expect(listWrites()).toEqual([["issue", "comment", "add", "ROOM-7", json.block, "--no-input"]]);
  });

  it("swaps the size label", async () => {
    const relabel = 'if (fs.readFileSync("calls", "utf8").includes("edit")) fields.labels = ["booking", "size:L"];';
    const { run, listWrites } = setUp({ labels: ["size:XS", "booking"] }, relabel);
    expect((await run(["derive", "label", "--ref", "ROOM-7", "--size", "L"])).json.status).toBe("saved");
    expect(listWrites()).toEqual([
      ["issue", "edit", "ROOM-7", "--label", "size:L", "--label", "-size:XS", "--no-input"],
    ]);
  });

  it("does not report a label that the tracker took and dropped", async () => {
    const { json } = await setUp({ labels: ["size:XS"] }).run(["derive", "label", "--ref", "ROOM-7", "--size", "L"]);
    expect(json).toMatchObject({ status: "not-saved", reason: expect.stringContaining("the issue has size:XS") });
  });

  it("records a pick by hand as a comment, and does not read a comment as a pipeline", async () => {
    const { run, listWrites } = setUp({ description: null, comment: { comments: [{ body: description }] } });
    const pipeline = await run(["derive", "--ref", "ROOM-7", "--reply", "pick pm"]);
    expect(pipeline.json).toMatchObject({ effort: "medium", startGateAsks: true });
    const { json } = await run(["derive", "save", "-"], pipeline.stdout);
    expect([json.status, listWrites()[0][4]]).toEqual(["commented", expect.stringContaining("- [x] pm-agent")]);
  });

  it("ends, at the time-out, a program that a wrapper script started", async () => {
    const wrap = `require("node:child_process").spawnSync(process.execPath, ["-e", "setTimeout(() => {}, 6e5)"], { stdio: "inherit" });`;
    const { run } = setUp({}, wrap, { "gatewright.yaml": "tracker: {timeoutSeconds: 1}" });
    expect((await run(["derive", "--ref", "ROOM-7"])).json.questions[0].text).toContain("within 1 s");
  });

  it("reads a section at the end of a long description", async () => {
    const { run } = setUp({
      description: `${"A line of a pasted log.\n".repeat(9000)}h2. KAIROS Pipeline\nAuto-fix: 3`,
    });
    expect((await run(["derive", "--ref", "ROOM-7"])).json.autoFix).toBe(3);
  });

  it("keeps a token out of the reason, even when the tool prints it", async () => {
    const { run } = setUp({}, 'console.error("401 for " + process.env.JIRA_API_TOKEN); process.exit(1);');
    const { json, stdout, stderr } = await run(["derive", "--ref", "ROOM-7"]);
    expect(json.questions[0].text).toContain("401 for ***");
    expect(stdout + stderr).not.toContain(TOKEN);
  });
});

describe("without a tracker", () => {
  it.each([
    ["https://gitlab.example/team/sub/rooms/-/issues/7", "glab"],
    ["https://github.example/team/rooms/issues/7#top", "gh"],
    ["https://jira.example/browse/ROOM-7", "jira"],
  ])("says which tool %s needs, and goes on", async (ref, tool) => {
    const root = createFolder();
    const { json, exitCode } = await gatewrightJson(root, ["derive", "--ref", ref], { env: { PATH: root } });
    expect(exitCode).toBe(0);
    expect(json.questions[0].text).toContain(`${tool} is not installed`);
  });

  it("refuses a reference that could be taken for an option", async () => {
    const { exitCode, stderr } = await gatewright(createFolder(), ["derive", "--ref=--web"]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("is not an issue reference")]);
  });
});
