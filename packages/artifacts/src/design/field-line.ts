// A field or a column as a bullet: "`days` (integer, optional): how long", or "capacity int not null".
import { maskGroups } from "../markdown/inline.js";
import { applyRename, firstMark, isMarked, readCell, readMarkedName, readRemark } from "./marks.js";
import type { Mark } from "./model.js";
import { ARROW, joinWords, LONGEST_LINE, straighten, trimJoints } from "./text.js";

export interface FieldLine {
  name: string;
  /** Empty when the line gives none. */
  type: string;
  /** What follows the type directly, such as `required, max 14`. */
  details: string;
  /** What follows a dash or a colon after that. */
  description: string;
  mark: Mark;
  /** The line has a name in code marks and then a colon, a dash, a bracket or nothing. */
  isEntry: boolean;
}

export const TYPE =
  /^(?:(?:"[^"]*"|'[^']*')(?: ?\\?\| ?(?:"[^"]*"|'[^']*'))+|(?:array|list) of \w+|(?:(?:small|big|tiny|medium)?(?:int(?:eger)?|serial)\d{0,2}|numeric|number|decimal|real|double(?: precision)?|float\d{0,2}|money|n?(?:var)?char(?:acter)?(?: varying)?|(?:ci|long|medium|tiny)?text|string|uuid|bool(?:ean)?|date(?:-?time)?|time(?:stamp)?(?:tz)?|interval|jsonb?|bytea|blob|inet|enum|vector|array|list|object|file)(?![\w-])(?:\([^()]*\)|<[^<>]*>| \([\d, ]+\))?(?: with(?:out)? time zone)?(?:\[\])?\??(?: ?\\?\| ?null)?)/i;
const ONE_NAME = String.raw`(?:~~)?\*{0,2}(?:\x60[^\x60]+\x60|[\p{L}_$][\p{L}\d_$.[\]]*\??)\*{0,2}(?:~~)?`;
const ORDER =
  /^(add(?:ed|s)?|new|drop(?:ped|s)?|remove[ds]?|rename[ds]?|change[ds]?|modify|alter)\b:? (?:(?:an? |the |new )*(?:column|field):? )?/i;
const NAMED = new RegExp(`^(${ONE_NAME})(?: ?${ARROW} ?(${ONE_NAME}))?(.*)$`, "su");

export function parseFieldLine(typed: string): FieldLine | undefined {
  if (typed.length > LONGEST_LINE) return undefined;
  const text = straighten(typed).replace(/^~~([^~]+?)( .*|:.*)~~$/, "~~$1~~$2");
  const [order = "", verb = ""] = ORDER.exec(text) ?? [];
  // A column may be called `new` or `added`.
  const isOrder =
    order !== "" && (/column|field|^(?:add|drop|remove|rename) /i.test(order) || !TYPE.test(text.slice(order.length)));
  const line = (isOrder ? text.slice(order.length) : text).replace(
    /^(\S+) to (?=\S+$)/,
    /^rename/i.test(verb) ? "$1 → " : "$&",
  );
  const [, first = "", second, tail = ""] = NAMED.exec(line) ?? [];
  if (first === "") return undefined;
  // A span may hold the whole definition, as in `slot_id uuid NOT NULL`.
  const [, inner, definition = ""] = /^`([^\s:`]+):? ([^`]+)`$/.exec(first) ?? [];
  const isRename = second !== undefined && !TYPE.test(second.replaceAll("`", ""));
  const named = readMarkedName(isRename ? `${first.replaceAll("~~", "")} → ${second}` : (inner ?? first));
  const rest = `${definition === "" ? "" : ` ${definition}`}${isRename ? "" : (second ?? "")}${tail}`;

  const found = readCell(rest.replace(/^\*\*/, ""));
  const { name, mark } = applyRename(named.name.replace(/\?$/, ""), found);
  const ordered = isOrder ? readRemark(verb.replace(/s$/i, ""), { takesOrders: true }).mark : {};
  const parts = splitDefinition(found.rest.replaceAll(/(?<![\w`])(\*{1,2}|_)(\w[^*_]*)\1(?![\w`])/g, "$2"));
  const hasJoint = /^\*{0,2}\s*(?:$|[:(—–-])/.test(rest) || inner !== undefined;
  const marks = firstMark(named.mark, mark, ordered);
  // "Remove old rows first" is an instruction.
  if (parts.type === "" && !hasJoint && !isMarked(mark)) return undefined;
  if (
    !first.includes("`") &&
    /^\p{Lu}\p{Ll}+$/u.test(name) &&
    (parts.type === "" || /^ \w/.test(rest) || parts.details !== "")
  )
    return undefined;
  const details = joinWords([named.name.endsWith("?") ? "optional" : "", parts.details]);
  return { name, ...parts, details, mark: marks, isEntry: first.includes("`") || isMarked(marks) };
}

function splitDefinition(text: string): Pick<FieldLine, "type" | "details" | "description"> {
  const close = text.startsWith("(") ? (/^x*/.exec(maskGroups(text.replaceAll("x", "_")))?.[0].length ?? 0) : 0;
  const joint = close > 0 ? close : maskGroups(text).search(/ [—–-] |: /);
  const head = close > 0 ? text.slice(1, close - 1) : joint === -1 ? text : text.slice(0, joint);
  const description = joint === -1 ? "" : trimJoints(text.slice(joint));
  const [flag = ""] = /^(?:optional|required)\b,? ?/i.exec(head) ?? [];
  const bare = head.slice(flag.length).replace(/^`([^`]+)`/, "$1");
  const spanned = /^`([^`]+)`(?=$|,| \()/.exec(head.slice(flag.length))?.[1];
  const type = TYPE.exec(bare)?.[0] ?? (spanned !== undefined && /^[\w<>[\]]+$/.test(spanned) ? spanned : "");
  // In "date of the return", the first word is no type.
  if (
    type === "" ||
    /^ (?:of|on which|when|that|which|for|to|from|the|in which|at which)\b/i.test(bare.slice(type.length))
  ) {
    return close > 0 || flag !== ""
      ? { type: "", details: head, description }
      : { type: "", details: "", description: text };
  }
  const details = trimJoints(bare.slice(type.length)).replace(/^\(([^()]*)\)$/, "$1");
  return { type, details: joinWords([trimJoints(flag), details]), description };
}
