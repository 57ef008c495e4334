import type { Endpoint } from "@gatewright/artifacts";
import { explainDenial } from "@gatewright/project";
import { togglePrefix } from "@gatewright/routes/internal";
import type { DatabaseError } from "@gatewright/tables/internal";
import type { AppDatabase } from "../app/app-database.js";
import type { Bench } from "../app/bench.js";
import { selectSeedValues } from "../app/seed.js";
import { createUnknownId, listEdgeValues, listInvalidValues, readDefaultValue } from "./field-values.js";
import { buildRequest, type HttpRequest, type Input, listExtraInputs, listInputs } from "./request.js";
import { CONNECTION_LOST, formatCurl, type HttpResponse, send } from "./send.js";
import { type InputTrial, isRefusal, isSuccess, type Trial, type Trials } from "./trial.js";

type Values = Map<Input, unknown>;
type Description = Pick<Trial, "label" | "sent">;

const VALID: Description = { label: "a valid request", sent: "valid" };
const NO_SUCH_PATH = "/gatewright/no/such/path/at/all";
/** Prepared statements, portals and transactions of two connections met in the one session. */
const SESSION_ERROR = /^(42P05|42P03|26000|34000|08P01|25001|0A000)$/;
const OUTSIDE_SERVICE = /ETIMEDOUT|fetch failed|no such host/i;

/** Sends every request that the contract suggests for one endpoint. Judging them is another step. */
export async function runProbes(contract: Endpoint, bench: Bench): Promise<Trials> {
  const seed = selectSeedValues(bench.seed, contract);
  const inputs = listInputs(contract, seed, bench.tables);
  const extras = listExtraInputs(contract, seed, inputs);
  const own = extras.filter(({ key }) => seed.ownKeys.includes(key));
  const fill = (some: Input[]): Values => new Map(some.map((input) => [input, input.valid]));
  const full = fill([...inputs, ...own]);
  const least: Values = new Map([...full].filter(([{ required, isSeeded }]) => required !== false || isSeeded));

  let endpoint = contract;
  const probe = (about: Description, values: Values, restore = true, headers = seed.headers): Promise<Trial> =>
    runTrial(about, buildRequest(endpoint, inputs, values, headers), bench, restore);
  const isUnrouted = async ({ answer }: Trial): Promise<boolean> => {
    const request = buildRequest(endpoint, inputs, least, seed.headers);
    // A catch-all route answers with the app's page, never with JSON.
    if (answer.status !== 404 && !/^\s*<(!doctype|html)/i.test(answer.text)) return false;
    const control = await send(bench.app, { ...request, path: NO_SUCH_PATH });
    return blankPath(control, NO_SUCH_PATH) === blankPath(answer, request.path);
  };

  let valid = await probe(VALID, least);
  let looksUnrouted = await isUnrouted(valid);
  if (looksUnrouted && bench.prefix !== undefined) {
    endpoint = { ...contract, path: togglePrefix(contract.path, bench.prefix) };
    const retried = await probe(VALID, least);
    looksUnrouted = await isUnrouted(retried);
    if (looksUnrouted) endpoint = contract;
    else valid = retried;
  }
  let base = least;
  // Data that the seed gives for all endpoints goes only where it is missed, since an app may refuse unknown fields.
  const seeded = extras.length > own.length ? [least, full].map((values) => fill([...values.keys(), ...extras])) : [];
  for (const values of [full, ...seeded].filter(({ size }) => size > least.size)) {
    const retried = isRefusal(valid) ? await probe(VALID, values) : null;
    if (retried !== null && !isRefusal(retried)) [valid, base] = [retried, values];
  }
  const trials: Trials = { inputs, valid, looksUnrouted, repeated: null, anonymous: null, variants: [], defaults: [] };
  if (valid.answer.status === 0 || valid.answer.status === 405) return trials;

  const promises = (status: number): boolean => contract.responses.some((response) => response.status === status);
  if (promises(409) && isSuccess(valid))
    trials.repeated = await probe({ label: "the same request again", sent: "repeated" }, base, false);
  if (promises(401) && Object.keys(seed.headers).length > 0) {
    trials.anonymous = await probe(
      { label: "a request without the seed's headers", sent: "anonymous" },
      base,
      true,
      {},
    );
  }
  for (const { values, ...variant } of inputs.flatMap((input) => listVariants(input, base, inputs))) {
    const trial = await probe(variant, values);
    trials.variants.push({ ...trial, ...variant });
    if (trial.answer.status === 0) return trials;
  }
  for (const input of isSuccess(valid) ? inputs : []) {
    const value = readDefaultValue(input.rules);
    if (value === undefined || input.place === "path") continue;
    const without: Values = new Map([...base].filter(([other]) => other !== input));
    const omit = (): Promise<Trial> =>
      probe({ label: `a request without ${input.key}`, sent: { omitted: input.key } }, without);
    const give = (): Promise<Trial> =>
      probe(
        { label: `a request with ${input.key} = ${value}`, sent: { default: input.key } },
        new Map(without).set(input, value),
      );
    // In this order, a clock or a counter cannot agree within both pairs and differ between them.
    const [first, second, third, fourth] = [await give(), await omit(), await omit(), await give()];
    trials.defaults.push({ input, sent: [first, fourth], omitted: [second, third] });
  }
  return trials;
}

type PlannedTrial = Pick<InputTrial, "label" | "sent" | "input" | "kind"> & { values: Values };

function listVariants(input: Input, base: Values, inputs: Input[]): PlannedTrial[] {
  const { key, place, rules, valid } = input;
  const vary = (kind: InputTrial["kind"], label: string, value: unknown): PlannedTrial => {
    // The parts of an object would put back what this trial takes away.
    const others = [...base].filter(([other]) => other !== input && !isPartOf(other.key, key));
    const values = new Map(kind === "omitted" ? others : [...others, [input, value]]);
    // An optional object must stay when its only part goes.
    const parent = kind === "omitted" ? inputs.findLast((other) => isPartOf(key, other.key)) : undefined;
    if (parent !== undefined && parent.required === false)
      values.set(parent, key.startsWith(`${parent.key}[]`) ? [{}] : {});
    // Of a made-up text or list only the size is the same on every run.
    const size = typeof value === "string" || Array.isArray(value) ? { length: value.length } : null;
    const sent = { [kind]: key, value: typeof value === "number" && kind !== "unknown-id" ? value : size };
    return { label: `a request ${label}`, sent, input, kind, values };
  };
  const unknownId = place === "path" || /[a-z](_id|Id|ID)$/.test(key) ? createUnknownId(valid) : null;
  const isPlain = input.isListed && place !== "header";
  const invalid = isPlain ? listInvalidValues(key, rules, valid, place !== "body") : [];
  const edges = isPlain && place !== "path" ? listEdgeValues(key, rules, valid, place !== "body") : [];
  const isGuess = !base.has(input) && rules.allowed === null && (typeof valid === "string" || Array.isArray(valid));
  return [
    ...(isGuess && invalid.length > 0 ? [vary("ordinary", `with a made-up ${key}`, valid)] : []),
    ...(unknownId === null ? [] : [vary("unknown-id", `with an unknown ${key}`, unknownId)]),
    ...(place !== "path" && base.has(input) ? [vary("omitted", `without ${key}`, undefined)] : []),
    ...invalid.map(({ label, value }) => vary("invalid", `with ${label}`, value)),
    ...edges.map(({ label, value }) => vary("edge", `with ${label}`, value)),
  ];
}

async function runTrial(
  { label, sent }: Description,
  request: HttpRequest,
  bench: Bench,
  restore: boolean,
): Promise<Trial> {
  const { app, database } = bench;
  if (restore) await database.restoreRows();
  database.takeErrors();
  app.takeOutput();
  const answer = await send(app, request);
  // The app's log travels by another road than its answer. One more round trip lets it arrive.
  if (answer.status >= 500) await send(app, { method: "GET", path: NO_SUCH_PATH, headers: {}, body: null });
  const databaseErrors = database.takeErrors();
  const excuse = findExcuse(answer, databaseErrors, app.takeOutput(), database);
  return { label, sent, curl: formatCurl(app, request, bench.seed), answer, databaseErrors, excuse };
}

function findExcuse(
  answer: HttpResponse,
  errors: DatabaseError[],
  output: string,
  database: AppDatabase,
): string | null {
  if (answer.status === 0 && answer.text !== CONNECTION_LOST) return answer.text;
  if (answer.status !== 0 && answer.status < 500) return null;
  const clash = errors.find(({ code }) => SESSION_ERROR.test(code));
  if (clash !== undefined) return `the throwaway database has one session for all connections: ${clash.message}`;
  // We see the errors of PostgreSQL ourselves. Those of SQLite show only in the app's log.
  const involvesDatabase = errors.length > 0 || /sqlite|no such (table|column)|constraint failed/i.test(output);
  const [drift] = database.drifts;
  if (drift !== undefined && involvesDatabase) return `the database differs from the contract at ${drift}`;
  if (database.doubt !== null) return `the app's database may be incomplete: ${database.doubt}`;
  const denial = explainDenial(output + answer.text);
  if (denial !== "") return `the app needs a service or a file that it cannot reach${denial}`;
  if ([502, 503, 504].includes(answer.status) || OUTSIDE_SERVICE.test(output + answer.text)) {
    return "the app needs a service that is not running";
  }
  return null;
}

function isPartOf(key: string, parent: string): boolean {
  return key.startsWith(`${parent}.`) || key.startsWith(`${parent}[]`);
}

function blankPath({ status, text }: HttpResponse, path: string): string {
  return `${status} ${text.replaceAll(path, "").replaceAll(path.split("?")[0] ?? "", "")}`;
}
