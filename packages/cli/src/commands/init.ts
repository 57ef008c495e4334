import { existsSync } from "node:fs";
import { join } from "node:path";
import { dryRunFlag, GatewrightCommand } from "@gatewright/command";
import { Flags } from "@oclif/core";
import type { InitResult } from "../init/init-project.js";

export class Init extends GatewrightCommand {
  static override summary = "Look at the repository and write a commented gatewright.yaml. Overwrites nothing.";
  static override description = "An existing gatewright.yaml is checked, and what it lacks is listed.";
  static override examples = ["<%= config.bin %> init", "<%= config.bin %> init --skill --issue-template github"];
  static override flags = {
    "issue-template": Flags.option({ options: ["github", "gitlab"] as const })({ summary: "Add an issue template." }),
    skill: Flags.boolean({ summary: "Add a skill that tells Claude Code and Codex to call Gatewright." }),
    "lead-agent": Flags.boolean({ summary: "Add a KAIROS lead agent that forwards to `lead step`." }),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Init);
    const { initProject } = await import("../init/init-project.js");
    const document = await initProject({
      issueTemplate: flags["issue-template"],
      skill: flags.skill,
      leadAgent: flags["lead-agent"],
      dryRun: flags["dry-run"],
    });
    const hasCode = document.detected.some(({ key }) => key === "layers.backend" || key === "layers.database");
    const first = hasCode ? "lead draft" : "new 'Your first feature'";
    const onward = document.files[0]?.action === "created" ? first : "status";
    const next = document.dryRun ? ["init", ...this.argv.filter((word) => word !== "--dry-run")].join(" ") : onward;
    const mayUseClaude =
      flags.skill ||
      flags["lead-agent"] ||
      existsSync(join(document.root, ".claude")) ||
      document.detected.some(({ key, value }) => key === "agent.use" && value === "claude");
    this.report({ document, text: describe(document, mayUseClaude), next });
  }
}

function describe({ root, files, detected, unknown, hook, dryRun }: InitResult, showsHook: boolean): string {
  const created = dryRun ? "Would create" : "Created";
  const isNewConfig = files[0]?.action === "created";
  const list = (title: string, entries: string[]): string[] =>
    entries.length === 0 ? [] : [title, ...entries.map((entry) => `  ${entry}`)];
  const sections = [
    root === process.cwd() ? [] : [`The project is ${root}`],
    files.map(({ path, action }) => (action === "kept" ? `Kept ${path}, which exists.` : `${created} ${path}`)),
    list(
      isNewConfig ? "Found:" : "Found, and not in your gatewright.yaml:",
      detected.map(({ key, value }) => `${key}: ${JSON.stringify(value)}`),
    ),
    list(
      "Could not tell:",
      unknown.map(({ key, reason }) => `${key}: ${reason}`),
    ),
    list(
      "To have Claude Code validate each artifact that it writes, add this to .claude/settings.json:",
      showsHook ? [JSON.stringify(hook)] : [],
    ),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
