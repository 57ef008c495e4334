import type { Block } from "../../markdown/blocks.js";
import { splitList } from "../../markdown/inline.js";
import type { Region } from "../../parts/part.js";
import { joinNotes, reportUnread, takeEmptyLabels } from "../loose.js";
import { firstMark, isMarked, readGroupLabel, readRemark, toHead } from "../marks.js";
import type { Endpoint, EndpointResponse, Interface, Mark } from "../model.js";
import { setsAside } from "../set-aside.js";
import type { Group } from "../split-items.js";
import { openFence, openItem, quoteBlock } from "../text.js";
import { EndpointText } from "./endpoint-text.js";
import { type EndpointTitle, parseEndpointTitle } from "./endpoint-title.js";
import { createText, namesSharedErrors } from "./endpoints.js";
import { parseInterfaceTitle, parseSignatures, readKind } from "./interface-title.js";
import { readOverview } from "./overview-table.js";
import { NamedTypes } from "./shape-fields.js";
import { parseShapes } from "./shapes.js";
import { readSharedErrors } from "./shared-errors.js";

/** What stands outside the headings: overview tables, lists, fences and shared errors. */
export class LooseApi {
  readonly endpoints: Endpoint[] = [];
  readonly interfaces: Interface[] = [];
  readonly sharedErrors: EndpointResponse[] = [];
  readonly notes: string[] = [];
  /** The sentences that open with an endpoint. */
  readonly mentions: { line: number; method: string; path: string }[] = [];

  constructor(readonly region: Region) {}

  read(loose: Map<Block, Group>): void {
    const { taken } = this.region;
    const shared = [...loose].flatMap(([block, { title }]) =>
      namesSharedErrors(title) && block.text !== title ? [block] : [],
    );
    if (shared.length > 0) {
      const text = new EndpointText(this.region, "sends-none").read(shared, "errors");
      this.sharedErrors.push(...text.responses);
      this.notes.push(...text.notes);
      const read = new Set(shared.filter((block) => taken.has(block)).map((block) => loose.get(block)));
      const left = new Set(shared.filter((block) => !taken.has(block)).map((block) => loose.get(block)));
      for (const [block, group] of loose)
        if (block.text === group.title && read.has(group) && !left.has(group)) taken.add(block);
    }
    for (const [block, group] of loose) if (!taken.has(block) && this.readBlock(block, group)) taken.add(block);
    for (const block of loose.keys()) if (block.type === "code" && this.isUsedType(block)) taken.add(block);
    takeEmptyLabels(loose, this.region);
  }

  private readBlock(block: Block, group: Group): boolean {
    if (group.isAside) return false;
    if (block.type === "table") return readOverview(block, group, this);
    if (block.type === "code") return this.readFence(block, group);
    if (block.type === "item") return this.readItem(block, group);
    return block.type === "line" && (this.readList(block.text) || this.readSentences(block.text, block));
  }

  private readItem(item: Block, group: Group): boolean {
    const { text, nested } = openItem(item);
    if (setsAside(text)) return false;
    const title = parseEndpointTitle(text);
    const mark = nested.length > 0 ? readGroupLabel(text) : undefined;
    const head = title
      ? undefined
      : parseInterfaceTitle(text, { kind: readKind(group.title), mark: group.mark, isHeading: false });
    const readNested = (reader: EndpointText): Pick<Endpoint, "request" | "responses" | "notes"> => {
      reader.read(nested);
      return {
        request: reader.request,
        responses: reader.responses,
        notes: joinNotes(...this.listLeft(nested), ...reader.notes),
      };
    };
    if (mark !== undefined) {
      for (const block of nested) if (this.readBlock(block, { ...group, mark })) this.region.taken.add(block);
      if (!nested.some((block) => this.region.taken.has(block))) return false;
      this.notes.push(...this.listLeft(nested).map((note) => `${text} ${note.replace(/^[-*+] /, "")}`));
    } else if (title?.lead === "" && !title.isMentioned) {
      this.addEndpoint(title, group.mark, readNested(createText(title.methods[0] ?? "", this.region)));
    } else if (
      head !== undefined &&
      (head.signature !== "" || !/^[^`]*`[^`]+`\**\s+(?:is|are)\b/.test(text) || isMarked(head))
    ) {
      const { request, notes } = readNested(new EndpointText(this.region, "interface"));
      this.interfaces.push({ ...head, notes, request });
    } else return nested.length === 0 && (this.readList(text) || this.readSentences(text, item));
    return true;
  }

  private listLeft(blocks: Block[]): string[] {
    const { taken, source } = this.region;
    return blocks.flatMap((block) => (taken.has(block) ? [] : [quoteBlock(block, source)]));
  }

  /** "Removed: `GET /a`, `GET /b`" */
  private readList(text: string): boolean {
    const [, label = "", list = ""] = /^([^:`/]{1,40}):\**(.+)$/.exec(text) ?? [];
    const mark = readGroupLabel(label);
    const titles = mark === undefined ? [] : splitList(list.replaceAll(" and ", ",")).map(parseEndpointTitle);
    if (titles.length === 0 || !titles.every((title) => title !== undefined)) return false;
    for (const title of titles) this.addEndpoint(title, mark);
    return true;
  }

  private readSentences(text: string, block: Block): boolean {
    const { errors, rest } = readSharedErrors(text, NamedTypes.of(this.region.source));
    this.sharedErrors.push(...errors);
    if (errors.length > 0 && rest !== text && rest !== "") this.notes.push(rest);
    const mentioned =
      block.continues || /\b(?:existing|already|unchanged|unaffected|stays)\b/i.test(text)
        ? undefined
        : parseEndpointTitle(text);
    if (mentioned?.lead === "")
      this.mentions.push({ line: block.first, method: mentioned.methods[0] ?? "", path: mentioned.path });
    return errors.length > 0 && rest !== text;
  }

  private readFence(block: Block, group: Group): boolean {
    const { code, language } = openFence(block, this.region.source);
    const lines = code.split("\n").filter((line) => line.trim() !== "");
    const titles = lines.map((line) => parseEndpointTitle(line.replaceAll(/\s+/g, " ").replace(/ (?:#|\/\/) /, " — ")));
    if (lines.length > 0 && titles.every((title) => title?.lead === "")) {
      for (const title of titles) if (title !== undefined) this.addEndpoint(title, group.mark);
      return true;
    }
    const declared = /^(?:sh|bash|sql|json|ya?ml|mermaid)$/.test(language) ? undefined : parseSignatures(code);
    for (const { name, signature, comment } of declared ?? []) {
      const { mark, rest } = readRemark(comment);
      const kind = readKind(group.title) === "procedure" ? "procedure" : "function";
      this.interfaces.push({
        kind,
        name,
        signature,
        ...toHead(firstMark(mark, group.mark), rest),
        notes: "",
        request: [],
      });
    }
    if (declared === undefined && (titles.some((title) => title?.lead === "") || /^\s*"?paths"?:/m.test(code)))
      reportUnread("endpoints", block.first, this.region);
    return declared !== undefined;
  }

  private isUsedType(block: Block): boolean {
    const { used } = NamedTypes.of(this.region.source);
    const found = used.size === 0 ? undefined : parseShapes(openFence(block, this.region.source).code);
    return found?.every(({ name, lead }) => name !== null && used.has(name) && lead === "") ?? false;
  }

  addEndpoint(
    { methods, path, mark, remark }: EndpointTitle,
    inherited: Mark | undefined,
    body: Pick<Endpoint, "request" | "responses" | "notes"> = { request: [], responses: [], notes: "" },
  ): void {
    const head = toHead(firstMark(mark, inherited), remark);
    for (const method of methods) {
      const from = head.renamedFrom?.startsWith("/") ? { renamedFrom: `${method} ${head.renamedFrom}` } : {};
      this.endpoints.push({ method, path, ...head, ...from, ...structuredClone(body) });
    }
  }
}
