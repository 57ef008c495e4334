// What a design names only to say that it will not be built. That is a note, and no promise.
import { LONGEST_LINE, straighten } from "./text.js";

const NOT_BUILT = [
  "(?:out of|not in) scope",
  "not (?:in|part of) this \\w+",
  "non-?goals",
  "future (?:work|endpoints|tables|ideas|extensions)",
  "alternatives? considered",
  "(?:considered|rejected) (?:alternatives?|options?|designs?|ideas?)",
  "considered (?:and|but) rejected",
  "(?:\\w+ ){0,2}we(?: are|'re| will| do) not (?:add|build)(?:ing)?",
].join("|");
const OPENS = new RegExp(`^[\\W\\d_]*(?:rejected: |(?:${NOT_BUILT})\\b)`, "i");
const CLOSES = new RegExp(`[(\\[,;—–] ?(?:${NOT_BUILT})\\W*$`, "i");
const WHOLE = new RegExp(`^\\W*(?:${NOT_BUILT})\\W*$`, "i");
const EARLIER = /^\W*(?:before|previous(?:ly)?|today|(?:current|old)(?: (?:schema|columns|fields|shape))?)\W*$/i;

/** For a heading, a label or a bullet: "Out of scope", or "GET /a (not in this release)". */
export function setsAside(text: string): boolean {
  return text.length <= LONGEST_LINE && [OPENS, CLOSES].some((pattern) => pattern.test(straighten(text)));
}

/** For a cell, where "Out of scope: paging" is about a part of the row's item. */
export function isNotBuilt(cell: string): boolean {
  return cell.length < 60 && WHOLE.test(cell);
}

/** A label such as "Before:", above what the feature replaces. */
export function showsEarlier(label: string): boolean {
  return label.length < 40 && !label.includes("`") && EARLIER.test(label);
}
