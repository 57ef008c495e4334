// Version 0.1.0 recorded a gap by the sentence that said what was found. Its sentences are a closed set, so the
// values can be taken out of them and held against a point's `args.found`, however that point is worded today.

import { type Args, normalize } from "./observation.js";

type Json = Args[string];

/** The groups are the values. Any other sentence, such as a column's type, is a value as a whole. */
const SENTENCES = [
  /^no (?:such (?:route|table|column|index|operation|field)|counter|index|default|type|check|primary key|foreign key)$/,
  /^(?:none|not unique|NOT NULL|the body has no fields|it sends no fields)$/,
  /^(?:the handler never gives this answer|the client never names this code)$/,
  /^no such route; the nearest is (.+)$/,
  /^(.+) is written, but /,
  /^the route is shadowed by (.+), which is registered before it$/,
  /^(?:the client (?:calls|sends(?: a literal)?)|it sends|it tests for|the body has|the handler answers status) (.+)$/,
  /^(.+) is answered with status (\d+)$/,
  /^status (\d+) is answered with (.+)$/,
  /^(?:default|references|primary key|enum|on delete|on update|only)\b(.+)$/i,
  /^no such field \(only (.*)\)$/,
  /^(unique )?index (\(.*?\))(?: where (.+))?$/,
  /^(.+), which (?:allows|refuses) /,
  /^(\d{3})(?: ([\w.-]+))?(?: \(.*\))? for /,
];

/** Whether the sentence states this value and no other. In doubt it does not, and the mismatch is raised again. */
export function statesValue(sentence: string, value: Json, isOrdered: boolean): boolean {
  const text = sentence.replace(/ in the OpenAPI document$/, "");
  const match = SENTENCES.map((pattern) => pattern.exec(text)).find((one) => one !== null);
  const stated = splitWords(match === undefined ? text : match.slice(1).join(" "));
  const phrases = listPhrases(value, "", isOrdered).map(splitWords);
  return (
    phrases.flat().sort().join(" ") === stated.toSorted().join(" ") &&
    phrases.every((words) => stated.join(" ").includes(words.join(" ")))
  );
}

/** A flag that is set stands for its name, as in `{ nullable: true }`. */
function listPhrases(value: Json, key: string, isOrdered: boolean): string[] {
  if (value === null || value === false) return [];
  if (value === true) return [key];
  if (typeof value !== "object") return [String(value)];
  const phrases = Object.entries(value).flatMap(([name, part]) => listPhrases(part, name, isOrdered));
  return isOrdered && Array.isArray(value) ? [phrases.join(" ")] : phrases;
}

function splitWords(text: string): string[] {
  return normalize(text).match(/[\p{L}\d_]+|[^\s\p{L}\d_,|()"']/gu) ?? [];
}
