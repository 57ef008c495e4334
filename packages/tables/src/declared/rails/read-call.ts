// Rails writes schema.rb itself: one call to a line, with literals for arguments.

/** A string and a symbol are both strings. `-> { "now()" }` is SQL. */
export type RubyValue = string | number | boolean | null | RubyValue[] | { sql: string } | { hash: Options };
export type Options = Record<string, RubyValue | undefined>;

export interface RubyCall {
  name: string;
  args: RubyValue[];
  options: Options;
}

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\w+:(?!:)|:\w+|-?\d[\d_]*(?:\.\d+)?|->|=>|\w+|#.*|\S/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** Null for a line that is anything else. */
export function readCall(line: string): RubyCall | null {
  const [, name, rest = ""] = /^\s*([\w.]+)(.*?)(?:\s+do\b[\s\w|]*)?\s*$/.exec(line) ?? [];
  const tokens = (rest.match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
  if (tokens[0] === "(" && tokens.at(-1) === ")") tokens.splice(0, tokens.length, ...tokens.slice(1, -1));
  let isUnderstood = true;

  function readList(closing?: string): Omit<RubyCall, "name"> {
    const list: Omit<RubyCall, "name"> = { args: [], options: {} };
    while (tokens.length > 0 && tokens[0] !== closing) {
      if (/^\w+:$/.test(tokens[0] ?? "")) list.options[tokens.shift()?.slice(0, -1) ?? ""] = readValue();
      else {
        const value = readValue();
        if (tokens[0] !== "=>" && tokens[0] !== ":") list.args.push(value);
        else if (tokens.shift()) list.options[String(value)] = readValue();
      }
      if (tokens[0] === ",") tokens.shift();
    }
    if (tokens.shift() !== closing) isUnderstood = false;
    return list;
  }

  function readValue(): RubyValue {
    const token = tokens.shift() ?? "";
    if (token === "[") return readList("]").args;
    if (token === "{") return { hash: readList("}").options };
    if (token === "->" && tokens.shift() === "{") return { sql: String(readList("}").args[0]) };
    if (/^["']./.test(token))
      return token.slice(1, -1).replaceAll(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
    if (/^:\w/.test(token)) return token.slice(1);
    if (/^-?\d/.test(token)) return Number(token.replaceAll("_", ""));
    if (token === "true" || token === "false") return token === "true";
    isUnderstood &&= token === "nil";
    return null;
  }

  const list = readList();
  return name !== undefined && isUnderstood ? { name, ...list } : null;
}
