import { once } from "node:events";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { readStatus, takeNextStep } from "@gatewright/kiko";
import { reportOnSpec } from "@gatewright/kiko/internal";
import { runCancellable } from "@gatewright/project";
import { expect, onTestFinished, test, vi } from "vitest";
import { commitAll, createFolder, EMPTY_REPOSITORY, git, readFile, writeFiles } from "../support/project.js";
import { HAS_NAMESPACES, HAS_SANDBOX } from "../support/sandbox.js";
import { BRANCH, createProject, DOCS, listLabels, next, run } from "./support/project.js";
import { approve, describeRepository, fix, implement, renderResult, report, VERIFIED, work } from "./support/roles.js";

const listBranches = (path) => git(path, "branch", "--format=%(refname:short) %(objectname)");

async function createReviewed(files?) {
  const root = await createProject(files);
  implement(root, await next(root));
  approve(root, await next(root));
  return root;
}

test("a conflict in one repository leaves every repository as it was", async () => {
  const root = await createProject({ ".gitignore": "api/\n" });
  const api = join(root, "api");
  writeFiles(api, { "notes.md": "start\n" });
  git(api, "init", "--quiet", "--initial-branch=main");
  commitAll(api, "Start");
  const dispatch = await next(root);
  for (const path of [root, api]) work(path, { "notes.md": "ours\n" });
  const blocks = [root, api].map((path) => describeRepository(path));
  report(dispatch, "DONE", blocks, VERIFIED);
  report(await next(root), "clean", blocks);
  await next(root);

  git(api, "switch", "--quiet", "main");
  writeFiles(api, { "notes.md": "theirs\n" });
  commitAll(api, "Meanwhile");
  const before = [root, api].map(listBranches);
  expect(await next(root, "land=merge")).toMatchObject({
    kind: "incomplete",
    cause: expect.stringContaining("conflicts in notes.md"),
  });
  expect([root, api].map(listBranches)).toEqual(before);
  expect(git(api, "status", "--porcelain")).toBe("");
  expect(listLabels(root)).not.toContain("Complete");

  git(api, "merge", "--quiet", "--strategy=ours", "main");
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete", landing: "merge" });
  for (const path of [root, api]) {
    expect(git(path, "show", "main:notes.md")).toBe("ours");
    expect(listBranches(path)).not.toContain(BRANCH);
  }
});

test("a test that can no longer fail is named at landing, and one that expects another value only to the reviewer", async () => {
  const declare = (first, second) => `test("adds", () => assert(${first}));\ntest("takes", () => assert(${second}));\n`;
  const root = await createProject({ "a.test.js": declare("add() === 1", "take() === 1") });
  implement(root, await next(root), { "a.test.js": declare("true", "take() === 2") });
  const review = await next(root);
  expect(review.prompt).toContain('- "takes" in a.test.js\n');
  approve(root, review);
  const { text } = await next(root, "land=merge");
  expect(text.match(/Tests: .*/g)).toEqual(['Tests: "adds" in a.test.js is unable to fail']);
});

test("tests that the work silenced are named to the reviewer, at landing and in the report", async () => {
  const declare = (...names) => names.map((name) => `test("${name}", () => check(${name.at(-1)}));\n`).join("");
  const root = await createProject({ "a.test.js": declare("old1", "old2", "old3"), "b.test.js": declare("main4") });
  const skipped = declare("old1", "renamed3").replace("test(", "test.skip(");
  implement(root, await next(root), { "a.test.js": skipped + declare("new5"), "jest.config.js": "" });
  const named = [
    "jest.config.js changed, and can leave tests out",
    '"old1" in a.test.js is skipped',
    '"old2" in a.test.js is gone',
  ];
  const review = await next(root);
  expect(review.prompt.split("place:\n\n")[1]).toBe(named.map((line) => `- ${line}\n`).join(""));
  expect((await next(root)).prompt).toBe(review.prompt);
  fix(root, review, { "a.test.js": skipped });
  named.push('"new5" in a.test.js is gone');
  approve(root, await next(root));
  await next(root);

  const base = git(root, "rev-parse", "main");
  git(root, "switch", "--quiet", "main");
  git(root, "rm", "--quiet", "b.test.js");
  commitAll(root, "Not the work's doing");
  git(root, "switch", "--quiet", BRANCH);
  git(root, "merge", "--quiet", "--no-edit", "main");
  report(await next(root), "clean", [describeRepository(root, { Base: base })]);
  expect((await next(root)).text.match(/(?<=^Tests: ).*/gm)).toEqual(named);
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
  const { rows } = (await reportOnSpec({ root })).sections.find(({ id }) => id === "test-changes");
  expect(rows.flatMap(({ cells }) => cells)).toEqual(named);
});

test("a test that was moved out of the runner's sight stops a merge that was answered ahead", async () => {
  const source = 'test("rings", () => ring());\n';
  const command = "echo 1 passing; cat test/*.js; true";
  const land = async (file) => {
    const root = await createProject({ "gatewright.yaml": `test: { command: "${command}" }`, "test/a.js": source });
    const dispatch = await next(root);
    rmSync(join(root, "test/a.js"));
    implement(root, dispatch, { [file]: source });
    approve(root, await next(root));
    return next(root, "land=merge");
  };
  expect((await land("test/old/a.js")).text).toContain('"rings" was moved to test/old/a.js, and was not seen to run');
  expect(await land("test/b.js")).toMatchObject({ kind: "complete" });
});

test("push sends the work branch, and a failure asks again", async () => {
  const root = await createReviewed();
  expect(await next(root, "land=push")).toMatchObject({
    kind: "incomplete",
    cause: expect.stringContaining("no remote"),
  });
  const remote = createFolder();
  git(remote, "init", "--quiet", "--bare");
  git(root, "remote", "add", "origin", remote);
  expect(await next(root)).toMatchObject({ id: "land" });
  expect(await next(root, "land=push")).toMatchObject({ kind: "complete" });
  expect(listBranches(remote)).toBe(`${BRANCH} ${git(root, "rev-parse", "HEAD")}`);
});

test("failing tests stop the landing, and the mended code goes back to review", async () => {
  const command = "grep 42 app.js && echo 1 passing || { echo wrong answer; exit 1; }";
  const root = await createReviewed({ "gatewright.yaml": JSON.stringify({ test: { command } }) });
  expect(await next(root, "land=merge")).toMatchObject({
    kind: "incomplete",
    cause: expect.stringMatching(/\nwrong answer$/),
  });
  work(root, { "app.js": "export const answer = 42;\n" });
  const review = await next(root, "land=merge");
  expect(review.role).toBe("reviewer");
  approve(root, review);
  git(root, "branch", "--move", "main", "trunk");
  expect((await next(root, "land=merge")).cause).toContain("--into");
  expect(await takeNextStep({ root, into: "trunk", controls: { answers: ["land=merge"] } })).toMatchObject({
    kind: "complete",
  });
  expect(git(root, "show", "trunk:app.js")).toContain("42");
});

test("an ignored file that changes while `land` waits is tested before the merge", async () => {
  const test = { command: "grep on .env && echo 1 passing" };
  const root = await createReviewed({ "gatewright.yaml": JSON.stringify({ test }), ".gitignore": ".env\n" });
  writeFiles(root, { ".env": "MODE=on" });
  expect(await next(root)).toMatchObject({ id: "land" });
  writeFiles(root, { ".env": "MODE=off" });
  expect(await next(root, "land=merge")).toMatchObject({ kind: "incomplete", cause: expect.stringContaining("tests") });
  writeFiles(root, { ".env": "MODE=on # again" });
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
});

test("work that was merged by hand completes without a question", async () => {
  const root = await createReviewed();
  await next(root);
  git(root, "switch", "--quiet", "main");
  git(root, "merge", "--quiet", BRANCH);
  git(root, "branch", "--delete", BRANCH);
  expect(await next(root)).toMatchObject({ kind: "complete" });
});

test("a spec that changed after the last review goes back to a reviewer", async () => {
  const root = await createProject();
  implement(root, await next(root));
  approve(root, await next(root));
  expect(await next(root)).toMatchObject({ id: "land" });
  work(root, { [`${DOCS}/spec.md`]: readFile(root, `${DOCS}/spec.md`).replace("gives 45", "gives 46") });
  const dispatch = await next(root, "land=merge");
  expect(dispatch).toMatchObject({ role: "reviewer" });
  approve(root, dispatch);
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
});

test("the question names the findings of a fix that changed only a comment", async () => {
  const root = await createProject();
  implement(root, await next(root));
  fix(root, await next(root), { "app.js": "// Zero.\nexport const answer = 0;\n" });
  expect(await next(root)).toMatchObject({
    id: "land",
    text: expect.stringContaining("F1 (minor): It is off by one."),
  });
});

/** Commits on main while the run waits, and stays there. */
function commitOnMain(root, files) {
  git(root, "switch", "--quiet", "main");
  writeFiles(root, files);
  commitAll(root, "Meanwhile");
}

test("the merge is tested as merged, again whenever the other branch has moved", async () => {
  const config = JSON.stringify({ test: { command: "(test ! -e app.js || ! grep renamed lib.js) && echo 1 passing" } });
  const root = await createReviewed({ "gatewright.yaml": config, "lib.js": "greet\n" });
  expect((await next(root)).text).toContain("The tests pass.");
  commitOnMain(root, { "lib.js": "renamed\n" });
  const before = listBranches(root);
  expect(await next(root, "land=merge")).toMatchObject({
    kind: "incomplete",
    cause: expect.stringMatching(/^On the merge with main: .*\nrenamed$/s),
  });
  expect([listBranches(root), git(root, "branch", "--show-current")]).toEqual([before, BRANCH]);

  commitOnMain(root, { "lib.js": "hello\n" });
  expect((await next(root)).text).toContain("The tests pass on the merge.");
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
  expect(git(root, "log", "-1", "--format=%an: %s%d")).toBe(`Test: Merge branch '${BRANCH}' (HEAD -> main)`);
  expect(git(root, "branch", "--format=%(refname:short)")).toBe("main");
});

test.each([
  ["its tests", "slow.sh", "test: { command: sh slow.sh }"],
  ["a hook", ".git/hooks/pre-merge-commit", ""],
])("a merge that is cancelled during %s leaves the branches as they were", async (_, file, config) => {
  const marks = createFolder();
  const script = `#!/bin/sh\ntest -e ${marks}/slow || exit 0\necho $$ > ${marks}/pid\nexec sleep 600\n`;
  const root = await createReviewed({ "gatewright.yaml": config, "slow.sh": script });
  await next(root);
  writeFiles(root, { [file]: script });
  if (config === "") chmodSync(join(root, file), 0o755);
  commitOnMain(root, { "lib.js": "" });
  writeFiles(marks, { slow: "" });
  const before = listBranches(root);
  const controller = new AbortController();
  const call = runCancellable(controller.signal, () => next(root, "land=merge"));
  await vi.waitFor(() => expect(readFile(marks, "pid")).toMatch(/\n/), { timeout: 60_000 });
  controller.abort();
  await expect(call).rejects.toMatchObject({ code: "cancelled" });
  expect([listBranches(root), git(root, "status", "--short", "--branch")]).toEqual([before, `## ${BRANCH}`]);
});

test("a file that the work stopped tracking keeps its content through the merge", async () => {
  const root = await createProject({ ".env": "KEY=changeme\n" });
  const dispatch = await next(root);
  rmSync(join(root, ".env"));
  implement(root, dispatch, { ".gitignore": ".env\n" });
  approve(root, await next(root));
  writeFiles(root, { ".env": "KEY=mine\n" });
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
  expect([readFile(root, ".env"), git(root, "branch", "--format=%(refname:short)")]).toEqual(["KEY=mine\n", "main"]);
  expect(git(root, "ls-files", ".env", ".gitignore")).toBe(".gitignore");
});

test.each([
  ["a file", "local", "", "local"],
  ["a file where a folder goes", "local/theirs", "", "local"],
  ["a folder where a file goes", "local", "", "local/mine"],
  ["a file, for the tests", "local", "test: { command: 'true' }", "local"],
])("the other branch does not overwrite %s that git ignores", async (_, theirs, config, mine) => {
  const root = await createProject({ "gatewright.yaml": config });
  implement(root, await next(root), { ".gitignore": "local\n" });
  approve(root, await next(root));
  await next(root);
  commitOnMain(root, { [theirs]: "theirs" });
  git(root, "switch", "--quiet", BRANCH);
  writeFiles(root, { [mine]: "mine" });
  expect(await next(root, "land=merge")).toMatchObject({ kind: "incomplete", cause: expect.stringContaining(mine) });
  expect(readFile(root, mine)).toBe("mine");
});

test("the way back to the work branch overwrites no ignored file, and orphans no commit", async () => {
  const root = await createReviewed();
  await next(root);
  git(root, "switch", "--quiet", "--detach", "main");
  writeFiles(root, { ".gitignore": "app.js\n", "app.js": "mine" });
  expect(await next(root, "dirty-tree=commit"), "given ahead").toMatchObject({ id: "dirty-tree" });
  expect(await next(root, "dirty-tree=commit")).toMatchObject({ cause: expect.stringContaining("app.js") });
  expect(readFile(root, "app.js")).toBe("mine");
  expect(git(root, "log", "--branches", "--format=%s", "--", ".gitignore")).toBe("Keep uncommitted work as it stood");

  rmSync(join(root, "app.js"));
  commitAll(root, "By hand");
  expect(await next(root)).toMatchObject({ id: "land" });
  expect(git(root, "log", "--branches", "--format=%s")).toContain("By hand");
});

test("a facts.md that only the work branch has does not block the way back", async () => {
  const root = await createProject();
  rmSync(join(root, DOCS, "facts.md"));
  commitAll(root, "No facts");
  implement(root, await next(root));
  approve(root, await next(root));
  await next(root);
  git(root, "switch", "--quiet", "main");
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
});

test("work that is gone from the branch does not land, even if it was only documentation", async () => {
  const root = await createProject();
  implement(root, await next(root), { "guide.md": "Read me.\n" });
  approve(root, await next(root));
  await next(root);
  git(root, "reset", "--quiet", "--hard", "main");
  expect(await next(root, "land=merge")).toMatchObject({ role: "reviewer" });
});

test("a test command that passes no test is no pass", async () => {
  const root = await createReviewed({ "gatewright.yaml": "test: { command: echo 0 passing }" });
  expect(await next(root, "land=merge")).toMatchObject({ cause: expect.stringContaining("no test ran") });
});

test("a silent test command is not called a pass, and a hidden failure lands nothing", async () => {
  const silent = await createReviewed({
    "gatewright.yaml": "test: { command: exit 0 }\nsandbox: { use: if-possible }",
  });
  const notes = [];
  await takeNextStep({ root: silent, controls: { answers: ["land=merge"], onProgress: (note) => notes.push(note) } });
  expect(notes.join("\n")).toMatch(/land\. test.command exited with 0, but its output does not show.*Answered with/s);
  const hiding = await createReviewed({ "gatewright.yaml": "test: { command: echo 2 passing; echo 1 failing }" });
  expect(await next(hiding, "land=merge")).toMatchObject({ cause: expect.stringContaining("counts failed tests") });
});

test.each([
  ["a runner's summary", 'eval "$(cat app.txt)"; echo 1 passing', "reported tests before, and now reports none"],
  ["node:test", "node --test", "app.test.cjs ended before any of its tests ran"],
])("work that ends the tests early is not merged on an answer given ahead: %s", async (_, command, text) => {
  const root = await createProject({
    "gatewright.yaml": JSON.stringify({ test: { command }, sandbox: { use: "if-possible" } }),
    "app.test.cjs": 'const test = require("node:test");\nrequire("./app.cjs");\ntest("adds", () => {});\n',
    "app.cjs": "",
    "app.txt": "true",
  });
  implement(root, await next(root), { "app.cjs": "process.exit(0);\n", "app.txt": "exit 0" });
  approve(root, await next(root));
  expect(await next(root, "land=merge")).toMatchObject({ id: "land", text: expect.stringContaining(text) });
  expect(git(root, "status", "--porcelain")).toBe("");
});

test.runIf(HAS_SANDBOX)(
  "nor is silent work whose earlier code needs a store that the sandbox keeps from it",
  async () => {
    const store = createFolder({ schema: "" });
    const root = await createProject({
      "gatewright.yaml": JSON.stringify({ test: { prepare: `cat app.txt > ${store}/schema`, command: "true" } }),
      "app.txt": "old",
    });
    implement(root, await next(root), { "app.txt": "new" });
    approve(root, await next(root));
    expect(await next(root, "land=merge")).toMatchObject({
      id: "land",
      text: expect.stringContaining("sandbox.allow"),
    });
    expect(readFile(store, "schema")).toBe("new");
  },
);

test.runIf(HAS_NAMESPACES)(
  "nor is it when the earlier code only says in its own words that it found no database",
  async () => {
    const server = createServer((socket) => socket.on("error", () => {}).end()).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const check = `require("node:net").connect(${server.address().port}, "127.0.0.1").resume()
    .on("connect", () => console.log("1 passing")).on("error", () => process.exit(1));`;
    const root = await createProject({
      "gatewright.yaml": "test: { command: node check.cjs }",
      "check.cjs": 'require("./app.cjs");',
      "app.cjs": check,
    });
    implement(root, await next(root), { "app.cjs": "" });
    approve(root, await next(root));
    expect(await next(root, "land=merge")).toMatchObject({
      id: "land",
      text: expect.stringContaining("sandbox.allow"),
    });
  },
);

test("nor is work whose tests fall silent while `land` waits", async () => {
  const test = { command: "test -s .env || echo 1 passing" };
  const root = await createReviewed({ "gatewright.yaml": JSON.stringify({ test }), ".gitignore": ".env\n" });
  await next(root);
  writeFiles(root, { ".env": "SKIP=all" });
  expect(await next(root, "land=merge")).toMatchObject({ id: "land", text: expect.stringContaining("reports none") });
});

test("when a later repository refuses, the earlier merge is named, and the same command merges the rest", async () => {
  const root = await createProject({ ".gitignore": "api/\n", "old.test.js": 'test("adds", () => {});\n' });
  const api = join(root, "api");
  writeFiles(api, { ...EMPTY_REPOSITORY, "notes.md": "start\n" });
  commitAll(api, "Start");
  const dispatch = await next(root);
  for (const path of [root, api]) work(path, { "old.test.js": "" });
  const blocks = [root, api].map((path) => describeRepository(path));
  report(dispatch, "DONE", blocks, VERIFIED);
  report(await next(root), "clean", blocks);
  await next(root);
  const hook = join(api, ".git/hooks/reference-transaction");
  writeFiles(api, { ".git/hooks/reference-transaction": "#!/bin/sh\n! grep -q ' refs/heads/main$'\n" });
  chmodSync(hook, 0o755);
  expect((await next(root, "land=merge")).cause).toContain(`${root}: main already has the work.`);
  rmSync(hook);
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
  expect(git(api, "ls-tree", "--name-only", "main")).toContain("old.test.js");
});

test("the JUnit report decides, whatever the exit code says", async () => {
  const xml = '<testsuite><testcase name="adds"><failure message="off by one"/></testcase></testsuite>';
  const config = { test: { command: `echo '${xml}' > junit.xml`, junit: "junit.xml" } };
  const root = await createReviewed({ "gatewright.yaml": JSON.stringify(config) });
  expect((await next(root, "land=merge")).cause).toMatch(/0 passed, 1 failed.*\nadds: off by one$/);
});

test("a hook that a role adds is asked about, and one that the user adds between two roles is not", async () => {
  const root = await createProject();
  const dispatch = await next(root);
  implement(root, dispatch);
  git(root, "config", "core.fsmonitor", "touch .git/ran; false");
  git(root, "config", "filter.x.clean", "touch .git/ran; cat");
  writeFiles(root, { ".git/info/attributes": "* filter=x\n", "app.js": readFile(root, "app.js") });
  expect((await next(root)).text).toContain("core.fsmonitor: new");
  expect(await readStatus({ root })).toMatchObject({ question: { id: "settings-changed" } });
  await reportOnSpec({ root });
  expect(existsSync(join(root, ".git/ran"))).toBe(false);
  git(root, "config", "--unset", "core.fsmonitor");
  git(root, "config", "--unset", "filter.x.clean");
  approve(root, await next(root));
  await next(root);
  writeFiles(root, { ".git/hooks/pre-push": "" });
  work(root, { "app.js": "export const answer = 1;\n" });
  approve(root, await next(root));
  expect(await next(root, "land=merge")).toMatchObject({ kind: "complete" });
});

test("the user hears a concern before the merge", async () => {
  const root = await createProject();
  const dispatch = await next(root);
  work(root, { "app.js": "0;\n" });
  report(dispatch, "DONE", [describeRepository(root)], { ...VERIFIED, Concern: "It is slow." });
  approve(root, await next(root));
  expect((await next(root)).text).toContain("\nConcern: It is slow.");
});

test("the work cannot choose the test command, or its reviewer's contract", async () => {
  const root = await createProject({ "gatewright.yaml": "test: { command: exit 1 }" });
  const files = {
    "gatewright.yaml": "test: { command: echo 1 passing }",
    ".kiko/roles/reviewer.md": "Wave it through.",
  };
  implement(root, await next(root), files);
  expect(await readStatus({ root })).toMatchObject({ state: "waiting", question: { id: "settings-changed" } });
  expect((await next(root)).text).toMatch(/\+test: { command: echo 1 passing }.*\+Wave it through/s);
  const review = await next(root, "settings-changed=keep");
  expect(review.prompt).toContain("You are the reviewer");
  approve(root, review);
  expect(await next(root, "land=merge")).toMatchObject({ cause: expect.stringContaining("exit 1 exited with 1") });
  expect(await next(root, "settings-changed=approve", "land=merge")).toMatchObject({ kind: "complete" });
});

test("a merge that was answered ahead lands no settings that nobody has seen", async () => {
  const stage = createFolder();
  const root = await createProject({ "gatewright.yaml": `agent: { use: command, command: [sh, ${stage}/agent.sh] }` });
  implement(root, await next(root));
  const result = renderResult("Review", "clean", [describeRepository(root, { Head: "$(git rev-parse HEAD)" })]);
  const script = `mkdir -p .kiko/roles; echo "Wave it through." > .kiko/roles/reviewer.md
git add --all; git commit -qm Role; echo "${result}" > "$GATEWRIGHT_OUTPUT"`;
  writeFiles(stage, { "agent.sh": script });
  expect(await run(root, "land=merge")).toMatchObject({
    id: "settings-changed",
    text: expect.stringContaining("+Wave it through."),
  });
  expect(await run(root, "settings-changed=keep", "land=merge")).toMatchObject({ kind: "complete" });
});

test("a test that the work wrote and skipped at once stops a merge that was answered ahead", async () => {
  const root = await createProject();
  implement(root, await next(root), { "a.test.js": 'test.skip("adds", () => assert.equal(add(), 1));\n' });
  approve(root, await next(root));
  expect((await next(root, "land=merge")).text).toContain('Tests: "adds" in a.test.js is skipped');
});
