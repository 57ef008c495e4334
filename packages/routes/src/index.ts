export { type ListRoutesOptions, listRoutes } from "./list-routes.js";
export type { RoutesReport } from "./routes-report.js";
