import { posix } from "node:path";
import {
  extractScript,
  isScript,
  type Resolution,
  type Script,
  ScriptImports,
  type ScriptParser,
} from "@gatewright/syntax";
import { explainFailure } from "../../explain-failure.js";
import { RunningModules } from "../../order.js";
import type { Place, Sources } from "../../sources.js";
import type { Link, ModuleCode } from "../lower/code.js";
import { lowerModule } from "../lower/lower-module.js";
import type { TypeCode } from "../lower/lower-type.js";
import { evaluate } from "../run/evaluate.js";
import type { Machine } from "../run/machine.js";
import { readKey } from "../run/members.js";
import { Scope } from "../run/scope.js";
import {
  createNative,
  DATA,
  either,
  type Host,
  is,
  isKnownText,
  listOptions,
  type ObjectValue,
  OPAQUE,
  type Value,
} from "../run/value.js";
import { readVariable } from "../run/variables.js";

export interface Unread {
  place: Place;
  reason: string;
}

interface Module {
  code: ModuleCode;
  scope: Scope;
  /** CommonJS's `module`. */
  holder: ObjectValue;
  hasRun: boolean;
  /** Its own exports and those of `export *`. */
  links?: Map<string, string | Link>;
  namespace?: Host;
}

const MAX_NESTING = 60;
const STEPS_AFTER_FAILURE = 10_000;
const MAX_SOURCE_LENGTH = 2 ** 20;

/** The project's scripts, each read once and when first needed. */
export class Modules {
  readonly unread: Unread[] = [];
  readonly changedKeys = new Set<string>();
  /** Files that run where they are imported. The others wait until something is read from them. */
  runOnImport = new Set<string>();
  /** Values to use in place of whole packages, by name. */
  readonly standIns = new Map<string, Host>();
  /** Sees each tree before it is thrown away. */
  onTree: (file: string, tree: Script.File, source: string) => void = () => {};
  private readonly modules = new Map<string, Module | null>();
  private readonly namespaces = new Map<Value, string>();
  readonly imports: ScriptImports;
  readonly running: RunningModules;
  private readonly targets = new WeakMap<Link, Resolution>();
  private readonly topBranch = { isActive: true, conditions: 0 };
  private readonly following = new Set<string>();
  private nesting = 0;

  constructor(
    private readonly machine: Machine,
    private readonly sources: Sources,
    private readonly parse: ScriptParser,
  ) {
    this.imports = new ScriptImports({ files: sources.projectFiles, read: sources.read }, parse);
    this.running = new RunningModules(sources);
  }

  /** Runs a file's top level, once. Null if it cannot be read. */
  load(file: string): Module | null {
    const module = this.open(file);
    if (module === null || module.hasRun) return module;
    if (this.nesting >= MAX_NESTING) return null;
    module.hasRun = true;
    const { machine } = this;
    const { run, place, onUnfollowedCall, blindCalls, risks } = machine;
    // A module that a request is the first to need ran at start-up, and its calls are not that request's.
    if (blindCalls !== null) Object.assign(machine, { onUnfollowedCall() {}, blindCalls: null });
    this.nesting += 1;
    this.running.enter(file, machine.branch.conditions > 0 ? [machine.branch] : []);
    let steps: number | undefined;
    // One statement at a time, so that one which cannot be followed does not cost the others.
    for (const statement of module.code.body) {
      let hasEnded = false;
      machine.place = { file, line: 1 };
      const failure = machine.attempt(() => {
        machine.run = 0;
        machine.branch = this.topBranch;
        machine.rootDepth = null;
        evaluate(machine, statement, module.scope);
        hasEnded = machine.frame.exit !== null;
      }, steps);
      if (hasEnded) break;
      if (failure === null) continue;
      steps = STEPS_AFTER_FAILURE;
      this.unread.push({
        place: { file, line: machine.place.file === file ? machine.place.line : 1 },
        reason: failure,
      });
    }
    Object.assign(machine, { run, place, onUnfollowedCall, blindCalls, risks });
    this.running.leave();
    this.nesting -= 1;
    return module;
  }

  readExport(file: string, name: string): Value {
    const module = this.load(file);
    if (module === null) return OPAQUE;
    const links = this.listLinks(file);
    if (links.size === 0 && module.code.stars.length === 0) {
      const exports = module.holder.props.get("exports");
      if (name === "=" || name === "*") return exports;
      if (name !== "default") return readKey(this.machine, exports, name) ?? OPAQUE;
      return is(exports, "object") && exports.props.has("default") ? exports.props.get("default") : exports;
    }
    if (name === "*" || name === "=") {
      module.namespace ??= {
        kind: "host",
        get: (key) => (links.has(key) || key !== "default" ? this.readExport(file, key) : undefined),
      };
      this.namespaces.set(module.namespace, file);
      return module.namespace;
    }
    const link = links.get(name);
    if (link === undefined) return OPAQUE;
    if (typeof link !== "string") return this.follow(link, file);
    return module.scope.find(link) === undefined ? OPAQUE : readVariable(this.machine, link, module.scope);
  }

  /** The interface or alias that a name means in a file. */
  findType(file: string, name: string, hops = 0): { file: string; params: string[]; type: TypeCode } | undefined {
    const code = this.open(file)?.code;
    const own = code?.types.get(name);
    if (own !== undefined) return { file, ...own };
    let link: string | Link | undefined = code?.imports.get(name);
    for (let from = file, left = MAX_NESTING - hops; link !== undefined && left > 0; left -= 1) {
      if (typeof link === "string") return this.findType(from, link, MAX_NESTING - left + 1);
      const target = this.imports.resolve(link.source, from);
      if (target.kind !== "project" || !isScript(target.files[0] ?? "")) break;
      from = target.files[0] ?? "";
      link = this.listLinks(from).get(link.name);
    }
    return undefined;
  }

  /** What a dotted name means at the top level of a file. */
  readName(file: string, name: string): Value {
    const [first = "", ...keys] = name.split(".");
    const scope = this.load(file)?.scope;
    const value = scope?.find(first) === undefined ? OPAQUE : readVariable(this.machine, first, scope);
    return keys.reduce((holder: Value, key) => readKey(this.machine, holder, key), value);
  }

  /** A module's namespace as a plain object. Any other value is returned as it is. */
  toObject(value: Value): Value {
    const file = this.namespaces.get(value);
    if (file === undefined) return value;
    const names = [...this.listLinks(file).keys()];
    return this.machine.createObject(Object.fromEntries(names.map((name) => [name, this.readExport(file, name)])));
  }

  /** File paths start with a slash at the project's root. */
  readGlobal(name: string, file: string): Value {
    if (name === "__dirname") return posix.dirname(`/${file}`);
    if (name === "import.meta") {
      const meta = this.machine.createObject({ url: `/${file}`, dirname: posix.dirname(`/${file}`) });
      return { ...meta, rest: { kind: "external", name, packageName: null, args: [] } };
    }
    if (name !== "require" && name !== "import") return { kind: "external", name, packageName: null, args: [] };
    const load = (source: Value): Value => {
      if (!isKnownText(source)) return OPAQUE;
      const whole = this.follow({ source, name: "=" }, file);
      if (name === "require" || is(whole, "external") || this.namespaces.has(whole)) return whole;
      return { ...this.machine.createObject({ default: this.follow({ source, name: "default" }, file) }), rest: whole };
    };
    return createNative(([source]) => either(listOptions(source).map(load)));
  }

  private follow(link: Link, from: string): Value {
    const { source, name } = link;
    const target = this.targets.get(link) ?? this.imports.resolve(source, from);
    this.targets.set(link, target);
    if (target.kind === "unresolved") return OPAQUE;
    if (target.kind === "project") {
      const [file = ""] = target.files;
      return isScript(file) || file.endsWith(".json") ? this.readOnce(file, name) : DATA;
    }
    const packageName = source.replace(/^node:/, "");
    const isWhole = name === "*" || name === "=" || name === "default";
    const standIn = this.standIns.get(packageName);
    if (standIn !== undefined) return isWhole ? standIn : standIn.get(name);
    return {
      kind: "external",
      name: isWhole ? packageName : `${packageName}.${name}`,
      packageName,
      args: [],
    };
  }

  /** Two modules may re-export a name from each other. */
  private readOnce(file: string, name: string): Value {
    this.load(file);
    const key = `${file}\0${name}`;
    if (this.following.has(key)) return OPAQUE;
    this.following.add(key);
    try {
      return this.readExport(file, name);
    } finally {
      this.following.delete(key);
    }
  }

  private listLinks(file: string): Map<string, string | Link> {
    const module = this.open(file);
    if (module === null) return new Map();
    if (module.links !== undefined) return module.links;
    const links = new Map(module.code.exports);
    module.links = links;
    for (const source of module.code.stars) {
      const target = this.imports.resolve(source, file);
      const names = target.kind === "project" ? target.files.flatMap((one) => [...this.listLinks(one).keys()]) : [];
      for (const name of names) {
        if (name !== "default" && !links.has(name)) links.set(name, { source, name });
      }
    }
    return links;
  }

  private open(file: string): Module | null {
    if (!this.modules.has(file)) {
      const code = this.lower(file);
      this.modules.set(file, code === null ? null : this.prepare(file, code));
    }
    return this.modules.get(file) ?? null;
  }

  private lower(file: string): ModuleCode | null {
    const giveUp = (line: number, reason: string): null => {
      this.unread.push({ place: { file, line }, reason });
      return null;
    };
    try {
      const { path, text } = extractScript(file, this.sources.read(file));
      if (text.length > MAX_SOURCE_LENGTH) return giveUp(1, "the file is over the limit of 1 MiB");
      const source = file.endsWith(".json") ? `module.exports = ${text}` : text;
      const { tree, error } = this.parse(path, source);
      if (tree === null) return giveUp(error.line, `the file does not parse (${error.message})`);
      this.onTree(file, tree, source);
      const code = lowerModule(tree, (specifier) => {
        const target = this.runOnImport.size === 0 ? undefined : this.imports.resolve(specifier, file);
        return target?.kind === "project" && target.files.some((one) => this.runOnImport.has(one));
      });
      // A component's template may bind any of its variables.
      if (path !== file) for (const [, name = ""] of text.matchAll(/\blet\s+([\w$]+)/g)) code.reassigned.add(name);
      return code;
    } catch (cause) {
      return giveUp(1, explainFailure(cause));
    }
  }

  private prepare(file: string, code: ModuleCode): Module {
    const scope = new Scope({ file, reassigned: code.reassigned });
    const origin = { branch: this.topBranch, run: 0 };
    const exports = { ...this.machine.createObject(), ...origin };
    const holder = { ...this.machine.createObject({ exports }), ...origin, rest: DATA };
    scope.declare("module", { value: holder, ...origin });
    scope.declare("exports", { value: exports, ...origin });
    for (const [name, link] of code.imports)
      scope.declare(name, { value: undefined, ...origin, load: () => this.follow(link, file) });
    for (const key of code.changedKeys) this.changedKeys.add(key);
    return { code, scope, holder, hasRun: false };
  }
}
