// A function, command, message, event, job or procedure, where it is named.
import { listCodeSpans, maskGroups, wrapCode } from "../../markdown/inline.js";
import { applyRename, firstMark, printTail, readRemark, toHead } from "../marks.js";
import type { Interface, Mark } from "../model.js";
import { ARROW, joinWords, LONGEST_LINE, straighten } from "../text.js";

export type InterfaceHead = Omit<Interface, "request" | "notes">;
type Kind = Interface["kind"];

const KINDS: [Kind, RegExp][] = [
  ["procedure", /\b(?:procedure|t?rpc|mutation|subscription)s?\b|^query$/i],
  ["function", /\b(?:function|method|hook)s?\b/i],
  ["command", /\b(?:(?:sub)?command|cli|flag)s?\b|^option$/i],
  ["event", /\b(?:event|webhook)s?\b/i],
  ["job", /\b(?:job|task|worker|cron)s?\b/i],
  ["message", /\b(?:message|queue|topic)s?\b/i],
  ["interface", /^(?:public )?interface$/i],
];
const KIND_WORDS =
  /\b(?:t?rpc|cli|queue|background|scheduled|cron|domain|public|procedure|mutation|subscription|query|function|method|hook|(?:sub)?command|flag|option|event|webhook|job|task|worker|message|topic|interface)\b/gi;
const MODIFIERS =
  /^(?:(?:export|default|declare|async|public|private|protected|static|final|abstract|pub|function\*?|def|func|fn|fun|const)\s+)+/;
const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*(?:(?:\.|#|::)[\p{L}_$][\p{L}\d_$]*)*`;
const SIGNATURE = new RegExp(
  String.raw`^(?:\(\w* ?\*?(\w+)\) ?)?(?:([\w<>[\],.?]+) )?(${NAME})(?: ?= ?(?:async )?)?(?:<[^()]*>)? ?(\(.*)$`,
  "su",
);

export function readKind(text: string): Kind | undefined {
  return KINDS.find(([, pattern]) => pattern.test(text))?.[0];
}

/** A declaration in any of the usual languages: `def send(self, to)`, `func (m *Mailer) Send(to string) error`. */
export function parseSignature(code: string): { name: string; signature: string } | undefined {
  const text = code.trim().replaceAll(/\s+/g, " ");
  const bare = text.replace(MODIFIERS, "").replace(/ ?(?:[;:{]|\{ ?(?:\.\.\.|…)? ?\}|: \.\.\.)$/, "");
  const [, receiver, returned, name, rest = ""] = (bare.length > LONGEST_LINE ? null : SIGNATURE.exec(bare)) ?? [];
  const end = /^x+/.exec(maskGroups(rest.replaceAll("x", "_")))?.[0].length;
  if (name === undefined || end === undefined || /^(?:await|return|new|throw|if|for|while)$/.test(returned ?? name))
    return undefined;
  // Only a return type may follow the parameters.
  if (!new RegExp(`^(?:$|:| ?${ARROW}| [\\w*[(][^.]*(?:\\.\\w+)?$)`).test(rest.slice(end))) return undefined;
  const signature = rest.replaceAll("( ", "(").replaceAll(/,? \)/g, ")");
  return {
    name: joinWords([receiver, name], "."),
    signature: returned === undefined ? signature : `${signature}: ${returned}`,
  };
}

/** `kind` is what a heading above says. A heading that is one name in code marks needs none. */
export function parseInterfaceTitle(
  typed: string,
  { kind: inherited, mark: groupMark, isHeading }: { kind?: Kind; mark?: Mark; isHeading: boolean },
): InterfaceHead | undefined {
  if (typed.length > LONGEST_LINE) return undefined;
  const text = straighten(typed).replace(/^[*\s]*\d+(?:\.\d+)*[.)]? /, "");
  const span =
    /(`+).+?\1/.exec(text) ??
    (isHeading ? /[\w$]+(?:[.:#][\w$]+)*\(.*?\)|\w+(?:[._:]\w+)+|--[\w-]+|\b[a-z]+[A-Z]\w*/.exec(text) : null);
  if (span === null) return undefined;
  const code = listCodeSpans(span[0])[0] ?? span[0];
  const before = text.slice(0, span.index);
  const lead = before.replaceAll(/[*~:]/g, " ").trim();
  let after = text.slice(span.index + span[0].length).replace(/^(?:\*\*|~~)+/, "");
  const [tail = ""] = /^\s*(?:\([\w ]{1,30}\)|(?:\w+ )?\w+(?=\s*(?:$|[(:—–])))/.exec(after) ?? [];
  const tailKind =
    tail.replace(KIND_WORDS, "").replaceAll(/[\s()]/g, "") === ""
      ? readKind(tail.replaceAll(/[()]/g, "").trim())
      : undefined;
  if (tailKind !== undefined) after = after.slice(tail.length);
  const leading = readRemark(lead.replace(KIND_WORDS, "").trim(), { takesOrders: true });
  if (leading.rest !== "") return undefined;

  const [arrow, successor] = new RegExp(`^\\s*${ARROW}\\s*\`([^\`]+\\(.*?\\)[^\`]*)\``).exec(after) ?? [];
  const found = readRemark(after.slice(arrow?.length).replace(/^([^*]*)\*\*$/, "$1"));
  const declared = parseSignature(code);
  const renamed = successor ?? found.renamedTo?.replaceAll("`", "");
  const next = renamed === undefined ? undefined : parseSignature(renamed);
  const stated = readKind(lead.replace(/^(?:new|existing|modified|removed) /i, "")) ?? tailKind ?? inherited;
  // `Loan` alone is more likely a type, and `GET` the start of an endpoint.
  const standsAlone = isHeading && span[1] !== undefined && /^(?![A-Z]\w*$|[A-Z]+ |\/)[\p{L}_-]/u.test(code);
  const kind =
    stated ?? (declared ? "function" : /(?:^| )--?\w/.test(code) ? "command" : standsAlone ? "interface" : undefined);
  if (kind === undefined) return undefined;
  const own = kind === "command" ? undefined : declared;
  const { name, mark } = applyRename(own?.name ?? code, { ...found, renamedTo: next?.name ?? renamed });
  if (mark.renamedFrom !== undefined) mark.renamedFrom = mark.renamedFrom.replace(/\(.*/s, "");
  const marks = firstMark(before.includes("~~") ? { change: "removed" } : undefined, mark, leading.mark, groupMark);
  const signature = (next ?? own)?.signature ?? "";
  return { kind, name, signature, ...toHead(marks, found.rest.replace(/^\(([^()]*)\)$/, "$1")) };
}

export function printInterfaceTitle(head: InterfaceHead): string {
  const { kind, name, signature } = head;
  return `${kind[0]?.toUpperCase()}${kind.slice(1)} ${wrapCode(name + signature)}${printTail(head)}`;
}

/** The functions of a code block that holds nothing but signatures and comments. */
export function parseSignatures(code: string): { name: string; signature: string; comment: string }[] | undefined {
  const lines = code.split("\n");
  const found: { name: string; signature: string; comment: string }[] = [];
  let [pending, owner] = ["", ""];
  let comments: string[] = [];
  for (const line of lines) {
    const [, source = "", comment = ""] =
      /^\s*(.*?)\s*(?:(?:\/\/|#\s|\/\*+|^\s*\*\/?)(.*))?$/.exec(line.slice(0, LONGEST_LINE)) ?? [];
    if (/\w/.test(comment)) comments.push(comment.replace(/\*\/$/, "").trim());
    const opened =
      pending === ""
        ? /^(?:(?:export|public|abstract) )*(?:class|interface) (\w+)[^{:]*[{:]$/.exec(source)?.[1]
        : undefined;
    if (opened !== undefined || (pending === "" && source === "}")) owner = opened ?? "";
    else pending = `${pending} ${source}`.trim();
    if (pending.length > LONGEST_LINE) return undefined;
    if (pending === "" || pending.split("(").length > pending.split(")").length) continue;
    const declared = parseSignature(pending);
    // A call with values is an example of use.
    if (declared === undefined || /^\(\s*["'\d]/.test(declared.signature)) return undefined;
    const isMember = owner !== "" && /^\s|^\)/.test(line);
    found.push({
      ...declared,
      name: isMember ? `${owner}.${declared.name}` : declared.name,
      comment: comments.join(" "),
    });
    [pending, comments] = ["", []];
  }
  return pending === "" && comments.length === 0 && found.length > 0 ? found : undefined;
}
