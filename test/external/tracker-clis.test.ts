// The real glab and gh, from .tools/trackers (.ci/run installs them), against mocks of their APIs on loopback.

import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { attachFile, postComment, postEpicComment } from "../../packages/derive/src/internal.js";
import { startMockApi } from "../derive/mock-api.js";
import { gatewrightJson } from "../support/cli.js";
import { createFolder, createRepo, git } from "../support/project.js";
import { showVersions, TOKEN, TOOLS, TRACKER_CLIS } from "./support/tracker-clis.js";

const FACTS = JSON.stringify({ size: "L", domains: ["backend"], contractChange: false, changeKind: "code" });
const PROSE = "- Rooms can be **double booked**: `$(id)` ✓\r\n\r\n";
const DESCRIPTION = `${PROSE}## KAIROS Pipeline\r\n\r\nAuto-fix: 2\r\n\r\nAgreed at the stand-up.\r\n\r\n## Notes\r\n`;

function answerAsGitLab(issue, { method, path, body }) {
  if (path === "/api/v4/projects/team%2Frooms") return [200, { id: 1, path_with_namespace: "team/rooms" }];
  if (path !== "/api/v4/projects/team%2Frooms/issues/7") return [404, { message: "404 Not found" }];
  if (method === "PUT") {
    const split = (list) => (list ? list.split(",") : []);
    issue.description = body.description ?? issue.description;
    issue.labels = [...new Set([...issue.labels, ...split(body.add_labels)])].filter(
      (label) => !split(body.remove_labels).includes(label),
    );
  }
  const epic = { id: 42, iid: 5, group_id: 9, title: "Bookings" };
  const web_url = "https://gitlab.localhost/team/rooms/-/issues/7";
  const times = { created_at: "2024-01-01T00:00:00Z", updated_at: "2024-01-01T00:00:00Z" };
  return [
    200,
    { id: 70, iid: 7, title: "Rooms", state: "opened", author: { username: "t" }, epic, web_url, ...times, ...issue },
  ];
}

function answerAsGitHub(issue, { method, path, body }) {
  const [, rest] = /^\/repos\/team\/rooms\/issues\/7(.*)$/.exec(path) ?? [];
  if (rest === undefined) return [404, { message: "Not Found" }];
  if (method === "PATCH") issue.description = body.body;
  if (method === "POST" && rest === "/labels") issue.labels = [...new Set([...issue.labels, ...body.labels])];
  if (method === "DELETE") issue.labels = issue.labels.filter((name) => rest !== `/labels/${encodeURIComponent(name)}`);
  const labels = issue.labels.map((name) => ({ name }));
  return [200, rest === "" ? { number: 7, title: "Rooms", body: issue.description, labels } : labels];
}

const TRACKERS = [
  {
    tool: "glab",
    ...TRACKER_CLIS.glab,
    link: "https://gitlab.localhost/team/rooms/-/issues/7",
    epic: { key: "&5", id: 42, groupId: 9 },
    answer: answerAsGitLab,
  },
  {
    tool: "gh",
    ...TRACKER_CLIS.gh,
    link: "https://github.localhost/team/rooms/issues/7",
    epic: null,
    answer: answerAsGitHub,
  },
];

describe.each(TRACKERS)("$tool", ({ tool, host, link, epic, answer, env, listHomeFiles }) => {
  beforeAll(() => expect(existsSync(join(TOOLS, tool)), `${tool} is not in ${TOOLS}; .ci/run installs it`).toBe(true));

  async function setUp({ description = DESCRIPTION, intercept = () => null, files = {} } = {}) {
    const issue = { description, labels: ["booking", "size:XS"] };
    const api = await startMockApi((request) => {
      const reply = intercept(request);
      return reply === null ? answer(issue, request) : reply;
    });
    const homeFiles = listHomeFiles(api);
    const home = createFolder(homeFiles);
    for (const path of Object.keys(homeFiles)) chmodSync(join(home, path), 0o600);
    const root = createRepo({ "facts.json": FACTS, ...files });
    git(root, "remote", "add", "origin", `https://${host}/team/rooms.git`);
    // With the mock as the proxy for everything, no request can leave this machine.
    const sandbox = { PATH: `${TOOLS}:/usr/bin:/bin`, HOME: home, HTTP_PROXY: api.url, HTTPS_PROXY: api.url, ...env };
    const run = (args, input = "") => gatewrightJson(root, args, { input, env: sandbox, extendEnv: false });
    const derive = (...args) => run(["derive", "--facts", "facts.json", "--ref", "#7", ...args]);
    return { issue, api, run, derive, root, sandbox };
  }

  it("reads the description, the labels and the epic", async () => {
    const { run } = await setUp();
    const { json } = await run(["derive", "--ref", "#7"]);
    expect(json).toMatchObject({ source: "override", autoFix: 2, effort: "simple_fix", epic });
    expect(json.reasons.effort).toContain("size:XS");
  });

  it("posts a comment", async () => {
    const isPost = ({ method, path }) => method === "POST" && /\/issues\/7\/(notes|comments)$/.test(path);
    const { api, root, sandbox } = await setUp({ intercept: (request) => (isPost(request) ? [201, { id: 1 }] : null) });
    for (const name of Object.keys({ ...process.env, ...sandbox })) vi.stubEnv(name, sandbox[name]);
    onTestFinished(() => vi.unstubAllEnvs());
    const text = "## QA Test Plan\n\n| `$(id)` | ✓ |";
    expect(await postComment(root, "#7", `\x1b[31m${text}\x07`)).toMatchObject({ ok: true });
    expect(api.listWrites()).toMatchObject([{ body: { body: text } }]);
  });

  it.each(["#7", link])("attaches a file to %s, and comments on its epic, where the tracker can", async (ref) => {
    const intercept = ({ method }) => (method === "POST" ? [201, { markdown: "[plan](/uploads/1)" }] : null);
    const { api, root, sandbox } = await setUp({ intercept, files: { "plan.md": "Shelve one." } });
    for (const name of Object.keys({ ...process.env, ...sandbox })) vi.stubEnv(name, sandbox[name]);
    onTestFinished(() => vi.unstubAllEnvs());
    const results = [
      await attachFile(root, ref, join(root, "plan.md")),
      await postEpicComment(root, ref, epic, "@a\n/close"),
    ];
    expect(results).toMatchObject([{ value: epic && "[plan](/uploads/1)" }, { value: epic !== null }]);
    const writes = [
      { path: "/api/v4/projects/team%2Frooms/uploads", body: expect.stringMatching(/filename="plan.md".*Shelve one/s) },
      { path: "/api/v4/groups/9/epics/42/notes", body: { body: "@a\n\\/close" } },
    ];
    expect(api.listWrites()).toMatchObject(epic ? writes : []);
  });

  it("reads an issue by its address", async () => {
    const { run } = await setUp();
    expect((await run(["derive", "--ref", link])).json).toMatchObject({ source: "override", autoFix: 2 });
  });

  it("saves a correction into the description as it is now, and only once", async () => {
    const { issue, api, run, derive } = await setUp();
    const pipeline = await derive("--reply", "auto-fix 3");
    issue.description += "Edited meanwhile.";
    expect((await run(["derive", "save", "-"], pipeline.stdout)).json.status).toBe("saved");
    expect(issue.description).toBe(`${DESCRIPTION.replace("Auto-fix: 2", "Auto-fix: 3")}Edited meanwhile.`);
    expect((await run(["derive", "save", "-"], pipeline.stdout)).json.status).toBe("unchanged");
    expect(api.listWrites()).toHaveLength(1);
  });

  it("brings back an edit that its write has overwritten", async () => {
    const versions = [DESCRIPTION];
    const intercept = ({ method, path, body }) => {
      if (/PUT|PATCH/.test(method))
        versions.push(...(versions.length === 1 ? [`${DESCRIPTION}Raced.`] : []), body.body ?? body.description);
      return path.endsWith("/graphql") ? showVersions(versions) : null;
    };
    const { issue, api, run, derive } = await setUp({ intercept });
    await run(["derive", "save", "-"], (await derive("--reply", "auto-fix 3")).stdout);
    expect(issue.description).toBe(`${DESCRIPTION.replace("Auto-fix: 2", "Auto-fix: 3")}Raced.`);
    expect(api.requests.at(-1).body.variables).toEqual(
      tool === "gh" ? { owner: "team", name: "rooms", number: 7 } : { path: "team/rooms", iid: "7" },
    );
  });

  it.runIf(tool === "glab")("writes no description on a server that gives no earlier ones", async () => {
    const errors = [{ message: "Field 'systemNoteMetadata' doesn't exist on type 'Note'" }];
    const intercept = ({ path }) => (path.endsWith("/graphql") ? [200, { errors }] : null);
    const { api, run, derive } = await setUp({ intercept });
    const { json } = await run(["derive", "save", "-"], (await derive("--reply", "auto-fix 3")).stdout);
    expect([json.status, json.block, api.listWrites()]).toEqual([
      "not-saved",
      expect.stringContaining("Auto-fix: 3"),
      [],
    ]);
  });

  it("never rewrites a pasted log that holds colour codes", async () => {
    const log = "\u001b[31mFAIL\u001b[0m \u0007 \u009b\n\n";
    const { issue, run, derive } = await setUp({ description: log + DESCRIPTION });
    await run(["derive", "save", "-"], (await derive("--reply", "auto-fix 3")).stdout);
    expect(issue.description.slice(0, log.length)).toBe(log);
  });

  it("saves to an issue that has no description", async () => {
    const { issue, run, derive } = await setUp({ description: null });
    await run(["derive", "save", "-"], (await derive("--reply", "skip pm")).stdout);
    expect(issue.description.trim()).toBe("## KAIROS Pipeline\n\nSkip: pm-agent");
  });

  it("swaps the size label and leaves the rest", async () => {
    const { issue, run, derive } = await setUp();
    const { json } = await run(["derive", "label", "-"], (await derive()).stdout);
    expect(json).toMatchObject({ status: "saved", label: "size:L", removed: ["size:XS"] });
    expect(issue).toEqual({ description: DESCRIPTION, labels: ["booking", "size:L"] });
  });

  it("does not report a label that the tracker took and dropped", async () => {
    const intercept = ({ method }) => (method === "GET" ? null : [200, { id: 70, iid: 7, labels: [] }]);
    const { run } = await setUp({ intercept });
    const { json } = await run(["derive", "label", "--ref", "#7", "--size", "L"]);
    expect(json).toMatchObject({ status: "not-saved", reason: expect.stringContaining("the issue has size:XS") });
  });

  it("prints the block and the reason when the write is refused, and never the token", async () => {
    const intercept = ({ method }) => (method === "GET" ? null : [403, { message: `Forbidden for ${TOKEN}` }]);
    const { run, derive } = await setUp({ intercept });
    const { json, exitCode, stdout, stderr } = await run(
      ["derive", "save", "-"],
      (await derive("--reply", "skip pm")).stdout,
    );
    expect([exitCode, json.status]).toEqual([0, "not-saved"]);
    expect(json.reason).toContain("403");
    expect(json.block).toContain("Skip: pm-agent");
    expect(stdout + stderr).not.toContain(TOKEN);
  });

  it("goes on, and asks, when the tracker never answers", async () => {
    const files = { "gatewright.yaml": "tracker:\n  timeoutSeconds: 1\n" };
    const { json, exitCode } = await (await setUp({ intercept: () => undefined, files })).derive();
    expect(exitCode).toBe(0);
    expect(json.questions[0]).toMatchObject({ id: "issue-unreadable", text: expect.stringContaining("within 1 s") });
  });
});
