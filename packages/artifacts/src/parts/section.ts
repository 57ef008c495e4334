import { isEqual } from "../equality.js";
import { dropRemark, foldName, saysNothing } from "../markdown/names.js";
import { remember } from "../remember.js";
import { copyBlank } from "./fields.js";
import { ASIDE } from "./find-sections.js";
import {
  joinBlocks,
  listUntaken,
  type Part,
  type Presence,
  type Reading,
  type Region,
  type RenderContext,
  renderHint,
  showsBlank,
} from "./part.js";
import type { RecordPart, SpreadPart } from "./record.js";

export interface SectionOptions extends Presence {
  aliases?: string[];
  /** Matches the folded heading, in place of the title. */
  pattern?: RegExp;
  /** Matches other folded headings that plainly mean this section. All that do are read as one. */
  resembles?: RegExp;
  /** Marked by a line such as `**Request**` instead of a heading. */
  labelled?: boolean;
  /** Whether it may go on under a second heading. */
  repeats?: boolean;
  /** The look of a line that belongs in it. If the section is missing, such a line gets a warning. */
  sign?: RegExp;
  /** What an empty section says. */
  emptyAs?: string;
}

/** A part under a heading of any level. A missing section reads as blank, and is added when it gets a value. */
export function section<T>(title: string, part: Part<T>, options: SectionOptions = {}): Part<T> {
  return createSection(title, part, part.blank, options);
}

/** A section whose presence means something. It is null when missing, and null removes it. */
export function nullableSection<T>(title: string, part: Part<T>, options: SectionOptions = {}): Part<T | null> {
  const created = createSection<T | null>(title, part as Part<T | null>, null, { optional: true, ...options });
  return { ...created, schema: () => part.schema().nullable().default(null) };
}

/** A section of several parts, whose values stand in the file's data beside those of the other sections. */
export function spreadSection<T>(title: string, part: RecordPart<T>, options: SectionOptions): SpreadPart<T> {
  return { ...section(title, part, options), spreads: part.shape };
}

function createSection<T>(title: string, part: Part<T>, blank: T, options: SectionOptions): Part<T> {
  let names: string[] | undefined;
  const matches = remember((heading) => {
    names ??= [title, ...(options.aliases ?? [])].map(foldName);
    const bare = dropNumber(heading);
    if (options.pattern !== undefined) return options.pattern.test(foldName(bare));
    return names.includes(foldName(bare)) || names.includes(foldName(dropRemark(bare)));
  });
  const { resembles: pattern } = options;
  const resembles = pattern && ((heading: string): boolean => pattern.test(foldName(dropRemark(dropNumber(heading)))));
  const render = (value: T, context: RenderContext): string => {
    if (isEqual(value, blank) && !showsBlank(options, context)) return "";
    const depth = options.labelled ? context.depth : context.depth + 1;
    const heading = options.labelled ? `**${title}**` : `${"#".repeat(depth)} ${title}`;
    const hint = context.hints && options.hint !== undefined ? renderHint(options.hint) : "";
    const body = part.render(value ?? part.blank, { ...context, depth });
    return joinBlocks([heading, hint, body || (options.emptyAs ?? "")]);
  };

  return {
    blank,
    placement: {
      type: "section",
      title,
      isLabelled: options.labelled ?? false,
      repeats: options.repeats,
      matches,
      resembles,
    },
    schema: () => part.schema(),
    claims: part.claims,
    render,
    read(parent): Reading<T> {
      const region = parent.section;
      if (!region) {
        if (options.sign !== undefined) reportMisplaced(title, options.sign, parent);
        if (options.required) {
          parent.report(
            { rule: "missing-section", message: `The ${title} section is missing.`, expected: title },
            parent.head,
            0,
            options.when,
          );
        }
        const update: Reading<T>["update"] = (next, editor, context) => {
          if (!isEqual(next, blank)) editor.addBlock(parent.end, render(next, { ...context, depth: parent.depth }));
        };
        return { value: copyBlank(blank), line: parent.head, update };
      }
      if (options.sign !== undefined && resembles !== undefined) reportOutside(title, options.sign, parent);
      const reading = part.read(region);
      const first = region.heading?.first ?? region.head;
      if (isEqual(reading.value, [])) reportUnread(title, region);
      return {
        ...reading,
        line: first,
        column: 0,
        update(next, editor, context) {
          if (next === null) editor.removeBlock({ first, last: region.blocks.at(-1)?.last ?? region.head });
          else reading.update(next, editor, { ...context, depth: region.depth });
        },
      };
    },
  };
}

/** An empty list from a section that holds bullets, a table or subsections is probably not what its author meant. */
function reportUnread(title: string, region: Region): void {
  const unread = listUntaken(region).find(({ type, rows, children }) =>
    type === "item" ? !saysNothing(children[0]?.text ?? "") : type === "heading" || rows.length > 0,
  );
  if (unread === undefined) return;
  const message = `${title} is read as empty: this is not in the form that "gatewright artifacts new" shows.`;
  region.report({ rule: "unread-content", message }, unread.first);
}

function reportMisplaced(title: string, sign: RegExp, { source, report }: Region): void {
  const stray = source.blocks.find(
    ({ type, first }) => type !== "code" && type !== "comment" && sign.test(source.lines[first]?.slice(0, 200) ?? ""),
  );
  if (stray === undefined) return;
  const message = `This is not read, since the file has no ${title} section. Put it under "## ${title}".`;
  report({ rule: "unread-content", message, expected: title }, stray.first);
}

function reportOutside(title: string, sign: RegExp, { others = [], source, report }: Region): void {
  for (const { heading, blocks } of others.filter((other) => !ASIDE.test(other.heading?.text ?? ""))) {
    const stray = [...(heading ? [heading] : []), ...blocks].find(
      ({ type, first }) =>
        (type === "heading" || type === "table") && sign.test(source.lines[first]?.slice(0, 200) ?? ""),
    );
    const message = `This is not read, since it stands outside ${title}. Put it under "## ${title}".`;
    if (stray !== undefined) report({ rule: "unread-content", message, expected: title }, stray.first);
  }
}

function dropNumber(heading: string): string {
  return heading.replace(/^[*_`]*\d+(?:\.\d+)*[.)]? /, "");
}
