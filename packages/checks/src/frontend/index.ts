import type { Check } from "../check.js";

export const frontendCheck: Check = {
  layer: "frontend",
  run: async (input) =>
    input.endpoints.length === 0 ? [] : (await import("./check-frontend.js")).checkFrontend(input),
};
