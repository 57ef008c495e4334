import { formatTable, GatewrightCommand, positional } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { TableName } from "../ledger.js";
import { categoryFlag, featureArg } from "./shared.js";

const COLUMNS = {
  constraints: ["id", "status", "category", "text"],
  decisions: ["id", "phase", "text"],
  questions: ["id", "status", "text"],
};

export class List extends GatewrightCommand {
  static override summary = "List a feature's constraints, decisions or questions.";
  static override examples = ["<%= config.bin %> ledger list issue-7 constraints --status open"];
  static override args = { ...featureArg, table: positional({ options: Object.keys(COLUMNS), required: true }) };
  static override flags = {
    status: Flags.string({ summary: "Only rows with this status.", helpValue: "S" }),
    ...categoryFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(List);
    const { findFeatureFolder, listRows } = await import("./library.js");
    const table = args.table as TableName;
    const feature = findFeatureFolder(args.feature);
    const rows = listRows(feature.path, table, flags);
    const cells = rows.map((row) => COLUMNS[table].map((name) => String(Reflect.get(row, name) ?? "—")));
    this.report({
      document: { kind: "ledger-rows", feature: feature.name, table, rows },
      text:
        rows.length === 0
          ? `No ${table}.`
          : formatTable(
              COLUMNS[table].map((name) => name.toUpperCase()),
              cells,
            ),
      next: `status ${quote(feature.name)}`,
    });
  }
}
