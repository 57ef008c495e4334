// An endpoint where it is named: in a heading, a bold line, a bullet or a cell.
import { maskCode } from "../../markdown/inline.js";
import { firstMark, isMarked, readRemark } from "../marks.js";
import type { Endpoint, Mark } from "../model.js";
import { ARROW, joinWords, LONGEST_LINE, straighten, trimJoints } from "../text.js";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;
const METHOD = `\\b(?:${METHODS.join("|")})\\b`;
export const NAMES_METHOD = new RegExp(METHOD);
const MORE_METHODS = `(?:[\`*]{0,3} ?(?:\\\\?[/|,&]|or|and) ?[\`*]{0,3}${METHOD}){0,6}`;
const ENDPOINT = new RegExp(`(${METHOD}${MORE_METHODS})[\`*~]{0,5}\\s{1,12}[\`*~]{0,5}(/[^\\s\`]*)`, "i");
const OWN_FORM = new RegExp(`^\`(${METHOD}) (/[\\w/{}:.-]*)\`$`);
const BECOMES = new RegExp(
  `^[\\s\`*~(]*(?:${ARROW}|becomes|(?:(?:is|will be) )?(?:renamed|moved|moves) to|to)[\\s\`*]*`,
  "i",
);
/** Where `{ id } -> 201` or `returns 204` starts. */
const SPECIFICATION = new RegExp(
  `\\{|${ARROW}|\\b(?:returns?|responds?|answers?) (?:with )?[\`*]*[1-5][\\dx]{2}\\b`,
  "i",
);

export interface EndpointTitle {
  methods: string[];
  path: string;
  mark: Mark;
  /** The words before it, without marks. */
  lead: string;
  /** The words after it, without marks. */
  remark: string;
  /** It only starts a sentence, as in "`GET /a` lists them". */
  isMentioned: boolean;
}

export function namesEndpoint(text: string): boolean {
  return text.includes("/") && ENDPOINT.test(text);
}

/** Undefined if the text names no endpoint, or two side by side: taking one would hide the other. */
export function parseEndpointTitle(typed: string): EndpointTitle | undefined {
  if (!typed.includes("/")) return undefined;
  const [, method, path] = OWN_FORM.exec(typed) ?? [];
  if (method !== undefined && path !== undefined)
    return { methods: [method], path, mark: {}, lead: "", remark: "", isMentioned: false };
  const text = straighten(typed);
  const first = takeEndpoint(text);
  if (first === undefined || text.length > LONGEST_LINE)
    return first && { ...first, mark: {}, lead: "", remark: "", isMentioned: true };
  const isStruck = first.before.includes("~~") && !/~~.*~~/.test(first.before);
  const before = first.before.replaceAll(/[`*~]/g, "").replace(/^\s*\d+(?:\.\d+)*[.)]?\s/, "");
  const joint = BECOMES.exec(first.after)?.[0] ?? (isStruck ? /^[\s`*~]*/.exec(first.after)?.[0] : undefined);
  const moved = joint === undefined ? "" : first.after.slice(joint.length);
  const second = takeEndpoint(moved.startsWith("/") ? `${first.methods[0]} ${moved}` : moved);
  const successor = second?.before === "" ? second : undefined;
  const own = successor ?? first;

  const after = own.after.replace(/^[`*~]+/, "").replace(successor && joint?.includes("(") ? ")" : "", "");
  const start = maskCode(after).search(SPECIFICATION);
  const words = (start === -1 ? after : after.slice(0, start)).replace(/^([^*]*)(?:\*\*|~~)(?=[^*~]*$)/, "$1");
  if (NAMES_METHOD.test(before) || new RegExp(`^\\s*(?:[,/&+]|and|or)?\\s*[\`*]*${METHOD}`).test(words))
    return undefined;
  const found = readRemark(words);
  // Before `DELETE /things`, "Remove" is a title.
  const isOrder = /^(?:remove|drop) $/i.test(before) && own.methods[0] !== "DELETE";
  const leading = readRemark(before.replace(/\b(?:endpoint|route|url)\s*:/i, ":"));
  const mark = firstMark(
    successor && { change: "renamed", renamedFrom: `${first.methods[0]} ${first.path}` },
    isStruck || isOrder ? { change: "removed" } : undefined,
    found.mark,
    leading.mark,
  );
  if (mark.renamedFrom?.startsWith("/")) mark.renamedFrom = `${own.methods[0]} ${mark.renamedFrom}`;
  return {
    methods: own.methods,
    path: own.path,
    mark,
    lead: isOrder || /^rename$/i.test(leading.rest) ? "" : leading.rest,
    remark: joinWords([found.rest.replace(/^\(([^()]*)\)$/, "$1"), start === -1 ? "" : after.slice(start).trim()], " "),
    isMentioned: /^ \p{Ll}/u.test(words) && !isMarked(found.mark) && trimJoints(words) !== "",
  };
}

/** Equal for two spellings of one route: `GET /a/:id/` and `GET /a/{loanId}`. */
export function identifyEndpoint({ method, path }: Pick<Endpoint, "method" | "path">): string {
  const route = path.replace(/\?.*/, "").replaceAll(/\{[^}]*\}|:\w+|<[^>]*>/g, "{}");
  return `${method} ${route.replace(/(?<=.)\/$/, "")}`;
}

function takeEndpoint(text: string): { methods: string[]; path: string; before: string; after: string } | undefined {
  const match = ENDPOINT.exec(text);
  if (match === null) return undefined;
  const [whole, listed = "", typed = ""] = match;
  const end = match.index + whole.length;
  const path = text[end] === "`" ? typed : typed.replace(/(?:\*\*|~~){0,2}[:,;.)]?(?:\*\*)?$/, "");
  return {
    methods: [...new Set(listed.toUpperCase().match(new RegExp(METHOD, "g")))],
    path,
    before: text.slice(0, match.index),
    after: text.slice(end - typed.length + path.length),
  };
}
