import { nameEndpoint, nameRequestField, nameResponse, nameResponseField } from "@gatewright/checks";
import { type Design, findMentions, isAbout } from "./design.js";

export const CONTRACT_SAID = "the contract said";

/** One cell of the contracts. */
interface Slot {
  text: string;
  /** False when the cell cannot hold the new text. */
  set(text: string): boolean;
}

/** The ways to say "this value becomes that one". Anything else is an instruction for the code alone. */
const REPLACEMENTS = [
  /^(?:contract:\s*)?(?<from>.+?)\s*(?:->|→|=>)\s*(?<to>.+)$/i,
  /^(?:change|rename) (?:.*\bfrom )?(?<from>.+?) to (?<to>.+)$/i,
  /^replace (?<from>.+?) (?:with|by) (?<to>.+)$/i,
  /^(?:use|return|expect) (?<to>.+?),? (?:instead of|not) (?<from>.+)$/i,
];

/**
 * Edits the design in place when the instruction replaces a value that the point's row holds exactly once.
 * Returns the old and the new text, or null when the contracts stay as they are.
 */
export function applyInstruction(design: Design, field: string, instruction: string): string | null {
  const words = instruction.replace(/^(tests|backend|frontend|database)\s*:\s*/i, "");
  const groups = REPLACEMENTS.map((pattern) => pattern.exec(words)?.groups).find(Boolean);
  const [from = "", to = ""] = [groups?.from, groups?.to].map((value) =>
    value?.replace(/\.$/, "").replaceAll(/[`"]/g, ""),
  );
  const hits = listSlots(design, field).flatMap((slot) => findMentions(slot.text, from).map((at) => ({ slot, at })));
  const [hit, ...others] = hits;
  if (hit === undefined || others.length > 0) return null;

  const old = hit.slot.text;
  const text = `${old.slice(0, hit.at)}${to}${old.slice(hit.at + from.length)}`;
  return hit.slot.set(text) ? `${CONTRACT_SAID} "${old}" and now says "${text}"` : null;
}

/** The cells of the narrowest row that the field is about. */
function listSlots({ endpoints, tables }: Design, field: string): Slot[] {
  const rows: [name: string, slots: Slot[]][] = [];
  for (const endpoint of endpoints) {
    rows.push([nameEndpoint(endpoint), [slot(endpoint, "method", /^[A-Z]+$/), slot(endpoint, "path", /^\/\S*$/)]]);
    for (const entry of endpoint.request) {
      const required = {
        text: entry.required ? "required" : "optional",
        set: (text: string) => setRequired(entry, text),
      };
      const cells = [slot(entry, "name", NAME), slot(entry, "type", TYPE), slot(entry, "constraints"), required];
      rows.push([nameRequestField(endpoint, entry.name), cells]);
    }
    for (const response of endpoint.responses) {
      const status = { text: String(response.status), set: (text: string) => setStatus(response, text) };
      rows.push([nameResponse(endpoint, response), [status, slot(response, "error", NAME)]]);
      for (const entry of response.fields) {
        rows.push([
          nameResponseField(endpoint, response, entry.name),
          [slot(entry, "name", NAME), slot(entry, "type", TYPE)],
        ]);
      }
    }
  }
  for (const table of tables) {
    rows.push([table.name, [slot(table, "name", NAME)]]);
    for (const column of table.columns) {
      const cells = [
        slot(column, "name", NAME),
        slot(column, "type", TYPE),
        slot(column, "constraints"),
        slot(column, "fk", NAME),
      ];
      rows.push([`${table.name}.${column.name}`, cells]);
    }
  }
  const candidates = rows.filter(([name]) => isAbout(field, name));
  return candidates.sort(([a], [b]) => b.length - a.length)[0]?.[1] ?? [];
}

const NAME = /^[\w.-]+$/;
const TYPE = /^\w+( precision| varying| with(out)? time zone)?(\s?\([^)]*\))?(\[\])?$/i;

function slot<Key extends string>(owner: Record<Key, string | null>, key: Key, shape = /./): Slot {
  return {
    text: owner[key] ?? "",
    set(text) {
      if (shape.test(text)) owner[key] = text;
      return shape.test(text);
    },
  };
}

function setStatus(response: { status: number }, text: string): boolean {
  if (!/^[1-5]\d\d$/.test(text)) return false;
  response.status = Number(text);
  return true;
}

function setRequired(field: { required: boolean | null }, text: string): boolean {
  if (!/^(required|optional)$/i.test(text)) return false;
  field.required = /^required$/i.test(text);
  return true;
}
