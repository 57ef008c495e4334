import { type FieldShape, fieldShapeSchema, GatewrightError } from "@gatewright/project";
import * as z from "zod";
import { createShapePool } from "../shapes.js";
import { createExchangeMaker } from "../to-exchange.js";
import { type Exchange, exchangeSchema, type Traffic } from "../traffic.js";
import { harEntrySchema, readHarEntry } from "./har-entry.js";
import { nameInput, streamJson } from "./stream-json.js";

const PATHS = ["kind", "version", "message", "hint", "notices", "testExitCode", "exchanges.*", "log.entries.*"];
const LOCAL_HOST = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0|.+\.(localhost|test))?$/;

const headSchema = z.object({
  notices: z.array(z.string()).default([]),
  testExitCode: z.int().nullable().default(null),
});
/** Each shape is checked only once, however often it comes. */
const shapelessSchema = exchangeSchema.extend({ request: z.unknown().optional(), response: z.unknown().optional() });

/** Reads what `gatewright traffic --json` printed, or a HAR file. `-` is stdin. */
export async function readTraffic(file: string): Promise<Traffic> {
  const name = nameInput(file);
  const head: Record<string, unknown> = {};
  const exchanges: Exchange[] = [];
  const byHost = new Map<string, Exchange[]>();
  const share = createShapePool();
  const makeExchange = createExchangeMaker();
  const parse = <Schema extends z.ZodType>(schema: Schema, value: unknown, keys: unknown[]): z.output<Schema> => {
    const { data, error } = schema.safeParse(value);
    if (error === undefined) return data as z.output<Schema>;
    const [{ path, message } = { path: [], message: "" }] = error.issues;
    throw new GatewrightError("invalid-traffic", `${name}: ${[...keys, ...path].join(".")}: ${message}.`);
  };

  await streamJson(
    file,
    PATHS.map((path) => `$.${path}`),
    (value, keys) => {
      if (keys[0] === "exchanges") {
        const { request, response, ...exchange } = parse(shapelessSchema, value, keys);
        const check = (shape: unknown, key: string): FieldShape | null =>
          shape === undefined || shape === null
            ? null
            : share(shape, () => parse(fieldShapeSchema, shape, [...keys, key]));
        exchanges.push({ ...exchange, request: check(request, "request"), response: check(response, "response") });
      } else if (keys[0] === "log") {
        head.isHar = true;
        const observed = readHarEntry(parse(harEntrySchema, value, keys));
        if (observed === null) return;
        const host = URL.canParse(observed.url) ? new URL(observed.url).hostname : "";
        if (!byHost.has(host)) byHost.set(host, []);
        byHost.get(host)?.push(makeExchange(observed));
      } else head[String(keys[0])] = value;
    },
  );

  if (head.kind === "error")
    throw new GatewrightError("upstream-error", String(head.message), { hint: String(head.hint ?? "") });
  if (head.isHar) return { kind: "traffic", testExitCode: null, ...chooseHosts(byHost) };
  if (head.kind !== "traffic") {
    throw new GatewrightError("invalid-traffic", `${name} is neither a recording nor a HAR file.`, {
      hint: "Give what gatewright traffic --json prints, or a HAR file with at least one entry.",
    });
  }
  if (typeof head.version === "number" && head.version > 1) {
    throw new GatewrightError("invalid-traffic", `${name} has version ${head.version}.`, {
      hint: "Update Gatewright.",
    });
  }
  return { kind: "traffic", ...parse(headSchema, head, []), exchanges };
}

/** A browser also calls other people's servers. The app is on this machine, or else on the site that was called first. */
function chooseHosts(byHost: Map<string, Exchange[]>): Pick<Traffic, "exchanges" | "notices"> {
  const hosts = [...byHost.keys()];
  const site = (host = ""): string => host.split(".").slice(-2).join(".");
  const local = hosts.filter((host) => LOCAL_HOST.test(host));
  const ours = local.length > 0 ? local : hosts.filter((host) => site(host) === site(hosts[0]));
  const others = hosts.filter((host) => !ours.includes(host));
  return {
    exchanges: ours.flatMap((host) => byHost.get(host) ?? []),
    notices:
      others.length === 0
        ? []
        : [`The app is taken to be at ${ours.join(", ")}. Left out: ${others.slice(0, 10).join(", ")}.`],
  };
}
