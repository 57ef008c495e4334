import { posix } from "node:path";
import type { Dialect } from "../../engines/engine.js";
import { isFile, readSource } from "../../read-source.js";
import { countLines, quoteName, splitList } from "../../sql-text.js";
import { createModel, declareModels, type Model, type Models } from "../models.js";
import type { SchemaFile } from "../schema-file.js";
import { type RailsContext, translateColumn, translateId } from "./rails-columns.js";
import { type Options, type RubyCall, type RubyValue, readCall } from "./read-call.js";

const ACTIONS: Record<string, string> = { cascade: "CASCADE", nullify: "SET NULL", restrict: "RESTRICT" };

export function findRailsSchema(
  root: string,
  configured: string | undefined,
  folder: string | null,
): SchemaFile | null {
  const beside = folder === null ? [] : [posix.join(folder, "../schema.rb")];
  const path = configured ?? [...beside, "db/schema.rb"].find((file) => isFile(root, file));
  if (path === undefined) return null;
  const text = isFile(root, path) ? readSource(root, path) : "";
  const opening = /ActiveRecord::Schema(\[[\d.]+\])?\.define(?:\(version: ([\d_]+)\))?/.exec(text);
  const settings = posix.join(path, "../../config/database.yml");
  const adapter = isFile(root, settings)
    ? /^\s*adapter:\s*["']?(\w+)/m.exec(readSource(root, settings))?.[1]
    : undefined;
  const shown = /^\s*enable_extension\b/m.test(text)
    ? "postgresql"
    : /\bcharset: "utf8/.test(text)
      ? "mysql"
      : undefined;
  const version = opening?.[2]?.replaceAll("_", "");
  return {
    label: "schema.rb",
    path,
    dialect: shown ?? adapter ?? null,
    problem: opening === null ? `${path} ${text === "" ? "does not exist" : "is not a schema of Active Record"}` : null,
    ...(opening && version !== undefined && { version: { value: version, line: 1 + countLines(text, opening.index) } }),
    translate: (dialect: Dialect) =>
      declareModels(
        readModels(text, path, { dialect, hasMicroseconds: /^\[([7-9]|\d\d)/.test(opening?.[1] ?? "") }),
        dialect,
        path,
      ),
  };
}

function readModels(text: string, file: string, context: RailsContext): Models {
  // Rails leaves out a table that it cannot describe, and says so in a comment. It leaves out views in silence.
  const found: Models = {
    models: [],
    enums: new Map(),
    isWhole: !/^# Could not dump table|^\s*create_view\b/m.test(text),
  };
  const findModel = (name: RubyValue | undefined): Model | undefined =>
    found.models.find((model) => model.name === dropSchema(name));
  let open: Model | null = null;
  for (const [index, line] of text.split("\n").entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const place = { file, line: index + 1 };
    const call = readCall(line);
    if (call?.name === "end") open = null;
    else if (open !== null && call?.name.startsWith("t.")) addToModel(open, call, place, context);
    else if (open !== null) open.silentOn.push("existence", "keys", "checks");
    else if (call === null) found.isWhole &&= !/^\s*create_table\b/.test(line);
    else if (call.name === "create_table") {
      open = startModel(call, place, context);
      found.models.push(open);
    } else if (call.name === "create_enum") found.enums.set(dropSchema(call.args[0]), listWords(call.args[1]));
    else if (call.name === "add_index") findModel(call.args[0])?.indexes.push(readIndex(call.args[1], call.options));
    else if (call.name === "add_check_constraint") findModel(call.args[0])?.constraints.push(`CHECK (${call.args[1]})`);
    else if (call.name === "add_foreign_key") addLink(findModel(call.args[0]), call);
  }
  return found;
}

function startModel({ args, options }: RubyCall, place: Model["place"], context: RailsContext): Model {
  const model = createModel(dropSchema(args[0]), place);
  const { id, primary_key: key = "id", ...rest } = options;
  if (Array.isArray(key)) model.constraints.push(`PRIMARY KEY (${listWords(key).map(quoteName)})`);
  else if (id !== false) model.columns.push({ name: String(key), place, ...translateId(id, rest, context) });
  return model;
}

function addToModel(
  model: Model,
  { name, args, options }: RubyCall,
  place: Model["place"],
  context: RailsContext,
): void {
  const kind = name.slice("t.".length);
  const [first, second] = args;
  if (kind === "index") model.indexes.push(readIndex(first, options));
  else if (kind === "unique_constraint") model.indexes.push(readIndex(first, { unique: true }));
  else if (kind === "check_constraint") model.constraints.push(`CHECK (${first})`);
  else if (kind === "exclusion_constraint") model.silentOn.push("checks");
  // Rails never writes these, but a person might.
  else if (/^(references|belongs_to|timestamps)$/.test(kind)) model.silentOn.push("existence", "keys");
  else
    model.columns.push({
      name: String(first),
      place,
      ...translateColumn(kind === "column" ? String(second) : kind, options, context),
    });
}

function readIndex(keys: RubyValue | undefined, { unique, where }: Options): Model["indexes"][number] {
  return {
    keys: typeof keys === "string" ? splitList(keys) : listWords(keys).map(quoteName),
    unique: unique === true,
    where: typeof where === "string" ? where : null,
  };
}

function addLink(model: Model | undefined, { args, options }: RubyCall): void {
  const table = dropSchema(args[1]);
  // Rails names the column only where it is not the table's singular, for which there are rules and exceptions.
  const singulars = [/s$/, /es$/, /$/].map((ending) => table.replace(ending, ""));
  const guesses = [
    ...singulars,
    table.replace(/ies$/, "y"),
    table.replace(/people$/, "person"),
    table.replace(/ren$/, ""),
  ];
  const usual = model?.columns.find(
    ({ name }) => guesses.includes(name.replace(/_id$/, "")) && name.endsWith("_id"),
  )?.name;
  const columns = listWords(options.column ?? usual);
  if (columns.length === 0) model?.silentOn.push("keys");
  else {
    const [onDelete = null, onUpdate = null] = [options.on_delete, options.on_update].map(
      (action) => ACTIONS[String(action)],
    );
    model?.links.push({ columns, table, targets: listWords(options.primary_key ?? "id"), onDelete, onUpdate });
  }
}

function listWords(value: RubyValue | undefined): string[] {
  return value === undefined ? [] : [value].flat().map(String);
}

function dropSchema(name: RubyValue | undefined): string {
  return String(name).replace(/^\w+\./, "");
}
