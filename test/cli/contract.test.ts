// What every command owes to scripts, whichever package it comes from.
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { COMMAND_SET } from "../../packages/cli/src/commands/index.js";
import { gatewright, gatewrightJson, REPO_ROOT } from "../support/cli.js";
import { createFolder, readFile } from "../support/project.js";

const NAMES = Object.keys(COMMAND_SET.commands);
const READERS =
  /^(status|report|routes|tables|traffic|artifacts (parse|new|schema)|ledger list|derive size|lead check|kiko (check|status|behavior))$/;
const ERROR = { kind: "error", version: 1, message: expect.any(String), hint: expect.any(String) };

describe("every command", () => {
  it("has help with an example, and the reference is that help", async () => {
    const cwd = createFolder();
    const sections = [];
    for (const name of NAMES) {
      const { stdout, exitCode } = await gatewright(cwd, [...name.split(" "), "--help"]);
      expect(exitCode).toBe(0);
      expect(stdout.split("\nEXAMPLES\n")[1]).toMatch(new RegExp(`^  \\$ .*gatewright ${name}`));
      const [summary, ...details] = stdout.trimEnd().split("\n\n");
      sections.push(`## ${name}\n\n${summary}\n\n\`\`\`text\n${details.join("\n\n")}\n\`\`\`\n`);
    }
    const [introduction] = readFile(REPO_ROOT, "docs/cli.md").split(/^## /m);
    await expect(introduction + sections.join("\n")).toMatchFileSnapshot("../../docs/cli.md");
  });

  it.each(NAMES)("%s answers an unknown flag with one error document", async (name) => {
    const { json, exitCode, stderr } = await gatewrightJson(createFolder(), [...name.split(" "), "--no-such-flag"]);
    expect({ json, exitCode, stderr }).toEqual({ json: { ...ERROR, code: "usage" }, exitCode: 2, stderr: "" });
  });

  it("that writes takes --dry-run", () => {
    const without = NAMES.filter((name) => !("dry-run" in (COMMAND_SET.commands[name].flags ?? {})));
    expect(without.filter((name) => !READERS.test(name))).toEqual([]);
  });
});

it.each([
  ["ledgr", "ledger"],
  ["lead verfy", "lead verify"],
  ["validate", "artifacts validate"],
  ["version", "--version"],
])("suggests a command for `%s`", async (typed, meant) => {
  const { json, exitCode } = await gatewrightJson(createFolder(), typed.split(" "));
  expect(json).toEqual({ ...ERROR, code: "unknown-command", hint: `Did you mean gatewright ${meant}?` });
  expect(exitCode).toBe(2);
});

it.each([
  ["lead verify a --dryrun", /^Nonexistent flag: --dryrun$/, "Did you mean --dry-run?"],
  ["lead check --sinse main", /^Nonexistent flag: --sinse$/, "Did you mean --since?"],
  ["lead check --contracts a.md b.md", /^Expected b.md to be/, "Put --contracts before each value"],
  ["ledger list a", /\(constraints\|decisions\|questions\)$/, "ledger list --help"],
  ["new Lend tools", /^Unexpected argument: tools$/, "needs quotes"],
  ["lead verify", /^Missing 1 required arg:\nfeature .*$/, "lead verify --help"],
])("says what is wrong with `%s`", async (typed, message, hint) => {
  const { json } = await gatewrightJson(createFolder(), typed.split(" "));
  expect(json).toMatchObject({ message: expect.stringMatching(message), hint: expect.stringContaining(hint) });
});

it.each(["artifacts write a.md", "derive --facts -", "derive save -", "derive label -", "ledger add a constraint -"])(
  "`%s` passes on the error of the command before it",
  async (command) => {
    const cwd = createFolder({ ".kairos/a/ledger/constraints.md": "" });
    const failed = await gatewrightJson(cwd, ["artifacts", "parse", "missing.md"]);
    const { stderr, stdout, exitCode } = await gatewright(cwd, command.split(" "), { input: failed.stdout });
    expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 2 });
    expect(stderr).toContain(failed.json.message);
  },
);

it.each([
  ["artifacts", "parse"],
  ["ledger", "add"],
  ["derive", "size"],
  ["routes", ""],
  ["tables", ""],
  ["traffic", ""],
  ["lead", "plan"],
  ["kiko", "next"],
  ["orchestrator", "build"],
])("the %s package is a CLI of its own", async (name, command) => {
  const args = [`${REPO_ROOT}packages/${name}/bin/run.js`, command, "--help"].filter(Boolean);
  expect((await execa(process.execPath, args)).stdout).toContain(`$ gatewright-${name} ${command}`.trim());
});
