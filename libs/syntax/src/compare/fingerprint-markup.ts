// White space shows on a page, and a parser hides what frameworks read, such as letter case. So the markup is compared
// as text, and the parser only says where its comments, scripts and styles are.
import { type DefaultTreeAdapterTypes, parse, parseFragment } from "parse5";
import { type Fingerprint, isDirective, TEMPLATE_MARK } from "./directives.js";

type Node = DefaultTreeAdapterTypes.Node;
type Element = DefaultTreeAdapterTypes.Element;
type Inner = (path: string, source: string) => Promise<Fingerprint | null>;

interface Span {
  start: number;
  end: number;
  /** Of a script or a style. Without it, the span is a comment. */
  extension?: string;
  isPreformatted?: boolean;
}

/** Conditional comments, server-side includes, and what build tools and frameworks replace. */
const MARK = /^\s*[[#/@%$]|^\S+$|^\s*(ko|end\w*|wp|esi)\b|^\s*[a-z][\w.-]*\s?:|^\s*[a-z]+([-_][a-z]+)+\s*$|\$\{/;

export function fingerprintHtml(source: string, inner: Inner): Promise<Fingerprint> {
  return compose(source, listSpans(parse(source, { sourceCodeLocationInfo: true }).childNodes), inner);
}

/** A custom block, or a template in another language, is not HTML. */
export function fingerprintVue(source: string, inner: Inner): Promise<Fingerprint> {
  const blocks = parseFragment(source, { sourceCodeLocationInfo: true }).childNodes.filter((node) => {
    if (!("tagName" in node)) return true;
    return node.tagName === "template" ? !readAttribute(node, "lang") : ["script", "style"].includes(node.tagName);
  });
  return compose(source, listSpans(blocks), inner);
}

function listSpans(roots: Node[]): Span[] {
  const spans: Span[] = [];
  const pending = roots.map((node) => ({ node, isPreformatted: false }));
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const { node } = next;
    const extension = "tagName" in node ? findExtension(node) : undefined;
    const children = "content" in node ? node.content.childNodes : "childNodes" in node ? node.childNodes : [];
    const place = (extension === undefined ? node : children[0])?.sourceCodeLocation;
    if (place && (extension !== undefined || node.nodeName === "#comment")) {
      spans.push({ start: place.startOffset, end: place.endOffset, extension, isPreformatted: next.isPreformatted });
      continue;
    }
    const isPreformatted = next.isPreformatted || node.nodeName === "pre";
    for (const child of children) pending.push({ node: child, isPreformatted });
  }
  return spans.sort((a, b) => a.start - b.start);
}

function findExtension(element: Element): string | undefined {
  const lang = readAttribute(element, "lang");
  if (element.childNodes.length !== 1) return undefined;
  if (element.tagName === "style") return (lang ?? "css") === "css" ? "css" : undefined;
  const isCode =
    element.tagName === "script" && /^(|module|text\/javascript)$/.test(readAttribute(element, "type") ?? "");
  return isCode && /^[jt]sx?$/.test(lang ?? "js") ? (lang ?? "js") : undefined;
}

function readAttribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((attribute) => attribute.name === name)?.value;
}

async function compose(source: string, spans: Span[], inner: Inner): Promise<Fingerprint> {
  const blocks: Fingerprint[] = [];
  const pieces: string[] = [];
  let offset = 0;
  for (const span of spans) {
    const text = source.slice(span.start, span.end);
    if (TEMPLATE_MARK.test(text)) continue;
    const block = span.extension === undefined ? null : await inner(`block.${span.extension}`, text);
    if (block !== null) blocks.push(block);
    else if (!isPlainComment(text) || isInExpression(source.slice(offset, span.start))) continue;
    const { start, end } = block !== null || span.isPreformatted ? span : widenToLines(source, span);
    pieces.push(source.slice(offset, Math.max(offset, start)), block === null ? "" : "\0");
    offset = end;
  }
  const markup = [...pieces, source.slice(offset)].join("").replaceAll("\r\n", "\n");
  return {
    code: [markup, ...blocks.flatMap(({ code }) => [`${code.length}`, ...code])],
    directives: blocks.flatMap(({ directives }, index) => directives.map((directive) => `${index} ${directive}`)),
  };
}

function isPlainComment(text: string): boolean {
  const [, words] = /^<!--(.*)-->$/s.exec(text) ?? [];
  return words !== undefined && !MARK.test(words) && !isDirective(words);
}

/** Whether a template's expression is still open at the end of this text, so that what follows may be in a string. */
function isInExpression(before: string): boolean {
  const pairs = [
    ["{{", "}}"],
    ["{%", "%}"],
    ["<%", "%>"],
    ["<?", "?>"],
  ] as const;
  return pairs.some(([open, close]) => before.lastIndexOf(open) > before.lastIndexOf(close));
}

/** A comment on lines of its own takes them with it. */
function widenToLines(source: string, span: Span): Span {
  let { start, end } = span;
  while (/[ \t]/.test(source.charAt(start - 1))) start -= 1;
  while (/[ \t\r]/.test(source.charAt(end))) end += 1;
  return (start === 0 || source[start - 1] === "\n") && source[end] === "\n" ? { start, end: end + 1 } : span;
}
