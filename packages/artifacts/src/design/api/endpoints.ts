// The endpoints and interfaces that stand under a heading of their own, or under a line in its place.
import * as z from "zod";
import type { Block } from "../../markdown/blocks.js";
import type { Part, Region } from "../../parts/part.js";
import { prose } from "../../parts/prose.js";
import { record } from "../../parts/record.js";
import { type Subsection, subsections } from "../../parts/subsections.js";
import { joinNotes } from "../loose.js";
import { firstMark, printTail, readGroupLabel, readMarkLine, readRemark, toHead } from "../marks.js";
import { type Endpoint, headShape, INTERFACE_KINDS, type Interface } from "../model.js";
import { type Opening, once, splitItems } from "../split-items.js";
import { isTitle } from "../statements.js";
import { joinWords, openFence, openItem, straighten } from "../text.js";
import { findAsides } from "./asides.js";
import { readLabel } from "./endpoint-groups.js";
import { EndpointText } from "./endpoint-text.js";
import {
  type EndpointTitle,
  identifyEndpoint,
  METHODS,
  NAMES_METHOD,
  namesEndpoint,
  parseEndpointTitle,
} from "./endpoint-title.js";
import {
  type InterfaceHead,
  parseInterfaceTitle,
  parseSignatures,
  printInterfaceTitle,
  readKind,
} from "./interface-title.js";
import { request } from "./request.js";
import { responses } from "./responses.js";

type EndpointHead = Omit<Endpoint, "request" | "responses" | "notes">;
/** `PUT/PATCH /a` is read as the first, and copied for the others. */
type Head = { endpoint: EndpointHead; otherMethods: string[] } | { interface: InterfaceHead };

const SHARED_ERRORS =
  /^[\W\d]*(?:(?:common|shared|global|general|standard) (?:error|response)|errors? (?:\w+ ){0,3}\(?(?:all|every) (?:endpoint|route)|(?:all|every|any) (?:\w+ )?(?:endpoints?|routes?)\b(?! except))/i;

export function namesSharedErrors(title: string): boolean {
  return SHARED_ERRORS.test(straighten(title));
}

export const splitApi = once((region: Region) =>
  splitItems<Head>(region, {
    open: (opening) => openEndpoint(opening, region) ?? openInterface(opening, region),
    isLabel: (text) => readLabel(text) !== undefined || /^\W*(?:headers|auth|example|notes?|validation)/i.test(text),
    endsItem: (text) => namesSharedErrors(text) && !/^\W*(?:common|general|standard)\b.*:\W*$/i.test(text),
    insists: {
      on: (title, below) =>
        NAMES_METHOD.test(title) ||
        (below.some(({ text }) => /^\W*(?:request|responses?)\b\W*(?:\d+\W*)?$/i.test(text)) &&
          !below.some(({ text }) => namesEndpoint(text)) &&
          !namesSharedErrors(title)),
      form: "one endpoint, such as `POST /api/things`, or an interface, such as Function `send(to)`",
    },
  }),
);

export function createText(method: string, region: Region, known: Partial<Endpoint> = {}): EndpointText {
  return new EndpointText(
    region,
    /^(?:POST|PUT|PATCH)$/.test(method) ? "sends-body" : method === "GET" ? "reads" : "sends-none",
    known,
  );
}

/** Set while an endpoint's body is read, which needs to know what its heading said. */
const methods = new WeakMap<Block, string>();

export function endpoints(form: "fields" | "bodies"): Part<Endpoint[]> {
  const example: Partial<Endpoint> = {
    method: "POST",
    path: "/api/shelves/{id}/books",
    request: [{ name: "title", type: "string", required: true, constraints: "max length 80" }],
    responses: [
      { status: 201, error: null, fields: [{ name: "id", type: "UUID", notes: "" }], description: "" },
      { status: 404, error: "shelf_not_found", fields: [], description: "no shelf has this id" },
    ],
  };
  const body = record({ notes: prose, request, responses: responses(form) }, (region, known) => {
    const method = (region.heading && methods.get(region.heading)) ?? "";
    const text = createText(method, region, known).read(region.blocks);
    return (value) => ({
      ...value,
      notes: joinNotes(value.notes, ...text.notes),
      request: text.request,
      responses: text.responses,
    });
  });
  return subsections<EndpointHead, Pick<Endpoint, "notes" | "request" | "responses">>(
    {
      shape: () => ({ method: z.enum(METHODS), path: z.string().regex(/^\/[^\s`]*$/), ...headShape() }),
      find: (region) =>
        splitApi(region).items.flatMap(({ head, region: own }) => {
          if (!("endpoint" in head)) return [];
          if (own.heading !== undefined) methods.set(own.heading, head.endpoint.method);
          return [{ head: head.endpoint, region: own }];
        }),
      print: (head) => `\`${head.method} ${head.path}\`${printTail(head)}`,
      claims: namesEndpoint,
    },
    body,
    { example },
  );
}

export const interfaces: Part<Interface[]> = subsections<InterfaceHead, Pick<Interface, "notes" | "request">>(
  {
    shape: () => ({
      kind: z.enum(INTERFACE_KINDS),
      name: z.string().trim().min(1),
      signature: z.string().default(""),
      ...headShape(),
    }),
    find: (region) =>
      splitApi(region).items.flatMap(({ head, region: own }) =>
        "interface" in head ? [{ head: head.interface, region: own }] : [],
      ),
    print: printInterfaceTitle,
  },
  record({ notes: prose, request }, (region, known) => {
    const text = new EndpointText(region, "interface", known).read(region.blocks);
    return (value) => ({ notes: joinNotes(value.notes, ...text.notes), request: text.request });
  }),
  {
    example: {
      kind: "function",
      name: "reserveBook",
      signature: "(shelfId, title)",
      notes: "Gives the reservation's id.",
    },
  },
);

function openEndpoint({ block, below, within, group }: Opening<Head>, region: Region): Head | undefined {
  const isHeading = block.type === "heading";
  const named = parseEndpointTitle(block.text);
  if (named !== undefined && !isHeading && !startsEndpoint(named, block, within)) return undefined;
  if (named !== undefined && within !== undefined && findAsides([...within.region.blocks, block], region).has(block))
    return undefined;
  const title =
    named ??
    (isHeading && within === undefined && !NAMES_METHOD.test(block.text)
      ? takeEndpointBelow(block, below, region)
      : undefined);
  const [method, ...otherMethods] = title?.methods ?? [];
  if (title === undefined || method === undefined) return undefined;
  const opening = below.find((each) => !region.taken.has(each));
  const said =
    opening?.type === "line" && !namesEndpoint(opening.text.replace(/renamed.*/i, ""))
      ? readMarkLine(opening.text)
      : undefined;
  const mark = firstMark(title.mark, said?.renamedTo === undefined ? said?.mark : undefined, group.mark);
  const remark = joinWords([isTitle(title.lead) ? "" : title.lead, title.remark], "; ");
  return { endpoint: { method, path: title.path, ...toHead(mark, remark) }, otherMethods };
}

/** Under an endpoint's heading, only a bold line starts another. The others are examples or mentions. */
function startsEndpoint(
  title: EndpointTitle,
  { text, continues }: Block,
  within: Subsection<Head> | undefined,
): boolean {
  const isBold = text.startsWith("**");
  if (title.isMentioned || (title.lead !== "" && !/^\*\*[^*]+\*\*:?$/.test(text))) return false;
  if (within === undefined) return isBold || !continues;
  const { head, region } = within;
  if (
    "endpoint" in head &&
    title.methods.some((method) => identifyEndpoint({ method, path: title.path }) === identifyEndpoint(head.endpoint))
  )
    return false;
  const opener = region.heading;
  return isBold
    ? title.lead === "" || opener?.type === "line"
    : opener?.type === "line" && !opener.text.startsWith("**");
}

/** Under a title such as "Create a loan": `**Endpoint:** POST /loans`, a Method and a Path line, or a fence. */
function takeEndpointBelow(heading: Block, below: Block[], region: Region): EndpointTitle | undefined {
  const textOf = (block: Block): string => {
    if (block.type === "code") return openFence(block, region.source).code.trim();
    return block.type === "item" && block.first === block.last ? openItem(block).text : block.text;
  };
  const lines = below.map((block) => ({ block, text: textOf(block) }));
  const [method, path] = [/^\W*method\W+([A-Z/]+)\W*$/i, /^\W*(?:path|url|route|endpoint)\b[^\w/]+(\/[^\s`]*)`?$/i].map(
    (pattern) => lines.map(({ block, text }) => ({ block, value: pattern.exec(text)?.[1] })).find(({ value }) => value),
  );
  const named = lines.flatMap(({ block, text }) => {
    const title = parseEndpointTitle(text.split("\n", 1)[0]?.replace(/ HTTP\/[\d.]+$/, "") ?? "");
    const isBullet = block.type === "item" && !/^\W*(?:endpoint|route|url)/i.test(text);
    return title?.lead === "" && !title.isMentioned && !isBullet
      ? [{ block, title, isWhole: !text.includes("\n") }]
      : [];
  });
  const distinct = new Set(
    named.map(({ title }) => identifyEndpoint({ method: title.methods.join(), path: title.path })),
  );
  const [first] = named;
  const title =
    method && path
      ? parseEndpointTitle(`${method.value} ${path.value}`)
      : distinct.size === 1
        ? first?.title
        : undefined;
  if (title === undefined) return undefined;
  for (const each of method && path ? [method, path] : first?.isWhole ? [first] : []) region.taken.add(each.block);
  const grouped = readGroupLabel(heading.text);
  const said = readRemark(heading.text.replace(/^[\d.]+\)? /, ""));
  return { ...title, mark: firstMark(title.mark, grouped, said.mark), lead: grouped === undefined ? said.rest : "" };
}

function openInterface({ block, below, within, group }: Opening<Head>, { source, taken }: Region): Head | undefined {
  const isHeading = block.type === "heading";
  // Inside an item, "Query `limit`" is a label.
  const isInside = within !== undefined && (isHeading || within.region.heading?.type === "heading");
  if (isInside || !(isHeading || block.text.startsWith("**")) || namesEndpoint(block.text)) return undefined;
  const head = parseInterfaceTitle(block.text, { kind: readKind(group.title), mark: group.mark, isHeading });
  if (head === undefined) return undefined;
  const [opening] = below;
  const said = opening?.type === "line" ? readMarkLine(opening.text)?.mark : undefined;
  const fence = head.signature === "" ? below.find(({ type }) => type === "code") : undefined;
  const [declared, other] = (fence && parseSignatures(openFence(fence, source).code)) ?? [];
  const isOwn =
    fence &&
    declared &&
    other === undefined &&
    declared.comment === "" &&
    `.${head.name}`.endsWith(`.${declared.name}`);
  if (isOwn) taken.add(fence);
  const signed = isOwn
    ? ({ kind: head.kind === "interface" ? "function" : head.kind, signature: declared.signature } as const)
    : {};
  return { interface: { ...head, ...signed, ...firstMark(head, said) } };
}
