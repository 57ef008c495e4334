// Clients that are typed by the server's routes or by its OpenAPI document.
import { UNKNOWN } from "../../path-pattern.js";
import { readKey } from "../../script/run/members.js";
import { createNative, DATA, either, type Host, is, listTexts, type Site, type Value } from "../../script/run/value.js";
import { joinUrl, type Recorder } from "../recorder.js";

const METHOD = /^(get|post|put|patch|delete|head|options)$/i;

export function installTypedClients(recorder: Recorder): void {
  const { machine } = recorder;
  machine.libraries.push(({ name }, [first]) => {
    if (name === "hono/client.hc") return { value: createHonoClient(recorder, first, []) };
    if (name === "openapi-fetch") return { value: createOpenApiClient(recorder, readKey(machine, first, "baseUrl")) };
    if (/^@hey-api\/client-\w+\.createConfig$/.test(name)) return { value: first };
    if (/^@hey-api\/client-\w+\.createClient$/.test(name)) return { value: createHeyApiClient(recorder, first) };
    // Its hooks take a method and then what the client's own `request` takes.
    if (name !== "openapi-react-query") return null;
    return { value: { kind: "host", get: () => readKey(machine, first, "hook") } };
  });
}

/** Each property is a segment of the path, up to the method, as in `client.beds[":id"].$get()`. */
function createHonoClient(recorder: Recorder, base: Value, segments: string[]): Host {
  return {
    kind: "host",
    get(key) {
      if (!key.startsWith("$"))
        return createHonoClient(recorder, base, [...segments, key.startsWith(":") ? UNKNOWN : key]);
      const url = joinUrl(base, segments.join("/").replace(/(^|\/)index$/, ""));
      if (!METHOD.test(key.slice(1))) return createNative(() => (key === "$url" ? url : DATA));
      return createNative(([input], site) => {
        const read = (part: string): Value => readKey(recorder.machine, input, part);
        const request = { method: key.slice(1), url, body: read("json") ?? read("form"), query: read("query") };
        return recorder.record({ ...request, isForm: read("json") === undefined }, site);
      });
    },
  };
}

function createOpenApiClient(recorder: Recorder, base: Value): Host {
  const { machine } = recorder;
  const send = ([method, path, init]: Value[], site: Site): Value => {
    const url = joinUrl(base, blankParameters(path));
    const query = readKey(machine, readKey(machine, init, "params"), "query");
    return recorder.record({ method, url, body: readKey(machine, init, "body"), query }, site);
  };
  return {
    kind: "host",
    get(key) {
      if (METHOD.test(key)) return createNative((args, site) => send([key, ...args], site));
      // A mutation is given its body later, so that is not known here.
      if (key === "hook") return createNative(([method, path], site) => send([method, path, DATA], site));
      return key === "request" ? createNative(send) : DATA;
    },
  };
}

function createHeyApiClient(recorder: Recorder, config: Value): Host {
  const { machine } = recorder;
  const readBase = (given: Value): Value => readKey(machine, given, "baseUrl") ?? readKey(machine, given, "baseURL");
  let base = readBase(config);
  const send = (method: string, options: Value, site: Site): Value => {
    const [path, body, query] = ["url", "body", "query"].map((key) => readKey(machine, options, key));
    const isForm = is(options, "object") && options.props.has("bodySerializer");
    return recorder.record({ method, url: joinUrl(base, blankParameters(path)), body, query, isForm }, site);
  };
  return {
    kind: "host",
    get(key) {
      if (METHOD.test(key)) return createNative(([options], site) => send(key, options, site));
      if (key !== "setConfig") return DATA;
      return createNative(([changes]) => {
        base = readBase(changes) ?? base;
        return DATA;
      });
    },
  };
}

function blankParameters(path: Value): Value {
  return either(listTexts(path).map((text) => text.replace(/\{[^}]*\}/g, UNKNOWN)));
}
