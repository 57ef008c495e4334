import type { Problem } from "../diagnostic.js";
import type { DataPath } from "../equality.js";
import type { Report, Source } from "../markdown/source.js";
import type { Keys } from "../parts/frontmatter.js";
import type { Fields } from "../parts/part.js";
import type { Members, RecordOf } from "../parts/record.js";

/** What tells a kind when the path does not. Names are folded: lower-case letters and digits. */
export interface Signs {
  /** The frontmatter's keys. */
  keys: string[];
  /** The first heading. */
  title: string;
  headings: string[];
  /** The lines outside fences and comments, without bullets, as they are written. */
  lines: string[];
  /** The lines inside fences. */
  fenced: string[];
}

/** Reports a problem at the place where the value at `path` was read. */
export type Flag = (problem: Problem, path: DataPath) => void;

export interface Kind<Data = Fields> {
  /** One sentence on what the file is for. */
  summary: string;
  /** The usual path's end, with forward slashes. */
  path?: RegExp;
  /** The frontmatter's `phase`. The first is written, and the others are read. */
  phases?: readonly (string | number)[];
  recognises?(signs: Signs): boolean;
  /** The heading of a new file. */
  title: string;
  keys?: Keys;
  /** Frontmatter that is written in place of `phase`, and is not part of the data. */
  constants?(root: Fields): Fields;
  /** Called when a file of this kind is first read, so that a start pays for no other kind. */
  body(): Members;
  mayBeEmpty?: boolean;
  /** It stands inside someone else's text, whose own faults and title are not our concern. */
  isGuest?: boolean;
  /** Checks that need the source text. */
  inspect?(source: Source, report: Report): void;
  /** Checks of meaning. */
  check?(data: Data, flag: Flag): void;
  /** Recomputes what is derived from the rest. */
  repair?(data: Data): Data;
}

type KeyValues<K extends Keys> = { [Name in keyof K]: K[Name]["field"]["blank"] };
type Frontmatter<K extends Keys> = string extends keyof K ? unknown : KeyValues<K> & { otherKeys: Fields };
type Flatten<T> = { [Name in keyof T]: T[Name] };
type DataOf<K extends Keys, M extends Members> = Flatten<Frontmatter<K> & { title: string } & RecordOf<M>>;

export function defineKind<M extends Members, K extends Keys = Keys>(
  kind: Omit<Kind<NoInfer<DataOf<K, M>>>, "keys" | "body"> & { keys?: K; body(): M },
): Kind<DataOf<K, M>> {
  return kind;
}

/** A KAIROS file by its name, also as a review loop's copy or a recheck. */
export function named(stem: string): RegExp {
  return new RegExp(`(?:^|/)${stem}(?:-recheck)?(?:-iter\\d+)?\\.md$`, "i");
}
