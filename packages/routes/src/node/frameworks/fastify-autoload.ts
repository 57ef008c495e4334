import { posix } from "node:path";
import { isScript } from "@gatewright/syntax";
import { UNKNOWN } from "../../route.js";
import { copyProps, readKey } from "../../script/run/members.js";
import { is, isKnownText, listTexts, type Value } from "../../script/run/value.js";
import type { Registry } from "../registry.js";

const FOLLOWED_OPTIONS =
  /^(dir|options|forceESM|routeParams|dirNameRoutePrefix|appendAutoPrefix|maxDepth|encapsulate|autoHooks|cascadeHooks|overwriteHooks)$/;
const HOOKS_FILE = /(^|\/)[_.]?auto_?hooks\.\w+$/i;
const INDEX_FILE = /(^|\/)index\.\w+$/;

export interface Autoloaded {
  /** A function, or the options of one route. */
  plugin: Value;
  options: Value;
  /** The plugins whose hooks apply to it. */
  hooks: Value[];
  sharesScope: boolean;
}

/** The plugins that `@fastify/autoload` finds in a folder, each with its prefix. Null if its options are not followed. */
export function listAutoloaded({ machine, sources }: Registry, settings: Value): Autoloaded[] | null {
  if (!is(settings, "object") || settings.rest !== undefined) return null;
  const read = (key: string): Value => settings.props.get(key);
  const isFollowed = ([key, value]: [string, Value]): boolean =>
    FOLLOWED_OPTIONS.test(key) && (key === "options" || typeof value !== "object");
  const [dir, maxDepth] = [read("dir"), read("maxDepth")];
  if (![...settings.props].every(isFollowed) || !isKnownText(dir)) return null;
  const folder = `${dir.replace(/^\/|\/$/g, "")}/`;
  const all = sources.projectFiles.filter((file) => file.startsWith(folder) && isScript(file));
  if (all.length === 0) return null;
  const withIndex = new Set(all.filter((file) => INDEX_FILE.test(file)).map(posix.dirname));
  const hookFiles = read("autoHooks") ? all.filter((file) => HOOKS_FILE.test(file)) : [];

  return all.flatMap((file): Autoloaded[] => {
    const folders = file.slice(folder.length).split("/").slice(0, -1);
    const isLoaded = INDEX_FILE.test(file) || !(withIndex.has(posix.dirname(file)) || HOOKS_FILE.test(file));
    if (!isLoaded || (typeof maxDepth === "number" && folders.length > maxDepth)) return [];
    const plugin = machine.modules.readExport(file, "default");
    const module = machine.modules.toObject(machine.modules.readExport(file, "*"));
    const readExport = (key: string): Value =>
      [plugin, module]
        .map((holder) => (is(holder, "object") || is(holder, "function") ? holder.props?.get(key) : undefined))
        .find((value) => value !== undefined);
    if (readExport("autoload") === false || (is(plugin, "object") && !plugin.props.has("method"))) return [];

    const options = machine.createObject();
    const config = readExport("autoConfig");
    const own = is(config, "function") ? machine.createObject({ prefix: config.props?.get("prefix") }) : config;
    for (const source of [own, read("options")]) copyProps(machine, options, source);
    const autoPrefix = readExport("autoPrefix");
    const isNamedByFolders =
      read("dirNameRoutePrefix") !== false && (autoPrefix === undefined || read("appendAutoPrefix"));
    // Options that are handed on from outside, as the CLI's template does, are taken to hold no prefix.
    const given = options.rest === undefined ? readKey(machine, options, "prefix") : options.props.get("prefix");
    const parts = [given, isNamedByFolders ? folders.join("/") : "", autoPrefix];
    const override = readExport("prefixOverride");
    const prefix = (override === undefined ? parts : [override]).map((part) => listTexts(part ?? "")[0] ?? UNKNOWN);
    const path = `/${prefix.join("/")}`;
    options.props.set(
      "prefix",
      read("routeParams") ? path.replace(path.includes("__") ? /__/g : /(?<=\/)_/g, ":") : path,
    );

    const applies = (hooks: string): boolean =>
      read("cascadeHooks") ? file.startsWith(`${posix.dirname(hooks)}/`) : posix.dirname(hooks) === posix.dirname(file);
    const hooks = hookFiles.filter(applies).map((one) => machine.modules.readExport(one, "default"));
    return [{ plugin, options, hooks, sharesScope: read("encapsulate") === false }];
  });
}
