import { apiConfigSchema, findCalls, findRoutes, frontendConfigSchema, listSources } from "@gatewright/routes/internal";
import { RouteTable } from "../api/route-table.js";
import type { CheckInput } from "../check.js";
import { keepPresent } from "../design/changes.js";
import { judgeClientRemovals } from "../design/client-removals.js";
import { aboutCall, aboutCallError, aboutCallField } from "../endpoint-subjects.js";
import { createPoint, inferred, mismatch, type Point, passed, unchecked } from "../point.js";
import { CallTable } from "./call-table.js";
import { judgeErrors } from "./judge-errors.js";
import { judgeFields } from "./judge-fields.js";
import { hasRecasedField, respellCalls } from "./letter-case.js";

export async function checkFrontend({ config, endpoints: all }: CheckInput): Promise<Point[]> {
  const { endpoints } = keepPresent({ endpoints: all, tables: [] });
  const { prefix = "" } = config.section("api", apiConfigSchema);
  const { baseUrl } = config.section("frontend", frontendConfigSchema);
  const client = await findCalls(await listSources(config, "frontend"), baseUrl);
  const asWritten = new CallTable(client, endpoints, prefix);
  // Only the server can tell a mistaken call from one to an endpoint that the contract does not list.
  const needsServer = endpoints.some((endpoint) => {
    const calls = asWritten.listCalls(endpoint);
    return calls.length === 0 ? asWritten.hasStrays : hasRecasedField(endpoint, calls);
  });
  const server = new RouteTable(needsServer ? await findRoutes(config) : { routes: [], doubts: [] }, endpoints, prefix);
  const table = needsServer
    ? new CallTable({ ...client, calls: respellCalls(client.calls, endpoints, server) }, endpoints, prefix)
    : asWritten;

  const points = endpoints.flatMap((endpoint) => {
    const subject = aboutCall(endpoint);
    const calls = table.listCalls(endpoint);
    const [first] = calls;
    if (first !== undefined) {
      return [
        createPoint(subject, passed(`the client calls ${subject.field}`), inferred(first.place)),
        ...judgeFields(endpoint, calls),
        ...judgeErrors(endpoint, calls, client),
      ];
    }
    const absence = table.explainAbsence(endpoint, server);
    const details = [
      ...endpoint.request.map(({ name }) => aboutCallField(endpoint, name)),
      ...endpoint.responses.filter(({ status }) => status >= 400).map((response) => aboutCallError(endpoint, response)),
    ];
    return [
      "reason" in absence
        ? createPoint(subject, unchecked(absence.reason))
        : createPoint(
            subject,
            mismatch(`a call to ${subject.field}`, absence.found, { expected: "call", found: absence.instead }),
            inferred(absence.place),
          ),
      ...details.map((detail) => createPoint(detail, unchecked("no call to this endpoint was found"))),
    ];
  });
  return [...points, ...judgeClientRemovals(all, client, prefix)];
}
