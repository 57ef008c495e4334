import { apiConfigSchema } from "@gatewright/routes/internal";
import type { Check } from "../check.js";

export const databaseCheck: Check = {
  layer: "database",
  async run(input, _earlier, handover) {
    const { checkDatabase } = await import("./check-database.js");
    const startsApp = input.config.section("api", apiConfigSchema).start !== undefined;
    return checkDatabase(input, undefined, startsApp ? handover : undefined);
  },
};
