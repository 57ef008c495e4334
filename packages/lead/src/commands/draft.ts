import { dryRunFlag, ExitCode, GatewrightCommand } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";

export class Draft extends GatewrightCommand {
  static override summary =
    "Write the project's contracts from what its code is seen to do. Adds, and changes nothing.";
  static override examples = ["gatewright lead draft", "gatewright traffic --json | gatewright lead draft --traffic -"];
  static override flags = {
    contracts: Flags.string({ summary: "The file to write. The default is docs/contracts.md.", helpValue: "FILE" }),
    traffic: Flags.string({ summary: "What `traffic --json` printed, or a HAR file; - is stdin.", helpValue: "FILE" }),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Draft);
    const { draftContracts } = await import("@gatewright/contracts");
    const { describeDraft } = await import("./describe-draft.js");
    const document = await draftContracts({
      cwd: process.cwd(),
      contracts: flags.contracts,
      traffic:
        flags.traffic === undefined
          ? undefined
          : await (await import("@gatewright/traffic")).readTraffic(flags.traffic),
      dryRun: flags["dry-run"],
      onProgress: (message) => this.note(message),
    });
    const isEmpty = document.endpoints + document.tables === 0;
    // What only the traffic shows, a check without it cannot prove.
    const given = (["contracts", "traffic"] as const).flatMap((name) =>
      flags[name] === undefined ? [] : `--${name} ${quote(flags[name])}`,
    );
    const check = ["lead check", ...given].join(" ");
    this.report({
      document,
      text: describeDraft(document),
      next: isEmpty ? "routes" : flags.traffic === "-" ? `traffic --json | ${this.spell(check)}` : check,
      exitCode: isEmpty ? ExitCode.no : ExitCode.ok,
    });
  }
}
