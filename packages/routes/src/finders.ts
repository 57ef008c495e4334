import type { RouteFinder } from "./route.js";

/** One line for each family of frameworks: `async (sources) => (await import("./x.js")).findRoutes(sources)`. */
export const FINDERS: RouteFinder[] = [
  async (sources) => (await import("./node/find-routes.js")).findNodeRoutes(sources),
  async (sources) => (await import("./python/find-routes.js")).findPythonRoutes(sources),
  async (sources) => (await import("./go/find-routes.js")).findGoRoutes(sources),
  async (sources) => (await import("./spring/find-routes.js")).findSpringRoutes(sources),
  async (sources) => (await import("./other-stacks.js")).findOtherStacks(sources),
];
