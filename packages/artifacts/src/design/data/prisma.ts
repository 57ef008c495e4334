// Prisma models, as the tables that Prisma makes of them.
import { splitList } from "../../markdown/inline.js";
import { joinNotes } from "../loose.js";
import { readCell, readRemark } from "../marks.js";
import type { Column, Table } from "../model.js";
import { joinWords, LONGEST_LINE } from "../text.js";
import { createColumn, createTable, type Definitions } from "./definitions.js";
import { parseIndex } from "./indexes.js";

const BLOCK = /^[ \t]*(model|enum) (\w+) ?\{((?:"[^"\n]*"|\/\/.*\n|\/(?!\/)|[^"{}/])*)\}/gm;
const SETTINGS = /^[ \t]*(?:datasource|generator) \w+ ?\{[^{}]*\}/gm;
const SQL_TYPES = new Map([
  ["String", "text"],
  ["Int", "integer"],
  ["BigInt", "bigint"],
  ["Float", "double precision"],
  ["Decimal", "decimal"],
  ["Boolean", "boolean"],
  ["DateTime", "timestamp"],
  ["Json", "Json"],
  ["Bytes", "bytea"],
]);
const ATTRIBUTE = /@([\w.]+)(?:\(((?:"[^"]*"|[^()"]|\((?:"[^"]*"|[^()"])*\))*)\))?/g;

interface Line {
  code: string;
  comment: string;
}

/** Other languages have an `enum` too, and give its members values with `=`. */
export function isPrisma(code: string): boolean {
  const bare = code.replaceAll(/"[^"\n]*"|\/\/.*/g, "").replaceAll(SETTINGS, "");
  return /^[ \t]*(?:model|enum) \w+ ?\{/m.test(bare) && !bare.includes("=");
}

/** `owner` is the table under whose heading the model stands. It names a lone model that has no `@@map`. */
export function readPrisma(code: string, owner?: string): Definitions {
  const blocks = [...code.matchAll(BLOCK)].map(([, kind, name = "", body = ""]) => {
    return { kind, name, mapped: /@@map\((?:name: ?)?"([^"]+)"\)/.exec(body)?.[1], lines: splitLines(body) };
  });
  const models = blocks.filter(({ kind }) => kind === "model");
  const names = new Map(
    models.map(({ name, mapped }) => [name, mapped ?? (models.length === 1 ? owner : undefined) ?? name]),
  );
  const enums = blocks
    .filter(({ kind }) => kind === "enum")
    .map(({ name, lines }) => {
      const values = lines.flatMap((line) =>
        line.code.startsWith("@@") ? [] : (/@map\("(.*)"\)/.exec(line.code)?.[1] ?? line.code.match(/\w+/g) ?? []),
      );
      return { name, unchanged: false, notes: "", values };
    });
  const tables = models.map(({ name, lines }) => readModel(names.get(name) ?? name, lines, names));
  // A default names the enum's member, and the database holds what that maps to.
  for (const column of tables.flatMap(({ columns }) => columns)) {
    const members = blocks.find(({ kind, name }) => kind === "enum" && name === column.type)?.lines ?? [];
    column.constraints = column.constraints.replace(/(?<=default ')\w+(?=')/, (member) => {
      const line = members.find((one) => one.code.split(/\s/, 1)[0] === member);
      return /@map\("(.*)"\)/.exec(line?.code ?? "")?.[1] ?? member;
    });
  }
  const rest = code.replaceAll(BLOCK, "").replaceAll(SETTINGS, "").trim();
  return {
    tables,
    enums,
    unread: /^(?:\s*\/\/ ?\S*\.prisma)?$/.test(rest) ? [] : [rest],
  };
}

function splitLines(body: string): Line[] {
  return body.split("\n").flatMap((line) => {
    const start = line.replaceAll(/"[^"]*"/g, (text) => "x".repeat(text.length)).indexOf("//");
    const [code, comment] = start === -1 ? [line, ""] : [line.slice(0, start), line.slice(start).replace(/^\/+/, "")];
    return /\w/.test(line) ? [{ code: code.trim(), comment: comment.trim() }] : [];
  });
}

function readModel(name: string, lines: Line[], models: Map<string, string>): Table {
  const table = createTable(name);
  const columns = new Map<string, Column>();
  const later: Line[] = [];
  const note = (text: string): void => {
    table.notes = joinNotes(table.notes, `- ${text}`);
  };
  for (const line of lines) {
    const [, field, type = "", suffix = "", attributes = ""] =
      /^(\w+)\s+(\w+)(\?|\[\])?(.*)$/.exec(line.code.slice(0, LONGEST_LINE)) ?? [];
    const isRelation =
      models.has(type) || attributes.includes("@relation") || (suffix === "[]" && !SQL_TYPES.has(type));
    if (field === undefined || isRelation) later.push(line);
    // With no default, a name that is no scalar may be an enum or the far side of a relation.
    else if (
      !SQL_TYPES.has(type) &&
      suffix === "?" &&
      attributes.trim() === "" &&
      field.toLowerCase() === type.toLowerCase()
    )
      note(`\`${line.code}\``);
    else columns.set(field, readColumn(field, type, suffix, attributes, line.comment));
  }
  const toColumns = (list = ""): Column[] =>
    splitList(list).map((field) => columns.get(field.replace(/\(.*/, "")) ?? createColumn(field));
  for (const { code, comment } of later) {
    const index = /^@@(?:index|unique)/.test(code) ? parseIndex(code) : undefined;
    const key = /^@@id\((?:fields: ?)?\[(.*?)\]/.exec(code)?.[1];
    const [own, second] = toColumns(/fields: ?\[(.*?)\]/.exec(code)?.[1]);
    if (index !== undefined) {
      table.indexes.push({
        ...index,
        columns: toColumns(index.columns.join()).map((column) => column.name),
        ...readRemark(comment).mark,
      });
    } else if (key !== undefined) {
      for (const column of toColumns(key)) column.constraints = joinWords(["PRIMARY KEY", column.constraints]);
    } else if (own !== undefined && second === undefined && code.includes("@relation")) addRelation(own, code, models);
    else if (code.startsWith("@@") ? !code.startsWith("@@map") : own !== undefined) note(`\`${code}\``);
    // "… existing fields" stands for what the design leaves out.
    if (!/^\W*(?:existing|other)\b/i.test(comment) && readRemark(comment).rest !== "") note(comment);
  }
  table.columns = [...columns.values()];
  return table;
}

function readColumn(field: string, type: string, suffix: string, typed: string, comment: string): Column {
  const attributes = new Map([...typed.matchAll(ATTRIBUTE)].map(([, name = "", args = ""]) => [name, args]));
  const [native, size] = [...attributes].find(([name]) => name.startsWith("db.")) ?? [];
  const sqlType = native === undefined ? (SQL_TYPES.get(type) ?? type) : nameNativeType(native, size);
  const constraints = [...attributes].map(([name, args]) => {
    if (name === "id") return "PRIMARY KEY";
    if (name === "unique") return "UNIQUE";
    return name === "default"
      ? describeDefault(args, SQL_TYPES.has(type))
      : name === "map" || name === native
        ? ""
        : `@${name}`;
  });
  const nullability = suffix === "?" ? "nullable" : suffix === "" && !attributes.has("id") ? "NOT NULL" : "";
  const said = readCell(comment);
  return createColumn(/"(.*)"/.exec(attributes.get("map") ?? "")?.[1] ?? field, {
    type: suffix === "[]" ? `${sqlType}[]` : sqlType,
    constraints: joinWords([nullability, ...constraints]),
    ...said.mark,
    ...(said.rest !== "" && { extra: { Description: said.rest } }),
  });
}

function nameNativeType(attribute: string, size = ""): string {
  return `${attribute.slice(3).replace("DoublePrecision", "double precision").toLowerCase()}${size && `(${size})`}`;
}

/** `uuid()` and `cuid()` are the client's work, and leave no default in the database. */
function describeDefault(value: string, isScalar: boolean): string {
  if (value === "autoincrement()") return "auto-increment";
  if (/^(?:uuid|cuid|ulid|nanoid)\(/.test(value)) return `generated by the client with ${value}`;
  const generated = /^dbgenerated\("(.*)"\)$/.exec(value)?.[1];
  return `default ${generated ?? (isScalar ? value.replace(/^"(.*)"$/, "'$1'") : `'${value}'`)}`;
}

/** The table of a model that is not shown may have any name. */
function addRelation(column: Column, code: string, models: Map<string, string>): void {
  const model = code.split(/\s+/)[1]?.replace("?", "") ?? "";
  const key = /references: ?\[(\w+)\]/.exec(code)?.[1] ?? "id";
  const actions = [...code.matchAll(/on(Delete|Update): ?(\w+)/g)].map(([, event, action = ""]) =>
    `on ${event} ${action.replace(/(?<=[a-z])(?=[A-Z])/, " ")}`.toLowerCase(),
  );
  column.fk = models.has(model) ? joinWords([models.get(model), key === "id" ? key : ""], ".") : "";
  if (!models.has(model)) column.extra = { ...column.extra, Relation: `${model}.${key}` };
  column.constraints = joinWords([column.constraints, column.fk === "" ? "foreign key" : "", ...actions]);
}
