import type { Dialect } from "../engines/engine.js";
import type { Locator } from "../migrations/locate.js";

/** A file that declares the schema. It is turned into tables, so that one comparison serves it and the migrations. */
export interface SchemaFile {
  /** `schema.prisma`, `schema.rb` or `schema.ts`, whatever the file is called. */
  label: string;
  path: string;
  /** In the file's own word, such as `postgresql`. */
  dialect: string | null;
  /** Where and why it could not be read. */
  problem: string | null;
  /** The last migration that it claims to include. */
  version?: { value: string; line: number };
  translate(dialect: Dialect): Declaration;
}

/** `existence` is that of the table or the column. `keys` are indexes, and primary, unique and foreign keys. */
export type Aspect = "existence" | "type" | "nullability" | "default" | "keys" | "checks" | "stamp";

export interface Declaration {
  statements: string[];
  locator: Locator;
  /** Whether the file cannot say this, or says it in a way that was not understood. */
  isSilentOn(aspect: Aspect, table: string, column: string | null): boolean;
}
