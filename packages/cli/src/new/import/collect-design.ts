import { extname } from "node:path";
import { type Endpoint, GatewrightError, type Table } from "@gatewright/artifacts";
import { describeOpenApi, isOpenApi } from "@gatewright/checks/describe";
import { type FoundEndpoints, joinEndpoints } from "./join-endpoints.js";
import { isWritable, readEndpoints, readTables } from "./read-design-sections.js";
import type { SpecFolder } from "./spec-folder.js";
import type { Requirement, SpecFormat } from "./spec-format.js";

const NAMED_ENDPOINT = /\b(GET|POST|PUT|PATCH|DELETE)\b[`*\s|]+(\/[\w/{}:<>[\].$-]*[\w}>\]])/g;
const TEXT_FILE = /\.(md|markdown|txt|ya?ml|json|sql|prisma)$|^[^.]*$/i;

export interface CollectedDesign {
  endpoints: Endpoint[];
  tables: Table[];
  /** The files that something was taken from. */
  files: Set<string>;
}

/** Where two files describe one thing, the more exact counts: OpenAPI, then a section of its own, then a mention. */
export async function collectDesign(
  folder: SpecFolder,
  format: SpecFormat,
  requirements: Requirement[],
): Promise<CollectedDesign> {
  const found: FoundEndpoints = { stated: [], described: [], named: [] };
  const tables: Table[] = [];
  const files = new Set<string>();
  for (const file of folder.files.filter((it) => format.designFiles.test(it) && TEXT_FILE.test(it))) {
    const own = await readDesignFile(folder, file);
    const leave = (reason: string): [] => {
      folder.leftOut.push({ file, line: null, reason });
      return [];
    };
    const fit = (endpoint: Endpoint): Endpoint => {
      if (isWritable({ endpoints: [endpoint] })) return endpoint;
      const request = leave(`the fields and responses of ${endpoint.method} ${endpoint.path} do not fit a table`);
      return { ...endpoint, request, responses: [] };
    };
    for (const key of ["stated", "described", "named"] as const) found[key].push(...(own[key] ?? []).map(fit));
    for (const table of own.tables ?? []) {
      tables.push(
        ...(isWritable({ tables: [table] }) ? [table] : leave(`the columns of ${table.name} do not fit a table`)),
      );
    }
    if (Object.values(own).some((items) => items.length > 0)) files.add(file);
  }
  found.named.push(...requirements.flatMap(({ text, isRemoved }) => (isRemoved ? [] : findNamedEndpoints(text))));
  const byName = new Map(tables.toReversed().map((table) => [table.name, table]));
  return {
    endpoints: joinEndpoints(found),
    tables: tables.filter((table) => byName.get(table.name) === table),
    files,
  };
}

async function readDesignFile(
  folder: SpecFolder,
  file: string,
): Promise<Partial<FoundEndpoints & { tables: Table[] }>> {
  const text = folder.read(file);
  const extension = extname(file).toLowerCase().slice(1);
  if (isOpenApi(text)) return { stated: await readOpenApi(folder, file) };
  if (["sql", "prisma"].includes(extension)) return { tables: readTables(folder, file, extension) };
  if (!["md", "markdown"].includes(extension)) return {};
  // The field tables of an interface's contract are messages, not rows.
  const tables = file.startsWith("contracts/") ? [] : readTables(folder, file);
  return { described: readEndpoints(folder, file), named: findNamedEndpoints(text), tables };
}

async function readOpenApi(folder: SpecFolder, file: string): Promise<Endpoint[]> {
  try {
    const { operations, gaps } = await describeOpenApi(folder.path, file);
    folder.leftOut.push(...gaps.map((gap) => ({ file, ...gap })));
    return operations.map(({ endpoint }) => endpoint);
  } catch (error) {
    if (!(error instanceof GatewrightError)) throw error;
    folder.leftOut.push({ file, line: null, reason: `it is no valid OpenAPI document (${error.message})` });
    return [];
  }
}

function findNamedEndpoints(text: string): Endpoint[] {
  return [...text.matchAll(NAMED_ENDPOINT)]
    .filter(([, , path = ""]) => !path.includes(".."))
    .map(([, method = "", path = ""]) => ({
      method,
      path: path
        .replaceAll(/\$?[<[{]([^/>\]}]*)[>\]}]/g, "{$1}")
        .replaceAll(/(?<=\/)(?:[\d-]+|[\da-f-]{36})(?=\/|$)/g, "{id}"),
      unchanged: false,
      request: [],
      responses: [],
      notes: "",
    }));
}
