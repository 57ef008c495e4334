import type { CommandSet } from "@gatewright/command";
import { Tables } from "./tables.js";

export const COMMAND_SET: CommandSet = {
  summary: "List the tables that a project's migrations build, in a throwaway database",
  commands: { tables: Tables },
  async loadSchemas() {
    return { tables: (await import("../tables-report.js")).tablesReportSchema };
  },
};
