import { formatTable, GatewrightCommand } from "@gatewright/command";

export class Tables extends GatewrightCommand {
  static override summary = "List the tables that the migrations build in a throwaway database.";
  static override examples = ["gatewright tables", "gatewright tables --json"];

  async run(): Promise<void> {
    await this.parse(Tables);
    const { listTables } = await import("../list-tables.js");
    const document = await listTables({ cwd: process.cwd() });
    const rows = document.tables.flatMap((table) => table.columns.map(({ name, type }) => [table.name, name, type]));
    this.report({
      document,
      text: formatTable(["TABLE", "COLUMN", "TYPE"], rows),
      next: "lead check database --contracts FILE",
    });
  }
}
