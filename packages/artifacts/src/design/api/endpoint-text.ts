// What an endpoint says outside our tables: bullets, sentences, JSON examples and TypeScript types.
import type { Block } from "../../markdown/blocks.js";
import { maskCode, splitList } from "../../markdown/inline.js";
import { saysNothing } from "../../markdown/names.js";
import type { Region } from "../../parts/part.js";
import { type FieldLine, parseFieldLine } from "../field-line.js";
import { readHeaders, reportUnread } from "../loose.js";
import { firstMark, readGroupLabel } from "../marks.js";
import type { EndpointResponse, Mark, RequestField } from "../model.js";
import { showsEarlier } from "../set-aside.js";
import { joinWords, LONGEST_LINE, openFence, openItem, quoteBlock, trimJoints } from "../text.js";
import { isMarked, type Label, readLabel } from "./endpoint-groups.js";
import { namesEndpoint } from "./endpoint-title.js";
import { listFields, NamedTypes, readBody, toRequestField } from "./shape-fields.js";
import { type Declaration, parseShapes, type Shape } from "./shapes.js";
import { hasStatusColumn, readStatusTable } from "./status-table.js";
import { parseResponses, parseStatuses, takeShape } from "./status-text.js";

export interface Body {
  request: RequestField[];
  responses: EndpointResponse[];
  /** What is left of the blocks that were only partly read. */
  notes: string[];
}

/** What the text is about, from the last label. `other` is under a label such as **Headers**. */
interface Topic {
  name: "none" | "request" | "parameters" | "response" | "errors" | "other";
  status?: number;
  mark?: Mark;
  /** It is taken once something under it is read. */
  label?: Block;
}

const ANSWERS =
  /^(?:(?:it|this(?: \w+)?|otherwise|on success|success),? )?(?:(?:also|now|may|can|will) )?(?:returns?|responds?|answers?|replies|reply|fails?)(?: with)?:? /i;
/** What the words above an example say that is read, or that every example has. */
const LEAD_LABEL =
  /^[A-Z]+ \/\S*|HTTP\/[\d.]+|Content-Type: application\/json|^\W*\d{3}\b|(?<=HTTP\/[\d.]{1,3} )\d{3}|^re(?:quest|sponse)\b(?: body)?\W*(?:\d{3})?/gi;
/** Each row is compared with those before it. */
const MOST_ROWS = 1_000;
const COUNTER_EXAMPLE = /^\W*(?:an? )?(?:invalid|bad|wrong|rejected) (?:example|request|body|payload)\W*:\W*$/i;
const SHAPE_LANGUAGE = /^(?:|json[c5]?|ts|typescript|js|javascript|http|text|diff)$/;

/** Reads the blocks that no table has taken, and takes those that it understands. */
export class EndpointText implements Body {
  readonly request: RequestField[];
  readonly responses: EndpointResponse[];
  readonly notes: string[] = [];
  private readonly types: NamedTypes;
  private topic: Topic = { name: "none" };
  /** Shapes that stand under no label. */
  private readonly unlabelled: { block: Block; found: Declaration[]; isType: boolean }[] = [];
  /** The request's fields that only an example shows. */
  private readonly shown = new Set<RequestField>();
  /** Where the block that is being read starts. */
  private line = 0;
  private hasSeenResponse = false;

  /** `kind` says whether an unlabelled shape may be the request or the response, and whether there are responses at all. */
  constructor(
    private readonly region: Region,
    private readonly kind: "sends-body" | "reads" | "sends-none" | "interface",
    known: Partial<Omit<Body, "notes">> = {},
  ) {
    this.types = NamedTypes.of(region.source);
    this.request = [...(known.request ?? [])];
    this.responses = (known.responses ?? []).map((response) => this.expandType(response));
  }

  read(blocks: Block[], topic: Topic["name"] = "none"): this {
    this.topic = { name: topic };
    this.visit(blocks);
    for (const { block, found, isType } of this.unlabelled) {
      const [only, other] = this.listRoots(found).filter(({ name }) => !this.types.used.has(name ?? ""));
      const isRequest = this.kind === "interface" || (this.kind === "sends-body" && this.hasSeenResponse);
      if (only === undefined || (isRequest && !other && this.addRequest(only.shape, isType)))
        this.region.taken.add(block);
      else if (this.kind === "reads" && !other && this.addShape(only.shape, isType, { name: "response" }))
        this.region.taken.add(block);
      else if (only.name === null && this.kind !== "interface" && this.request.length === 0)
        reportUnread("a body, for it has no label such as **Request**", block.first, this.region);
    }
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
    for (let index = 0; index < blocks.length; index += 1) {
      const block = blocks[index] as Block;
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
      while (block.type === "line" && this.runsOn(block, blocks[index + 1])) run.push(blocks[++index] as Block);
      if (!this.readBlock(block, run.map(({ text }) => text).join(" "))) continue;
      for (const each of run) taken.add(each);
      if (this.topic.label !== undefined) taken.add(this.topic.label);
    }
  }

  private countRows(): number {
    return this.request.length + this.responses.length + (this.findTarget(this.topic.status)?.fields.length ?? 0);
  }

  private runsOn(first: Block, next: Block | undefined): boolean {
    if (!next?.continues || this.region.taken.has(next) || isMarked(first) || first.text.endsWith(":")) return false;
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
    if (block.type === "code") return this.readCode(block);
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
    else if (isLabel || text.endsWith(":")) this.topic = this.guessTopic(text);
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

  private enter({ topic, name, statuses, mark }: Label, label?: Block): void {
    const [first, second] = statuses;
    const status = second === undefined && !first?.isRange ? first?.status : undefined;
    const isErrors = name.startsWith("error") || (first?.status ?? 0) >= 400;
    this.hasSeenResponse ||= topic === "response";
    this.topic = { name: topic !== "response" ? topic : isErrors ? "errors" : "response", status, mark, label };
    if (topic === "response" && this.kind === "interface") this.topic = { name: "other" };
  }

  private guessTopic(text: string): Topic {
    const [isRequest, isResponse] = [/\b(?:request|sends?|accepts?|takes?)\b/i, /\b(?:respon\w+|returns?)\b/i].map(
      (pattern) => pattern.test(text),
    );
    if (isRequest === isResponse) return this.topic.name === "none" ? this.topic : { ...this.topic, label: undefined };
    if (isRequest) return { name: "request" };
    return { name: this.kind === "interface" ? "other" : /\berror/i.test(text) ? "errors" : "response" };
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
    const left = splitSentences(text).filter((sentence) => {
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

  private readCode(block: Block): boolean {
    const { language, code } = openFence(block, this.region.source);
    if (this.topic.name === "other" || !SHAPE_LANGUAGE.test(language)) return false;
    const found = parseShapes(language === "diff" ? markDiff(code) : code);
    const isType = /^t(?:s|ypescript)$/.test(language);
    if (found === undefined) {
      const isWanted =
        this.topic.name === "request"
          ? this.request.length === 0
          : this.findTarget(this.topic.status)?.fields.length === 0;
      if (this.topic.name !== "none" && isWanted && code.includes("{"))
        reportUnread("a JSON example or a type", block.first, this.region);
      return false;
    }
    const placed = this.listRoots(found).map((each) => ({ ...each, topic: this.placeShape(each) }));
    if (placed.every(({ topic }) => topic.name === "none") && !found.some(({ shape }) => this.listErrors(shape))) {
      if (!this.hasSeenResponse) this.unlabelled.push({ block, found, isType });
      return false;
    }
    // Of two types under one label, either may be the body.
    const isClear = placed.filter(({ topic, name }) => topic === this.topic && name !== null).length < 2;
    const read = placed.filter(
      ({ shape, name, topic }) =>
        (isClear || topic !== this.topic) && this.addShape(shape, isType || name !== null, topic),
    );
    if (read.length < placed.length) return false;
    for (const { lead } of found) {
      const words = trimJoints(lead.replaceAll(LEAD_LABEL, ""));
      if (words !== "" && !/^(?:\p{Lu}\p{L}* ?){1,4}$/u.test(words)) this.notes.push(words);
    }
    return true;
  }

  /** The declarations that no other one refers to. */
  private listRoots(found: Declaration[]): Declaration[] {
    if (found.length < 2) return found;
    const referred = new Set(JSON.stringify(found.map(({ shape }) => shape)).match(/(?<="type":")[A-Z]\w*/g));
    return found.filter(({ name }) => name === null || !referred.has(name));
  }

  /** By the words above it, else by its name, else by the label. */
  private placeShape({ lead, name }: Declaration): Topic {
    const status = /(?<![\w/])[2-5]\d\d\b/.exec(lead)?.[0];
    if (this.kind === "interface") return this.topic;
    if (status !== undefined) return { name: Number(status) < 400 ? "response" : "errors", status: Number(status) };
    if (/^request\b/i.test(lead) || namesEndpoint(lead)) return { name: "request" };
    if (
      /(?:Request|Input|Params|Query)$/.test(name ?? "") ||
      (this.topic.name === "none" && /(?:Body|Payload)$/.test(name ?? "") && !name?.includes("Response"))
    )
      return { name: "request" };
    const isResponse = /^response\b/i.test(lead) || /Response(?:Body)?$|Result$|Output$/.test(name ?? "");
    return isResponse && this.topic.name !== "response" && !name?.includes("Error") ? { name: "response" } : this.topic;
  }

  /** False where a table or an earlier shape gives the fields: then this one is an illustration. */
  private addShape(shape: Shape, isType: boolean, topic: Topic): boolean {
    if (topic.name === "request" || topic.name === "parameters") return this.addRequest(shape, isType, topic.name);
    const listed = this.kind === "interface" ? undefined : this.listErrors(shape);
    if (listed !== undefined)
      return listed.map(({ status, body }) => this.addError(body, false, status)).every(Boolean);
    if (topic.name === "errors") return this.addError(shape, isType, topic.status ?? null);
    if (topic.name !== "response" || this.findTarget(topic.status)?.fields.length) return false;
    const { fields } = readBody(shape, this.types, { status: 200, isType });
    // Only a label says that the usual 200 is meant.
    const isGuess =
      topic !== this.topic && topic.status === undefined && this.kind === "sends-body" && !this.findTarget(undefined);
    if (isGuess) this.responses.push({ status: 200, error: null, fields, description: "", isRange: true });
    else this.setFields(topic.status, fields);
    return fields.length > 0 || shape.members?.length === 0;
  }

  /** `{ "404": "not_found" }`, or a list of bodies that each have their status. */
  private listErrors({ members = [], items = [] }: Shape): { status: number | null; body: Shape }[] | undefined {
    if (members.length > 0 && members.every(({ name }) => /^[45]\d\d$/.test(name))) {
      const wrap = (shape: Shape): Shape =>
        shape.members ? shape : { type: "object", members: [{ name: "error", isOptional: false, shape, comment: "" }] };
      return members.flatMap(({ name, shape }) =>
        (shape.items ?? [shape]).map((each) => ({ status: Number(name), body: wrap(each) })),
      );
    }
    const hasStatus = (body: Shape): boolean =>
      readBody(body, this.types, { status: null, isType: false }).status !== null;
    const isListed = this.topic.name !== "response" && items.length > 0 && items.every(hasStatus);
    return isListed ? items.map((body) => ({ status: null, body })) : undefined;
  }

  private addError(shape: Shape, isType: boolean, stated: number | null): boolean {
    const { status, codes, fields } = readBody(shape, this.types, { status: stated, isType });
    const known = this.responses.filter((response) => response.status === status);
    const unplaced = status === null ? readBody(shape, this.types, { status: 400, isType }).codes : [];
    if (unplaced.some((code) => !this.responses.some(({ error }) => error === code)))
      reportUnread("an error, for it gives no status", this.line, this.region);
    if (
      status === null ||
      (known.some(({ error }) => error !== null) && codes.every((code) => known.some(({ error }) => error === code)))
    )
      return false;
    const bare = known.findLast(({ error, fields: listed }) => error === null && listed.length === 0);
    const added = (codes.length === 0 ? [null] : codes).map((error) => ({
      status,
      description: "",
      ...bare,
      error,
      fields,
    }));
    this.responses.splice(
      bare === undefined ? this.responses.length : this.responses.indexOf(bare),
      bare ? 1 : 0,
      ...added,
    );
    return true;
  }

  private addRequest(shape: Shape, isType: boolean, topic: Topic["name"] = "request"): boolean {
    const fields = listFields(shape, this.types, isType).map(toRequestField);
    if (fields.length === 0 || this.request.some(({ name }) => !name.endsWith(" (query)"))) return false;
    for (const field of fields) {
      field.name = this.placeName(field.name, topic);
      this.request.push(field);
      if (!isType) this.shown.add(field);
    }
    return true;
  }

  private addField({ name: typed, type, details, description, mark: own }: FieldLine): boolean {
    const mark = firstMark(own, this.topic.mark);
    if (this.topic.name === "response") {
      const known = this.findTarget(this.topic.status)?.fields ?? [];
      if (known.some(({ name }) => name === typed)) return false;
      this.setFields(this.topic.status, [
        ...known,
        { name: typed, type, notes: joinWords([details, description]), ...mark },
      ]);
      return true;
    }
    const name = this.placeName(typed, this.topic.name);
    const place = this.request.findIndex((field) => field.name === name);
    const known = this.request[place];
    // A bullet says more of a field than an example does.
    if (known !== undefined && !this.shown.has(known)) return false;
    const clauses = splitList(details);
    const flag = clauses.find((clause) => /^(?:required|optional)$/i.test(clause));
    const constraints = clauses.filter((clause) => clause !== flag).join(", ");
    const required = flag === undefined ? null : /^r/i.test(flag);
    const extra = description === "" ? {} : { extra: { Description: description } };
    const field = { ...known, name, type: type || (known?.type ?? ""), required, constraints, ...mark, ...extra };
    this.request[known === undefined ? this.request.length : place] = field;
    return true;
  }

  /** Without the remark, a parameter of a POST would be taken for a field of its body. */
  private placeName(name: string, topic: Topic["name"]): string {
    const isQuery = topic === "parameters" && /query/i.test(this.topic.label?.text ?? "");
    return isQuery && this.kind === "sends-body" ? `${name} (query)` : name;
  }

  /** A table of errors is read first, wherever it stands. */
  private insert(response: EndpointResponse): void {
    const place = response.status < 400 ? this.responses.findIndex(({ status }) => status >= 400) : -1;
    this.responses.splice(place === -1 ? this.responses.length : place, 0, response);
  }

  private findTarget(status: number | undefined): EndpointResponse | undefined {
    return this.responses.findLast((response) =>
      status === undefined ? response.status < 400 : response.status === status,
    );
  }

  private setFields(status: number | undefined, fields: EndpointResponse["fields"]): void {
    const target = this.findTarget(status);
    if (target !== undefined) this.responses[this.responses.indexOf(target)] = { ...target, fields };
    else if (fields.length > 0 || status !== undefined)
      this.insert({ status: status ?? 200, error: null, fields, description: "" });
  }

  private addResponses(responses: EndpointResponse[]): void {
    this.hasSeenResponse = true;
    for (const response of responses) {
      const index = this.responses.findIndex(
        ({ status, error }) => status === response.status && error === response.error,
      );
      const known = this.responses[index];
      if (known === undefined || (known.fields.length > 0 && response.fields.length > 0)) {
        this.insert(response);
        continue;
      }
      const description = joinWords(
        [known.description, response.description === known.description ? "" : response.description],
        "; ",
      );
      this.responses[index] = { ...response, ...known, fields: [...known.fields, ...response.fields], description };
    }
  }

  /** A label or a Body cell may name a type that the design declares. */
  private expandType(response: EndpointResponse): EndpointResponse {
    const [only, other] = response.fields;
    const text = only === undefined ? response.description : other === undefined && only.type === "" ? only.name : "";
    const shaped = /^[`A-Z{[]|^(?:an?|array|list|with) /.test(text) ? takeShape(text, this.types) : undefined;
    if (shaped === undefined || response.status >= 400) return response;
    const { fields } = readBody(shaped.shape, this.types, { status: response.status, isType: shaped.isType });
    return { ...response, fields, description: only === undefined ? trimJoints(shaped.rest) : response.description };
  }
}

/** The signs of a diff as comments, which carry marks. A member with both signs is modified. */
function markDiff(code: string): string {
  const lines = code.split("\n");
  const keyOf = (line: string): string | undefined => /^[+-]\s*["']?([\w$-]+)["']?\??:/.exec(line)?.[1];
  const [added, removed] = ["+", "-"].map((sign) => new Set(lines.filter((line) => line.startsWith(sign)).map(keyOf)));
  return lines
    .map((line) => {
      const key = keyOf(line);
      if (key === undefined) return line.replace(/^[+-]/, "");
      const isBoth = added?.has(key) && removed?.has(key);
      if (isBoth && line.startsWith("-")) return "";
      return `// ${isBoth ? "modified" : line.startsWith("+") ? "new" : "removed"}\n${line.slice(1)}`;
    })
    .join("\n");
}

export function splitSentences(text: string): string[] {
  const ends = [...maskCode(text).matchAll(/(?<!\be\.g|\bi\.e)[.!?]\s+(?=[\p{Lu}x*])/gu)].map(({ index }) => index + 1);
  return [...ends, text.length].map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim());
}
