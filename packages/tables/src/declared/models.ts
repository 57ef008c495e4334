// What the readers of schema.rb and schema.ts have in common.
import type { Dialect } from "../engines/engine.js";
import type { Place } from "../place.js";
import { quoteName, quoteString } from "../sql-text.js";
import type { Aspect, Declaration } from "./schema-file.js";

export interface ModelColumn {
  name: string;
  /** Its type and constraints, as SQL. */
  definition: string;
  place: Place;
  silentOn: Aspect[];
}

export interface ModelLink {
  columns: string[];
  table: string;
  targets: string[];
  onDelete: string | null;
  onUpdate: string | null;
}

export interface Model {
  name: string;
  place: Place;
  columns: ModelColumn[];
  /** Such as `PRIMARY KEY (…)` and `CHECK (…)`. */
  constraints: string[];
  /** Each key is SQL. */
  indexes: { keys: string[]; unique: boolean; where: string | null }[];
  links: ModelLink[];
  /** `existence`: it may have more columns. */
  silentOn: Aspect[];
}

export interface Models {
  models: Model[];
  /** PostgreSQL's enum types, with their values. */
  enums: Map<string, string[]>;
  /** False when the file may have tables that were not found. */
  isWhole: boolean;
}

const EXTENSIONS: [RegExp, string][] = [
  [/ citext\b/i, "citext"],
  [/uuid_generate_/, "uuid-ossp"],
  [/ (vector|halfvec|sparsevec)\b/, "vector"],
  [/ ltree\b/, "ltree"],
  [/ hstore\b/, "hstore"],
];

export function listExtensionStatements(statements: string[], dialect: Dialect): string[] {
  const needed = EXTENSIONS.filter(([use]) => dialect === "postgres" && statements.some((sql) => use.test(sql)));
  return needed.map(([, name]) => `CREATE EXTENSION "${name}"`);
}

export function createModel(name: string, place: Place): Model {
  return { name, place, columns: [], constraints: [], indexes: [], links: [], silentOn: [] };
}

export function declareModels({ models, enums, isWhole }: Models, dialect: Dialect, path: string): Declaration {
  const statements = [...enums].map(
    ([name, values]) => `CREATE TYPE ${quoteName(name)} AS ENUM (${values.map(quoteString)})`,
  );
  const later: string[] = [];
  for (const { name, columns, constraints, indexes, links } of models) {
    const table = quoteName(name);
    const keys = links.map(translateLink);
    // The other table has to exist first, and SQLite cannot add a key later.
    if (dialect !== "sqlite") later.push(...keys.map((key) => `ALTER TABLE ${table} ADD ${key}`));
    const parts = [...columns.map((column) => `${quoteName(column.name)} ${column.definition}`), ...constraints];
    statements.push(`CREATE TABLE ${table} (${[...parts, ...(dialect === "sqlite" ? keys : [])].join(", ")})`);
    for (const { keys: indexed, unique, where } of indexes) {
      const index = `${unique ? "UNIQUE " : ""}INDEX declared_${statements.length}`;
      statements.push(`CREATE ${index} ON ${table} (${indexed.join(", ")})${where === null ? "" : ` WHERE ${where}`}`);
    }
  }

  const byName = new Map(models.map((model) => [model.name.toLowerCase(), model]));
  const find = (table: string, name: string | null): [Model | undefined, ModelColumn | undefined] => {
    const model = byName.get(table.toLowerCase());
    return [model, model?.columns.find((column) => column.name.toLowerCase() === name?.toLowerCase())];
  };
  const locate = (table: string, name: string | null = null): Place => {
    const [model, column] = find(table, name);
    return column?.place ?? model?.place ?? { file: path, line: null };
  };
  return {
    statements: [...listExtensionStatements(statements, dialect), ...statements, ...later],
    locator: { table: locate, column: locate, index: (table) => locate(table) },
    isSilentOn(aspect, table, name) {
      const [model, column] = find(table, name);
      if (model === undefined) return !isWhole;
      if (aspect === "existence") return name !== null && column === undefined && model.silentOn.includes(aspect);
      return model.silentOn.includes(aspect) || column?.silentOn.includes(aspect) === true;
    },
  };
}

function translateLink({ columns, table, targets, onDelete, onUpdate }: ModelLink): string {
  return [
    `FOREIGN KEY (${columns.map(quoteName)}) REFERENCES ${quoteName(table)} (${targets.map(quoteName)})`,
    ...(onDelete === null ? [] : [`ON DELETE ${onDelete}`]),
    ...(onUpdate === null ? [] : [`ON UPDATE ${onUpdate}`]),
  ].join(" ");
}
