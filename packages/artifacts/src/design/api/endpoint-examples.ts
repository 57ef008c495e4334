// The JSON examples and TypeScript types in an endpoint's fences.
import type { Block } from "../../markdown/blocks.js";
import { reportUnread } from "../loose.js";
import { openFence, trimJoints } from "../text.js";
import type { EndpointBody } from "./endpoint-body.js";
import { namesEndpoint } from "./endpoint-title.js";
import { type Declaration, parseShapes } from "./shapes.js";
import type { Topic } from "./topic.js";

/** What the words above an example say that is read, or that every example has. */
const LEAD_LABEL =
  /^[A-Z]+ \/\S*|HTTP\/[\d.]+|Content-Type: application\/json|^\W*\d{3}\b|(?<=HTTP\/[\d.]{1,3} )\d{3}|^re(?:quest|sponse)\b(?: body)?\W*(?:\d{3})?/gi;
const SHAPE_LANGUAGE = /^(?:|json[c5]?|ts|typescript|js|javascript|http|text|diff)$/;

export class EndpointExamples {
  /** Shapes that stand under no label. */
  private readonly unlabelled: { block: Block; found: Declaration[]; isType: boolean }[] = [];

  constructor(private readonly body: EndpointBody) {}

  read(block: Block): boolean {
    const { body } = this;
    const { language, code } = openFence(block, body.region.source);
    if (body.topic.name === "other" || !SHAPE_LANGUAGE.test(language)) return false;
    const found = parseShapes(language === "diff" ? markDiff(code) : code);
    const isType = /^t(?:s|ypescript)$/.test(language);
    if (found === undefined) {
      const isWanted =
        body.topic.name === "request"
          ? body.request.length === 0
          : body.findTarget(body.topic.status)?.fields.length === 0;
      if (body.topic.name !== "none" && isWanted && code.includes("{"))
        reportUnread("a JSON example or a type", block.first, body.region);
      return false;
    }
    const placed = listRoots(found).map((each) => ({ ...each, topic: placeShape(each, body) }));
    if (placed.every(({ topic }) => topic.name === "none") && !found.some(({ shape }) => body.listErrors(shape))) {
      if (!body.hasSeenResponse) this.unlabelled.push({ block, found, isType });
      return false;
    }
    // Of two types under one label, either may be the body.
    const isClear = placed.filter(({ topic, name }) => topic === body.topic && name !== null).length < 2;
    const read = placed.filter(
      ({ shape, name, topic }) =>
        (isClear || topic !== body.topic) && body.addShape(shape, isType || name !== null, topic),
    );
    if (read.length < placed.length) return false;
    for (const { lead } of found) {
      const words = trimJoints(lead.replaceAll(LEAD_LABEL, ""));
      if (words !== "" && !/^(?:\p{Lu}\p{L}* ?){1,4}$/u.test(words)) body.notes.push(words);
    }
    return true;
  }

  /** Only the whole text tells what these are. */
  placeUnlabelled(): void {
    const { body } = this;
    for (const { block, found, isType } of this.unlabelled) {
      const [only, other] = listRoots(found).filter(({ name }) => !body.types.used.has(name ?? ""));
      const isRequest = body.kind === "interface" || (body.kind === "sends-body" && body.hasSeenResponse);
      if (only === undefined || (isRequest && !other && body.addRequest(only.shape, isType)))
        body.region.taken.add(block);
      else if (body.kind === "reads" && !other && body.addShape(only.shape, isType, { name: "response" }))
        body.region.taken.add(block);
      else if (only.name === null && body.kind !== "interface" && body.request.length === 0)
        reportUnread("a body, for it has no label such as **Request**", block.first, body.region);
    }
  }
}

/** The declarations that no other one refers to. */
function listRoots(found: Declaration[]): Declaration[] {
  if (found.length < 2) return found;
  const referred = new Set(JSON.stringify(found.map(({ shape }) => shape)).match(/(?<="type":")[A-Z]\w*/g));
  return found.filter(({ name }) => name === null || !referred.has(name));
}

/** By the words above it, else by its name, else by the label. */
function placeShape({ lead, name }: Declaration, body: EndpointBody): Topic {
  const status = /(?<![\w/])[2-5]\d\d\b/.exec(lead)?.[0];
  if (body.kind === "interface") return body.topic;
  if (status !== undefined) return { name: Number(status) < 400 ? "response" : "errors", status: Number(status) };
  if (/^request\b/i.test(lead) || namesEndpoint(lead)) return { name: "request" };
  if (
    /(?:Request|Input|Params|Query)$/.test(name ?? "") ||
    (body.topic.name === "none" && /(?:Body|Payload)$/.test(name ?? "") && !name?.includes("Response"))
  )
    return { name: "request" };
  const isResponse = /^response\b/i.test(lead) || /Response(?:Body)?$|Result$|Output$/.test(name ?? "");
  return isResponse && body.topic.name !== "response" && !name?.includes("Error") ? { name: "response" } : body.topic;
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
