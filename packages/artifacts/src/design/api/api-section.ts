// API Contracts: its endpoints and interfaces in any form, the errors that they share, and what else it says.
import type { Block } from "../../markdown/blocks.js";
import { splitList } from "../../markdown/inline.js";
import type { Region } from "../../parts/part.js";
import { prose } from "../../parts/prose.js";
import { type RecordPart, record } from "../../parts/record.js";
import {
  type Cell,
  describeCells,
  joinNotes,
  mergeByKey,
  mergeItem,
  readRows,
  reportUnread,
  settleMark,
  takeCell,
  takeEmptyLabels,
} from "../loose.js";
import { firstMark, isMarked, readChangeCell, readGroupLabel, readRemark, toHead } from "../marks.js";
import type { Design, Endpoint, EndpointResponse, Interface, Mark } from "../model.js";
import { isNotBuilt, setsAside } from "../set-aside.js";
import type { Group } from "../split-items.js";
import { joinWords, openFence, openItem, quoteBlock } from "../text.js";
import { EndpointText } from "./endpoint-text.js";
import { type EndpointTitle, identifyEndpoint, parseEndpointTitle } from "./endpoint-title.js";
import { createText, endpoints, interfaces, namesSharedErrors, splitApi } from "./endpoints.js";
import { type InterfaceHead, parseInterfaceTitle, parseSignatures, readKind } from "./interface-title.js";
import { NamedTypes } from "./shape-fields.js";
import { parseShapes } from "./shapes.js";
import { readSharedErrors, shareErrors } from "./shared-errors.js";

type Api = Pick<Design, "apiNotes" | "endpoints" | "interfaces">;

export function apiSection(form: "fields" | "bodies"): RecordPart<Api> {
  return record({ apiNotes: prose, endpoints: endpoints(form), interfaces }, (region) => {
    const { items, loose } = splitApi(region);
    const found = new LooseApi(region);
    found.read(loose);
    const otherMethods = items.flatMap(({ head }) => ("endpoint" in head ? [head.otherMethods] : []));
    return (value) => {
      const headed = value.endpoints.flatMap((endpoint, index) => [
        endpoint,
        ...(otherMethods[index] ?? []).map((method) => ({ ...structuredClone(endpoint), method })),
      ]);
      const [own, listed] = [headed, found.endpoints].map((list) =>
        list.map((endpoint) => readInline(endpoint, region)),
      );
      const known = new Set([...headed, ...found.endpoints].map(identifyEndpoint));
      for (const mention of found.mentions)
        if (!known.has(identifyEndpoint(mention))) reportUnread("an endpoint", mention.line, region);
      return {
        apiNotes: joinNotes(value.apiNotes, ...found.notes),
        endpoints: mergeByKey(own ?? [], listed ?? [], identifyEndpoint, mergeEndpoints)
          .map((endpoint) => settleMark(endpoint, listRows(endpoint)))
          .map((endpoint) => shareErrors(endpoint, found.sharedErrors)),
        interfaces: mergeByKey(value.interfaces, found.interfaces, ({ name }) => name, mergeInterfaces).map((item) =>
          settleMark(item, item.request),
        ),
      };
    };
  });
}

export function listRows({ request, responses }: Endpoint): Mark[] {
  return [...request, ...responses.flatMap((response) => [response, ...response.fields])];
}

/** What stands outside the headings: overview tables, lists, fences and shared errors. */
class LooseApi {
  readonly endpoints: Endpoint[] = [];
  readonly interfaces: Interface[] = [];
  readonly sharedErrors: EndpointResponse[] = [];
  readonly notes: string[] = [];
  /** The sentences that open with an endpoint. */
  readonly mentions: { line: number; method: string; path: string }[] = [];

  constructor(private readonly region: Region) {}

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
    if (block.type === "table") return this.readOverview(block, group);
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

  private readOverview(block: Block, group: Group): boolean {
    const rows = readRows(block, this.region) ?? [];
    const parsed = rows.map(({ cells }) => this.parseRow([...cells], group));
    if (parsed.every((add) => add === undefined)) {
      if (block.rows.some((row) => /\b(?:GET|POST|PUT|PATCH|DELETE)\b.*\//.test(this.region.source.lines[row] ?? "")))
        reportUnread("a list of endpoints", block.first, this.region);
      return false;
    }
    for (const [index, { line, cells }] of rows.entries()) {
      const add = parsed[index];
      if (add !== undefined) add();
      else {
        if (!cells.some(({ text }) => isNotBuilt(text))) reportUnread("an endpoint", line, this.region);
        this.notes.push(`- ${cells.map(({ header, text }) => `${header}: ${text}`).join("; ")}`);
      }
    }
    return true;
  }

  /** Gives the function that adds the row, since a table is read only if some row can be. */
  private parseRow(cells: Cell[], group: Group): (() => void) | undefined {
    if (cells.some(({ text }) => isNotBuilt(text))) return undefined;
    if (/^\d+\.?$/.test(cells[0]?.text ?? "")) cells.shift();
    const [first] = cells;
    const change = cells.find(
      ({ key, text }) =>
        /^(?:changes?|mark)$/.test(key) || (/^(?:status|state|action)$/.test(key) && readRemark(text).rest === ""),
    );
    const stated = change && readChangeCell(cells.splice(cells.indexOf(change), 1)[0]?.text ?? "");
    const said = readRemark(takeCell(cells, /^(?:purpose|description|summary|notes?|does|what(?:itdoes)?|meaning)$/));
    const mark = firstMark(
      stated?.renamedTo ? undefined : stated?.mark,
      said.renamedTo ? undefined : said.mark,
      group.mark,
    );
    const moved = (stated?.renamedTo ?? said.renamedTo)?.replace(/^/, " renamed to ") ?? "";
    const remark = joinWords([said.rest, stated?.rest], "; ");
    const named = `${takeCell(cells, /^(?:http)?(?:methods?|verb)$/)} ${takeCell(cells, /^(?:method(?:and)?)?(?:path|route|url|uri|endpoint)$/)}`;
    const title = parseEndpointTitle(
      named
        .trim()
        .replace(/^(\S+?)~~ ~~/, "$1 ")
        .replace(/^(\w+) ~~/, "~~$1 ") + moved,
    );
    if (title !== undefined) {
      return () => {
        const text = createText(title.methods[0] ?? "", this.region);
        const left = cells.filter(({ key, text: cell }) => {
          const topic = /^(?:request(?:body)?|body|input)$/.test(key)
            ? "request"
            : key.startsWith("error")
              ? "errors"
              : "response";
          return !(
            /^(?:request|body|input|respon|returns|status|success|error|output)/.test(key) && text.readAs(topic, cell)
          );
        });
        const notes = joinNotes(...text.notes, ...describeCells(left));
        const body = { request: text.request, responses: text.responses, notes };
        this.addEndpoint({ ...title, remark: joinWords([title.remark, remark], "; ") }, mark, body);
      };
    }
    const head = first && this.parseInterfaceCell(first, group, mark);
    if (head === undefined) return undefined;
    const notes = joinNotes(...describeCells(cells.filter((cell) => cell !== first)));
    return () =>
      this.interfaces.push({
        ...head,
        ...toHead(firstMark(head), joinWords([head.remark, remark], "; ")),
        notes,
        request: [],
      });
  }

  private parseInterfaceCell({ header, key, text }: Cell, group: Group, mark: Mark): InterfaceHead | undefined {
    const kind =
      readKind(header) ?? (key === "name" ? readKind(group.title) : key === "signature" ? "function" : undefined);
    if (kind === undefined || /^\W*[A-Z/]+\W*$/.test(text)) return undefined;
    return parseInterfaceTitle(text.includes("`") ? text : `\`${text}\``, { kind, mark, isHeading: false });
  }

  private addEndpoint(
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

function readInline(endpoint: Endpoint, region: Region): Endpoint {
  const { remark, ...others } = endpoint;
  if (remark === undefined) return endpoint;
  const text = createText(endpoint.method, region, endpoint);
  const rest = text.readInline(remark);
  return rest === remark
    ? endpoint
    : { ...others, ...(rest && { remark: rest }), request: text.request, responses: text.responses };
}

function mergeEndpoints(endpoint: Endpoint, other: Endpoint): Endpoint {
  const isKnown = ({ status, error }: EndpointResponse): boolean =>
    endpoint.responses.some((known) => known.status === status && (error === null || known.error === error));
  return {
    ...mergeItem(endpoint, other),
    request: mergeByKey(
      endpoint.request,
      other.request,
      ({ name }) => name,
      (field) => field,
    ),
    responses: [...endpoint.responses, ...other.responses.filter((response) => !isKnown(response))],
  };
}

function mergeInterfaces(item: Interface, other: Interface): Interface {
  const overload = other.signature !== item.signature && item.signature !== "" && other.signature !== "";
  const notes = overload ? joinNotes(other.notes, `- Also \`${other.name}${other.signature}\``) : other.notes;
  return { ...mergeItem(item, { ...other, notes }), signature: item.signature || other.signature };
}
