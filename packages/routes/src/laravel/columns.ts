// The columns that an app's migrations give its tables.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, placeOf } from "../declarations/parsed-files.js";
import { type Place, UNKNOWN } from "../route.js";
import { type Call, listValues, readChain } from "./php.js";
import type { PhpProject } from "./php-project.js";

export interface Column {
  /** The name of the schema builder's method, such as `string`. */
  kind: string;
  isNullable: boolean;
  place: Place;
}

export type Table = Map<string, Column>;

/** The methods that make columns of fixed names. */
const FIXED: [RegExp, kind: string, names: string[]][] = [
  [/^id$/, "bigInteger", ["id"]],
  [/^uuid$/, "uuid", ["uuid"]],
  [/^(nullableTimestamps|timestamps(Tz)?|datetimes)$/, "timestamp", ["created_at", "updated_at"]],
  [/^softDeletes/, "timestamp", ["deleted_at"]],
  [/^rememberToken$/, "string", ["remember_token"]],
];
const NO_COLUMN =
  /^(index|unique|primary|foreign|fullText|spatialIndex|rawIndex|renameIndex|comment|engine|charset|collation|drop(Index|Unique|Primary|Foreign|FullText)|\w*[mM]orphs)$/;

/** Only the migrations that name the table are parsed. A column that raw SQL alters is left out. */
export function readTable(name: string, home: string, project: PhpProject): Table | undefined {
  const { files } = project;
  const word = new RegExp(`\\b${name.replace(/\W/g, "")}\\b`);
  let table: Table | undefined;
  for (const file of files.listStarting(`${home}database/migrations/`)) {
    if (!file.endsWith(".php") || !word.test(files.read(file))) continue;
    const methods = findNodes(files.tree(file).root, /^method_declaration$/).filter(
      (one) => one.field("name")?.text !== "down",
    );
    for (const node of methods.flatMap((one) => findNodes(one, /^expression_statement$/))) {
      const { start, calls } = readChain(node.parts[0] ?? node);
      const call = calls.at(-1);
      const [first, second] = call?.args ?? [];
      if (start?.text.endsWith("DB") && word.test(node.text))
        for (const column of /\b(alter|modify|change)\b/i.test(node.text) ? (node.text.match(/\w+/g) ?? []) : [])
          table?.delete(column);
      if (call === undefined || !start?.text.endsWith("Schema")) continue;
      if (call.name === "rename" && project.readText(file, second) === name) table = new Map();
      if (project.readText(file, first) !== name) continue;
      if (call.name === "create") table = new Map();
      if (/^(drop|dropIfExists|rename)$/.test(call.name)) table = undefined;
      else if (/^(create|table)$/.test(call.name) && second !== undefined) {
        table ??= new Map();
        applyBlueprint({ file, node: second }, table, project);
      } else if (call.name === "dropColumns")
        for (const one of listValues([second])) table?.delete(project.readText(file, one));
    }
  }
  return table;
}

function applyBlueprint({ file, node }: Located, table: Table, project: PhpProject): void {
  const variable = node.field("parameters")?.parts[0]?.field("name")?.text;
  const read = (one: TreeNode | undefined): string => project.readText(file, one);
  for (const outer of findNodes(node, /^member_call_expression$/, /^member_call_expression$/)) {
    const { start, calls } = readChain(outer);
    const [{ name, args }, ...modifiers] = calls as [Call, ...Call[]];
    if (start?.text !== variable || NO_COLUMN.test(name)) continue;
    const place = placeOf({ file, node: outer });
    const [, kind = name, usual = []] = FIXED.find(([pattern]) => pattern.test(name)) ?? [];
    const names = args[0] && usual.length < 2 ? [read(args[0])] : usual;
    const renamed = table.get(read(args[0]));
    const isNullable =
      (usual.length > 0 && !/id$/.test(name)) ||
      modifiers.some((one) => one.name === "nullable" && one.args[0]?.text !== "false");
    if (/^(drop|renameColumn)/.test(name)) for (const one of listValues(args)) table.delete(read(one));
    else for (const one of names.filter((text) => !text.includes(UNKNOWN))) table.set(one, { kind, isNullable, place });
    if (name === "renameColumn" && renamed !== undefined) table.set(read(args[1]), renamed);
  }
}
