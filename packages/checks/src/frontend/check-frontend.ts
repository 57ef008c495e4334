import { apiConfigSchema, findCalls, findRoutes, frontendConfigSchema, listSources } from "@gatewright/routes/internal";
import { RouteTable } from "../api/route-table.js";
import type { CheckInput } from "../check.js";
import { nameEndpoint, nameRequestField, nameResponse } from "../endpoint-fields.js";
import type { Point } from "../point.js";
import { Verdicts } from "../verdicts.js";
import { CallTable } from "./call-table.js";
import { judgeErrors } from "./judge-errors.js";
import { judgeFields } from "./judge-fields.js";

const verdicts = new Verdicts("frontend");

export async function checkFrontend({ config, endpoints }: CheckInput): Promise<Point[]> {
  const { prefix = "" } = config.section("api", apiConfigSchema);
  const { baseUrl } = config.section("frontend", frontendConfigSchema);
  const client = await findCalls(await listSources(config, "frontend"), baseUrl);
  const table = new CallTable(client, endpoints, prefix);
  // Only the server can tell a mistaken call from one to an endpoint that the contract does not list.
  const needsServer = table.hasStrays && endpoints.some((endpoint) => table.listCalls(endpoint).length === 0);
  const server = new RouteTable(
    needsServer ? await findRoutes(config) : { routes: [], unfollowed: [] },
    endpoints,
    prefix,
  );

  return endpoints.flatMap((endpoint) => {
    const field = nameEndpoint(endpoint);
    const calls = table.listCalls(endpoint);
    const [first] = calls;
    if (first !== undefined) {
      return [
        verdicts.pass(field, `the client calls ${field}`, first.place),
        ...judgeFields(endpoint, calls),
        ...judgeErrors(endpoint, calls, client),
      ];
    }
    const absence = table.explainAbsence(endpoint, server);
    const details = [
      ...endpoint.request.map(({ name }) => nameRequestField(endpoint, name)),
      ...endpoint.responses.filter(({ status }) => status >= 400).map((response) => nameResponse(endpoint, response)),
    ];
    return [
      "reason" in absence
        ? verdicts.leave(field, absence.reason)
        : verdicts.fail(field, `a call to ${field}`, absence.found, absence.place),
      ...details.map((name) => verdicts.leave(name, "no call to this endpoint was found")),
    ];
  });
}
