import { readdirSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import { inspectTarget } from "@gatewright/project";
import { readSource } from "../../read-source.js";
import { readBracket, readTokens, splitList, unquote } from "../../sql-text.js";

export interface PrismaAttribute {
  /** Without its `@`, such as `default` or `db.VarChar`. */
  name: string;
  args: string[];
}

export interface PrismaLine {
  /** Null for a line of `@@` attributes. */
  name: string | null;
  /** With its `?` or `[]`. */
  type: string;
  attributes: PrismaAttribute[];
  line: number;
}

export interface PrismaBlock {
  kind: string;
  name: string;
  lines: PrismaLine[];
  file: string;
  line: number;
}

export interface PrismaSchema {
  path: string;
  provider: string | null;
  blocks: PrismaBlock[];
  /** Where and why it could not be read. */
  problem: string | null;
}

const USUAL_PATHS = ["prisma/schema.prisma", "schema.prisma", "prisma/schema"];

/** Null when the project has none. A schema may be spread over the `.prisma` files below its folder. */
export function readPrismaSchema(root: string, configured?: string, migrationsFolder?: string): PrismaSchema | null {
  const inspect = (path: string) => inspectTarget(resolve(root, path));
  const beside = migrationsFolder === undefined ? [] : [posix.join(migrationsFolder, "../../schema.prisma")];
  const named = configured ?? [...beside, ...USUAL_PATHS].find(inspect);
  if (named === undefined) return null;
  const path = relative(root, resolve(root, named)).replaceAll(sep, "/");
  const schema: PrismaSchema = { path, provider: null, blocks: [], problem: null };
  if (inspect(path) === undefined)
    return { ...schema, problem: `database.prisma names ${named}, which does not exist` };

  const folder = inspect(path)?.isDirectory() ? path : posix.dirname(path);
  const files = folder === path || posix.basename(folder) === "prisma" ? listPrismaFiles(root, folder) : [path];
  for (const file of files) {
    const text = readSource(root, file);
    const provider = /^\s*datasource\s+\w+\s*\{[^}]*?^\s*provider\s*=\s*"(\w+)"/m.exec(text)?.[1];
    // A second datasource belongs to another schema, such as a generated copy.
    if (provider !== undefined && folder !== path && file !== path) continue;
    schema.provider ??= provider ?? null;
    readBlocks(text, file, schema);
  }
  return schema;
}

function listPrismaFiles(root: string, folder: string): string[] {
  return readdirSync(resolve(root, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".prisma"))
    .map((path) => posix.join(folder, path.replaceAll(sep, "/")))
    .sort();
}

// Prisma's grammar has one declaration to a line.
function readBlocks(text: string, file: string, schema: PrismaSchema): void {
  const lines = text
    .replaceAll(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g, (piece) =>
      piece.startsWith('"') ? piece.replaceAll('\\"', '""') : piece.replaceAll(/.+/g, ""),
    )
    .split("\n")
    .map((line) => line.trim());
  let block: PrismaBlock | null = null;
  for (const [index, content] of lines.entries()) {
    const [, kind, name = "", closed] = /^(\w+)\s+(\w+)\s*\{\s*(\})?$/.exec(content) ?? [];
    if (content === "") continue;
    if (block !== null && content === "}") block = null;
    else if (block !== null && kind === undefined) block.lines.push(readLine(content, index + 1));
    else if (block === null && kind !== undefined) {
      const opened = { kind, name, lines: [], file, line: index + 1 };
      schema.blocks.push(opened);
      block = closed === undefined ? opened : null;
    } else schema.problem ??= `${file}:${index + 1} is not Prisma's schema language`;
  }
  if (block !== null) schema.problem ??= `${file}:${block.line}: ${block.name} is never closed`;
}

function readLine(content: string, line: number): PrismaLine {
  const [, name = null, type = ""] = /^([\p{L}\w]+)\s*(Unsupported\(".*?"\)\S*|[^\s@]*)/u.exec(content) ?? [];
  const attributes = [...readTokens(content)].flatMap(({ text, offset }) => {
    const [whole, attribute, bracket] = (text === "@" && /^@([\w.]+)(\()?/.exec(content.slice(offset))) || [];
    if (whole === undefined || attribute === undefined) return [];
    const args = bracket === undefined ? "" : (readBracket(content, offset + whole.length - 1) ?? "");
    return [{ name: attribute, args: splitList(args) }];
  });
  return { name, type, attributes, line };
}

export function findAttribute(lines: PrismaLine[], name: string): PrismaAttribute | undefined {
  return lines.flatMap(({ attributes }) => attributes).find((attribute) => attribute.name === name);
}

/** The argument written as `key: value`, else the one without a key if `positional`. */
export function readArgument(attribute: PrismaAttribute | undefined, key: string, positional = false): string | null {
  for (const argument of attribute?.args ?? []) {
    const [, name, value = argument] = /^(\w+)\s*:\s*(.*)/.exec(argument) ?? [];
    if (name === key || (name === undefined && positional)) return value;
  }
  return null;
}

/** What `@map` or `@@map` says, else the name itself. */
export function readMappedName(name: string, lines: PrismaLine[]): string {
  return unquote(readArgument(findAttribute(lines, "map"), "name", true) ?? name);
}
