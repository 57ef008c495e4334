// Inside an endpoint's section, what may not be about that endpoint: a rejected design, or a service that it calls.
// That stays a note, which becomes an unchecked point.
import type { Block } from "../../markdown/blocks.js";
import type { Region } from "../../parts/part.js";
import { readHeaders } from "../loose.js";
import { setsAside } from "../set-aside.js";
import { LONGEST_LINE, openItem, straighten } from "../text.js";
import { isMarked, readLabel } from "./endpoint-groups.js";

const REJECTED = [
  /^(?:an? |the )?(?:(?:rejected|discarded|abandoned|earlier|first|original) (?:alternative|option|design|idea|approach|draft|proposal)|alternatives?\b(?! (?:response|flow|path|body))|not chosen)/i,
  /[(—–:-] ?(?:rejected|discarded|not chosen|ruled out)\W*$/i,
  /^(?:rejected|discarded)\W*$/i,
  /\bwe (?:also )?(?:considered|rejected|ruled out|decided against|thought about)\b/i,
];
const PARTY = "upstream|downstream|third[- ]party|external|outbound|provider|vendor|gateway|partner";
const OPENS_WITH_PARTY = new RegExp(`^(?:calls? to\\b|(?:the )?(?:${PARTY})\\b)`, "i");
const FROM_PARTY = /\b(?:responses?|errors?|status(?:es)?|codes?)\W+(?:from|of|by) (.+?)\W*$/i;
/** "Stripe may answer with:", and "Billing service errors". */
const SUBJECT =
  /([^.,;:]+?) (?:(?:may|can|will|then|also) ){0,2}(?:(?:returns?|responds?|answers?|replies|reply|fails?|gives?|sends back)(?: with| us)?(?: one of)?(?: these| the following)?|responses?|errors?|statuses|(?:status|error) codes)\W*$/i;
const NAMES_PARTY = new RegExp(
  `\\b(?:${PARTY}|which|they|(?!(?:the|this|our|internal)\\b)[\\w-]+ (?:service|api|server|system))(?:'s)?$`,
  "i",
);
/** The words with a capital that name no other party. */
const OURS =
  /^(?:it|this|we|the|also|always|otherwise|can|may|and|endpoint|route|handler|server|service|api|http|json|get|post|put|patch|delete|request|input|client|success(?:ful)?|failure|errors?|validation|auth\w*|permission|conflict|business|domain|possible|other|additional|extra|further|all|new|added|removed|changed|modified|existing|unchanged|common|standard|general|expected|known|specific|default|alternative|example|sample|status|response)$/i;
/** A table with such a column translates someone else's statuses. */
const MAPPING_COLUMN = /^(?:our\w+|map(?:s|ped)to|we(?:return|answer|respond)\w*|translate[sd]to)$/;

/** Whatever words follow, our own label must read back. */
const AS_WE_WRITE = /^\*\*(?:Request|Responses?(?: `[\dx/]+`)?)\*\*(?:$|(?: \([^()]*\))? — )/;
const MAX_LEAD = 120;

/** Each block of an aside, with the block that opens it. */
export function findAsides(blocks: Block[], region: Region): Map<Block, Block> {
  const asides = new Map<Block, Block>();
  let opener: Block | undefined;
  for (const [index, block] of blocks.entries()) {
    if (opener !== undefined && !goesOn(opener, block, blocks[index - 1] === opener)) opener = undefined;
    if (opener === undefined && opensAside(block, region)) opener = block;
    if (opener !== undefined) asides.set(block, opener);
  }
  return asides;
}

/** After such a sentence, "It returns 402" may be about either side. */
export function mentionsCall(sentence: string): boolean {
  return /\b(?:calls|call to|we call|asks|forwards|proxies|delegates)\b/i.test(sentence);
}

function opensAside(block: Block, region: Region): boolean {
  if (block.type === "table") return readHeaders(block, region).some((header) => MAPPING_COLUMN.test(header));
  const { text: typed, nested } = block.type === "item" ? openItem(block) : { text: block.text, nested: null };
  if (typed === "" || typed.length > LONGEST_LINE || AS_WE_WRITE.test(typed)) return false;
  const text = straighten(typed)
    .replaceAll(/[*`]|__/g, "")
    .replace(/^\W+/, "");
  if (setsAside(text)) return true;
  // A bullet by itself is a field or a response, which may well be named "provider" or "rejected".
  if (nested?.length === 0 || /^\d{3}\b/.test(text))
    return /\((?:rejected|discarded) (?:alternative|option)\)/i.test(text);
  const label = readLabel(typed);
  if (label === undefined && REJECTED.some((pattern) => pattern.test(text))) return true;
  const bold = /^\*\*[^*]+\*\*(?: \([^()]*\))?/.exec(typed)?.[0].replaceAll(/[*`]/g, "");
  const lead = (isMarked(block) || text.endsWith(":") ? text : bold)?.slice(-MAX_LEAD);
  if (lead === undefined) return false;
  if (isOtherParty(FROM_PARTY.exec(lead)?.[1])) return true;
  if (label !== undefined) return false;
  const subject = SUBJECT.exec(lead)?.[1]?.trim();
  return OPENS_WITH_PARTY.test(text) || isOtherParty(subject) || (/^it$/i.test(subject ?? "") && mentionsCall(text));
}

function isOtherParty(subject = ""): boolean {
  const last = /[\w-]*(?=(?:'s)?$)/.exec(subject)?.[0] ?? "";
  return NAMES_PARTY.test(subject) || (/^[A-Z]/.test(last) && !OURS.test(last));
}

/** A heading holds its section, a label what follows up to the next label, and a sentence the list or table under it. */
function goesOn(opener: Block, block: Block, isFirst: boolean): boolean {
  if (opener.type === "heading") return block.type !== "heading" || block.depth > opener.depth;
  if (opener.type !== "line" || block.type === "heading") return false;
  if (block.type !== "line") return true;
  const isLabel = isMarked(opener) || opener.text.endsWith(":");
  if (isFirst && isLabel) return true;
  const startsOther = block.text.startsWith("**") || readLabel(block.text) !== undefined;
  return !startsOther && (block.continues || isMarked(opener));
}
