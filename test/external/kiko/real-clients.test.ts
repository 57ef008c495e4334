import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FIX, IMPLEMENTATION } from "../../../examples/durations/scripted-agent/script.js";
import { BRANCH, createExample, DOCS, listLabels } from "../../kiko/support/project.js";
import { describeRepository, FIXED, readManifest, renderResult, VERIFIED } from "../../kiko/support/roles.js";
import { gatewrightJson } from "../../support/cli.js";
import { git, readFile, writeFiles } from "../../support/project.js";
import { startScriptedModel } from "../support/scripted-model.js";

/** `play` gives the model's turns for a dispatch. The client makes every edit, commit and result with its own tools. */
async function setUp(client, play) {
  const root = await createExample({ ".gitignore": "gatewright.yaml\n" });
  const { agent, conversations } = await startScriptedModel(client, (prompt, messages) => {
    const [manifest] = /^\/.*\/(?:dispatch|requests)\/[\w-]+\.md$/m.exec(prompt);
    const keys = readManifest({ manifest });
    const report = (title, status, sections) => () => ({
      write: keys.Output,
      text: renderResult(title, status, [describeRepository(root)], sections),
    });
    return [{ run: `cat ${manifest}` }, ...play({ root, keys, report, messages })];
  });
  writeFiles(root, { "gatewright.yaml": JSON.stringify({ agent, test: { command: "node --test" } }) });
  const run = (...answers) =>
    gatewrightJson(root, ["kiko", "run", ...answers.flatMap((answer) => ["--answer", answer])]);
  return { root, conversations, run };
}

function commit(root, { files, message }) {
  return [
    ...Object.entries(files).flatMap(([path, text]) => [{ run: `cat ${path}` }, { write: join(root, path), text }]),
    { run: "node --test" },
    { run: "git add --all" },
    { run: `git commit -m "${message}"` },
  ];
}

describe.each(["claude", "codex", "gemini", "opencode"])("%s", (client) => {
  test("implements, reviews with a fix, reviews clean, and the work is merged", async () => {
    const { root, conversations, run } = await setUp(client, ({ root, keys, report }) => {
      if (keys.Role === "implementer") {
        return [
          { run: `git switch -c ${BRANCH}` },
          ...commit(root, IMPLEMENTATION),
          report("Implementation", "DONE", VERIFIED),
        ];
      }
      const look = { run: "git diff main..HEAD" };
      if (keys["First finding ID"] === "F2") return [look, report("Review", "clean")];
      return [
        look,
        ...commit(root, FIX),
        report("Review", "issues", { Findings: `- F1 | ${FIX.finding}`, Fix: FIXED }),
      ];
    });
    const { json, stderr } = await run("land=merge");
    expect(json, stderr).toMatchObject({ kind: "complete", landing: "merge", findings: 1, usage: { dispatches: 3 } });
    // opencode's count is left unknown.
    expect(json.usage.inputTokens > 0).toBe(client !== "opencode");
    expect(stderr).not.toContain("was not allowed");
    expect(conversations[0].results[0]).toContain("Role: implementer");
    expect(listLabels(root).filter((label) => label.endsWith("result"))).toEqual([
      "Implementation result",
      "Review+fix result",
      "Review result",
    ]);
    expect(git(root, "log", "--format=%s%d")).toBe(`${FIX.message} (HEAD -> main)\n${IMPLEMENTATION.message}\nStart`);
    expect(readFile(root, "parse-duration.js")).toBe(FIX.files["parse-duration.js"]);
  });

  test("drafts an amendment, and the successor continues the reporter's conversation", async () => {
    const remembers = [];
    const { root, run } = await setUp(client, ({ root, keys, report, messages }) => {
      if (keys.Role === "drafter") {
        return [{ write: keys.Output, text: readFile(root, `${DOCS}/spec.md`).replace("`soon`", "`later`") }];
      }
      remembers.push(messages.includes("Done."));
      if (keys["Prior result"])
        return [report("Implementation", "BLOCKED", { Remaining: "All.", "External blocker": "No key." })];
      return [
        { run: `git switch -c ${BRANCH}` },
        report("Implementation", "BLOCKED", { Remaining: "All.", "Spec issue": "A2." }),
      ];
    });
    expect((await run("spec-issue=amend", "new-spec=draft")).json).toMatchObject({ id: "approve-draft" });
    expect((await run("approve-draft=approve")).json).toMatchObject({ id: "external-blocker" });
    expect(git(root, "show", `HEAD:${DOCS}/spec.md`)).toContain("`later`");
    expect(remembers).toEqual([false, true]);
  });
});
