import { posix } from "node:path";
import { parseAllDocuments } from "yaml";
import { type Sources, UNKNOWN } from "../route.js";

type Properties = Map<string, string>;

const SETTINGS_FILE = /(?:^|\/)application(-[^/]+)?\.(?:properties|ya?ml)$/;
const PLACEHOLDER = /\$\{([^${}:]+)(?::([^{}]*))?\}/g;
const PREFIXES = ["server.servlet.context-path", "spring.mvc.servlet.path", "spring.webflux.base-path"];
const MAX_NESTING = 10;

/** One way in which the app may be configured. */
export class Settings {
  constructor(
    private readonly properties: Properties,
    private readonly isReadable: boolean,
  ) {}

  get prefix(): string {
    return this.isReadable ? PREFIXES.map((key) => this.get(key) ?? "").join("/") : UNKNOWN;
  }

  get(key: string): string | undefined {
    const value = this.properties.get(relax(key));
    return value === undefined ? undefined : this.expand(value);
  }

  /** A placeholder that only the environment can fill is unknown, unless it has a default. */
  expand(text: string): string {
    let expanded = text;
    for (let depth = 0; depth < MAX_NESTING; depth++)
      expanded = expanded.replace(
        PLACEHOLDER,
        (_, key, fallback) => this.properties.get(relax(key)) ?? fallback ?? UNKNOWN,
      );
    return expanded.replace(/[$#]\{.*\}|@[\w.]+@/g, UNKNOWN);
  }
}

export function findModule(file: string): string {
  return /^(.*\/|)src\/main\//.exec(file)?.[1] ?? "";
}

/** The settings with no profile active, and then those under each profile. */
export function readSettings(sources: Sources, module: string): [Settings, ...Settings[]] {
  const all = sources.projectFiles.filter((file) => SETTINGS_FILE.test(file));
  const own = all.filter((file) => findModule(file) === module);
  // A module with no settings is part of another's app. Of two files in one place, `.properties` wins.
  const files = (own.length > 0 ? own : all).toSorted((one, other) =>
    posix.extname(other).localeCompare(posix.extname(one)),
  );
  const isOneApp = new Set(files.map(findModule)).size === 1;
  const base: Properties = new Map();
  const profiles: Properties[] = [];
  let isReadable = true;
  for (const file of files) {
    const text = sources.read(file).replace(/^\uFEFF/, "");
    const documents = file.endsWith(".properties") ? text.split(/^[#!]---\s*$/m).map(readProperties) : readYaml(text);
    isReadable &&= documents !== null;
    for (const document of documents ?? []) {
      const isConditional = [...document.keys()].some((key) => /^spring\.(profiles$|config\.activate\.)/.test(key));
      if (isConditional || !isOneApp || SETTINGS_FILE.exec(file)?.[1] !== undefined) profiles.push(document);
      else for (const [key, value] of document) base.set(key, value);
    }
  }
  return [
    new Settings(base, isReadable),
    ...profiles.map((profile) => new Settings(new Map([...base, ...profile]), true)),
  ];
}

function readProperties(text: string): Properties {
  const entries = text.replace(/\\\r?\n\s*/g, "").matchAll(/^[ \t]*([^#!\s=:][^\s=:]*)[ \t]*[=:]?(.*)$/gm);
  return new Map([...entries].map(([, key = "", value = ""]) => [relax(key), value.trim().replace(/\\(.)/g, "$1")]));
}

function readYaml(text: string): Properties[] | null {
  // Maven fills in `@name@` before Spring reads the file. Until then it is not YAML.
  const documents = parseAllDocuments(text.replace(/(?<=[:-] +)@[\w.-]+@.*/g, UNKNOWN), { merge: true });
  if (documents.some(({ errors }) => errors.length > 0)) return null;
  try {
    return documents.map((document) => new Map(flatten(document.toJS(), [])));
  } catch {
    // An alias that names nothing, or itself.
    return null;
  }
}

function flatten(value: unknown, keys: string[]): [string, string][] {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    return [[relax(keys.join(".")), String(value ?? "")]];
  return Object.entries(value).flatMap(([key, child]) => flatten(child, [...keys, key]));
}

/** Spring takes `context-path`, `contextPath` and `context_path` for one key. */
function relax(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}
