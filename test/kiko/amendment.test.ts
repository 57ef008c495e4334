import { readFileSync, writeFileSync } from "node:fs";
import { takeNextStep } from "@gatewright/kiko";
import { expect, test } from "vitest";
import { createFolder, git, readFile, writeFiles } from "../support/project.js";
import { createProject, DOCS, listLabels, next, SLUG } from "./support/project.js";
import { block, fix, implement, readManifest, work } from "./support/roles.js";

const SPEC = `${DOCS}/spec.md`;
const withoutRefusals = (spec) => spec.replaceAll(/### (R2|A2) [^#]*/g, "").replace("(R1, R2)", "(R1)");
const withRequirement = (spec, id) =>
  spec
    .replace("## Binding", `### ${id} — Spaces\n\nSpaces are ignored.\n\n## Binding`)
    .replace("A1 (R1)", `A1 (R1, ${id})`);

async function createBlocked(sections, files?) {
  const root = await createProject(files);
  block(root, await next(root), sections);
  await next(root);
  return { root, spec: readFile(root, SPEC) };
}

test("a deferred obligation: the edited spec, its decision and its fact are committed, and TODO.md gets a line", async () => {
  const { root, spec } = await createBlocked({ "External blocker": "Legal has not said\n\n- what an error may show." });
  writeFiles(root, { [SPEC]: withoutRefusals(spec) });
  const answers = ["external-blocker=changed: defer the refusals"];
  const successor = await takeNextStep({ root, facts: ["Legal answers in May."], controls: { answers } });

  expect(successor.role).toBe("implementer");
  expect(readManifest(successor)).toHaveProperty("Prior result");
  expect(listLabels(root).slice(2)).toEqual(["Spec amendment", "Implement"]);
  expect(git(root, "show", "--name-only", "--format=").split("\n")).toEqual([
    `${DOCS}/decisions.md`,
    `${DOCS}/facts.md`,
    SPEC,
  ]);
  expect(readFile(root, `${DOCS}/decisions.md`)).toMatch(
    /^- DECISION4 \[user\] .*what an error may show.*\n {2}.*Removed: R2 /m,
  );
  expect(readFile(root, `${DOCS}/facts.md`)).toContain("- FACT2 [user] Legal answers in May. — bears on: DECISION4\n");
  expect(readFile(root, ".kiko/TODO.md")).toContain(`- [ ] defer the refusals (${SLUG}, DECISION4)`);

  // R2 is the highest R that there ever was, so only the kept copy shows that it is taken.
  block(root, successor, { "Spec issue": "Spaces are not covered." });
  await next(root);
  writeFiles(root, { [SPEC]: withRequirement(withoutRefusals(spec), "R2") });
  expect((await next(root, "spec-issue=amend")).text).toContain("R2 is a retired id. New items start at R3.");
});

test("a new spec that breaks a rule is refused, with the cause", async () => {
  const { root, spec } = await createBlocked({ "Spec issue": "R2 cannot hold." });
  expect(await next(root, "spec-issue=amend")).toMatchObject({ id: "new-spec" });
  const offer = async (text) => (await next(root, `new-spec=file: ${createFolder({ "new.md": text })}/new.md`)).text;

  expect((await next(root, "new-spec=file: missing.md")).text).toContain("missing.md does not exist");
  expect(await offer(spec)).toContain("the same as the spec that stands");
  expect(await offer(spec.replace(/### A2 [^#]*/, ""))).toMatch(/R2 .*uncovered-item/);
  expect(await offer(spec.replaceAll("R2", "R7"))).toContain("R7 was R2");
  expect(readFile(root, SPEC)).toBe(spec);
  expect(await next(root, "new-spec=back")).toMatchObject({ id: "spec-issue" });
});

test("an agent drafts the change, and nothing is adopted until the user has seen the difference", async () => {
  const { root, spec } = await createBlocked({ "Spec issue": "Spaces are not covered." });
  const draft = async (...answers) => {
    const dispatch = await next(root, ...answers, "new-spec=draft: ignore them");
    expect(readFileSync(dispatch.manifest, "utf8")).toMatch(/Role: drafter.*Spaces are not covered.*ignore them/s);
    writeFileSync(dispatch.output, withRequirement(spec, "R3"));
    expect(await next(root)).toMatchObject({
      id: "approve-draft",
      text: expect.stringContaining("+Spaces are ignored."),
    });
  };
  await next(root, "spec-issue=amend", "new-spec=draft");
  expect(await takeNextStep({ root, failed: true })).toMatchObject({ id: "new-spec" });
  await draft();
  await draft("approve-draft=discard");
  expect(readFile(root, SPEC)).toBe(spec);
  expect(await next(root, "approve-draft=approve")).toMatchObject({ role: "implementer" });
  expect(readFile(root, SPEC)).toBe(withRequirement(spec, "R3"));
});

test("at the finding gate the user may blame the spec, which starts the count of fixes again", async () => {
  const root = await createProject({ ".gitignore": ".kiko/\n" });
  implement(root, await next(root));
  for (let round = 0; round < 3; round += 1) fix(root, await next(root));
  await next(root);
  const head = git(root, "rev-parse", "HEAD");
  writeFiles(root, { [SPEC]: withoutRefusals(readFile(root, SPEC)) });
  const successor = await next(root, "spec-issue=amend");
  expect(git(root, "rev-parse", "HEAD"), "an untracked spec is not committed").toBe(head);
  fix(root, successor);
  expect(await next(root)).toMatchObject({ role: "reviewer" });
});

test("an amendment keeps the edits that it replaces, and commits no ignored file", async () => {
  const { root, spec } = await createBlocked({ "Spec issue": "R2 cannot hold." });
  git(root, "rm", "--quiet", "--cached", `${DOCS}/decisions.md`);
  work(root, { ".gitignore": "decisions.md\n" });
  writeFiles(root, { [SPEC]: `${spec}\n### A9 (R9) — Half a thought\n` });
  const file = `${createFolder({ "new.md": withoutRefusals(spec) })}/new.md`;
  const notes = [];
  const controls = { answers: ["spec-issue=amend", `new-spec=file: ${file}`], onProgress: (note) => notes.push(note) };
  expect(await takeNextStep({ root, controls })).toMatchObject({ role: "implementer" });
  expect(git(root, "show", "--name-only", "--format=")).toBe(SPEC);
  expect(readFileSync(/kept as (.*)\.$/m.exec(notes.join("\n"))[1], "utf8")).toContain("Half a thought");
});

test("a drafter that writes to spec.md itself still needs the user's approval", async () => {
  const { root, spec } = await createBlocked({ "Spec issue": "Spaces are not covered." });
  await next(root, "spec-issue=amend", "new-spec=draft");
  writeFiles(root, { [SPEC]: withRequirement(spec, "R3") });
  expect(await next(root)).toMatchObject({ id: "approve-draft", text: expect.stringContaining("+Spaces are") });
});
