import { dryRunFlag, formatTable, GatewrightCommand, positional, UsageError } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { NewFeature } from "../new/create-feature.js";
import type { ImportOptions } from "../new/import/import-feature.js";

const PURPOSES = [
  ["  01-requirements.md", "What the feature must do. Write each success criterion so that a test can check it."],
  ["  02-architecture.md", "Its tables and endpoints. Your code will be checked against these."],
  ["", "Fill in the keys at its top too. With frontend under domains, the client's calls are checked."],
  ["  ledger/", "Its constraints, decisions and open questions. `ledger add` keeps them."],
];

export class New extends GatewrightCommand {
  static override summary =
    "Start a feature folder, with skeletons to fill in or from a Spec Kit, OpenSpec or Kiro spec.";
  static override examples = [
    "<%= config.bin %> new 'Lend tools'",
    "<%= config.bin %> new 'Lend tools' --ref '#12'",
    "<%= config.bin %> new --from specs/001-lend-tools",
  ];
  static override args = { title: positional({ description: "A few words, in quotes. Optional with --from." }) };
  static override flags = {
    ref: Flags.string({ summary: "The issue that it is for: #7, SHOP-7 or its address.", helpValue: "REF" }),
    from: Flags.string({ summary: "The folder of one spec. Run it again to bring in its changes.", helpValue: "PATH" }),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(New);
    const document = await create({ title: args.title, from: flags.from, ref: flags.ref, dryRun: flags["dry-run"] });
    const again = ["new", ...this.argv.filter((word) => word !== "--dry-run").map(quote)].join(" ");
    const next = document.dryRun && document.files.length > 0 ? again : `status ${quote(document.feature)}`;
    this.report({ document, text: describe(document), next });
  }
}

async function create({ title, from, ...options }: Partial<ImportOptions>): Promise<NewFeature> {
  if (from !== undefined) {
    const { importFeature } = await import("../new/import/import-feature.js");
    return importFeature({ ...options, title, from });
  }
  if (title === undefined)
    throw new UsageError("Give a title, or --from PATH.", "For example: gatewright new 'Lend tools'");
  const { createFeature } = await import("../new/create-feature.js");
  return createFeature({ ...options, title });
}

function describe({ path, created, dryRun, files, imported }: NewFeature): string {
  if (imported !== undefined) {
    const { source, criteria, endpoints, tables, leftOut } = imported;
    const verb = created ? (dryRun ? "Would create" : "Created") : dryRun ? "Would update" : "Updated";
    const rows = leftOut.map(({ file, line, reason }) => [`  ${file}${line === null ? "" : `:${line}`}`, reason]);
    return [
      files.length === 0 ? `${path} is up to date with ${source}.` : `${verb} ${path} from ${source}.`,
      `Criteria: ${criteria.length}. Endpoints: ${endpoints}. Tables: ${tables}.`,
      ...(rows.length === 0 ? [] : ["", formatTable(["Not carried over", ""], rows)]),
    ].join("\n");
  }
  if (!created) return `${path} exists already, so nothing was written.`;
  return [
    `${dryRun ? "Would create" : "Created"} ${path}`,
    formatTable(["", ""], PURPOSES).replace(/^.*\n/, ""),
    "",
    "Fill in the two files; their comments say what goes where. Then `lead plan` turns the design into contracts,",
    "you write the code, `lead verify` checks it against them, and `lead close` records what was built.",
  ].join("\n");
}
