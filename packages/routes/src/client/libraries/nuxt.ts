import { UNKNOWN } from "../../path-pattern.js";
import { call } from "../../script/run/call.js";
import { readKey } from "../../script/run/members.js";
import { createNative, DATA, type Host, is, type Value } from "../../script/run/value.js";
import type { Sources } from "../../sources.js";
import { joinUrl, type Recorder } from "../recorder.js";
import { createAxios } from "./axios.js";

const FETCHES = /^((ofetch|ohmyfetch|#app|#imports|nuxt\/app)\.)?(\$fetch|ofetch|useFetch|useLazyFetch)(\.\w+)?$/;

/** `$fetch` and its composables, and the `$axios` that Nuxt 2 and Vue plugins put on components and stores. */
export function installNuxt(recorder: Recorder, sources: Sources): void {
  const { machine } = recorder;
  const fetcher = createFetcher(recorder, undefined);
  machine.libraries.push(({ name }, args, site) => {
    const match = FETCHES.exec(name);
    if (match === null) return null;
    return { value: call(machine, match[4] === undefined ? fetcher : fetcher.get(match[4].slice(1)), args, site) };
  });
  const config = sources.files.find((file) => /(^|\/)nuxt\.config\.[cm]?[jt]s$/.test(file));
  const settings = config === undefined ? undefined : machine.modules.readExport(config, "default");
  const options = readKey(machine, is(settings, "external") ? settings.args[0] : settings, "axios");
  const read = (key: string): Value => readKey(machine, options, key);
  const baseURL = config === undefined ? UNKNOWN : (read("browserBaseURL") ?? read("baseURL") ?? read("prefix"));
  const axios = createAxios(recorder, machine.createObject({ baseURL }));
  machine.injected.set("$axios", axios).set("$http", axios).set("$fetch", fetcher);
}

function createFetcher(recorder: Recorder, base: Value): Host {
  const { machine } = recorder;
  const fetcher = createNative(([given, options], site) => {
    const read = (key: string): Value => readKey(machine, options, key);
    const url = is(given, "function") ? call(machine, given, [], site) : given;
    const own = is(options, "object") ? options.props.get("baseURL") : undefined;
    const request = { method: read("method"), url: joinUrl(own ?? base, url), body: read("body") };
    const response = recorder.record({ ...request, query: read("query") ?? read("params") }, site);
    recorder.raiseFailure(response, site);
    return response;
  });
  const create = createNative(([options]) => createFetcher(recorder, readKey(machine, options, "baseURL") ?? base));
  return { ...fetcher, get: (key) => (key === "create" ? create : key === "raw" ? fetcher : DATA) };
}
