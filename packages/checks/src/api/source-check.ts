import { apiConfigSchema, findRoutes } from "@gatewright/routes/internal";
import type { Check } from "../check.js";

export const apiSourceCheck: Check = {
  layer: "backend",
  async run({ config, endpoints }) {
    if (endpoints.length === 0) return [];
    const { prefix } = config.section("api", apiConfigSchema);
    const { judgeEndpoints } = await import("./judge-endpoints.js");
    return judgeEndpoints(endpoints, await findRoutes(config), prefix);
  },
};
