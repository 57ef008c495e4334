import { dryRunFlag, GatewrightCommand } from "@gatewright/command";
import { rootArgument } from "./flags.js";

export class Setup extends GatewrightCommand {
  static override summary = "Create what .kiko lacks. Safe to repeat.";
  static override examples = ["<%= config.bin %> <%= command.id %>"];
  static override args = rootArgument;
  static override flags = dryRunFlag;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Setup);
    const { setUpWorkspace } = await import("../workspace/set-up-workspace.js");
    const document = await setUpWorkspace({ root: args.root, dryRun: flags["dry-run"] });
    for (const name of document.written) this.note(`${document.dryRun ? "Would write" : "Wrote"} ${name}`);
    for (const warning of document.warnings) this.note(warning);
    const { listSlugs } = await import("../workspace/find-spec.js");
    const afterwards = listSlugs(document.root).length > 0 ? "status" : "kiko kick-off REQUEST";
    const next = document.dryRun ? "kiko setup" : afterwards;
    this.report({ document, text: `${document.path}\n`, raw: true, next });
  }
}
