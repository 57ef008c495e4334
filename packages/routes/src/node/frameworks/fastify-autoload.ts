import { posix } from "node:path";
import { isScript } from "@gatewright/syntax";
import { copyProps, readKey } from "../../script/run/members.js";
import { is, isKnownText, listTexts, type Value } from "../../script/run/value.js";
import type { Registry } from "../registry.js";

const FOLLOWED_OPTIONS = ["dir", "options", "forceESM", "routeParams"];

/** The plugins that `@fastify/autoload` finds in a folder, each with its prefix. Null if its options are not followed. */
export function listAutoloaded(
  { machine, sources }: Registry,
  settings: Value,
): { plugin: Value; options: Value }[] | null {
  if (!is(settings, "object") || [...settings.props.keys()].some((key) => !FOLLOWED_OPTIONS.includes(key))) return null;
  const dir = settings.props.get("dir");
  if (!isKnownText(dir)) return null;
  const folder = `${dir.replace(/^\/|\/$/g, "")}/`;
  const files = sources.projectFiles.filter((file) => file.startsWith(folder) && isScript(file));
  if (files.length === 0) return null;
  const isIndex = (file: string): boolean => /(^|\/)index\.\w+$/.test(file);
  const withIndex = new Set(files.filter(isIndex).map(posix.dirname));
  const shared = settings.props.get("options");
  const base = readKey(machine, shared, "prefix");
  return files
    .filter((file) => isIndex(file) || !withIndex.has(posix.dirname(file)))
    .flatMap((file) => {
      const plugin = machine.modules.readExport(file, "default");
      const module = machine.modules.toObject(machine.modules.readExport(file, "*"));
      const exported = is(module, "object") || is(module, "function") ? module.props : undefined;
      const folders = posix.dirname(file.slice(folder.length)).replace(/^\.$/, "");
      const fromFolders = settings.props.get("routeParams") === true ? folders.replace(/(^|\/)_/g, "$1:") : folders;
      const own = exported?.get("autoPrefix") ?? "";
      const prefix =
        exported?.get("prefixOverride") ?? [base ?? "", fromFolders, own].map((part) => listTexts(part)[0]).join("/");
      const options = machine.createObject();
      copyProps(machine, options, shared);
      options.props.set("prefix", prefix);
      return is(plugin, "object") ? [] : [{ plugin, options }];
    });
}
