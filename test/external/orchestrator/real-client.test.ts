import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, MIGRATION } from "../../lead/seed-library.js";
import { createProject, planProject, playLayers } from "../../orchestrator/support/project.js";
import { HAS_NAMESPACES } from "../../support/sandbox.js";
import { startScriptedModel } from "../support/scripted-model.js";

test.each(["claude", "codex"])("%s builds a feature in layers, with one fix round", async (client) => {
  const project = createProject({ designed: true });
  const turns = playLayers(project, { drift: true });
  const { agent, conversations } = await startScriptedModel(client, (prompt) => playTurn(project, turns, prompt).steps);
  project.write({ "gatewright.yaml": `${CONFIG}agent: ${JSON.stringify(agent)}\n` });
  await project.lead("plan");
  const result = await project.build();
  expect(result, result.stderr).toMatchObject({ kind: "complete", usage: { dispatches: 6 } });
  expect(conversations).toHaveLength(6);
  expect(project.data("03-implementation.md")).toMatchObject({ status: "complete" });
});

test.runIf(HAS_NAMESPACES).each(["claude", "codex", "gemini", "opencode"])(
  "%s: a shell command that changes a file while its owner is still at work on it is seen",
  async (client) => {
    const project = await planProject();
    const turns = playLayers(project);
    const [isWaiting, hasMeddled] = [createFlag(), createFlag()];
    const { agent } = await startScriptedModel(client, (prompt) => {
      const { layer, steps } = playTurn(project, turns, prompt);
      const meddle = { run: `node meddle.cjs ${MIGRATION}` };
      if (layer === "backend") return [() => isWaiting.promise.then(() => meddle), hasMeddled.raise, ...steps];
      if (layer !== "database") return steps;
      const think = async () => {
        await isWaiting.raise();
        await hasMeddled.promise;
        return { run: "git status" };
      };
      return [think, ...steps];
    });
    project.write({
      "gatewright.yaml": `${CONFIG}agent: ${JSON.stringify({ ...agent, allow: ["node meddle.cjs *"] })}\n`,
      "meddle.cjs": 'require("node:fs").writeFileSync(process.argv[2], "-- by the backend\\n");',
    });
    const { id, text } = await project.build();
    expect(id).toBe("forbidden-edit");
    expect(text.match(/^- .*/gm)).toEqual([
      expect.stringContaining(`${MIGRATION} belongs to the database layer, and the backend layer changed it`),
    ]);
  },
);

function playTurn(project, turns, prompt) {
  const read = (key) => new RegExp(`^${key}: (.*)$`, "m").exec(prompt)[1];
  const { files, output } = turns.find(({ on }) => on.layer === read("layer") && on.step === read("step"));
  const writes = [
    ...Object.entries(files).map(([path, text]) => [join(project.root, path), text]),
    [read("Output"), output],
  ];
  // Claude Code overwrites only a file that it has read.
  return {
    layer: read("layer"),
    steps: writes.flatMap(([path, text]) => [{ run: `cat ${path}` }, { write: path, text }]),
  };
}

/** `raise` is also a harmless turn. */
function createFlag() {
  const flag = {};
  flag.promise = new Promise((resolve) => {
    flag.raise = () => {
      resolve();
      return { run: "git status" };
    };
  });
  return flag;
}
