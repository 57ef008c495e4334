// For the other packages of this workspace. Users get `index.ts`, and these names change freely.

export type { Parameter } from "@gatewright/syntax";
export type { Client, ClientCall } from "./client/client.js";
export { findCalls } from "./client/find-calls.js";
export { type ApiConfig, apiConfigSchema } from "./config/api-config.js";
export { frontendConfigSchema } from "./config/frontend-config.js";
export { describeHandler, onlyGuards } from "./describe-handler.js";
export { findRoutes } from "./find-routes.js";
export { FunctionTable } from "./function-table.js";
export { mergeAlternatives } from "./merge-shapes.js";
export { loadSpec } from "./openapi/load-spec.js";
export { indexPaths, type Operation, type PathEntry, shapePath } from "./openapi/operations.js";
export { readRequest } from "./openapi/read-request.js";
export { findContentSchema, listParts, readSchema } from "./openapi/schema.js";
export type { SpecNode } from "./openapi/spec-node.js";
export { comesBefore, isOrderOpen } from "./order.js";
export {
  coversPath,
  fillPrefix,
  formatPath,
  isSamePath,
  mayBePath,
  normalizeContractPath,
  type Segment,
  splitPath,
  stripPrefix,
  togglePrefix,
  UNKNOWN,
} from "./path-pattern.js";
export type {
  DeclaredRequest,
  DeclaredResponse,
  Doubt,
  FoundRoutes,
  Handler,
  HandlerResponse,
  Middleware,
  Route,
} from "./route.js";
export { STATUSES_WITHOUT_BODY } from "./route.js";
export { formatPlace, isSamePlace, listSources, type Place } from "./sources.js";
