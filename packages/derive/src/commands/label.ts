import { dryRunFlag, GatewrightCommand, positional } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import { refFlag } from "./flags.js";
import { readSource } from "./read-source.js";

export class Label extends GatewrightCommand {
  static override summary = "Set the issue's size: label, in place of any other.";
  static override examples = [
    'gatewright derive issue-7_room-search --ref "#7" --json | gatewright derive label -',
    'gatewright derive label --ref "#7" --size M',
  ];
  static override args = {
    source: positional({ description: "A FEATURE, or derive's JSON: a file, or - for stdin." }),
  };
  static override flags = {
    ...refFlag,
    size: Flags.option({ summary: "The size to set.", options: ["XS", "S", "M", "L", "XL"] as const })(),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Label);
    const { labelIssue } = await import("../save/label-issue.js");
    const source = args.source === undefined ? {} : await readSource(args.source);
    const document = await labelIssue({ ...source, ref: flags.ref, size: flags.size, dryRun: flags["dry-run"] });
    const next = document.ref === null ? "status" : `run ${quote(document.ref)}`;
    this.report({ document, text: document.reason, next });
  }
}
