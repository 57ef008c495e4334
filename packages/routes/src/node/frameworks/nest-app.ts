import { type Doubt, type Place, UNKNOWN } from "../../route.js";
import { call } from "../../script/run/call.js";
import type { Machine } from "../../script/run/machine.js";
import { readKey } from "../../script/run/members.js";
import {
  type ClassValue,
  createNative,
  DATA,
  flatten,
  type Host,
  is,
  isPrimitive,
  listTexts,
  OPAQUE,
  type Site,
  type Value,
} from "../../script/run/value.js";
import { listPaths } from "../registry.js";
import { findDecorator, listDecorators } from "./nest-decorators.js";

/** What `main.ts` and the modules set for every controller. */
export interface NestApp {
  place: Place | null;
  roots: Value[];
  firstMatchWins: boolean;
  prefixes: string[];
  excluded: string[];
  excludesByMethod: boolean;
  versioning: { prefix: string; fallback: Value } | null;
  /** What is injected in place of a class or a token: the class to use, if there is only one. */
  providers: Map<Value, Value>;
  /** What `app.use(path, …)` serves by itself. */
  mounted: Doubt[];
  /** The modules and controllers that are listed only under some condition. */
  optional: WeakSet<object>;
  /** Global guards, pipes, filters, interceptors and middleware. */
  globals: { role: string; value: Value; place: Place }[];
}

export function standInForApp(machine: Machine, config: Host): NestApp {
  const app: NestApp = {
    place: null,
    roots: [],
    firstMatchWins: true,
    prefixes: [""],
    excluded: [],
    excludesByMethod: false,
    versioning: null,
    providers: new Map(),
    mounted: [],
    optional: new WeakSet(),
    globals: [],
  };
  machine.onMaybeListed = (value) => {
    if (is(value, "class") || (is(value, "object") && value.props.has("module"))) app.optional.add(value);
  };
  let conditions = 0;
  const configure = (key: string, args: Value[], place: Site): void => {
    const [first, second] = args;
    const role = /^useGlobal(\w+)s$/.exec(key)?.[1] ?? (key === "use" ? "Middleware" : undefined);
    if (role !== undefined) app.globals.push(...flatten(args).map((value) => ({ role, value, place })));
    if (key === "use" && typeof first === "string") {
      const reason = "what is mounted here may serve it";
      app.mounted.push(
        ...listPaths(first).map((path) => ({ methods: null, path: `${path}/${UNKNOWN}`, reason, place })),
      );
    }
    if (key === "setGlobalPrefix") {
      const excluded = flatten([readKey(machine, second, "exclude")]);
      // Under a condition, as that a setting is given, the routes may also stay where they are.
      const isConditional = machine.branch.conditions > conditions;
      app.prefixes = [...(isConditional ? app.prefixes : []), ...listPaths(first)];
      app.excluded = excluded.flatMap((entry) =>
        listPaths(is(entry, "object") ? readKey(machine, entry, "path") : entry),
      );
      app.excludesByMethod = excluded.some((entry) => typeof entry !== "string");
    }
    const type = readKey(machine, first, "type");
    if (key === "enableVersioning" && (type === undefined || (is(type, "external") && type.name.endsWith(".URI")))) {
      const prefix = readKey(machine, first, "prefix") ?? "v";
      app.versioning = {
        prefix: prefix === false ? "" : listTexts(prefix).join(""),
        fallback: readKey(machine, first, "defaultVersion"),
      };
    }
  };
  const host: Host = {
    kind: "host",
    get: (key) =>
      createNative((args, site) => {
        configure(key, args, site);
        const [token] = args;
        if (key === "get" && is(token, "external") && token.name === "@nestjs/config.ConfigService") return config;
        return /^(set|use|enable)/.test(key) ? host : DATA;
      }),
    onHandOver(_site, callee) {
      // The project's own code, out of sight, may have set a prefix.
      if (!is(callee, "external")) app.prefixes = [...app.prefixes, UNKNOWN];
    },
  };
  machine.libraries.push(({ name }, [root, adapter], site) => {
    if (name !== "@nestjs/core.NestFactory.create") return null;
    app.place = site;
    conditions = machine.branch.conditions;
    app.roots.push(root);
    const base = is(adapter, "object") ? adapter.rest : adapter;
    app.firstMatchWins = !(is(base, "external") && base.name.includes("Fastify"));
    return { value: host };
  });
  return app;
}

export interface ListedController {
  prefixes: string[];
  /** Which of the app's roots leads to it, and its turn. Null where no root is known. */
  order: { root: number; index: number } | null;
  /** Itself and the modules that lead to it, where they are listed only under some condition. */
  conditions: Value[];
}

/** Each controller that a module lists. `isWhole` says that no other can be served. */
export function readModules(
  machine: Machine,
  app: NestApp,
): { listed: Map<Value, ListedController>; isWhole: boolean; doubts: Doubt[] } {
  const controllers = new Map<Value, Value[]>();
  const roots = new Map<Value, number>();
  const paths = new Map<Value, string[]>();
  const doubts: Doubt[] = [];
  const conditions = new Map<Value, Value[]>();
  const list = (settings: Value, key: string): Value[] => {
    const given = readKey(machine, settings, key);
    for (const item of is(given, "array") ? given.items : [given])
      if (is(item, "either")) for (const option of flatten([item])) machine.onMaybeListed?.(option);
    return flatten([given]);
  };
  /** The first list that has a module or a controller gives it its turn. */
  const inherit = (value: Value, owner: Value): void => {
    const isOptional = !isPrimitive(value) && app.optional.has(value);
    if (!conditions.has(value))
      conditions.set(value, [...(conditions.get(owner) ?? []), ...(isOptional ? [value] : [])]);
  };
  const doubt = (place: Place): void =>
    void doubts.push({
      methods: null,
      path: UNKNOWN,
      reason: "a module or a controller that is listed here could not be followed",
      place,
    });
  const addPaths = (entry: Value, prefix: string): void => {
    const path = is(entry, "class") ? prefix : `${prefix}/${listPaths(readKey(machine, entry, "path"))[0]}`;
    const module = is(entry, "class") ? entry : readKey(machine, entry, "module");
    paths.set(module, [...(paths.get(module) ?? []), path]);
    if (is(entry, "object")) for (const child of list(entry, "children")) addPaths(child, path);
  };
  const addSettings = (module: Value, settings: Value, place: Place, added: Value[] = []): void => {
    const listed = list(settings, "controllers");
    controllers.set(module, [...(controllers.get(module) ?? []), ...listed]);
    const owner = conditions.has(settings) ? settings : module;
    for (const controller of listed) inherit(controller, owner);
    if (listed.some((controller) => !is(controller, "class"))) doubt(place);
    for (const provider of list(settings, "providers")) {
      const token = is(provider, "object") ? provider.props.get("provide") : undefined;
      if (token !== undefined) {
        const used = readKey(machine, provider, "useClass") ?? OPAQUE;
        app.providers.set(token, (app.providers.get(token) ?? used) === used ? used : OPAQUE);
      }
      const role = is(token, "external") ? /\.APP_(\w+)$/.exec(token.name)?.[1] : undefined;
      if (role !== undefined)
        app.globals.push({
          role,
          value: readKey(machine, provider, "useClass") ?? readKey(machine, provider, "useValue"),
          place,
        });
    }
    for (const imported of [...added, ...list(settings, "imports")]) {
      inherit(imported, owner);
      visit(imported, place);
    }
  };
  /** `added` are the imports of a dynamic module, which Nest puts before those of its class. */
  const visit = (module: Value, place: Place, added: Value[] = []): void => {
    if (is(module, "class")) {
      const settings = controllers.has(module) ? undefined : findModuleDecorator(machine, module);
      if (settings === undefined) return;
      if (module.methods.has("configure")) app.globals.push({ role: "Middleware", value: module, place });
      addSettings(module, settings.args[0], settings.place, added);
    } else if (is(module, "object")) {
      inherit(module.props.get("module"), module);
      visit(module.props.get("module"), place, list(module, "imports"));
      addSettings(module.props.get("module"), module, place);
    } else if (!is(module, "external")) {
      doubt(place);
    } else if (module.name.includes("RouterModule.")) {
      for (const entry of flatten(module.args)) addPaths(entry, "");
    } else if (module.name.endsWith("ConditionalModule.registerWhen()")) {
      machine.onMaybeListed?.(module.args[0]);
      inherit(module.args[0], module);
      visit(module.args[0], place);
    } else if (module.name.endsWith("forwardRef()")) {
      machine.attempt(() => {
        const target = call(machine, module.args[0], [], { ...place, label: "forwardRef" });
        inherit(target, module);
        visit(target, place);
      });
    }
  };
  if (app.place === null)
    for (const type of [...machine.classes]) visit(type, { file: type.scope.module.file, line: type.code.line });
  else {
    for (const [index, root] of app.roots.entries()) {
      visit(root, app.place);
      for (const module of controllers.keys()) if (!roots.has(module)) roots.set(module, index);
    }
  }
  // Nest registers a module's controllers before those of its imports, as they were visited.
  const listed = new Map<Value, ListedController>();
  for (const [module, types] of controllers) {
    const root = roots.get(module);
    for (const type of types) {
      const { prefixes = [], order = root === undefined ? null : { root, index: listed.size } } =
        listed.get(type) ?? {};
      const all = [...new Set([...prefixes, ...(paths.get(module) ?? [""])])];
      listed.set(type, { prefixes: all, order, conditions: conditions.get(type) ?? [] });
    }
  }
  return { listed, isWhole: app.place !== null && controllers.size > 0 && doubts.length === 0, doubts };
}

function findModuleDecorator(machine: Machine, type: ClassValue): ReturnType<typeof findDecorator> {
  return findDecorator(listDecorators(machine, type.code.decorators, type.scope), "Module");
}
