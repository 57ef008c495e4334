import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { callGatewright } from "../../support/cli.js";
import { gatewrightKilledAt } from "../../support/kill.js";
import { commitAll, createFolder, git, readFile, writeFiles } from "../../support/project.js";
import { OUTPUTS, REQUEST, SPEC, toText } from "./kick-off.js";
import { createExample, createProject, DOCS, listLabels, next, RUN } from "./project.js";
import { approve, block, fix, implement } from "./roles.js";

/** Each gives a project, and the command that is to be killed in it. */
export const SCENARIOS = {
  async "a whole run"() {
    const root = await createExample();
    writeFiles(root, { ".kiko/docs/notes.txt": "Uncommitted.\n" });
    return { root, args: ["run", "--answer", "dirty-tree=commit", "--answer", "land=merge"] };
  },
  async "an amendment"() {
    const root = await createProject();
    block(root, await next(root), { "External blocker": "No access." });
    await next(root);
    const spec = readFile(root, `${DOCS}/spec.md`).replace("and `45s` gives 45", "and no more");
    const answers = [
      "external-blocker=changed: defer seconds",
      `new-spec=file: ${createFolder({ "a.md": spec })}/a.md`,
    ];
    return {
      root,
      args: ["next", "--fact", "No access until May.", ...answers.flatMap((answer) => ["--answer", answer])],
    };
  },
  async "an accepted risk and a merge"() {
    const root = await createProject();
    implement(root, await next(root));
    for (let round = 0; round < 3; round += 1) fix(root, await next(root));
    return { root, args: ["next", "--answer", "finding-gate=accept-risk", "--answer", "land=merge"] };
  },
  async "the test of a merge"() {
    const root = await createProject({
      "gatewright.yaml": "test: { command: test -e app.js -a -e new.js && echo 1 passing }",
    });
    implement(root, await next(root));
    approve(root, await next(root));
    await next(root);
    git(root, "switch", "--quiet", "main");
    writeFiles(root, { "new.js": "" });
    commitAll(root, "Meanwhile");
    return { root, args: ["next", "--answer", "land=merge"] };
  },
  async "a kick-off"() {
    const files = Object.entries({ ...OUTPUTS, author: SPEC }).map(([name, output]) => [name, toText(output)]);
    const outputs = createFolder(Object.fromEntries(files));
    const agent = `name=$GATEWRIGHT_ROLE
      if [ $name = interviewer ] && grep -qr DECISION3 .kiko/docs/*-export-notes; then name=summary; fi
      cp ${outputs}/$name "$GATEWRIGHT_OUTPUT"`;
    const root = await createProject({
      "gatewright.yaml": JSON.stringify({ agent: { use: "command", command: ["sh", "-c", agent] } }),
    });
    const answers = ["outcomes=accept", "Q1=2", "Q2=other: a thousand", "summary=spec", "confirm-spec=confirm"];
    const args = ["kick-off", REQUEST, ...answers.flatMap((answer) => ["--answer", answer])];
    return { root, args, describeEnd: describeFiles };
  },
};

/**
 * Kills the command at each `stride`th write, repeats it, and compares the end with that of a run that nobody killed.
 * Returns the number of kills, which end at `most`.
 */
export async function sweep(
  { root, args, describeEnd = describeRun },
  { when = "after", stride = 1, most = Number.POSITIVE_INFINITY },
) {
  const command = ["kiko", ...args];
  // Results hold absolute paths, so each round gets the same folder back.
  const saved = createFolder();
  cpSync(root, saved, { recursive: true });
  expect(await callGatewright(root, command)).toMatchObject({ exitCode: 0 });
  const expected = describeEnd(root);

  for (let kills = 0; kills < most; kills += 1) {
    rmSync(root, { recursive: true });
    cpSync(saved, root, { recursive: true });
    const write = (kills + 1) * stride;
    if (!(await gatewrightKilledAt(write, root, command, { when })).killed) return kills;
    const { exitCode, stdout, stderr } = await callGatewright(root, command);
    const context = `killed ${when} write ${write}:\n${stderr}${stdout}`;
    expect(exitCode, context).toBe(0);
    expect(describeEnd(root), context).toEqual(expected);
  }
  return most;
}

function describeRun(root) {
  const labels = listLabels(root);
  const count = (folder) => readdirSync(join(root, RUN, folder)).length;
  return {
    // A dispatch whose agent died with the controller stays on record, with no result.
    records: labels.filter((label, index) => !["Implement", "Review"].includes(label) || label !== labels[index + 1]),
    results: count("results"),
    unrecordedManifests: count("dispatch") - labels.filter((label) => ["Implement", "Review"].includes(label)).length,
    ...describeFiles(root),
  };
}

function describeFiles(root) {
  return {
    commits: git(root, "log", "--all", "--topo-order", "--format=%T %s%d"),
    status: git(root, "status", "--porcelain"),
    todo: readFile(root, ".kiko/TODO.md"),
  };
}
