import { dryRunFlag, GatewrightCommand } from "@gatewright/command";
import { quote } from "shlex";
import { featureArg } from "./shared.js";

export class Migrate extends GatewrightCommand {
  static override summary =
    "Bring an older ledger to today's form: add the missing columns, and move loop sections to loops.md.";
  static override examples = ["<%= config.bin %> ledger migrate issue-7"];
  static override args = featureArg;
  static override flags = dryRunFlag;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Migrate);
    const { findFeatureFolder, migrateLedger } = await import("./library.js");
    const [feature, dryRun] = [findFeatureFolder(args.feature), flags["dry-run"]];
    const files = await migrateLedger(feature.path, { dryRun });
    this.report({
      document: { kind: "ledger-migration", files, dryRun },
      text:
        files.map((file) => `${dryRun ? "Would migrate" : "Migrated"} ${file}`).join("\n") ||
        "The ledger is in today's form.",
      next: `ledger list ${quote(feature.name)} constraints`,
    });
  }
}
