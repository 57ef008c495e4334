// Bodies as JSON examples, as TypeScript types, or as a bare `{ id, name }`. One lenient grammar reads all three.

export interface Shape {
  /** As a Type cell would have it. */
  type: string;
  members?: Member[];
  /** Of a list. */
  items?: Shape[];
  /** The one value that is shown, without quotes. */
  literal?: string;
  isNullable?: boolean;
}

export interface Member {
  name: string;
  isOptional: boolean;
  shape: Shape;
  comment: string;
}

export interface Declaration {
  /** Null for an example. */
  name: string | null;
  /** The comments and words above it, such as `// 201`. */
  lead: string;
  shape: Shape;
}

interface Token {
  text: string;
  line: number;
  from: number;
}

const TOKEN =
  /\/\/[^\n]*|#\s[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\.\.\.|-?\d[\w.:+-]*|[\p{L}_$][\p{L}\d_$.-]*|\n|\S/gu;
const TYPE_WORD = /^(?:string|number|integer|int|float|boolean|bool|uuid|date|date-?time|timestamp|object|array)$/i;
const DEEPEST = 24;

class Unreadable extends Error {}

/** Every example and type in a piece of code. Undefined if anything else stands among them but a few words above. */
export function parseShapes(code: string): Declaration[] | undefined {
  try {
    return new ShapeParser(code).parseAll();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

class ShapeParser {
  private readonly tokens: Token[] = [];
  /** By the index of the token that follows them. */
  private readonly comments = new Map<number, Token[]>();
  private position = 0;

  constructor(private readonly code: string) {
    let line = 0;
    for (const { 0: text, index: from } of code.matchAll(TOKEN)) {
      const place = this.tokens.length;
      if (text === "\n") line += 1;
      else if (!/^(?:\/[/*]|#\s)/.test(text)) this.tokens.push({ text, line, from });
      else if (this.comments.has(place)) this.comments.get(place)?.push({ text, line, from });
      else this.comments.set(place, [{ text, line, from }]);
    }
  }

  parseAll(): Declaration[] {
    const found: Declaration[] = [];
    for (let start = 0; this.position < this.tokens.length; ) {
      const from = this.tokens[this.position]?.from ?? 0;
      const name = this.parseName();
      if (name === null && !this.opensExample()) {
        if (/^[(){}=]$/.test(this.next())) throw new Unreadable();
        continue;
      }
      const base = name !== null && this.skip("extends") ? this.next() : null;
      const shape = this.parseValue(0);
      if (base !== null) shape.members?.unshift({ name: "...", isOptional: false, shape: { type: base }, comment: "" });
      const lead = this.code.slice(start, from).replaceAll(/\/\/|\/\*+|\*\/|#|\bexport\b/g, " ");
      found.push({ name, lead: lead.replaceAll(/\s+/g, " ").trim(), shape });
      while (this.skip(";") || this.skip(","));
      const last = this.tokens[this.position - 1];
      start = (last?.from ?? 0) + (last?.text.length ?? 0);
      if (this.position === this.tokens.length) return found;
    }
    throw new Unreadable();
  }

  /** The braces of `POST /things/{id}` open none. */
  private opensExample(): boolean {
    const { text = "", from = 0 } = this.tokens[this.position] ?? {};
    if (text !== "{" && text !== "[") return false;
    if (this.code[from - 1] !== "/") return true;
    this.position += 3;
    return this.position < this.tokens.length && this.opensExample();
  }

  private parseName(): string | null {
    const [keyword, name, after] = [0, 1, 2].map((offset) => this.tokens[this.position + offset]?.text);
    const isType = keyword === "type" && after === "=";
    if (name === undefined || !(isType || (keyword === "interface" && /^(?:\{|extends)$/.test(after ?? ""))))
      return null;
    this.position += isType ? 3 : 2;
    return name;
  }

  private parseValue(depth: number): Shape {
    if (depth > DEEPEST) throw new Unreadable();
    this.skip("|");
    const terms = [this.parseTerm(depth)];
    while (this.skip("|")) terms.push(this.parseTerm(depth));
    const [first, ...others] = terms.filter(({ type }) => !/^(?:null|undefined)$/.test(type));
    const nullable = others.length + 1 < terms.length || first === undefined ? { isNullable: true } : {};
    if (first === undefined || others.length === 0) return { ...(first ?? { type: "" }), ...nullable };
    const spell = ({ type, literal }: Shape): string =>
      literal === undefined ? type : type === "string" ? `"${literal}"` : literal;
    return { type: [first, ...others].map(spell).join(" | "), ...nullable };
  }

  private parseTerm(depth: number): Shape {
    let shape = this.parseAtom(depth);
    while (this.peek() === "[" && this.tokens[this.position + 1]?.text === "]") {
      this.position += 2;
      shape = { type: "array", items: [shape] };
    }
    return shape;
  }

  private parseAtom(depth: number): Shape {
    const text = this.next();
    if (text === "{") return { type: "object", members: this.parseMembers(depth + 1) };
    if (text === "[") return { type: "array", items: this.parseList("]", depth + 1) };
    if (text === "(") return this.parseList(")", depth + 1)[0] ?? { type: "" };
    // A placeholder, as in `"id": <uuid>`.
    if (text === "<")
      return { type: this.parseList(">", depth + 1).find(({ type }) => TYPE_WORD.test(type))?.type ?? "" };
    if (/^["']./.test(text)) {
      const literal = text.slice(1, -1);
      const word = literal.replace(/^<(.*)>$/, "$1");
      return TYPE_WORD.test(word) ? { type: word } : { type: "string", literal };
    }
    // A whole number in an example does not say that a fraction is refused.
    if (/^-?\d/.test(text)) return { type: "number", literal: text };
    if (text === "true" || text === "false") return { type: "boolean", literal: text };
    if (text === "..." || text === "…") return { type: "" };
    if (!/^[\p{L}_$]/u.test(text)) throw new Unreadable();
    if (!this.skip("<")) return { type: text };
    const items = this.parseList(">", depth + 1);
    if (/^(?:Readonly)?Array$|^List$/.test(text)) return { type: "array", items };
    return { type: `${text}<${items.map(({ type }) => type).join(", ")}>` };
  }

  private parseList(end: string, depth: number): Shape[] {
    const items: Shape[] = [];
    while (!this.skip(end)) {
      items.push(this.parseValue(depth));
      this.skip(",");
    }
    return items.filter(({ type }) => type !== "");
  }

  private parseMembers(depth: number): Member[] {
    const members: Member[] = [];
    while (!this.skip("}")) {
      const start = this.position;
      if (this.peek() === "readonly" && this.tokens[start + 1]?.text !== ":") this.next();
      const name = this.next().replace(/^(["'])(.*)\1$/, "$2");
      const isRest = name === "..." || name === "…";
      if (!isRest && !/^[\p{L}\d_$@]/u.test(name)) throw new Unreadable();
      const isOptional = this.skip("?");
      const shape = this.skip(":") ? this.parseValue(depth) : { type: "" };
      if (!this.skip(",") && !this.skip(";") && this.peek() !== "}" && !this.startsLine(this.position))
        throw new Unreadable();
      if (!isRest) members.push({ name, isOptional, shape, comment: this.readComments(start) });
    }
    return members;
  }

  /** Those on the lines above the member, and at the end of its last line. */
  private readComments(start: number): string {
    const isTrailing = (place: number, { line }: Token): boolean => this.tokens[place - 1]?.line === line;
    const above = this.comments.get(start)?.filter((comment) => !isTrailing(start, comment)) ?? [];
    const after = this.comments.get(this.position)?.filter((comment) => isTrailing(this.position, comment)) ?? [];
    const texts = [...above, ...after].map(({ text }) => text.replaceAll(/^\/\/|^#|^\/\*+|\*\/$|\n\s*\*(?!\/)/g, " "));
    return texts.map((text) => text.replaceAll(/\s+/g, " ").trim()).join(", ");
  }

  private startsLine(place: number): boolean {
    return this.tokens[place]?.line !== this.tokens[place - 1]?.line;
  }

  private peek(): string | undefined {
    return this.tokens[this.position]?.text;
  }

  private next(): string {
    const text = this.peek();
    if (text === undefined) throw new Unreadable();
    this.position += 1;
    return text;
  }

  private skip(text: string): boolean {
    if (this.peek() !== text) return false;
    this.position += 1;
    return true;
  }
}
