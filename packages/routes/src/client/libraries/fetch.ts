import { readKey } from "../../script/run/members.js";
import { is, type Value } from "../../script/run/value.js";
import type { Recorder } from "../recorder.js";

const FETCH = /^(fetch|(node-fetch|cross-fetch|isomorphic-unfetch|isomorphic-fetch|unfetch)(\.fetch)?|undici\.fetch)$/;

export function installFetch(recorder: Recorder): void {
  const { machine } = recorder;
  // SvelteKit hands its own to a page's `load`.
  machine.injected.set("fetch", machine.modules.readGlobal("fetch", ""));
  machine.libraries.push(({ name }, [input, init], site) => {
    if (!FETCH.test(name)) return null;
    const [url, settings] = is(input, "external") && input.name === "Request()" ? input.args : [input];
    const read = (key: string): Value => readKey(machine, init, key) ?? readKey(machine, settings, key);
    return { value: recorder.record({ method: read("method"), url, body: read("body") }, site) };
  });
}
