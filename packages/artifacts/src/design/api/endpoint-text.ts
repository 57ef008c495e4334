// What an endpoint says outside our tables: labels, bullets and sentences.
import type { Block } from "../../markdown/blocks.js";
import { splitList } from "../../markdown/inline.js";
import { saysNothing } from "../../markdown/names.js";
import { parseFieldLine } from "../field-line.js";
import { readHeaders, reportUnread } from "../loose.js";
import { firstMark, readGroupLabel } from "../marks.js";
import type { EndpointResponse } from "../model.js";
import { setsAside, showsEarlier } from "../set-aside.js";
import { LONGEST_LINE, openItem, quoteBlock, splitSentences, trimJoints } from "../text.js";
import { findAsides, mentionsCall } from "./asides.js";
import { EndpointBody } from "./endpoint-body.js";
import { EndpointExamples } from "./endpoint-examples.js";
import { isMarked, type Label, readLabel } from "./endpoint-groups.js";
import { hasStatusColumn, readStatusTable } from "./status-table.js";
import { parseResponses, parseStatuses, takeShape } from "./status-text.js";
import { guessTopic, openTopic, type Topic } from "./topic.js";

const ANSWERS =
  /^(?:(?:it|this(?: \w+)?|otherwise|on success|success),? )?(?:(?:also|now|may|can|will) )?(?:returns?|responds?|answers?|replies|reply|fails?)(?: with)?:? /i;
/** Each row is compared with those before it. */
const MOST_ROWS = 1_000;
const HAS_DATA = /\b[2-5]\d\d\b|^[|`~]|\{/;
const COUNTER_EXAMPLE = /^\W*(?:an? )?(?:invalid|bad|wrong|rejected) (?:example|request|body|payload)\W*:\W*$/i;

/** Reads the blocks that no table has taken, and takes those that it understands. */
export class EndpointText extends EndpointBody {
  private readonly examples = new EndpointExamples(this);

  read(blocks: Block[], topic: Topic["name"] = "none"): this {
    this.topic = { name: topic };
    this.visit(blocks);
    this.examples.placeUnlabelled();
    return this;
  }

  /** What follows an endpoint on its own line: `{ orderId } -> 201 { id }; 409 slot_full`. Gives the other words. */
  readInline(text: string): string {
    const [, words = "", sent = "", answered = ""] =
      /^([^{]*?)\s*(`?\{.*?\}`?)?\s*(?:(?:→|->|=>|\b(?:returns?|responds?|answers?)(?: with)?)\s*(.+))?$/is.exec(
        text,
      ) ?? [];
    const responses = answered === "" ? [] : parseResponses(answered, this.types);
    const body = sent === "" ? undefined : takeShape(sent, this.types);
    if (responses === undefined || (sent === "" ? answered === "" : body?.rest !== "")) return text;
    if (body !== undefined && !this.addRequest(body.shape, body.isType)) return text;
    this.addResponses(responses);
    return trimJoints(words);
  }

  /** Reads a cell, or the rest of a label's line, as what the label would introduce. */
  readAs(name: Topic["name"], text: string): boolean {
    this.topic = { name };
    return this.readAfterLabel(text);
  }

  private visit(blocks: Block[]): void {
    const { taken } = this.region;
    const asides = findAsides(blocks, this.region);
    this.reportAsides(asides);
    for (let index = 0; index < blocks.length; index += 1) {
      const block = blocks[index] as Block;
      if (asides.has(block)) continue;
      if (taken.has(block)) {
        this.follow(block);
        continue;
      }
      this.line = block.first;
      if (this.countRows() > MOST_ROWS) {
        reportUnread(`more fields or responses, past ${MOST_ROWS}`, block.first, this.region);
        return;
      }
      const run = [block];
      while (block.type === "line" && this.runsOn(block, blocks[index + 1], asides)) run.push(blocks[++index] as Block);
      if (!this.readBlock(block, run.map(({ text }) => text).join(" "))) continue;
      for (const each of run) taken.add(each);
      if (this.topic.label !== undefined) taken.add(this.topic.label);
    }
  }

  /** The words may have been meant as the endpoint's own, unless they say outright that this is not built. */
  private reportAsides(asides: Map<Block, Block>): void {
    const quote = (block: Block): string => quoteBlock(block, this.region.source);
    const openers = [...asides].flatMap(([block, opener]) => (HAS_DATA.test(quote(block)) ? opener : []));
    for (const opener of new Set(this.kind === "interface" ? [] : openers)) {
      if (setsAside(opener.type === "item" ? openItem(opener).text : opener.text)) continue;
      reportUnread("this item's own, for it seems to be about another service or design", opener.first, this.region);
    }
  }

  private runsOn(first: Block, next: Block | undefined, asides: Map<Block, Block>): boolean {
    if (
      !next?.continues ||
      asides.has(next) ||
      this.region.taken.has(next) ||
      isMarked(first) ||
      first.text.endsWith(":")
    )
      return false;
    return !/^\*\*|^\W*[1-5]\d\d\b/.test(next.text) && readLabel(next.text) === undefined;
  }

  /** A label that a table has taken still says what the text under it is about. */
  private follow(block: Block): void {
    const label = block.type === "table" ? undefined : readLabel(block.text);
    if (label === undefined) return;
    this.enter(label);
    if (label.topic !== "response" && label.remark !== "") this.notes.push(`${label.name}: ${label.remark}`);
  }

  private readBlock(block: Block, text: string): boolean {
    if (block.type === "code") return this.examples.read(block);
    if (block.type === "table") return this.readTable(block);
    if (block.type === "item") return this.readItem(block);
    return (block.type === "line" || block.type === "heading") && this.readLine(text, block);
  }

  private readLine(text: string, block: Block): boolean {
    if (text.length > LONGEST_LINE) return false;
    const label = readLabel(text);
    if (label?.name === "returns" && this.readSentences(text)) return true;
    if (label !== undefined) return this.readLabelLine(label, block);
    if (this.readStatuses(text.replace(/^(?:→|->|=>) /, ""))) return true;
    const isLabel = isMarked(block) || /^\*\*[^*]+:\*\*|^\*\*[^*]+\*\*:/.test(text);
    const mark = isLabel || text.endsWith(":") ? readGroupLabel(text) : undefined;
    if (mark !== undefined && /fields?\W*$/i.test(text)) this.topic = { ...this.topic, mark, label: block };
    else if ((isLabel && !/^\W*example/i.test(text)) || showsEarlier(text) || COUNTER_EXAMPLE.test(text))
      this.topic = { name: "other" };
    else if (this.readSentences(text)) return true;
    else if (isLabel || text.endsWith(":")) this.topic = guessTopic(text, this.topic, this.kind);
    else if (/^[`{[]/.test(text) && this.readAfterLabel(text)) return true;
    return false;
  }

  private readLabelLine(label: Label, block: Block): boolean {
    if (label.name === "body" && /^(?:response|errors)$/.test(this.topic.name)) this.topic.label = block;
    else this.enter(label, block);
    const listsClasses = label.statuses.some(({ isRange }) => isRange) && label.remark === "";
    if (label.rest === "" || listsClasses) return false;
    if (label.topic !== "response" && label.remark === "") return true;
    if (this.readAfterLabel(label.rest)) return true;
    // Its words must stay.
    this.topic.label = undefined;
    return false;
  }

  private readAfterLabel(text: string): boolean {
    if (this.topic.name === "none" || this.topic.name === "other") return false;
    const isRequest = this.topic.name === "request" || this.topic.name === "parameters";
    if (!isRequest && this.readStatuses(text)) return true;
    const shaped = takeShape(text, this.types);
    if (shaped === undefined) {
      const lines = splitList(text.replace(/\.$/, ""), /[,;]/g).map(parseFieldLine);
      const isList = lines.every(
        (line) =>
          line !== undefined &&
          (line.type !== "" || (line.isEntry && /^[a-z_]/.test(line.name) && line.description === "")),
      );
      return isList && this.topic.name !== "errors" && lines.filter((line) => line && this.addField(line)).length > 0;
    }
    if (!this.addShape(shaped.shape, shaped.isType, this.topic)) return false;
    if (trimJoints(shaped.rest) !== "") this.notes.push(trimJoints(shaped.rest));
    return true;
  }

  private readStatuses(text: string): boolean {
    const isOurs = this.kind !== "interface" && this.topic.name !== "request" && this.topic.name !== "parameters";
    const responses =
      isOurs || (this.kind !== "interface" && /^\W*[1-5]\d\d\b/.test(text))
        ? parseResponses(text, this.types, this.topic.name === "errors")
        : undefined;
    if (responses === undefined) return false;
    this.addResponses(responses.map((response) => ({ ...response, ...firstMark(response, this.topic.mark) })));
    const { status, isRange } = responses.at(-1) as EndpointResponse;
    const { mark, label } = this.topic;
    this.topic = { name: status < 400 ? "response" : "errors", status: isRange ? undefined : status, mark, label };
    return true;
  }

  /** "Returns `204`. Limited to ten calls a minute." is a response and a note. */
  private readSentences(text: string): boolean {
    if (!/[1-5](?:\d\d|xx)/.test(text)) return false;
    const left = splitSentences(text).filter((sentence, index, all) => {
      if (/^it\b/i.test(sentence) && mentionsCall(all[index - 1] ?? "")) return true;
      const verb = ANSWERS.exec(sentence.replaceAll("\u00a0", " "))?.[0];
      return verb === undefined || !this.readStatuses(sentence.slice(verb.length));
    });
    if (left.length === splitSentences(text).length) return false;
    if (left.length > 0) this.notes.push(left.join(" "));
    return true;
  }

  private readItem(item: Block): boolean {
    const { text, nested } = openItem(item);
    const outer = this.topic;
    const label = readLabel(text);
    const line =
      label === undefined && /^(?:request|parameters|response)$/.test(outer.name) ? parseFieldLine(text) : undefined;
    let isRead = saysNothing(text) && outer.label !== undefined;
    if (label !== undefined) isRead = this.readLabelLine(label, item);
    else if (this.readStatuses(text) || this.readSentences(text)) isRead = true;
    else if (line !== undefined && (line.isEntry || line.type !== ""))
      return nested.length === 0 && this.addField(line);
    else if (outer.name === "errors" && !isRead)
      reportUnread("an error, such as `404 not_found`", item.first, this.region);

    if (isRead || label !== undefined) this.visit(nested);
    const { taken } = this.region;
    isRead ||= nested.some((block) => taken.has(block));
    if (isRead && label !== undefined && label.remark !== "" && this.topic.label === undefined)
      this.notes.push(`- ${text}`);
    for (const block of isRead ? nested : [])
      if (!taken.has(block)) this.notes.push(quoteBlock(block, this.region.source));
    if (label !== undefined || outer.name !== "none") this.topic = outer;
    return isRead;
  }

  private readTable(block: Block): boolean {
    const headers = readHeaders(block, this.region);
    if (
      this.kind !== "interface" &&
      this.topic.name !== "other" &&
      hasStatusColumn(headers) &&
      this.listsStatuses(block)
    ) {
      this.addResponses(readStatusTable({ ...this.region, blocks: [block] }, this.topic.mark).value);
      return true;
    }
    if (this.topic.name === "none" && this.kind !== "interface" && headers.includes("field"))
      reportUnread("fields, for it has no label such as **Request**", block.first, this.region);
    return false;
  }

  private listsStatuses({ rows }: Block): boolean {
    return rows.every((row) => this.region.source.lines[row]?.split("|").some((cell) => parseStatuses(cell.trim())));
  }

  private enter(label: Label, block?: Block): void {
    this.hasSeenResponse ||= label.topic === "response";
    this.topic = openTopic(label, this.kind, block);
  }
}
