import { isSamePath, splitPath } from "../../path-pattern.js";
import { type FoundRoutes, type Route, UNKNOWN } from "../../route.js";
import { readKey } from "../../script/run/members.js";
import { type ClassValue, flatten, is, type Value } from "../../script/run/value.js";
import { HTTP_METHODS, type NodeFramework } from "../framework.js";
import { listPaths, type Registry } from "../registry.js";
import { type NestApp, readModules, standInForApp } from "./nest-app.js";
import { standInForConfig } from "./nest-config.js";
import { type Decorator, findDecorator, listActions, listDecorators } from "./nest-decorators.js";
import { callException, NestHandlers } from "./nest-handler.js";

export const nest: NodeFramework = {
  name: "NestJS",
  install(registry) {
    const app = standInForApp(registry.machine, standInForConfig(registry));
    registry.machine.libraries.push((callee, args, site) => callException(registry.machine, callee, args, site));
    return () => collectRoutes(registry, app);
  },
};

function collectRoutes({ machine }: Registry, app: NestApp): FoundRoutes {
  const modules = readModules(machine, app);
  const handlers = new NestHandlers(machine, app);
  const routes = [...machine.classes].flatMap((type, position): Route[] => {
    const decorators = listDecorators(machine, type.code.decorators, type.scope);
    const controller = findDecorator(decorators, "Controller");
    if (controller === undefined) return [];
    const [settings] = controller.args;
    const read = (key: string): Value => (is(settings, "object") ? readKey(machine, settings, key) : undefined);
    const bases = listOptionalPaths(is(settings, "object") ? read("path") : settings);
    const { prefixes, order, conditions } = modules.listed.get(type) ?? {};
    const doubt = ({ place }: Decorator): void => {
      const reason = "this decorator may make routes that could not be followed";
      for (const base of bases)
        modules.doubts.push({ methods: null, path: `${UNKNOWN}/${base}/${UNKNOWN}`, reason, place });
    };
    // One that generates routes is given settings.
    decorators.filter(({ mayRoute, args }) => mayRoute && is(args[0], "object")).forEach(doubt);
    return listActions(machine, type).flatMap((action, index) => {
      const verb = action.decorators.find(
        ({ name }) => HTTP_METHODS.includes(name.toLowerCase()) || name === "All" || name === "Sse",
      );
      if (verb === undefined) {
        action.decorators.filter(({ mayRoute }) => mayRoute).forEach(doubt);
        return [];
      }
      const version = findDecorator(action.decorators, "Version")?.args[0] ?? read("version");
      const versions = listVersions(app, version);
      // A route for one host, or for a version that a header names, passes other requests on.
      const isChoosy = read("host") !== undefined || (version !== undefined && app.versioning === null);
      const turn = order ? { index: order.index, conditions } : { index: position, unit: nameController(type) };
      const paths = combine([prefixes ?? [""], bases, listOptionalPaths(verb.args[0])]);
      return paths.flatMap((path) =>
        combine([listGlobalPrefixes(app, path), versions, [path]]).map((whole) => ({
          methods: verb.name === "All" ? null : [verb.name === "Sse" ? "GET" : verb.name.toUpperCase()],
          path: whole,
          place: verb.place,
          framework: "NestJS",
          order:
            app.firstMatchWins && !isChoosy ? { app: `NestJS#${order?.root ?? 0}`, turns: [turn, { index }] } : null,
          unreachable:
            prefixes === undefined && modules.isWhole ? "no module of the app lists its controller" : undefined,
          readHandler: () => handlers.read(type, decorators, action, verb),
        })),
      );
    });
  });
  return { routes, doubts: [...modules.doubts, ...app.mounted], apps: app.place === null ? [] : [app.place] };
}

function nameController({ code, scope }: ClassValue): string {
  return `${scope.module.file} ${code.name}`;
}

function listOptionalPaths(value: Value): string[] {
  return value === undefined ? [""] : listPaths(value);
}

function listGlobalPrefixes(app: NestApp, path: string): string[] {
  const segments = splitPath(path);
  const verdicts = app.excluded.map((excluded) => {
    if (excluded.includes(UNKNOWN) || excluded.includes("{*}")) return null;
    return isSamePath(splitPath(excluded), segments);
  });
  // An exclusion may hold for one method only, so an excluded path keeps both forms unless it is a plain string.
  if (verdicts.includes(true) && !app.excludesByMethod) return [""];
  return verdicts.some((verdict) => verdict !== false) ? [...app.prefixes, ""] : app.prefixes;
}

function listVersions({ versioning }: NestApp, own: Value): string[] {
  const version = own ?? versioning?.fallback;
  if (versioning === null || version === undefined) return [""];
  return flatten([version]).flatMap((option) => {
    if (is(option, "external") && option.name.endsWith("VERSION_NEUTRAL")) return [""];
    return listPaths(option).map((text) => versioning.prefix + text);
  });
}

function combine(parts: string[][]): string[] {
  return parts.reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => `${start}/${end}`)));
}
