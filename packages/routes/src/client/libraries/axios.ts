import { UNKNOWN } from "../../path-pattern.js";
import { call } from "../../script/run/call.js";
import { copyProps, readKey } from "../../script/run/members.js";
import { createNative, DATA, type Host, is, type ObjectValue, type Site, type Value } from "../../script/run/value.js";
import { joinUrl, type Recorder } from "../recorder.js";

export function installAxios(recorder: Recorder): void {
  recorder.machine.modules.standIns.set("axios", createAxios(recorder, recorder.machine.createObject()));
}

export function createAxios(recorder: Recorder, defaults: ObjectValue): Host {
  const { machine } = recorder;
  const interceptors = { request: [] as Value[], response: [] as Value[] };
  const send = (config: Value, given: Record<string, Value>, site: Site): Value => {
    const read = (key: string): Value => (key in given ? given[key] : readKey(machine, config, key));
    // Settings that cannot be read are taken to leave the base URL alone.
    const base =
      (is(config, "object") ? config.props.get("baseURL") : undefined) ??
      defaults.props.get("baseURL") ??
      defaults.rest;
    const settings = Object.fromEntries(["method", "url", "data", "params"].map((key) => [key, read(key)]));
    let sent: ObjectValue = { ...machine.createObject({ ...settings, baseURL: base }), rest: DATA };
    for (const interceptor of interceptors.request.toReversed()) {
      const changed = call(machine, interceptor, [sent], site);
      if (is(changed, "object")) sent = changed;
    }
    const [method, baseUrl, url, body, query] = ["method", "baseURL", "url", "data", "params"].map((key) =>
      sent.props.get(key),
    );
    const isRewritten = [config, defaults].some((one) => is(one, "object") && one.props.has("transformRequest"));
    const request = { method, url: joinUrl(baseUrl, url), body: isRewritten ? DATA : body, query };
    const response = recorder.record({ ...request, isForm: given.isForm === true }, site);
    for (const interceptor of interceptors.response) machine.maybe(() => call(machine, interceptor, [response], site));
    recorder.raiseFailure(response, site);
    return response;
  };
  const request = ([first, second]: Value[], site: Site): Value =>
    is(first, "object") ? send(first, {}, site) : send(second, { url: first }, site);
  const axios: Host = {
    kind: "host",
    call: request,
    get(given) {
      // Nuxt's `$get` gives the body where `get` gives the response.
      const key = given.replace(/^\$/, "");
      if (key === "default") return axios;
      if (key === "defaults") return defaults;
      if (key === "request") return createNative(request);
      if (/^(get|delete|head|options)$/.test(key))
        return createNative(([url, config], site) => send(config, { method: key, url }, site));
      if (/^(post|put|patch)(Form)?$/.test(key) || key === UNKNOWN) {
        return createNative(([url, data, config], site) =>
          send(config, { method: key.replace("Form", ""), url, data, isForm: key.endsWith("Form") }, site),
        );
      }
      if (key === "interceptors") {
        const use = createNative(
          (handlers) => void interceptors.response.push(...handlers.filter((handler) => is(handler, "function"))),
        );
        const useBefore = createNative(
          ([handler]) => void (is(handler, "function") && interceptors.request.push(handler)),
        );
        return machine.createObject({
          request: machine.createObject({ use: useBefore }),
          response: machine.createObject({ use }),
        });
      }
      if (key !== "create") return DATA;
      return createNative(([config]) => {
        const own = machine.createObject();
        for (const source of [defaults, config]) copyProps(machine, own, source);
        return createAxios(recorder, own);
      });
    },
  };
  return axios;
}
