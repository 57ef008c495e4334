import { positional } from "@gatewright/command";
import { kickOffFlags } from "./flags.js";
import { StepCommand } from "./step-command.js";

export class CreateSpec extends StepCommand {
  static override summary = "Write a spec from a folder's decisions and facts, and commit it once you confirm it.";
  static override description = "It also goes on with the kick-off that made that folder.";
  static override examples = ["<%= config.bin %> <%= command.id %> 2026-03-02-export-notes --agent claude"];
  static override args = {
    spec: positional({ description: "A folder under .kiko/docs/, by name or path.", required: true }),
  };
  static override flags = kickOffFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(CreateSpec);
    const { createSpec } = await import("../kick-off/run-kick-off.js");
    const { host, failed } = flags;
    await this.reportStep(await createSpec({ spec: args.spec, host, failed, controls: this.readControls(flags) }));
  }
}
