import { GatewrightCommand } from "@gatewright/command";
import { formatTables } from "./format-tables.js";

export class Tables extends GatewrightCommand {
  static override summary = "List the tables that the migrations build in a throwaway database.";
  static override description =
    "Needs no contract, and never contacts your database. Exits 1 when there is nothing to list, such as after a migration that fails.";
  static override examples = ["gatewright tables", "gatewright tables --json"];

  async run(): Promise<void> {
    await this.parse(Tables);
    const { listTables } = await import("../list-tables.js");
    const document = await listTables({ cwd: process.cwd() });
    const next = "lead draft";
    this.report({ document, text: formatTables(document), next, exitCode: document.evidenceKind === null ? 1 : 0 });
  }
}
