import type { Block } from "../../markdown/blocks.js";
import type { Region } from "../../parts/part.js";
import { readHeaders } from "../loose.js";
import { readGroupLabel } from "../marks.js";
import type { Mark } from "../model.js";
import { showsEarlier } from "../set-aside.js";
import { once } from "../split-items.js";
import { joinWords } from "../text.js";
import { findAsides } from "./asides.js";
import { parseStatuses, type Status } from "./status-text.js";

export interface Label {
  topic: "request" | "parameters" | "response";
  /** The label's own words, in lower case. */
  name: string;
  /** Of a label such as **Removed fields**. */
  mark?: Mark;
  statuses: Status[];
  /** What the line says after the label and its statuses. */
  remark: string;
  /** What it says after the label's words. */
  rest: string;
}

/** A label such as **Request** or **Response `201`**, with the table under it. Either may be missing. */
export interface Group extends Label {
  label: Block | null;
  table: Block | null;
}

const OWN_NAMES =
  "request(?: body| fields)?|(?:query|path) param(?:eter)?s|param(?:eter)?s|(?:error |success )?responses?|errors";
const OTHER_NAMES =
  "(?:example|sample) (?:request|response)(?: body)?|request (?:payload|schema|example)|(?:error |success |successful )?response (?:body|fields|schema|example)|body|payload|input|arguments|options|query(?: string)?|returns|output|success|error(?: codes| cases)?|status codes";
const MARK = "(?:(new|added|removed|dropped|changed|modified|existing) )?";
const STATUSES = String.raw`(?:[\`(]*(\d[\dx]{2}(?:[\`\s]*[/,][\`\s]*\d[\dx]{2})*)( [A-Z][\w ]{1,24}(?=[\`)*]|$))?[\`)]*)?`;
const LABELS = [OTHER_NAMES, OWN_NAMES].map(
  (names) => new RegExp(String.raw`^[*_]*${MARK}(${names})\b([*_:\s]*${STATUSES}[*_:\s]*(.*))$`, "is"),
);
const IS_OWN = new RegExp(`^(?:${OWN_NAMES})$`);

export const listGroups = once((region: Region): Group[] => {
  const { blocks } = region;
  const groups: Group[] = [];
  let open: Group | undefined;
  const asides = findAsides(blocks, region);
  for (const [index, block] of blocks.entries()) {
    if (asides.has(block)) continue;
    if (block.type === "table") {
      const titles = readHeaders(block, region);
      const topic = titles.includes("status") ? "response" : titles.includes("required") ? "request" : undefined;
      const above = blocks[index - 1];
      if (open?.table === null && fitsLabel(open, titles)) open.table = block;
      else if (topic === "response" || (topic !== undefined && groups.length === 0 && !(above && isMarked(above)))) {
        groups.push({ topic, name: "", label: null, table: block, statuses: [], remark: "", rest: "" });
      }
    } else if (block.type === "heading" || block.type === "line") {
      const label = readLabel(block.text);
      if (label?.name === "body" && open?.topic === "response") continue;
      const group = label && { ...label, label: block, table: null };
      if (group !== undefined) groups.push(group);
      // Any other label, such as **Headers**, starts something that is not ours.
      if (group !== undefined || isMarked(block)) open = group;
    }
  }
  return groups;
});

export function readLabel(typedLine: string): Label | undefined {
  const text = typedLine.replaceAll("\u00a0", " ");
  for (const pattern of LABELS) {
    const [, mark = "", typed, rest = "", statuses = "", phrase = "", tail = ""] = pattern.exec(text) ?? [];
    // "Errors are logged" is a sentence, and "Request headers" another label.
    const isClosed =
      tail === "" || /[*_:`)]\s{0,8}$/.test(text.slice(0, -tail.length).slice(-9)) || /^[—–(-]/.test(tail);
    if (typed === undefined || !(isClosed || (statuses !== "" && /^[*_]*:/.test(rest)))) continue;
    if (showsEarlier(tail)) return undefined;
    const name = typed.toLowerCase();
    const words = tail.replace(/^[—–-]\s*|[*_:]{1,6}$/g, "");
    // In `404 Not Found` the words only spell out the status. In `404 not_found` they are a code.
    const code = phrase.includes("_") ? `error:${phrase}` : "";
    const remark = joinWords([code, /^\W{0,8}(?:none|n\/a|nothing|empty)?\W{0,8}$/i.test(words) ? "" : words], " — ");
    return {
      topic: /request|^(?:body|payload|input)/.test(name)
        ? "request"
        : /param|query|arg|opt/.test(name)
          ? "parameters"
          : "response",
      name,
      mark: readGroupLabel(mark),
      statuses: parseStatuses(statuses) ?? [],
      remark,
      rest: rest.replace(/^[*_:\s]+/, ""),
    };
  }
  return undefined;
}

export function isOwnLabel({ name }: Label): boolean {
  return IS_OWN.test(name);
}

export function isMarked({ type, text }: Block): boolean {
  return type === "heading" || /^\*\*[^*]+\*\*:?$/.test(text);
}

/** Under our own labels, a table that does not fit is an error. Under others, it is not ours. */
function fitsLabel(label: Label, titles: string[]): boolean {
  const hasFields = titles.some((title) => /^(?:field|name|param(?:eter)?)$/.test(title));
  // The fields of every error are no response.
  if (label.name.startsWith("error") && label.statuses.length === 0 && titles.includes("field")) return false;
  return isOwnLabel(label) || hasFields || (label.topic === "response" && titles.includes("status"));
}
