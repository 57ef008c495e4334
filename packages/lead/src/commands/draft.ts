import { dryRunFlag, ExitCode, GatewrightCommand } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { DraftReport } from "../living/living-reports.js";
import { count } from "../model/text.js";

const SHOWN = 20;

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
    const { draftContracts } = await import("../living/draft-contracts.js");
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
    const check = `lead check${flags.contracts === undefined ? "" : ` --contracts ${quote(flags.contracts)}`}`;
    this.report({
      document,
      text: describe(document),
      next: isEmpty ? "routes" : check,
      exitCode: isEmpty ? ExitCode.no : ExitCode.ok,
    });
  }
}

function describe({ contracts, endpoints, tables, added, leftOut, dryRun }: DraftReport): string {
  const some = (lines: string[]): string[] => [
    ...lines.slice(0, SHOWN).map((line) => `  ${line}`),
    ...(lines.length > SHOWN ? [`  and ${lines.length - SHOWN} more; --json lists them all`] : []),
  ];
  const outcome =
    added.length > 0
      ? `${dryRun ? "Would add" : "Added"} to ${contracts}:`
      : endpoints + tables > 0
        ? `${contracts} lacks nothing.`
        : "Nothing was written.";
  return [
    `The code has ${count(endpoints, "endpoint")} and ${count(tables, "table")} that a check can prove. ${outcome}`,
    ...some(added),
    ...(leftOut.length > 0 ? ["", "Left out:", ...some(leftOut.map(({ what, reason }) => `${what}: ${reason}`))] : []),
  ].join("\n");
}
