export { listStatements as listProseRules } from "@gatewright/artifacts/internal";
