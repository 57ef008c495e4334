import { posix } from "node:path";
import { type DeclaredFunction, listFunctions } from "@gatewright/syntax";
import { formatPlace, type Place, type Sources } from "./sources.js";

type Located = DeclaredFunction & { place: Place };

export type FunctionMatch =
  | { kind: "declared"; functions: [Located, ...Located[]] }
  | { kind: "missing"; found: string }
  | { kind: "unknown"; reason: string };

const CODE =
  /\.(?:[cm]?[jt]sx?|py|go|java|rb|php|cs|rs|kts?|scala|swift|exs?|erl|clj|dart|lua|hs|ml|r|pl|c|cc|cpp|h|hpp|sh|sql|vue|svelte|astro)$/i;

/** Says where the project declares a function. Only the files that hold its name are parsed. */
export class FunctionTable {
  private readonly texts: Map<string, string>;
  private readonly parsed = new Map<string, Located[] | null>();

  constructor({ files, projectFiles, read }: Sources) {
    // The backend's files come first, though a design may name a function of any layer.
    const code = [...new Set([...files, ...projectFiles])].filter((file) => CODE.test(file));
    this.texts = new Map(code.map((file) => [file, read(file)]));
  }

  /** With `isStrict`, a method of some class does not stand for a name that has no owner. */
  async match(qualified: string, isStrict: boolean): Promise<FunctionMatch> {
    const [name = "", owner] = qualified.split(/\.|#|::/).reverse();
    const namesakes: Located[] = [];
    let unread: string | undefined;
    for (const file of this.listFiles(name)) {
      const functions = await this.parse(file);
      if (functions === null) unread ??= file;
      namesakes.push(...(functions ?? []).filter((one) => one.name === name));
    }
    const free = namesakes.filter((one) => one.owner === null);
    const fitting =
      owner === undefined
        ? free.length > 0 || isStrict
          ? free
          : namesakes
        : namesakes.filter((one) => belongsTo(one, owner));
    const [first, ...others] = fitting.filter(({ parameters }) => parameters !== null);
    if (first !== undefined) return { kind: "declared", functions: [first, ...others] };

    const [bound] = fitting;
    if (bound !== undefined)
      return {
        kind: "unknown",
        reason: `${formatPlace(bound.place)} gives the name to a value that is made elsewhere`,
      };
    if (unread !== undefined) return { kind: "unknown", reason: `${unread} names it, and could not be parsed` };
    const [other] = namesakes;
    if (other === undefined) return { kind: "missing", found: "no function has this name" };
    const place = formatPlace(other.place);
    return owner !== undefined && this.listFiles(owner).length > 0
      ? { kind: "unknown", reason: `${place} declares ${name}, and ${owner} may inherit it or be an instance` }
      : { kind: "missing", found: `only ${other.owner === null ? "" : `${other.owner}.`}${name} at ${place}` };
  }

  private listFiles(word: string): string[] {
    return [...this.texts].flatMap(([file, text]) => (text.includes(word) ? [file] : []));
  }

  private async parse(file: string): Promise<Located[] | null> {
    if (!this.parsed.has(file)) {
      const functions = await listFunctions(file, this.texts.get(file) ?? "");
      this.parsed.set(file, functions?.map((one) => ({ ...one, place: { file, line: one.line } })) ?? null);
    }
    return this.parsed.get(file) ?? null;
  }
}

/** `Mailer.send` and `mailer.send` may name a class, an object, a module or a package. */
function belongsTo({ owner, place }: Located, qualifier: string): boolean {
  const { name, dir } = posix.parse(place.file);
  const homes = owner === null ? (/^[A-Z]/.test(qualifier) ? [] : [name, posix.basename(dir)]) : [owner];
  const fold = (word: string): string => word.replaceAll(/[_-]/g, "").toLowerCase();
  return homes.some((home) => fold(home) === fold(qualifier));
}
