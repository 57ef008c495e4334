import { formatTable, GatewrightCommand } from "@gatewright/command";

export class Routes extends GatewrightCommand {
  static override summary = "List the endpoints that the source serves, and the calls that its client makes.";
  static override examples = ["gatewright routes", "gatewright routes --json"];

  async run(): Promise<void> {
    await this.parse(Routes);
    const { listRoutes } = await import("../list-routes.js");
    const document = await listRoutes({ cwd: process.cwd() });
    const { tabulateRoutes } = await import("../tabulate-routes.js");
    const tables = tabulateRoutes(document).map(({ head, rows }) => formatTable(head, rows));
    this.report({
      document,
      text: tables.join("\n\n") || "No route of a supported framework, and no client call, was found.",
      next: "lead draft",
    });
  }
}
