import type { CommandSet } from "@gatewright/command";
import { Routes } from "./routes.js";

export const COMMAND_SET: CommandSet = {
  summary: "List the endpoints that source serves and the calls that a client makes",
  commands: { routes: Routes },
  async loadSchemas() {
    return { routes: (await import("../routes-report.js")).routesReportSchema };
  },
};
