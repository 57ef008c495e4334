import type { CommandSet } from "@gatewright/command";
import { Traffic } from "./traffic.js";

export const COMMAND_SET: CommandSet = {
  summary: "Record the HTTP exchanges of a test run, or read them from a HAR file",
  commands: { traffic: Traffic },
  async loadSchemas() {
    return { traffic: (await import("../traffic.js")).trafficSchema };
  },
};
