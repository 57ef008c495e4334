export { readTraffic } from "./read/read-traffic.js";
export { type RecordTrafficOptions, recordTraffic } from "./record-traffic.js";
export type { Exchange, Traffic } from "./traffic.js";
