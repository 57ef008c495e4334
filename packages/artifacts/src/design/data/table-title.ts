// A table or an enum type where it is named: in a heading, a bold line, a bullet or a cell.
import { firstMark, readRemark } from "../marks.js";
import type { Mark } from "../model.js";
import { ARROW, bareName, LONGEST_LINE, straighten } from "../text.js";

export interface TableTitle {
  name: string;
  isEnum: boolean;
  /** Its name is in code marks, or the word "table" stands beside it. */
  isExplicit: boolean;
  mark: Mark;
  /** The words before its name, without marks. */
  lead: string;
  remark: string;
}

const WORD = String.raw`[\p{L}_][\p{L}\d_.$]*`;
const QUOTED = /^(.*?)(`+) ?([^`]+?) ?\2(.*)$/s;
const PLAIN = new RegExp(
  String.raw`^([*~\s]{0,8}(?:\d+(?:\.\d+)*[.)]? )?(?:(?:new|modified|existing|removed|dropped|drop|changes to) )?(?:(?:table|enum(?: type)?):? )?[*~\s]{0,8})()(${WORD})([*~]*(?: table| enum)?[*~]*(?=\s*(?:$|[(:—–→]|- |->)).*)$`,
  "isu",
);
const SUCCESSOR = new RegExp(`^[*~\\s]*(?:${ARROW}|(?<=~~ ))\\s*\`?(${WORD})\`?`, "u");
/** The labels inside a table's text, and the titles of what is said about all tables. */
export const NO_TABLE =
  /^(?:columns?|fields?|index(?:es)?|indices|constraints?|notes?|keys|relations(?:hips)?|values|migrations?|rollback|schema|sql|tables|enums|changes?|added|removed|dropped|new|modified|existing|example|overview|before|after)$/i;

export function parseTableTitle(typed: string): TableTitle | undefined {
  if (typed.length > LONGEST_LINE) return undefined;
  const own = /^`(\w+)`$/.exec(typed)?.[1];
  if (own !== undefined) return { name: own, isEnum: false, isExplicit: true, mark: {}, lead: "", remark: "" };
  const text = straighten(typed);
  // In "loans (renamed from `borrowings`)" the name comes first. In "Loans (`loans`)" it does not.
  const isPlain = !text.includes("`") || /^[^`]*\w[*~]* ?[(—–][^`]*\w `/.test(text);
  const [, before = "", ticks, first, rest = ""] = (isPlain ? PLAIN.exec(text) : null) ?? QUOTED.exec(text) ?? [];
  if (first === undefined) return undefined;
  const [joint = "", successor] = SUCCESSOR.exec(rest) ?? [];
  const after = rest
    .slice(joint.length)
    .replace(/^[*~]+/, "")
    .replace(/^([^*]*)\*\*(?=[^*]*$)/, "$1");
  const [noun = ""] =
    /^\s*(?:\((?:(?:new|postgres\w*) )?enum(?: type)?\)|(?:table|enum(?: type)?|model)\b)/i.exec(after) ?? [];
  const words = before.replaceAll(/[*~]|\($/g, "").replace(/^\s*\d+(?:\.\d+)*[.)]? /, "");
  const leading = readRemark(
    words.replace(/\b(?:table|enum(?: type)?|type|model|entity)\b/i, "").replace(/\bthe\b/i, ""),
    { takesOrders: true },
  );
  const found = readRemark(after.slice(noun.length).replace(before.endsWith("(") ? ")" : "", ""));
  const to = successor ?? found.renamedTo;
  const isCreated = /^\s*create\b/i.test(words);
  const mark = firstMark(
    to === undefined ? undefined : { change: "renamed", renamedFrom: bareName(first) },
    before.includes("~~") ? { change: "removed" } : undefined,
    found.mark,
    isCreated ? undefined : leading.mark,
    /new/i.test(noun) ? { change: "new" } : undefined,
  );
  return {
    name: bareName(to ?? first),
    isEnum: /\benum\b/i.test(`${words} ${noun}`),
    isExplicit: ticks !== "" || /\b(?:table|enum)\b/i.test(`${words} ${noun}`),
    mark,
    lead: leading.rest,
    remark: found.rest.replace(/^\(([^()]*)\)$/, "$1"),
  };
}
