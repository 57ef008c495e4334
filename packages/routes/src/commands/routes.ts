import { formatTable, GatewrightCommand } from "@gatewright/command";

export class Routes extends GatewrightCommand {
  static override summary = "List the endpoints that the source serves, and the calls that its client makes.";
  static override examples = ["gatewright routes", "gatewright routes --json"];

  async run(): Promise<void> {
    await this.parse(Routes);
    const { listRoutes } = await import("../list-routes.js");
    const document = await listRoutes({ cwd: process.cwd() });
    const rows = document.routes.map(({ method, path, file, line }) => [method, path, `${file}:${line}`]);
    this.report({
      document,
      text: formatTable(["METHOD", "PATH", "AT"], rows),
      next: "lead check api --contracts FILE",
    });
  }
}
