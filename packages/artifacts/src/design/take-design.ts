import type { Diagnostic } from "../diagnostic.js";
import { parseArtifact } from "../document/parse.js";
import { renderArtifact } from "../document/render.js";
import { GatewrightError } from "../error.js";
import { shareErrors } from "./api/shared-errors.js";
import { joinNotes } from "./loose.js";
import type { Design, EndpointResponse } from "./model.js";

interface Sections extends Design {
  errorHandling?: string;
  otherSections: { title: string; text: string }[];
}

/** The design of an architecture or of contracts, with what their other sections add to it. */
export function takeDesign(data: Sections): Design {
  const { endpoints, interfaces, apiNotes, tables, enums, dataNotes, otherSections } = data;
  const shared = listSharedErrors(data.errorHandling ?? "");
  const migration = otherSections.filter(
    ({ title, text }) => /^[\W\d]*(?:data )?migrations?\b/i.test(title) && text !== "",
  );
  return {
    endpoints: endpoints.map((endpoint) => shareErrors(endpoint, shared)),
    interfaces,
    apiNotes,
    tables,
    enums,
    dataNotes: joinNotes(dataNotes, ...migration.map(({ text }) => `**Migration safety**\n\n${text}`)),
  };
}

/** Whether the warning is about a whole endpoint or table that no contract will have. */
export function hidesItem({ rule, expected }: Diagnostic): boolean {
  return rule === "unread-content" && /endpoint|API Contracts|Data Model|SQL|table/.test(expected ?? "");
}

/**
 * The design as the contracts can hold it. Our form puts notes first, where a line such as "Unchanged." would be read
 * as more than a note. Such notes are quoted, since nothing in a quote is read.
 */
export function protectNotes(design: Design): Design {
  if (readsBack(design)) return design;
  const protect = <K extends "endpoints" | "interfaces" | "tables" | "enums">(key: K): Design[K] =>
    design[key].map((item) =>
      readsBack({ [key]: [item] }) ? item : { ...item, notes: quote(item.notes) },
    ) as Design[K];
  const items = {
    endpoints: protect("endpoints"),
    interfaces: protect("interfaces"),
    tables: protect("tables"),
    enums: protect("enums"),
  };
  const { apiNotes, dataNotes } = design;
  return {
    ...items,
    apiNotes: readsBack({ ...items, apiNotes }) ? apiNotes : quote(apiNotes),
    dataNotes: readsBack({ ...items, dataNotes }) ? dataNotes : quote(dataNotes),
  };
}

function readsBack(design: Partial<Design>): boolean {
  try {
    const { diagnostics } = parseArtifact(renderArtifact("contracts", design), { kind: "contracts" });
    return !diagnostics.some(({ rule, severity }) => severity === "error" && !/^(?:missing|duplicate-id)/.test(rule));
  } catch (error) {
    if (error instanceof GatewrightError) return false;
    throw error;
  }
}

function quote(notes: string): string {
  return notes === "" ? "" : notes.replaceAll(/^/gm, "> ").replaceAll(/^> $/gm, ">");
}

/** Error Codes & Handling may say what every endpoint answers, in the words that API Contracts would use. */
function listSharedErrors(text: string): EndpointResponse[] {
  if (!/\b(?:all|every|any|each|common|shared)\b/i.test(text) || !/[45](?:\d\d|xx)/.test(text)) return [];
  const { endpoints } = parseArtifact(`## API Contracts\n\n${text}\n\n### \`GET /-\`\n`, { kind: "architecture" }).data;
  return endpoints.find(({ path }) => path === "/-")?.responses ?? [];
}
