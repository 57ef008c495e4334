import { identifyEndpoint } from "@gatewright/artifacts/internal";
import { nameEndpoint } from "@gatewright/checks";
import { mentions } from "./design.js";
import { ABSENT, compareDesigns, type Divergence } from "./divergences.js";
import type { Architecture, Contracts } from "./documents.js";

/** `tool_on_loan`, in a rule that ties it to a status. */
const ERROR_CODE = /\b[a-z][a-z\d]*(?:_[a-z\d]+)+\b/gi;
const STATUS = /\b[45]\d\d\b/;
const ENDPOINT = /\b(GET|POST|PUT|PATCH|DELETE) (\/[\w/{}:.-]*[\w}])/g;

/** All four contracts against the architecture. What the API CONTRACT's own rows say is not said again. */
export function compareWithArchitecture(architecture: Architecture, contracts: Contracts): Divergence[] {
  return [
    ...compareDesigns(architecture, contracts),
    ...findStrayErrorCodes(architecture, contracts),
    ...findStrayCases(architecture, contracts),
  ];
}

function findStrayErrorCodes(architecture: Architecture, { patterns, endpoints }: Contracts): Divergence[] {
  const inApi = new Set(endpoints.flatMap(({ responses }) => responses.map(({ error }) => error)));
  const rules = patterns.filter(({ group, text }) => /error/i.test(group) && STATUS.test(text));
  const codes = new Set(rules.flatMap(({ text }) => listErrorCodes(text)));
  return [...codes]
    .filter((code) => !mentions(architecture.text, code) && !inApi.has(code))
    .map((code) => ({
      contract: "PATTERN CONTRACT",
      field: code,
      names: [code],
      architect: ABSENT,
      lead: "this error code",
      splitsLayers: true,
      takeArchitects: () => remove(patterns, ({ text }) => mentions(text, code)),
    }));
}

/** In "`timeout` → 503 with `{ error: 'offline' }`" the first word only names the kind of failure. */
function listErrorCodes(rule: string): string[] {
  const inBody = [...rule.matchAll(/\b(?:error|code)["']?\s*:\s*["'`]([\w.-]+)["'`]/gi)].map(([, code = ""]) => code);
  const [, outcome = ""] = rule.split(/→|->/);
  const listed = outcome.match(ERROR_CODE) ?? rule.match(ERROR_CODE) ?? [];
  return inBody.length > 0 ? listed.filter((code) => inBody.includes(code)) : listed;
}

function findStrayCases(architecture: Architecture, { cases, endpoints }: Contracts): Divergence[] {
  const known = [...architecture.endpoints, ...endpoints];
  const named = cases
    .filter(({ text }) => !/^\W*(\S+ )?AC-\d/.test(text))
    .flatMap(({ text }) => [...text.matchAll(ENDPOINT)].map(([, method = "", path = ""]) => ({ method, path })));
  // A case may put a value where the design has a parameter, or call an older endpoint that its prose names.
  const isKnown = (endpoint: { method: string; path: string }): boolean =>
    mentions(architecture.text, `${endpoint.method} ${endpoint.path}`) ||
    known.some((one) => fits(identifyEndpoint(endpoint), identifyEndpoint(one)));
  const strays = named.filter((endpoint) => !isKnown(endpoint)).map((endpoint) => nameEndpoint(endpoint));
  return [...new Set(strays)].map((name) => ({
    contract: "TEST CONTRACT",
    field: name,
    names: [name],
    architect: ABSENT,
    lead: "a case for this endpoint",
    splitsLayers: false,
    takeArchitects: () => remove(cases, ({ text }) => mentions(text, name)),
  }));
}

function fits(call: string, route: string): boolean {
  const [given, wanted] = [call.split("/"), route.split("/")];
  return (
    given.length === wanted.length && wanted.every((segment, index) => segment === "{}" || segment === given[index])
  );
}

function remove<Item>(items: Item[], isUnwanted: (item: Item) => boolean): void {
  items.splice(0, items.length, ...items.filter((item) => !isUnwanted(item)));
}
