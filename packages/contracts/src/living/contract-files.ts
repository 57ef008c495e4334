// The living contracts: what the project promises today, kept in git.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import {
  type Design,
  type Diagnostic,
  detectKind,
  GatewrightError,
  parseArtifact,
  trustData,
} from "@gatewright/artifacts";
import { FILES, readText, takeDesign } from "@gatewright/artifacts/internal";
import type { ProjectConfig } from "@gatewright/project";
import * as z from "zod";

export const contractsConfigSchema = z.strictObject({
  /** A Markdown file, from the project root. */
  path: z.string().regex(/\.md$/i, "expected a Markdown file").default("docs/contracts.md"),
});

export const EMPTY_DESIGN: Design = {
  endpoints: [],
  interfaces: [],
  apiNotes: "",
  tables: [],
  enums: [],
  dataNotes: "",
};

export interface ContractFile {
  /** As a message names it. */
  file: string;
  /** Empty for an OpenAPI document, which has no prose to obey. */
  text: string;
  design: Design;
  /** Warnings about what was not read. */
  diagnostics: Diagnostic[];
  /** Where an OpenAPI document has each endpoint. */
  lines?: Map<string, number>;
}

export function locateContracts(config: ProjectConfig): string {
  return join(config.root, config.section("contracts", contractsConfigSchema).path);
}

/** One file holds 1 MiB, so `contracts.md` goes on in `contracts-2.md`. */
export function namePart(path: string, part: number): string {
  return part === 1 ? path : path.replace(/\.md$/i, `-${part}$&`);
}

/** The parts that exist. */
export function listParts(path: string): string[] {
  const parts: string[] = [];
  while (existsSync(namePart(path, parts.length + 1))) parts.push(namePart(path, parts.length + 1));
  return parts;
}

/** The project's own contracts that exist, from its root. Publishing changes them, and no code. */
export function listContractFiles(config: ProjectConfig): string[] {
  return listParts(locateContracts(config)).map((path) => relative(config.root, path));
}

/** Each path is a Markdown file, an OpenAPI document or a folder of them. */
export async function loadContractFiles(paths: string[], cwd: string, root: string): Promise<ContractFile[]> {
  const files = new Map<string, ContractFile>();
  for (const given of paths) {
    const path = resolve(cwd, given);
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
    // `design-2.md` may be a second design, and not the rest of `design.md`.
    const isPart = (each: string): boolean =>
      basename(path) === "contracts.md" || /^# Contracts\r?$/m.test(readText(each));
    const parts = /\.md$/i.test(path) ? listParts(path).slice(1).filter(isPart) : [];
    const before = files.size;
    for (const each of isFolder ? listCandidates(path) : [path, ...parts]) {
      const name = each === path ? given : relative(cwd, each);
      const file = await loadFile(each, name, root, isFolder);
      if (file !== null) files.set(each, file);
    }
    if (isFolder && files.size === before) {
      throw new GatewrightError("no-contracts", `No file in ${given} states an endpoint, an interface or a table.`);
    }
  }
  return [...files.values()];
}

export function findContractKind(text: string, file: string): "contracts" | "architecture" {
  // A committed design often has neither its usual name nor its frontmatter.
  const kind = detectKind(text, file) ?? "architecture";
  if (kind === "contracts" || kind === "architecture") return kind;
  throw new GatewrightError("wrong-kind", `${file} is of the kind "${kind}", which states no contracts.`, {
    hint: `Give --contracts a file such as ${FILES.contracts} or ${FILES.architecture}.`,
  });
}

export function parseContracts(text: string, file: string): ContractFile {
  const artifact = parseArtifact(text, { kind: findContractKind(text, file), file });
  const design = takeDesign(trustData<Parameters<typeof takeDesign>[0]>(artifact));
  return { file, text, design, diagnostics: artifact.diagnostics.filter(({ severity }) => severity === "warning") };
}

function listCandidates(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .toSorted((one, other) => (one.name < other.name ? -1 : 1))
    .flatMap((entry) => {
      if (entry.isDirectory()) return listCandidates(join(folder, entry.name));
      return /\.(md|ya?ml|json)$/i.test(entry.name) ? [join(folder, entry.name)] : [];
    });
}

/** In a folder, a file that states nothing is passed over. */
async function loadFile(path: string, file: string, root: string, isInFolder: boolean): Promise<ContractFile | null> {
  if (/\.(ya?ml|json)$/i.test(path)) {
    const { isOpenApi } = await import("@gatewright/checks/describe");
    return isInFolder && !isOpenApi(readFileSync(path, "utf8")) ? null : loadOpenApi(path, file, root);
  }
  const text = readText(path);
  if (isInFolder && ![null, "contracts", "architecture"].includes(detectKind(text, file))) return null;
  const read = parseContracts(text, file);
  const { endpoints, interfaces, tables } = read.design;
  return isInFolder && endpoints.length + interfaces.length + tables.length === 0 ? null : read;
}

async function loadOpenApi(path: string, file: string, root: string): Promise<ContractFile> {
  const { describeOpenApi } = await import("@gatewright/checks/describe");
  const { operations, gaps } = await describeOpenApi(root, path);
  const diagnostics = gaps.map(({ reason, line }): Diagnostic => {
    return {
      file,
      line,
      column: 1,
      severity: "warning",
      rule: "unread-content",
      message: `Not read: ${reason}.`,
      expected: "an endpoint",
    } as Diagnostic;
  });
  return {
    file,
    text: "",
    design: { ...EMPTY_DESIGN, endpoints: operations.map(({ endpoint }) => endpoint) },
    diagnostics,
    lines: new Map(operations.map(({ endpoint, line }) => [`${endpoint.method} ${endpoint.path}`, line])),
  };
}
