import { dryRunFlag, formatTable, GatewrightCommand, positional } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { NewFeature } from "../new/create-feature.js";

const PURPOSES = [
  ["  01-requirements.md", "What the feature must do. Write each success criterion so that a test can check it."],
  ["  02-architecture.md", "Its tables and endpoints. Your code will be checked against these."],
  ["", "Fill in the keys at its top too. With frontend under domains, the client's calls are checked."],
  ["  ledger/", "Its constraints, decisions and open questions. `ledger add` keeps them."],
];

export class New extends GatewrightCommand {
  static override summary = "Start a feature folder with skeletons that say what to fill in. Overwrites nothing.";
  static override examples = ["<%= config.bin %> new 'Lend tools'", "<%= config.bin %> new 'Lend tools' --ref '#12'"];
  static override args = { title: positional({ description: "A few words, in quotes.", required: true }) };
  static override flags = {
    ref: Flags.string({ summary: "The issue that it is for: #7, SHOP-7 or its address.", helpValue: "REF" }),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(New);
    const { createFeature } = await import("../new/create-feature.js");
    const document = createFeature({ title: args.title, ref: flags.ref, dryRun: flags["dry-run"] });
    const again = ["new", ...this.argv.filter((word) => word !== "--dry-run").map(quote)].join(" ");
    const next = document.dryRun && document.created ? again : `status ${quote(document.feature)}`;
    this.report({ document, text: describe(document), next });
  }
}

function describe({ path, created, dryRun }: NewFeature): string {
  if (!created) return `${path} exists already, so nothing was written.`;
  return [
    `${dryRun ? "Would create" : "Created"} ${path}`,
    formatTable(["", ""], PURPOSES).replace(/^.*\n/, ""),
    "",
    "Fill in the two files; their comments say what goes where. Then `lead plan` turns the design into contracts,",
    "you write the code, `lead verify` checks it against them, and `lead close` records what was built.",
  ].join("\n");
}
