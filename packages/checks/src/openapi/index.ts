import type { Check } from "../check.js";

export const openApiCheck: Check = {
  layer: "backend",
  async run(input) {
    const { checkOpenApi } = await import("./check-openapi.js");
    return checkOpenApi(input);
  },
};
