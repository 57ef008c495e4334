// Other tools' design files have no fixed form. Each part that looks like an endpoint or a table is given to the
// reader of our own designs, and what that can check is kept.
import {
  type ArtifactData,
  type Endpoint,
  GatewrightError,
  parseArtifact,
  renderArtifact,
  type Table,
} from "@gatewright/artifacts";
import type { SpecFolder } from "./spec-folder.js";
import { listAncestors, type Passage, type SpecSection } from "./spec-sections.js";

const ENDPOINT = /\b(GET|POST|PUT|PATCH|DELETE)\b[`*\s]+(\/[^\s`*?,;)）]*)/;
const TABLE_CODE = /\bcreate\s+table\b|^\s*model\s+\w+\s*\{/im;
const NAME_HEADER = /^(field|column|attribute|property|name|欄位|字段|フィールド|カラム|campo)/i;
const TYPE_HEADER = /^(type|data type|sql type|db type|型|類型|类型|tipo)/i;
const GENERIC_TITLE = /^(fields?|columns?|attributes|properties|schema|structure|definition|table)\b\W*$/i;

export function readEndpoints(folder: SpecFolder, file: string): Endpoint[] {
  const sections = folder.sections(file);
  const nameOf = ({ title, passages: [first] }: SpecSection): string | undefined => {
    const opening = first !== undefined && first.text.length < 200 && first.type !== "row" ? first.text : "";
    return (ENDPOINT.exec(title) ?? ENDPOINT.exec(opening))?.slice(1).join(" ");
  };
  const ownerOf = (section: SpecSection): SpecSection | undefined => listAncestors(section).find(nameOf);
  const owned = new Map<SpecSection, string[]>();
  for (const section of sections) {
    const owner = ownerOf(section);
    if (owner === undefined) continue;
    const head = owner === section ? `### \`${nameOf(section)}\`` : `**${section.title}**`;
    owned.set(owner, [...(owned.get(owner) ?? []), head, joinSources(section.passages)]);
  }
  return [...owned.values()].flatMap((parts) =>
    readDesign("API Contracts", parts.join("\n\n")).endpoints.map(({ method, path, request, responses }) => ({
      method,
      path,
      unchanged: false,
      request: request.map(({ extra: _, ...field }) => field),
      responses: responses.map(({ extra: _, ...response }) => ({ ...response, description: "" })),
      notes: "",
    })),
  );
}

/** With `language`, the whole file is code. */
export function readTables(folder: SpecFolder, file: string, language?: string): Table[] {
  const read = (text: string): Table[] =>
    readDesign("Data Model", text)
      .tables.filter(({ columns }) => columns.length > 0)
      .map((table) => ({ ...table, notes: "" }));
  if (language !== undefined) return read(`\`\`\`\`${language}\n${folder.read(file)}\n\`\`\`\``);
  const sections = folder.sections(file);
  const code = sections.flatMap(({ passages }) =>
    passages.filter((it) => it.type === "code" && TABLE_CODE.test(it.text)),
  );
  const inCode = read(joinSources(code));
  for (const passage of code.filter(({ source }) => read(source).length === 0))
    folder.leftOut.push({ file, line: passage.line, reason: "this code is not read as SQL or a Prisma model" });
  // A field table beside SQL describes the same thing under the entity's name.
  if (inCode.length > 0) return inCode;
  return sections.flatMap((section) => {
    const rows = findFieldRows(section.passages);
    if (rows.length === 0 || listAncestors(section).some(({ title }) => ENDPOINT.test(title))) return [];
    const name = nameTable(section);
    const tables = name === undefined ? [] : read(`### \`${name}\`\n\n${joinSources(rows)}`);
    const reason = "this table of fields has no name in Latin letters, or cannot be read";
    if (tables.length === 0) folder.leftOut.push({ file, line: rows[0]?.line ?? null, reason });
    return tables;
  });
}

function findFieldRows(passages: Passage[]): Passage[] {
  const isHeader = ({ cells = [] }: Passage): boolean => {
    const names = cells.map((cell) => cell.replaceAll(/[*`]/g, ""));
    return NAME_HEADER.test(names[0] ?? "") && names.some((name) => TYPE_HEADER.test(name));
  };
  const start = passages.findIndex(isHeader);
  const header = passages[start];
  if (header === undefined) return [];
  const rows = passages.slice(start).filter(({ type, line }, index) => type === "row" && line === header.line + index);
  const english = header.cells?.map((cell, index) => (index === 0 ? "Column" : TYPE_HEADER.test(cell) ? "Type" : cell));
  return [{ ...header, source: `| ${english?.join(" | ")} |` }, ...rows.slice(1)];
}

/** The table's own name where one is given, else the entity's. */
function nameTable(section: SpecSection): string | undefined {
  const own = listAncestors(section).find(({ title }) => !GENERIC_TITLE.test(title));
  const text = [own?.title, ...(own?.passages ?? []).map((it) => (it.type === "row" ? "" : it.text))].join("\n");
  const stated = /\btable(?: name)?[*_]*\s*[:：][*_\s]*`?(\w+)/i.exec(text)?.[1];
  const title = own?.title.replace(/^[\d.\s]*(?:(?:entity|model|table)\b[\s\d]*[:：]\s*)?/i, "") ?? "";
  return stated ?? /`(\w+)`/.exec(title)?.[1] ?? /[A-Za-z]\w*(?: [A-Z]\w*)*/.exec(title)?.[0].replaceAll(" ", "");
}

function joinSources(passages: Passage[]): string {
  return passages
    .map((it, index) => (it.line === (passages[index - 1]?.line ?? 0) + 1 ? "\n" : "\n\n") + it.source)
    .join("");
}

function readDesign(heading: string, text: string): ArtifactData<"architecture"> {
  return parseArtifact(`## ${heading}\n\n${text}\n`, { kind: "architecture" }).data;
}

/** Whether our own form can hold it, so that it reads back the same and validates. */
export function isWritable(design: { endpoints: Endpoint[] } | { tables: Table[] }): boolean {
  try {
    const { diagnostics } = parseArtifact(renderArtifact("architecture", design), { kind: "architecture" });
    return !diagnostics.some(({ rule }) => rule === "duplicate-id");
  } catch (error) {
    if (error instanceof GatewrightError) return false;
    throw error;
  }
}
