import { isScript } from "@gatewright/syntax";
import { call } from "../../script/run/call.js";
import { readKey } from "../../script/run/members.js";
import {
  createNative,
  DATA,
  either,
  type Host,
  isKnownText,
  listOptions,
  type Site,
  type Value,
} from "../../script/run/value.js";
import type { Registry } from "../registry.js";

/** The `ConfigService` that start-up asks for a prefix. A setting is its default text, or whatever the environment says. */
export function standInForConfig({ machine, sources, settings }: Registry): Host {
  const namespaces = new Map<Value, Value>();
  machine.libraries.push(({ name }, [namespace, factory]) => {
    if (name === "@nestjs/config.registerAs") namespaces.set(namespace, factory);
    return null;
  });
  const read = ([key, fallback]: Value[], site: Site): Value => {
    if (!isKnownText(key)) return DATA;
    // Any other key may be set by a file that is loaded, and then the fallback is not the default.
    if (/^[A-Z\d_]+$/.test(key)) return settings(key) ?? fallback;
    for (const file of sources.files)
      if (isScript(file) && sources.read(file).includes("registerAs")) machine.modules.load(file);
    const [namespace, ...path] = key.split(".");
    if (!namespaces.has(namespace)) return DATA;
    const section = call(machine, namespaces.get(namespace), [], site);
    return path.reduce((holder: Value, step) => readKey(machine, holder, step), section);
  };
  const get = createNative((args, site) => either([DATA, ...listOptions(read(args, site)).filter(isKnownText)]));
  return { kind: "host", get: (key) => (key === "get" || key === "getOrThrow" ? get : DATA) };
}
