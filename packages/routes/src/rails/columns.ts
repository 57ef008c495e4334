// The JSON that Active Record writes for each column of db/schema.rb or db/structure.sql.
import type { FieldShape, JsonType } from "@gatewright/project";
import type { ParsedFiles } from "../declarations/parsed-files.js";

export interface Column {
  shape: FieldShape;
  hasDefault: boolean;
  isDecimal: boolean;
}

export type Table = Map<string, Column>;

const TYPES: [RegExp, JsonType][] = [
  // A decimal is written as a string, so that it loses no digit.
  [/^(string|text|citext|uuid|inet|enum|date|datetime|time|timestamp\w*|decimal|numeric|character|varchar)$/, "string"],
  [/^(integer|smallint|bigint|(big)?serial)$/, "integer"],
  [/^(float|double|real)$/, "number"],
  [/^boolean$/, "boolean"],
];

/** Both files are written by a program, with one column to a line. */
export function readTables(files: ParsedFiles, home: string): Map<string, Table> {
  const ruby = `${home}db/schema.rb`;
  const file = files.has(ruby) ? ruby : `${home}db/structure.sql`;
  const tables = new Map<string, Table>();
  let table: Table | undefined;
  for (const [index, text] of files.read(file).split("\n").entries()) {
    const add = (name: string, kind: string, rest: string): void => {
      const type = TYPES.find(([pattern]) => pattern.test(kind))?.[1];
      const types: JsonType[] | undefined = /array: true|^[^']*\[\]/.test(rest) ? ["array"] : type && [type];
      const shape = { types, nullable: !/null: false|NOT NULL/.test(rest), place: { file, line: index + 1 } };
      table?.set(name, {
        shape,
        hasDefault: /default:|DEFAULT/.test(rest),
        isDecimal: /^(decimal|numeric)$/.test(kind),
      });
    };
    const [, name, options = ""] = /^\s*(?:create_table "|CREATE TABLE )(?:public\.)?"?([\w.]+)(.*)/.exec(text) ?? [];
    const inRuby = /^\s*t\.(?!index|\w+_constraint)(\w+) "(\w+)"(.*)/.exec(text);
    const inSql = file === ruby ? null : /^\s+"?([a-z_]\w*)"? ([\w.]+)(.*)/.exec(text);
    if (name !== undefined) {
      table = new Map();
      tables.set(name, table);
      const key = /primary_key: "(\w+)"/.exec(options)?.[1] ?? "id";
      if (file === ruby && !/\bid: false|primary_key: \[/.test(options))
        add(key, /\bid: (?:\{ type: )?:(\w+)/.exec(options)?.[1] ?? "bigint", "null: false, default:");
    } else if (/^\s*(end\b|\))/.test(text)) table = undefined;
    else if (inRuby !== null) add(inRuby[2] ?? "", inRuby[1] ?? "", inRuby[3] ?? "");
    else if (inSql !== null) add(inSql[1] ?? "", inSql[2] ?? "", inSql[3] ?? "");
  }
  return tables;
}
