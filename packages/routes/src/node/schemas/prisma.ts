// The rows that Prisma's client gives, as the project's schema declares them.
import type { FieldShape, JsonType } from "@gatewright/project";
import { once } from "../../once.js";
import type { UnfollowedCall } from "../../script/run/machine.js";
import { is, type Value } from "../../script/run/value.js";
import type { Sources } from "../../sources.js";
import { createListShape, createObjectShape } from "./derive.js";

interface Field {
  type: string;
  mark: string | undefined;
}

const QUERY = /(\w+)\.(find(?:Unique|First)(?:OrThrow)?|findMany|create|update|upsert|delete)$/;
const BLOCK = /^(model|enum)\s+(\w+)\s*\{([\s\S]*?)^\}/gm;
const FIELD = /^[ \t]+(\w+)[ \t]+(\w+)(\?|\[\])?(?!.*@ignore)/gm;
const TYPES: Record<string, JsonType> = {
  String: "string",
  DateTime: "string",
  Decimal: "string",
  Int: "integer",
  Float: "number",
  Boolean: "boolean",
};

export function createPrismaReader(sources: Sources): (call: UnfollowedCall) => (() => FieldShape) | undefined {
  const load = once(() => readSchemas(sources));
  // The client's own settings may take fields out of every row, or change them.
  const isAltered = once(() =>
    sources.files
      .map(sources.read)
      .some((text) => /PrismaClient|\$extends/.test(text) && /\b(omit|result)\s*:\s*\{/.test(text)),
  );
  const readRow = (model: string, options: Value): FieldShape => {
    const { models, enums } = load();
    const given = options === true || options === undefined ? new Map<string, Value>() : listProps(options);
    const [select, include, omit] = ["select", "include", "omit"].map((key) =>
      given?.has(key) ? listProps(given.get(key)) : undefined,
    );
    if (given === null || select === null || omit === null || isAltered()) return {};
    const readField = ([name, { type, mark }]: [string, Field]): [string, FieldShape][] => {
      const isRelation = models.has(type);
      const choice = select || isRelation ? (select ?? include)?.get(name) : !omit?.has(name);
      if (choice !== true && !is(choice, "object")) return [];
      const plain = enums.has(type) ? "string" : TYPES[type];
      const one = isRelation ? readRow(type, choice) : { types: plain && [plain] };
      return [
        [
          name,
          Object.assign(mark === "[]" ? createListShape(() => one) : one, { required: true, nullable: mark === "?" }),
        ],
      ];
    };
    // Code may add to a row before it is sent.
    return createObjectShape(() => Object.fromEntries([...(models.get(model) ?? [])].flatMap(readField)), false);
  };
  return ({ method, args: [options], site }) => {
    const name = QUERY.test(`a.${method}`) ? QUERY.exec(site.label)?.[1] : undefined;
    const model = name?.replace(/^./, (first) => first.toUpperCase());
    const known = [model, name].find((one) => one !== undefined && load().models.has(one));
    // A service may be named after a model too, and takes other arguments.
    const isQuery = is(options, "object")
      ? ["where", "data", "select", "include", "orderBy"].some((key) => options.props.has(key))
      : options === undefined && method === "findMany";
    if (known === undefined || !isQuery) return undefined;
    return () => (method === "findMany" ? createListShape(() => readRow(known, options)) : readRow(known, options));
  };
}

/** Null unless all of them are known. */
function listProps(value: Value): Map<string, Value> | null {
  return is(value, "object") && value.rest === undefined ? value.props : null;
}

function readSchemas({ projectFiles, read }: Sources): { models: Map<string, Map<string, Field>>; enums: Set<string> } {
  const models = new Map<string, Map<string, Field>>();
  const enums = new Set<string>();
  const blocks = projectFiles
    .filter((file) => file.endsWith(".prisma"))
    .flatMap((file) => [...read(file).matchAll(BLOCK)]);
  for (const [, kind, name = "", body = ""] of blocks) {
    const fields = [...body.matchAll(FIELD)].map(([, key = "", type = "", mark]) => [key, { type, mark }] as const);
    const twin = models.get(name);
    // Of two schemas with the same model, either may be the client's.
    const isShared = ([key, field]: readonly [string, Field]): boolean =>
      twin === undefined || JSON.stringify(twin.get(key)) === JSON.stringify(field);
    if (kind === "enum") enums.add(name);
    else models.set(name, new Map(fields.filter(isShared)));
  }
  return { models, enums };
}
