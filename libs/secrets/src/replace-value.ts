const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };
const ESCAPES: Record<string, string> = { "\n": "n", "\r": "r", "\t": "t" };
/** A longer value, such as a key file, is only looked for as it is: its pattern would be slow to compile. */
const MAX_SPELT_LENGTH = 512;

const patterns = new Map<string, RegExp>();

/** Replaces the value however a program spells it: in a URL, in JSON or a string literal, in XML or HTML. */
export function replaceValue(text: string, value: string, replace: (found: string, start: number) => string): string {
  const runs = value.split(/[^a-z\d]/i);
  if (runs.length === 1 || value.length > MAX_SPELT_LENGTH) return text.replaceAll(value, replace);
  if (!runs.every((run) => text.includes(run))) return text;
  const pattern = patterns.get(value) ?? new RegExp(value.replaceAll(/[^a-z\d]/giu, spell), "g");
  patterns.set(value, pattern);
  return text.replaceAll(pattern, replace);
}

function spell(character: string): string {
  const hex = (code: number, digits: number): string =>
    code
      .toString(16)
      .padStart(digits, "0")
      .replaceAll(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const units = character.split("").map((unit) => unit.charCodeAt(0));
  const code = character.codePointAt(0) ?? 0;
  // JSON inside JSON doubles each backslash.
  const slashes = String.raw`\\{1,4}`;
  const itself = units.map((unit) => `\\u${unit.toString(16).padStart(4, "0")}`).join("");
  const forms = [
    [...Buffer.from(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`).join(""),
    units.map((unit) => `${slashes}u${hex(unit, 4)}`).join(""),
    `&(?:amp;)?(?:#0*${code}|#x${hex(code, 2)}|${ENTITIES[character] ?? `#${code}`});`,
    slashes + (ESCAPES[character] ?? itself),
    character === " " ? "[ +]" : itself,
  ];
  return `(?:${forms.join("|")})`;
}
