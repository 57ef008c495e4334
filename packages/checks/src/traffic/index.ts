import type { Check } from "../check.js";
import { readCodePath } from "../live/judge/error-body.js";
import { judgeTraffic } from "./judge-traffic.js";
import { matchExchanges } from "./match-exchanges.js";

export const trafficCheck: Check = {
  layer: "backend",
  async run({ traffic = [], endpoints, config, contractText }, earlier) {
    if (traffic.length === 0) return [];
    const context = {
      earlier: new Map(earlier.filter(({ layer }) => layer === "backend").map((point) => [point.field, point])),
      codePath: readCodePath(contractText),
    };
    return [...matchExchanges(endpoints, traffic, config)]
      .filter(([endpoint]) => !endpoint.unchanged)
      .flatMap(([endpoint, exchanges]) => judgeTraffic(endpoint, exchanges, context));
  },
};
