// The real glab and gh against mocks of their APIs on loopback. The branch is pushed to a folder.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { startMockApi } from "../derive/mock-api.js";
import { BRANCH, createProject as createSpec, next } from "../kiko/support/project.js";
import { approve, implement } from "../kiko/support/roles.js";
import { createSmallFix } from "../orchestrator/support/stories.js";
import { GIT_ENV, gatewrightJson } from "../support/cli.js";
import { createFolder, git } from "../support/project.js";
import { showVersions, TOOLS, TRACKER_CLIS } from "./support/tracker-clis.js";

const ANSWERS = {
  gh(requests, { method, path, query, body }) {
    const show = (it) => ({ number: 1, html_url: "https://github.localhost/team/rooms/pull/1", body: it.text });
    if (!path.startsWith("/repos/team/rooms/pulls")) return [404, { message: "Not Found" }];
    if (method === "GET") return [200, requests.filter(({ branch }) => query.head === `team:${branch}`).map(show)];
    if (method === "POST") requests.push({ branch: body.head.replace("team:", ""), base: body.base });
    return [200, show(Object.assign(requests[0], { text: body.body }))];
  },
  glab(requests, { method, path, query, body }) {
    const web_url = "https://gitlab.localhost/team/rooms/-/merge_requests/1";
    const show = (it) => ({ iid: 1, web_url, description: it.text, source_project_id: 4 });
    if (path === "/api/v4/projects/team%2Frooms") return [200, { id: 4 }];
    if (!path.startsWith("/api/v4/projects/team%2Frooms/merge_requests")) return [404, { message: "404 Not found" }];
    if (method === "GET") return [200, requests.filter(({ branch }) => query.source_branch === branch).map(show)];
    if (method === "POST") requests.push({ branch: body.source_branch, base: body.target_branch });
    return [200, show(Object.assign(requests[0], { text: body.description }))];
  },
};

describe.each(Object.entries(TRACKER_CLIS))("%s", (tool, { host, env, listHomeFiles }) => {
  async function setUp(root) {
    const server = { requests: [], isDown: false, versions: [], races: [] };
    const api = await startMockApi((request) => {
      const { method, path, body } = request;
      if (server.isDown) return [401, { message: "Bad credentials" }];
      if (path.endsWith("/graphql"))
        return server.versions ? showVersions(server.versions) : [403, { message: "Forbidden" }];
      if (/PUT|PATCH/.test(method)) server.versions?.push(...server.races.splice(0), body.body ?? body.description);
      return ANSWERS[tool](server.requests, request);
    });
    const home = createFolder(listHomeFiles(api));
    for (const path of Object.keys(listHomeFiles(api))) chmodSync(join(home, path), 0o600);
    const remote = createFolder();
    git(remote, "init", "--quiet", "--bare");
    git(root, "remote", "add", "origin", `https://${host}/team/rooms.git`);
    git(root, "remote", "set-url", "--push", "origin", remote);
    const proxies = { HTTP_PROXY: api.url, HTTPS_PROXY: api.url };
    const sandbox = { PATH: `${TOOLS}:/usr/bin:/bin`, HOME: home, ...GIT_ENV, ...proxies, ...env };
    const run = async (args, ...answers) => {
      const flags = answers.flatMap((answer) => ["--answer", answer]);
      const { json, stderr } = await gatewrightJson(root, [...args, ...flags], { env: sandbox, extendEnv: false });
      return { ...json, stderr };
    };
    return { server, api, remote, run };
  }

  it("lands a spec as a request, and updates one that is open without losing people's text", async () => {
    const root = await createSpec();
    implement(root, await next(root));
    approve(root, await next(root));
    const { server, remote, run } = await setUp(root);
    server.isDown = true;
    expect(await run(["kiko", "next"], "land=pr")).toMatchObject({
      kind: "incomplete",
      cause: expect.stringContaining("401"),
    });
    expect(git(remote, "branch")).toBe("");

    const requests = [{ branch: BRANCH, text: "Please look." }];
    Object.assign(server, {
      isDown: false,
      requests,
      versions: ["Please look."],
      races: ["Please look at the parser."],
    });
    expect(await run(["kiko", "next"])).toMatchObject({ id: "land" });
    expect(await run(["kiko", "next"], "land=pr")).toMatchObject({
      kind: "complete",
      pullRequests: [expect.stringContaining(host)],
    });
    expect(server.requests).toEqual([
      { branch: BRANCH, text: expect.stringMatching(/^Please look at the parser\.\n\n.*✓ Reviewed/s) },
    ]);
    expect(git(remote, "rev-parse", BRANCH)).toBe(git(root, "rev-parse", "HEAD"));
  });

  it("says so when the history of an open request cannot be read", async () => {
    const root = await createSpec();
    implement(root, await next(root));
    approve(root, await next(root));
    const { server, run } = await setUp(root);
    Object.assign(server, { requests: [{ branch: BRANCH, text: "Please look." }], versions: null });
    expect(await run(["kiko", "next"], "land=pr")).toMatchObject({
      kind: "complete",
      stderr: expect.stringMatching(/The history of \S+ could not be read/),
    });
  });

  it("pushes no file of a person's on a yes that was given ahead", async () => {
    const project = createSmallFix({ issue: "## KAIROS Pipeline\n\nSize: XS\n" });
    const { remote, run } = await setUp(project.root);
    const command = ["run", "--issue", "issue.md", "--no-judge"];
    expect(await run(command, "manual-qa=no")).toMatchObject({ id: "review" });
    project.write({ "passwords.md": "mine" });
    expect(await run(command, "review=approve", "pr=yes")).toMatchObject({
      id: "pr",
      text: expect.stringContaining("passwords.md"),
    });
    expect(git(remote, "branch")).toBe("");
  });

  it("opens a run's request only on a yes, with only the files that the question named", async () => {
    const project = createSmallFix({ issue: "## KAIROS Pipeline\n\nSize: XS\n" });
    const { server, api, remote, run } = await setUp(project.root);
    project.write({ "notes.txt": "mine" });
    git(project.root, "add", "notes.txt");
    const command = ["run", "--issue", "issue.md", "--no-judge"];
    const question = await run(command, "manual-qa=no", "review=approve");
    expect(question).toMatchObject({
      id: "pr",
      recommended: "no",
      text: expect.stringMatching(/first:\n {2}- src\/shelf\.js$/),
    });
    expect([api.listWrites(), git(remote, "branch")]).toEqual([[], ""]);

    expect(await run(command, "pr=yes")).toMatchObject({ kind: "complete" });
    expect(server.requests).toEqual([
      { branch: question.feature, base: "main", text: expect.stringContaining("Tests:") },
    ]);
    expect(git(remote, "show", "--name-only", "--format=", question.feature)).toBe("src/shelf.js");
    expect(git(project.root, "status", "--porcelain")).toBe("A  notes.txt");
  });
});
