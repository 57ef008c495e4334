import type { ZodType } from "zod";
import type { Problem } from "../diagnostic.js";
import type { Block } from "../markdown/blocks.js";
import type { Editor } from "../markdown/editor.js";
import type { Source } from "../markdown/source.js";

/** A piece of a file format that goes both ways: it reads a value, renders one, and splices a change. */
export interface Part<T> {
  /** What is read where there is nothing. */
  blank: T;
  /** Built on demand: reading needs no schema. It fills in what the input leaves out. */
  schema(): ZodType;
  read(region: Region): Reading<T>;
  /** An empty string leaves the part out. */
  render(value: T, context: RenderContext): string;
  /** Whether a heading belongs inside this part, whatever its level. */
  claims?(heading: string): boolean;
  /** Set by the parts that a record must place itself. */
  placement?: SectionPlacement | { type: "label" } | { type: "other-sections" };
}

export interface SectionPlacement {
  type: "section";
  title: string;
  /** Whether it is marked by a line such as `**Request**`, not by a heading. */
  isLabelled: boolean;
  /** Whether it may go on under a second heading. */
  repeats?: boolean;
  matches(heading: string): boolean;
  /** Other headings that plainly mean it. They count outside the known sections, and there may be several. */
  resembles?(heading: string): boolean;
}

export type ValueOf<P> = P extends Part<infer T> ? T : never;

/** A value, and its ties to the source. */
export interface Reading<T> extends Place {
  value: T;
  update(next: T, editor: Editor, context: RenderContext): void;
}

/** Counted from 0. */
export interface Place {
  line: number;
  column?: number;
  child?(key: string | number): Place | undefined;
}

/** The stretch of the file that a part reads. */
export interface Region {
  source: Source;
  blocks: Block[];
  /** The line under which the content starts, or -1. */
  head: number;
  /** The line under which new content goes. */
  end: number;
  /** Of the heading above; 1 for the whole file. */
  depth: number;
  /** The blocks that some part has read. */
  taken: Set<Block>;
  /** The labelled lines read so far in this record, beside which a new one goes. */
  labels: Block[];
  /** For a section: its own stretch, or null if the file lacks it. */
  section?: Region | null;
  /** The heading above. */
  heading?: Block;
  /** The sections that the format does not know. */
  others?: Region[];
  /** `when` holds the problem back until the whole file is read. */
  report(problem: Problem, line: number, column?: number, when?: Condition): void;
}

export interface RenderContext {
  depth: number;
  /** Whether to say, in comments, what belongs where. */
  hints: boolean;
  /** The data of the whole file. */
  root: Fields;
}

export type Fields = Record<string, unknown>;

/** Tells a kind's forms apart, such as a lead's plan from a solo one. */
export type Condition = (root: Fields) => boolean;

export interface Presence {
  /** Its absence is an error. */
  required?: boolean;
  /** Left out while it is blank. */
  optional?: boolean;
  /** It belongs to one form of the kind. In the others it is optional. */
  when?: Condition;
  /** For the skeleton: what to write here. */
  hint?: string;
}

/** Whether a member is written although it is blank. */
export function showsBlank({ optional, when }: Presence, { hints, root }: RenderContext): boolean {
  return (hints || !optional) && (when?.(root) ?? true);
}

export function joinBlocks(blocks: string[]): string {
  return blocks.filter((block) => block !== "").join("\n\n");
}

export function renderHint(text: string): string {
  return text.includes("\n") ? `<!--\n${text}\n-->` : `<!-- ${text} -->`;
}

export function listUntaken({ blocks, taken }: Region): Block[] {
  return blocks.filter((block) => !taken.has(block));
}
