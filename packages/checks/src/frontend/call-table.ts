import type { Endpoint } from "@gatewright/artifacts";
import type { Client, ClientCall } from "@gatewright/routes/internal";
import {
  coversPath,
  formatPlace,
  isSamePath,
  mayBePath,
  normalizeContractPath,
  type Place,
  type Segment,
  splitPath,
  togglePrefix,
  UNKNOWN,
} from "@gatewright/routes/internal";
import { describeSignature, measureDifference, ONE_MISTAKE, takesMethod } from "../api/resemblance.js";
import type { RouteTable } from "../api/route-table.js";

export interface Call extends ClientCall {
  /** The path with `{}` for each segment that is a value, and without a base that is not known. */
  shape: string;
  hasUnknownBase: boolean;
}

const STATIC_FILE = /\w\.\w+$/;

type Absence = { reason: string } | { found: string; instead: string; place: Place };

/** Says which of the client's calls go to an endpoint. */
export class CallTable {
  private readonly calls: Call[];
  private readonly byEndpoint = new Map<Endpoint, Call[]>();
  /** The calls that are clear enough to judge, and can be none of the contract's endpoints. */
  private readonly strays: Call[];

  constructor(
    private readonly client: Client,
    endpoints: Endpoint[],
    private readonly prefix: string,
  ) {
    this.calls = client.calls.map(readShape);
    const byShape = new Map<string, Call[]>();
    for (const call of this.calls) {
      const key = describeSignature({ methods: call.methods, path: call.path });
      byShape.set(key, byShape.get(key) ?? []);
      byShape.get(key)?.push(call);
    }
    const groups = [...byShape.values()] as [Call, ...Call[]][];
    for (const endpoint of endpoints)
      this.byEndpoint.set(endpoint, groups.filter(([call]) => this.isCallTo(call, endpoint)).flat());
    // One request may have several URLs, by what its base may be. If one is an endpoint's, the others are no mistakes.
    const matched = new Set([...this.byEndpoint.values()].flat().map(({ reaction }) => reaction));
    this.strays = groups
      .flatMap((group) => group.find(({ reaction }) => !matched.has(reaction)) ?? [])
      .filter((call) => call.methods !== null && !call.shape.includes(UNKNOWN) && !STATIC_FILE.test(call.shape))
      .filter((call) => !endpoints.some((endpoint) => this.isCallTo(call, endpoint) || mayBeCallTo(call, endpoint)));
  }

  get hasStrays(): boolean {
    return this.strays.length > 0;
  }

  listCalls(endpoint: Endpoint): Call[] {
    return this.byEndpoint.get(endpoint) ?? [];
  }

  /** A client need not call every endpoint, so only a call that has gone astray makes a mismatch. */
  explainAbsence(endpoint: Endpoint, server: RouteTable): Absence {
    const doubt = this.findDoubt(endpoint);
    const uncalled = [...this.byEndpoint].filter(([, calls]) => calls.length === 0).map(([other]) => other);
    // A stray call stands for one endpoint, the nearest.
    // A value that is empty until it has loaded gives a working request a second URL.
    const isSound = ({ methods, shape }: Call): boolean => server.accepts(methods?.[0] ?? "", shape);
    const isOtherwiseSound = (call: Call): boolean =>
      !isSound(call) && this.calls.some((other) => other.reaction === call.reaction && isSound(other));
    const mistyped = this.strays
      .map((call) => ({ call, difference: measure(call, endpoint) }))
      .filter(
        ({ call, difference }) =>
          difference <= 2 * ONE_MISTAKE && !uncalled.some((other) => measure(call, other) < difference),
      )
      // Among several endpoints that nothing calls, a shared `/api` does not say which one a dead call was meant for.
      .filter(
        ({ call, difference }) =>
          difference <= ONE_MISTAKE ||
          uncalled.length === 1 ||
          isSamePath(findResource(splitPath(call.shape)), findResource(readWanted(endpoint))),
      )
      .sort((a, b) => a.difference - b.difference)
      .find(({ call }) => isMistypedCall(call, endpoint, server, doubt !== null) && !isOtherwiseSound(call));
    if (mistyped === undefined)
      return {
        reason: doubt ?? "no call to it was found, and a client need not call every endpoint",
      };
    const instead = describeSignature({ methods: mistyped.call.methods, path: mistyped.call.shape });
    return { found: `the client calls ${instead}`, instead, place: mistyped.call.place };
  }

  private isCallTo({ methods, shape }: Call, { method, path }: Endpoint): boolean {
    if (methods === null || !methods.includes(method)) return false;
    const wanted = splitPath(normalizeContractPath(path));
    return [shape, togglePrefix(shape, this.prefix)].some((called) => fits(splitPath(called), wanted));
  }

  /** Why a call to the endpoint may have been missed. */
  findDoubt(endpoint: Endpoint): string | null {
    const wanted = readWanted(endpoint);
    const vague = this.calls.find((call) => mayBeCallTo(call, endpoint));
    if (vague !== undefined) {
      const cause = vague.hasUnknownBase
        ? "its base URL is not in the source; set frontend.baseUrl"
        : "its method or path is computed";
      return `${formatPlace(vague.place)}: this call may be the one, but ${cause}`;
    }
    const loose = this.client.looseCalls.find(({ path }) => mayBePath(path, wanted));
    if (loose !== undefined)
      return `${formatPlace(loose.place)}: ${loose.label}() is given the path, and could not be followed`;
    const [unread] = this.client.unread;
    return unread === undefined ? null : `${formatPlace(unread.place)}: ${unread.reason}`;
  }
}

/** The less the server confirms that a call is wrong, the closer it must be to the endpoint. */
function isMistypedCall(call: Call, endpoint: Endpoint, server: RouteTable, hasDoubt: boolean): boolean {
  const difference = measure(call, endpoint);
  const method = call.methods?.[0] ?? "";
  if (call.hasUnknownBase || call.isRemote) {
    const isSound = server.acceptsBelowAnyBase(method, call.shape) && server.match(endpoint).kind !== "missing";
    return !isSound && !hasDoubt && difference < ONE_MISTAKE && looksMistaken(call, endpoint);
  }
  if (server.accepts(method, call.shape)) {
    // If the server has made the same mistake, the call works and is still not the one promised.
    return !hasDoubt && difference < ONE_MISTAKE && server.match(endpoint).kind === "missing";
  }
  if (server.match({ method, path: call.shape }).kind !== "missing")
    return !hasDoubt && difference <= ONE_MISTAKE && looksMistaken(call, endpoint);
  if (hasDoubt) return difference < ONE_MISTAKE;
  return difference <= ONE_MISTAKE || isSamePath(splitPath(call.shape).slice(0, 1), readWanted(endpoint).slice(0, 1));
}

/** The first segment that is no prefix of the whole API. */
function findResource(segments: Segment[]): Segment[] {
  return segments.filter((segment) => segment.kind !== "literal" || !/^(api|v\d+)$/.test(segment.text)).slice(0, 1);
}

/** With no server to ask, a call that makes sense as it stands may be to an endpoint that the contract does not list. */
function looksMistaken(call: Call, endpoint: Endpoint): boolean {
  const [method = ""] = call.methods ?? [];
  if (!takesMethod(call, endpoint.method)) {
    const hasBody = call.body.keys.size > 0 || !call.body.isWhole;
    const isSound = method === "DELETE" || (method === "GET") !== hasBody;
    return !isSound || (hasBody && endpoint.method !== "GET" && endpoint.method !== "DELETE");
  }
  const [called, wanted] = [splitPath(call.shape), readWanted(endpoint)];
  const size = Math.min(called.length, wanted.length) - 1;
  const differsInPrefix =
    called.length !== wanted.length && size > 0 && isSamePath(called.slice(-size), wanted.slice(-size));
  // Nothing is posted to one item, so its action has been left off.
  const lacksAction = method === "POST" && called.at(-1)?.kind === "parameter" && called.length < wanted.length;
  return differsInPrefix || lacksAction || measure(call, endpoint) <= ONE_MISTAKE / 2;
}

function readShape(call: ClientCall): Call {
  const rest = call.path.replace(/^\uFFFC+(?=\/|\w+(\/|$))/, "");
  const shape = rest.replace(/(?<=\/)\uFFFC(?=\/|\.\w+$|$)/g, "{}");
  return { ...call, shape, hasUnknownBase: rest !== call.path };
}

function readWanted({ path }: Endpoint): Segment[] {
  return splitPath(normalizeContractPath(path));
}

/** A number may stand where the contract has a parameter. A word there may be another endpoint. */
function fits(called: Segment[], wanted: Segment[]): boolean {
  const isNumber = (segment: Segment, index: number): boolean =>
    segment.kind === "literal" && /^\d+$/.test(segment.text) && wanted[index]?.kind === "parameter";
  return isSamePath(
    called.map((segment, index) => (isNumber(segment, index) ? (wanted[index] ?? segment) : segment)),
    wanted,
  );
}

function mayBeCallTo(call: Call, endpoint: Endpoint): boolean {
  if (!takesMethod(call, endpoint.method)) return false;
  const wanted = readWanted(endpoint);
  if (call.shape.includes(UNKNOWN)) return mayBePath(call.path, wanted);
  const called = splitPath(call.shape);
  const tail = call.hasUnknownBase ? wanted.slice(Math.max(0, wanted.length - called.length)) : wanted;
  return coversPath(called, tail) || coversPath(tail, called);
}

function measure(call: Call, endpoint: Endpoint): number {
  const wanted = readWanted(endpoint);
  const starts = call.hasUnknownBase ? wanted.map((_, index) => index) : [0];
  return Math.min(
    ...starts.map((start) =>
      measureDifference({ methods: call.methods, path: call.shape }, endpoint.method, wanted.slice(start)),
    ),
  );
}
