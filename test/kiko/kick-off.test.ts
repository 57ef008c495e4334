import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { validatePaths } from "@gatewright/artifacts/node";
import { createSpec, kickOff, listSpecStandings, takeNextStep } from "@gatewright/kiko";
import { DOCUMENT_SCHEMAS } from "@gatewright/kiko/internal";
import { expect, test } from "vitest";
import { callGatewright, gatewright } from "../support/cli.js";
import { git, readFile, writeFiles } from "../support/project.js";
import { OUTPUTS, REQUEST, SPEC, toText } from "./support/kick-off.js";
import { createProject, SLUG } from "./support/project.js";

/** The test is the host. `give` writes the output of the dispatch that is out. */
async function begin({ request = REQUEST, todo = undefined, files = {} } = {}) {
  const root = await createProject({ "gatewright.yaml": "limits: { failuresInARow: 20 }", ...files });
  if (todo !== undefined) writeFiles(root, { ".kiko/TODO.md": todo });
  let last: unknown;
  const step = async (...answers) => {
    last = await kickOff({ root, request, host: true, controls: { answers } });
    return DOCUMENT_SCHEMAS["kiko-kick-off"].parse(last);
  };
  const give = (output, ...answers) => {
    writeFileSync(last.output, toText(output));
    return step(...answers);
  };
  const findSlug = () => readdirSync(join(root, ".kiko/docs")).find((name) => name !== SLUG);
  const read = (name) => readFile(root, `.kiko/docs/${findSlug()}/${name}.md`);
  await step();
  return { root, step, give, findSlug, read };
}

async function beginAtAuthor() {
  const run = await begin();
  await run.give(OUTPUTS.planner, "outcomes=accept");
  await run.give(OUTPUTS.summary, "summary=spec");
  return run;
}

test("a request becomes outcomes, decisions and facts, and a spec that is committed once it is confirmed", async () => {
  const { root, step, give, findSlug, read } = await begin({ todo: "# TODO\n\n- [ ] Mine\n" });
  writeFiles(root, { "staged.txt": "" });
  git(root, "add", "staged.txt");
  expect((await give(OUTPUTS.planner, "files-changed=continue")).text).toMatch(
    /^export \[P0\] A person exports.*\nshare \[P0\] .* \(after export\)\n\nBuild next: export/,
  );
  expect(findSlug(), "nothing is written before the pick").toBeUndefined();
  expect(await step("outcomes=accept")).toMatchObject({ role: "interviewer" });
  expect(await give(OUTPUTS.interviewer)).toMatchObject({
    id: "Q1",
    options: ["1", "2", "other", "enough", "not-now"],
    recommended: "1",
  });
  expect(await step("Q1=2: with a header", "Q2=not-now")).toMatchObject({ kind: "incomplete" });
  expect((await step("Q2=other: a thousand")).resume).toMatch(/requests\/.*\.md$/);
  expect((await give(OUTPUTS.summary)).text).toMatch(/^Notes are exported as CSV.*DECISION3.*FACT1/s);

  const slug = findSlug();
  expect(slug).toMatch(/^\d{4}-\d\d-\d\d-export-notes$/);
  expect(await step("summary=spec")).toMatchObject({ role: "author" });
  expect(read("decisions")).toBe(`# Decisions — ${slug}

- DECISION1 [user] Outcome: A person exports their notes
  Picked from the request: ${REQUEST}
- DECISION2 [user] Which format? (Options: JSON / CSV)
  Chosen: CSV
  In the user's words: with a header
- DECISION3 [user] How many notes does a person have?
  In the user's words: a thousand
`);
  expect(read("facts")).toContain(
    "- FACT1 [verified: package.json:1] The project is a Node package. — bears on: DECISION1",
  );
  expect(readFile(root, ".kiko/TODO.md")).toBe(
    "# TODO\n\n- [ ] Mine\n\n## Outcomes\n\n- share [P0] A person shares an export\n\n## Dependencies\n\nshare\n",
  );

  expect(await give(SPEC)).toMatchObject({
    id: "confirm-spec",
    text: expect.stringContaining("D1 (Format): It is CSV."),
  });
  expect((await takeNextStep({ root, spec: slug })).cause).toContain("You have not confirmed");
  for (const _ of [1, 2]) {
    expect(await step("confirm-spec=confirm")).toMatchObject({ kind: "complete", spec: slug, isConfirmed: true });
  }
  expect(git(root, "log", "-2", "--format=%s", "--name-only").replaceAll(slug, "S").split(/\n+/)).toEqual([
    ...["Add the spec (S)", ".kiko/docs/S/spec.md"],
    ...["Record the decisions and facts (S)", ".kiko/docs/S/decisions.md", ".kiko/docs/S/facts.md"],
  ]);
  expect((await validatePaths([join(root, ".kiko")])).diagnostics).toEqual([]);
  git(root, "rm", "--quiet", "--force", "staged.txt");
  expect(await takeNextStep({ root, spec: slug })).toMatchObject({ role: "implementer" });
});

test("what a role writes is checked, and the next attempt is told why", async () => {
  const { root, give } = await begin({ todo: "## Outcomes\n\n- old [P2] An old wish\n" });
  const [first, second] = OUTPUTS.planner.outcomes;
  const refuse = async (output, cause) => expect((await give(output)).prompt).toContain(cause);
  await refuse("I cut it into two.", "It is not JSON");
  await refuse({ ...OUTPUTS.planner, pick: ["share"] }, "share waits on export, which is not picked");
  await refuse({ ...OUTPUTS.planner, outcomes: [{ ...first, waitsOn: ["share"] }, second] }, "export waits on itself");
  await refuse({ ...OUTPUTS.planner, outcomes: [first, { ...second, id: "old" }] }, "The id old is taken");
  await give(`\uFEFF\`\`\`json\r\n${toText(OUTPUTS.planner)}\r\n\`\`\`\r\n`, "outcomes=accept");

  const claim = (fact) => ({ ...OUTPUTS.summary, facts: [{ text: "So.", source: "ls", ...fact }] });
  await refuse({}, "needs questions, or else a summary");
  await refuse(claim({ source: "nowhere.js:3" }), "is no file of this project");
  await refuse(claim({ source: "package.json:900" }), "has no line 900");
  await refuse(claim({ bearsOn: ["DECISION7"] }), "decisions.md has no DECISION7");
  await give(OUTPUTS.summary, "summary=spec");
  await refuse(SPEC.replace("(R1, D1)", "(R1)"), "D1 is cited by no A item");
  await refuse(SPEC.replace("It is CSV.", "See DECISION1."), "the roles never see decisions.md");
  expect((await kickOff({ root, request: REQUEST, host: true, failed: true })).prompt).toContain("no result will come");
});

test("the user may pick otherwise, have it cut again, add to the summary, and stop without a spec", async () => {
  const { root, step, give, findSlug, read } = await begin();
  expect((await give(OUTPUTS.planner, "outcomes=change: smaller")).prompt).toContain("The user says: smaller");
  expect((await give(OUTPUTS.planner, "outcomes=pick: share")).text).toContain("share waits on export");
  await step("outcomes=pick: Export, share");
  expect(await give(OUTPUTS.interviewer, "Q1=enough", "summary=more: only mine")).toMatchObject({
    role: "interviewer",
  });
  expect(await give(OUTPUTS.summary, "summary=record")).toMatchObject({ kind: "complete", isConfirmed: false });
  expect(read("decisions")).toMatch(/notes; A person shares.*Which format\? How many.*Left open.*only mine/s);
  expect(readFile(root, ".kiko/TODO.md")).not.toMatch(/export|share/);
  expect(await listSpecStandings({ root })).toContainEqual(
    expect.objectContaining({ next: `kiko create-spec ${findSlug()}` }),
  );
  expect(await createSpec({ root, spec: findSlug(), host: true })).toMatchObject({ role: "author" });
});

test("a confirmation is for the spec that was shown, and a revision loses no edit", async () => {
  const { root, step, give, findSlug, read } = await beginAtAuthor();
  expect(await give({ questions: [{ question: "Attachments too?" }] }, "Q1=other: no")).toMatchObject({
    role: "author",
  });
  await give(SPEC);
  const edit = (text) => writeFiles(root, { [`.kiko/docs/${findSlug()}/spec.md`]: text });
  edit(SPEC.replace("(R1, D1)", "(R1)"));
  await step();
  expect((await step("confirm-spec=confirm")).text).toContain("cannot be confirmed");
  edit(SPEC.replace("CSV", "TSV"));
  expect((await step("confirm-spec=confirm")).text).toContain("It is TSV.");

  expect(readFileSync((await step("confirm-spec=revise: name the columns")).manifest, "utf8")).toContain("Spec: ");
  expect((await give(SPEC)).text).toMatch(/Decided while it was written:.*Attachments.*name the columns/s);
  const copies = join(root, ".kiko/.implement", readdirSync(join(root, ".kiko/.implement"))[0], "specs");
  expect(readdirSync(copies).map((name) => readFile(copies, name))).toContain(SPEC.replace("CSV", "TSV"));
  expect([read("spec"), git(root, "ls-files", `.kiko/docs/${findSlug()}/spec.md`)]).toEqual([SPEC, ""]);
});

test("a role that changes files, or decides in the user's name, stops the kick-off", async () => {
  const { root, step, give, findSlug, read } = await beginAtAuthor();
  const decisions = `.kiko/docs/${findSlug()}/decisions.md`;
  writeFiles(root, { "early.js": "", [decisions]: `${read("decisions")}- DECISION2 [user] Tests?\n  None.\n` });
  expect(await give(SPEC)).toMatchObject({
    id: "files-changed",
    text: expect.stringContaining(`${decisions}\nearly.js`),
  });
  expect(await step("files-changed=stop")).toMatchObject({ kind: "incomplete" });
  expect(existsSync(join(root, "early.js"))).toBe(true);
});

test.each(["# A\n\n```js\n- b", "<!-- open", "a | b <b> `c", "DECISION9 [user] x — bears on: R1", "---"])(
  "%j stays text in the records",
  async (text) => {
    const { root, give, read } = await begin({ request: text });
    await give({ ...OUTPUTS.planner, topic: "../../Größe?" }, "outcomes=accept");
    const round = { facts: [{ text, source: "ls" }], questions: [{ question: text }] };
    expect(await give(round, `Q1=other: ${text}`)).toMatchObject({ role: "interviewer", resume: expect.any(String) });
    expect(read("decisions").match(/^- DECISION\d/gm)).toEqual(["- DECISION1", "- DECISION2"]);
    expect((await validatePaths([join(root, ".kiko/docs")])).diagnostics).toEqual([]);
  },
);

test("without a request, each kick-off takes the next outcome from TODO.md", async () => {
  const todo = "# TODO\n\n## Outcomes\n\n- a [P0] First\n- b [P1] Second\n\n## Dependencies\n\na → b\n";
  const { root, step, give } = await begin({ request: "", todo });
  for (const id of "ab") {
    await give({ pick: [id], topic: "same", reason: "It is next." }, "outcomes=accept");
    expect((await give(OUTPUTS.summary, "summary=record")).spec).toMatch(id === "a" ? /-same$/ : /-same-2$/);
    if (id === "a") await step();
  }
  await expect(kickOff({ root, host: true })).rejects.toThrow("nothing waits");
});

test("from the command line, a folder that kiko's own kick-off wrote gets its spec", async () => {
  const slug = "2026-05-01-export";
  const agent = { use: "command", command: ["sh", "-c", 'cp draft.md "$GATEWRIGHT_OUTPUT"'] };
  const root = await createProject({
    [`.kiko/docs/${slug}/decisions.md`]: "- DECISION1 [user] Outcome: export\n  Yes.\n",
    "draft.md": SPEC,
    "gatewright.yaml": JSON.stringify({ agent }),
  });
  await callGatewright(root, ["kiko", "kick-off", REQUEST, "--dry-run"]);
  expect(readdirSync(join(root, ".kiko/.implement"))).toEqual([]);
  expect(await callGatewright(root, ["kiko", "create-spec", SLUG])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("exists already"),
  });
  expect(await gatewright(root, ["kiko", "create-spec", slug, "--answer", "confirm-spec=confirm"])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(`Next: gatewright kiko run ${slug}`),
  });
  expect(git(root, "show", `HEAD:.kiko/docs/${slug}/spec.md`)).toBe(SPEC.trimEnd());
});
