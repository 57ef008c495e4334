// ASP.NET matches paths and binds fields in any letter case, so a client need not spell them as the contract does.
import type { Endpoint } from "@gatewright/artifacts";
import { type ClientCall, mayBePath, normalizeContractPath, splitPath } from "@gatewright/routes/internal";
import type { RouteTable } from "../api/route-table.js";

/** The calls, with the contract's spelling wherever the server takes both. */
export function respellCalls(calls: ClientCall[], endpoints: Endpoint[], server: RouteTable): ClientCall[] {
  const lenient = endpoints.filter((endpoint) => {
    const match = server.match(endpoint);
    return match.kind === "served" && match.route.alsoServes === "any-case";
  });
  const respell = (call: ClientCall, endpoint: Endpoint): ClientCall => {
    const path = normalizeContractPath(endpoint.path);
    if (!call.methods?.includes(endpoint.method) || !mayBePath(call.path.toLowerCase(), splitPath(path.toLowerCase())))
      return call;
    const names = endpoint.request.map(({ name }) => name);
    const respellKeys = (sent: ClientCall["body"]): ClientCall["body"] => ({
      ...sent,
      keys: new Map([...sent.keys].map(([key, type]) => [findSpelling(key, names), type])),
    });
    const segments = call.path.split("/").map((segment) => findSpelling(segment, path.split("/")));
    return { ...call, path: segments.join("/"), body: respellKeys(call.body), query: respellKeys(call.query) };
  };
  return calls.map((call) => (/\w/.test(call.path) ? lenient.reduce(respell, call) : call));
}

export function hasRecasedField({ request }: Endpoint, calls: ClientCall[]): boolean {
  const names = request.map(({ name }) => name);
  return calls.some(({ body, query }) =>
    [...body.keys.keys(), ...query.keys.keys()].some((key) => findSpelling(key, names) !== key),
  );
}

function findSpelling(word: string, spellings: string[]): string {
  return spellings.find((one) => one.toLowerCase() === word.toLowerCase()) ?? word;
}
