import { COMMAND_SET as artifacts } from "@gatewright/artifacts/commands";
import { type CommandSet, mergeCommandSets } from "@gatewright/command";
import { COMMAND_SET as derive } from "@gatewright/derive/commands";
import { COMMAND_SET as kiko } from "@gatewright/kiko/commands";
import { COMMAND_SET as lead } from "@gatewright/lead/commands";
import { COMMAND_SET as ledger } from "@gatewright/ledger/commands";
import { COMMAND_SET as orchestrator } from "@gatewright/orchestrator/commands";
import { COMMAND_SET as routes } from "@gatewright/routes/commands";
import { COMMAND_SET as tables } from "@gatewright/tables/commands";
import { COMMAND_SET as traffic } from "@gatewright/traffic/commands";
import { guardGit } from "./guard-git.js";
import { Init } from "./init.js";
import { Mcp } from "./mcp.js";
import { New } from "./new.js";
import { Report } from "./report.js";
import { Status } from "./status.js";

const own: Omit<CommandSet, "summary"> = {
  commands: { init: Init, new: New, status: Status, report: Report, mcp: Mcp },
  async loadSchemas() {
    const { initResultSchema, newFeatureSchema, projectStatusSchema } = await import("../index.js");
    const { reportSchema } = await import("@gatewright/report");
    return { report: reportSchema, init: initResultSchema, new: newFeatureSchema, status: projectStatusSchema };
  },
};

export const COMMAND_SET: CommandSet = mergeCommandSets(
  "Gatewright keeps the books of KAIROS and kiko workflows in code.",
  [own, artifacts, ledger, guardGit(derive), routes, tables, traffic, guardGit(lead), orchestrator, kiko],
);
