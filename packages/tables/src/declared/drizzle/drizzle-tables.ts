import type { Script } from "@gatewright/syntax";
import { quoteName } from "../../sql-text.js";
import { createModel, type Model, type Models } from "../models.js";
import { type DrizzleContext, readColumn, readSql } from "./drizzle-columns.js";
import { type Code, type Link, readResult } from "./modules.js";

interface Table {
  model: Model;
  /** Column names by their keys in the code. */
  names: Map<string, string>;
  references: [column: string, link: Link][];
  extra: Code | undefined;
}

type Tables = Map<Script.Node, Table>;

const TABLE = /^((pg|sqlite|mysql)Table|table|withRLS)$/;
const ACTION = /^(cascade|restrict|set null|set default|no action)$/;

/** As drizzle-kit does, this takes the tables that the files export. */
export function readDrizzleModels(files: string[], context: DrizzleContext): Models {
  const { modules, enums } = context;
  const tables: Tables = new Map();
  let isWhole = true;
  const seen = new Set<string>();
  for (const exported of files.flatMap((file) => modules.listExports(file, seen))) {
    const code = modules.follow(exported);
    const { base, links } = modules.readChain(code);
    const table = base === null ? readTable(code, links, context) : null;
    if (table !== null) tables.set(code.node, table);
    // A view, or a table that a function of the project makes.
    else if (links.some(({ name }) => /View$|^view$/.test(name) || TABLE.test(name))) isWhole = false;
    else if (base?.node.type.endsWith("FunctionExpression") && links.length > 0) isWhole = false;
  }
  for (const table of tables.values()) addKeys(table, tables, context);
  return {
    models: [...tables.values()].map(({ model }) => model),
    enums,
    isWhole: isWhole && modules.problems.length === 0,
  };
}

function readTable({ node, file }: Code, links: Link[], context: DrizzleContext): Table | null {
  const { modules } = context;
  const rename = /TableCreator$/.test(links[0]?.name ?? "") ? links[0]?.args?.[0] : undefined;
  const [title, columns, extra] =
    (rename === undefined ? links.find(({ name, args }) => TABLE.test(name) && args) : links[1])?.args ?? [];
  const given = modules.readLiteral(title);
  const name = typeof given !== "string" ? null : rename === undefined ? given : applyTemplate(rename, given);
  if (name === null || columns === undefined) return null;

  const table: Table = {
    model: createModel(name, { file, line: node.loc?.start.line ?? null }),
    names: new Map(),
    references: [],
    extra,
  };
  const { model } = table;
  const entries = modules.listEntries(readResult(columns) ?? columns) ?? [[null, columns]];
  for (const [key, code] of new Map(entries)) {
    const column = key === null ? null : readColumn(key, code, context);
    if (key === null || column === null) {
      model.silentOn.push("existence", "keys");
      continue;
    }
    const { references, ...rest } = column;
    model.columns.push({ ...rest, place: { file: code.file, line: code.node.loc?.start.line ?? null } });
    table.names.set(key, column.name);
    if (references !== undefined) table.references.push([column.name, references]);
  }
  return model.columns.length === 0 ? null : table;
}

/** For a creator such as (name) => `shop_${name}`. */
function applyTemplate(rename: Code, name: string): string | null {
  const node = readResult(rename)?.node;
  if (node?.type === "Identifier") return name;
  return node?.type === "TemplateLiteral" && node.expressions.length === 1
    ? node.quasis.map(({ value }) => value.cooked).join(name)
    : null;
}

function addKeys(table: Table, tables: Tables, { modules }: DrizzleContext): void {
  const { model } = table;
  const parameter = (table.extra?.node as Script.ArrowFunctionExpression | undefined)?.params?.[0];
  /** `t.id`, `t.id.desc()` or `other.id`. */
  const findColumn = ({ node, file }: Code): { table: string; column: string } | null => {
    if (node.type === "CallExpression" && node.callee.type === "MemberExpression")
      return findColumn({ node: node.callee.object, file });
    if (node.type !== "MemberExpression" || node.property.type !== "Identifier") return null;
    const isOwn =
      node.object.type === "Identifier" && parameter?.type === "Identifier" && node.object.name === parameter.name;
    const owner = isOwn ? table : tables.get(modules.follow({ node: node.object, file }).node);
    const column = owner?.names.get(node.property.name);
    return owner === undefined || column === undefined ? null : { table: owner.model.name, column };
  };
  const spell = (code: Code): string | null => {
    const found = findColumn(code);
    return found === null ? readSql(code, modules, spell) : quoteName(found.column);
  };
  const listCodes = (code: Code | undefined): Code[] => modules.listEntries(code)?.map(([, value]) => value) ?? [];
  const readOption = (code: Code | undefined, name: string): Code | undefined =>
    modules.listEntries(code)?.find(([key]) => key === name)?.[1];
  const addLink = (columns: (string | undefined)[], targets: Code[], actions: (Code | undefined)[]): boolean => {
    const found = targets.flatMap((code) => findColumn(code) ?? []);
    const [onDelete = null, onUpdate = null] = actions.map((code) =>
      code === undefined ? null : String(modules.readLiteral(code)),
    );
    const own = columns.filter((name) => name !== undefined);
    if (found[0] === undefined || found.length !== columns.length || own.length !== columns.length) return false;
    if ([onDelete, onUpdate].some((action) => action !== null && !ACTION.test(action))) return false;
    model.links.push({
      columns: own,
      table: found[0].table,
      targets: found.map(({ column }) => column),
      onDelete,
      onUpdate,
    });
    return true;
  };

  const addExtra = (code: Code): boolean => {
    const { base, links } = modules.readChain(code);
    const argsOf = (name: string): Code[] | undefined => links.find((link) => link.name === name)?.args ?? undefined;
    const kind = base === null ? (links[0]?.name ?? "") : "";
    const [first, second] = links[0]?.args ?? [];
    if (kind === "foreignKey") {
      const columns = listCodes(readOption(first, "columns")).map((part) => findColumn(part)?.column);
      return addLink(columns, listCodes(readOption(first, "foreignColumns")), [
        argsOf("onDelete")?.[0],
        argsOf("onUpdate")?.[0],
      ]);
    }
    const named = readOption(first, "columns");
    const parts =
      kind === "check"
        ? [second]
        : kind === "primaryKey"
          ? named
            ? listCodes(named)
            : links[0]?.args
          : (argsOf("on") ?? argsOf("using")?.slice(1));
    const keys = (parts ?? []).flatMap((part) => (part && spell(part)) ?? []);
    const where = argsOf("where") === undefined ? null : (readSql(argsOf("where")?.[0], modules, spell) ?? undefined);
    if (keys.length === 0 || keys.length !== parts?.length || where === undefined) return /Policy$/.test(kind);
    if (kind === "check" || kind === "primaryKey")
      model.constraints.push(`${kind === "check" ? "CHECK" : "PRIMARY KEY"} (${keys})`);
    else model.indexes.push({ keys, unique: kind.startsWith("unique"), where });
    return true;
  };

  for (const [column, { args }] of table.references) {
    const [target, options] = args ?? [];
    const result = target && readResult(target);
    if (!result || !addLink([column], [result], [readOption(options, "onDelete"), readOption(options, "onUpdate")]))
      model.silentOn.push("keys");
  }
  if (table.extra === undefined) return;
  const extras = modules.listEntries(readResult(table.extra) ?? undefined)?.map(([, code]) => addExtra(code));
  if (extras === undefined || extras.includes(false)) model.silentOn.push("keys", "checks");
}
