import { apiConfigSchema } from "@gatewright/routes/internal";
import type { Check } from "../check.js";

export const liveCheck: Check = {
  layer: "backend",
  sendsRequests: true,
  async run(input, earlier, handover) {
    if (input.config.section("api", apiConfigSchema).start === undefined) return [];
    const { checkRunningApi } = await import("./check-running-api.js");
    return checkRunningApi(input, earlier, undefined, handover);
  },
};
