import type { Block } from "../markdown/blocks.js";
import type { Part, Region, SectionPlacement } from "./part.js";

export interface SectionMember {
  key: string;
  part: Part<unknown>;
  placement: SectionPlacement;
}

export interface Division {
  sections: Map<string, Region>;
  /** Sections that the format does not know. */
  others: Region[];
  /** The blocks outside every section. */
  rest: Block[];
}

/** Sections about something other than what is to be built. */
export const ASIDE = /\b(?:alternatives?|rejected|current|background|future|out of scope|appendix)\b/i;

/** A line that stands in for a heading ranks below every real one. */
const LINE_DEPTH = 7;

export function divideRegion(region: Region, members: SectionMember[], keepsOthers: boolean): Division {
  const starts = chooseHeadings(region, members);
  if (keepsOthers) reportMangledHeadings(region, members);
  const division: Division = { sections: new Map(), others: [], rest: [] };
  let open: { region: Region; rank: number; member?: SectionMember } | undefined;
  for (const block of region.blocks) {
    const member = starts.get(block);
    const rank = rankMarker(block);
    const closes = open !== undefined && rank <= Math.max(open.rank, 2) && !open.member?.part.claims?.(block.text);
    if (member !== undefined || (closes && block.type === "heading")) open = undefined;

    const isOther = keepsOthers && open === undefined && block.type === "heading" && !isTitle(block, division);
    if (member !== undefined || isOther) {
      const begun = member && division.sections.get(member.key);
      open = { region: begun ?? openRegion(region, block), rank, member };
      // The reader must see where the section goes on, and under which words.
      if (begun !== undefined && member?.placement.resembles !== undefined) {
        addToRegion(begun, block);
        region.taken.add(block);
      }
      if (member === undefined) division.others.push(open.region);
      else division.sections.set(member.key, open.region);
    } else if (open === undefined) division.rest.push(block);
    else addToRegion(open.region, block);
  }
  return division;
}

export function openRegion(parent: Region, heading: Block): Region {
  const { source, taken, report } = parent;
  taken.add(heading);
  const depth = heading.type === "heading" ? heading.depth : parent.depth;
  return { source, taken, report, heading, depth, blocks: [], labels: [], head: heading.last, end: heading.last };
}

export function addToRegion(region: Region, block: Block): void {
  region.blocks.push(block);
  // New content goes above a rule that sets the next section off.
  const isRule = block.type === "other" && /^[-*_\s]+$/.test(region.source.lines[block.first] ?? "");
  if (!isRule) region.end = Math.max(region.end, block.last);
}

export function rankMarker(block: Block): number {
  if (block.type === "heading") return block.depth;
  return block.type === "line" && /^(\*\*|__)[^*]+\1:?$/.test(block.text) ? LINE_DEPTH : Number.POSITIVE_INFINITY;
}

function isTitle(block: Block, { sections, others }: Division): boolean {
  return block.depth === 1 && sections.size === 0 && others.length === 0;
}

/** For each section, the highest heading with its name. */
function chooseHeadings(region: Region, members: SectionMember[]): Map<Block, SectionMember> {
  const candidates = listCandidates(region.blocks, members);
  const hasHeadings = candidates.some(([block]) => block.type === "heading");
  const chosen = new Map<Block, SectionMember>();
  for (const member of members) {
    const acceptsLines = member.placement.isLabelled || !hasHeadings;
    const own = candidates.flatMap(([block, owner]) =>
      owner === member && (acceptsLines || block.type === "heading") ? [block] : [],
    );
    // `# Risks` above `## Risks` is the file's title.
    const ranked = own.filter((block) => block.depth !== 1 || own.length === 1 || block !== region.blocks[0]);
    const highest = ranked.reduce((rank, block) => Math.min(rank, rankMarker(block)), Number.POSITIVE_INFINITY);
    const peers = ranked.filter((block) => rankMarker(block) === highest);
    const [first, repeat] = peers;
    for (const block of member.placement.repeats || member.placement.resembles ? peers : peers.slice(0, 1))
      chosen.set(block, member);
    if (first !== undefined && repeat !== undefined && !chosen.has(repeat)) {
      const message = `${member.placement.title} already starts on line ${first.first + 1}. Only that one is read: join the two.`;
      region.report({ rule: "duplicate-section", message, found: repeat.text }, repeat.first);
    }
  }
  if (members.some(({ placement }) => placement.resembles !== undefined)) chooseResembling(region, members, chosen);
  return chosen;
}

/** "### Database" under Selected Option is part of that, and under Alternatives it is no design. */
function chooseResembling({ blocks }: Region, members: SectionMember[], chosen: Map<Block, SectionMember>): void {
  let open: number | undefined;
  let isAside = false;
  const depths = new Map([...chosen].map(([{ depth }, member]) => [member, depth]));
  for (const block of blocks) {
    if (block.type !== "heading") continue;
    const { depth, text } = block;
    if (open !== undefined && depth <= Math.max(open, 2)) open = undefined;
    if (depth <= 2) isAside = ASIDE.test(text);
    const mayStart = open === undefined && (depth <= 2 || !isAside);
    const member =
      chosen.get(block) ??
      members.find((each) => mayStart && depth <= (depths.get(each) ?? depth) && each.placement.resembles?.(text));
    if (member === undefined) continue;
    chosen.set(block, member);
    open = depth;
  }
}

/** `##Risks` is a paragraph to Markdown, and its section would pass for text of the one above. */
function reportMangledHeadings({ blocks, report }: Region, members: SectionMember[]): void {
  for (const { type, text, first } of blocks) {
    if (type !== "line" || !text.startsWith("##") || !members.some(({ placement }) => placement.matches(text)))
      continue;
    report({ rule: "invalid-entry", message: "This is no heading: a space must follow the # marks." }, first);
  }
}

function listCandidates(blocks: Block[], members: SectionMember[]): [Block, SectionMember][] {
  const candidates: [Block, SectionMember][] = [];
  let lastHeading: [Block, SectionMember] | undefined;
  const labelled = members.filter(({ placement }) => placement.isLabelled);
  for (const block of blocks) {
    const isPlainLabel = block.type === "line" && /^[^:]{1,40}:?$/.test(block.text) && !block.continues;
    const eligible = rankMarker(block) <= LINE_DEPTH ? members : isPlainLabel ? labelled : [];
    const member = eligible.find(({ placement }) => placement.matches(block.text));
    if (member === undefined) continue;
    // A table named `risks` under Data Model is not the Risks section.
    const [above, owner] = lastHeading ?? [];
    if (above !== undefined && block.depth > above.depth && owner?.part.claims?.(block.text)) continue;
    candidates.push([block, member]);
    if (block.type === "heading") lastHeading = [block, member];
  }
  return candidates;
}
