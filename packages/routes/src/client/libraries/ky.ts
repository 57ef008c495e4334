import { UNKNOWN } from "../../path-pattern.js";
import { call } from "../../script/run/call.js";
import { readKey } from "../../script/run/members.js";
import { createNative, DATA, flatten, type Host, is, type Site, type Value } from "../../script/run/value.js";
import { joinUrl, type Recorder } from "../recorder.js";

const BASE_OPTIONS = ["prefixUrl", "prefix", "baseUrl"];
const RESPONSE_HOOKS = ["afterResponse", "beforeError"];

export function installKy(recorder: Recorder): void {
  recorder.machine.modules.standIns.set("ky", createKy(recorder, undefined, []));
}

function createKy(recorder: Recorder, base: Value, inherited: Value[]): Host {
  const { machine } = recorder;
  const findBase = (options: Value): Value =>
    is(options, "object")
      ? BASE_OPTIONS.map((key) => options.props.get(key)).find((value) => value !== undefined)
      : undefined;
  const listHooks = (options: Value): Value[] => {
    const hooks = is(options, "object") ? options.props.get("hooks") : undefined;
    const lists = is(hooks, "object") ? RESPONSE_HOOKS.map((key) => hooks.props.get(key)) : [];
    return flatten(lists).filter((hook) => is(hook, "function"));
  };
  const send = (method: Value, [url, options]: Value[], site: Site): Value => {
    const read = (key: string): Value => readKey(machine, options, key);
    const response = recorder.record(
      {
        method: method ?? read("method"),
        url: joinUrl(findBase(options) ?? base, url),
        body: read("json") ?? read("body"),
        query: read("searchParams"),
      },
      site,
    );
    for (const hook of [...inherited, ...listHooks(options)])
      machine.maybe(() => call(machine, hook, [response, response, response], site));
    recorder.raiseFailure(response, site);
    return response;
  };
  const ky: Host = {
    kind: "host",
    call: (args, site) => send(undefined, args, site),
    get(key) {
      if (key === "default") return ky;
      if (/^(get|post|put|patch|delete|head)$/.test(key) || key === UNKNOWN)
        return createNative((args, site) => send(key, args, site));
      if (key !== "create" && key !== "extend") return DATA;
      return createNative(([options]) => {
        const outer = key === "extend" ? base : undefined;
        return createKy(
          recorder,
          options === undefined || is(options, "object") ? (findBase(options) ?? outer) : DATA,
          [...(key === "extend" ? inherited : []), ...listHooks(options)],
        );
      });
    },
  };
  return ky;
}
