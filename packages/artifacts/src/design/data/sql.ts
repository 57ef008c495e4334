// The DDL that designs show: CREATE, ALTER and DROP of tables, indexes and enum types.
import { splitList } from "../../markdown/inline.js";
import { joinNotes } from "../loose.js";
import { firstMark, readCell, readRemark } from "../marks.js";
import type { Column, Mark, Table } from "../model.js";
import { joinWords, unquote } from "../text.js";
import { createColumn, createTable, type Definitions, identifyTable } from "./definitions.js";
import { parseIndex } from "./indexes.js";

export const DDL = /\b(?:create (?:unique )?(?:table|index|type)|alter table|drop (?:table|index))\b/i;

/** What follows undoes the change, and is no part of the design's schema. */
const ROLLBACK = /^[ \t]*--[ \t+]*(?:migrate:|goose )?(?:down|roll ?back|revert|undo)\b/im;
const NAME = String.raw`((?:"[^"]+"|[\p{L}\d_$]+)(?:\.(?:"[^"]+"|[\p{L}\d_$]+))?)`;
const IF_EXISTS = "(?:if (?:not )?exists )?";
const CONSTRAINT_START =
  /(?:^| )(?=(?:not null|null|primary key|unique|default|references|check|constraint|generated|collate|auto_?increment|comment|on update)\b)/i;
const STRING = /\uE000(\d+)\uE001/g;
const COMMENT = / ?\uE002(\d+)\uE003/g;

const pattern = (source: string): RegExp => new RegExp(`^${source}$`, "isu");
const CREATE_TABLE = pattern(String.raw`create table ${IF_EXISTS}${NAME} ?\((.*)\)([^()]*)`);
const ALTER_TABLE = pattern(`alter table ${IF_EXISTS}(?:only )?${NAME} (.*)`);
const DROP_TABLE = pattern(`drop table ${IF_EXISTS}(.+?)(?: cascade| restrict)?`);
const CREATE_INDEX = pattern(`create (unique )?index (?:concurrently )?${IF_EXISTS}(?:${NAME} )??on ${NAME} ?(.*)`);
const DROP_INDEX = pattern(`drop index (?:concurrently )?${IF_EXISTS}${NAME}(?: on ${NAME})?`);
const CREATE_ENUM = pattern(String.raw`create type ${NAME} as enum ?\((.*)\)`);
const KEY = pattern(
  String.raw`(?:constraint ${NAME} )?(primary key|unique(?: key| index)?|foreign key|check|key|index|exclude)(?: ${NAME})? ?(\(.*)`,
);
const COLUMN = pattern(`${NAME}(?: (.*))?`);

/** `owner` is the table under whose heading the SQL stands. */
export function readSql(code: string, owner?: string): Definitions {
  const cut = code.search(ROLLBACK);
  const reader = new SqlReader(cut === -1 ? code : code.slice(0, cut), owner);
  const { tables, enums, unread } = reader;
  return { tables: [...tables.values()], enums, unread: cut === -1 ? unread : [...unread, code.slice(cut).trim()] };
}

class SqlReader {
  readonly tables = new Map<string, Table>();
  readonly enums: Definitions["enums"] = [];
  readonly unread: string[] = [];
  /** Strings and comments are set aside, since they may hold any character. */
  private readonly asides: string[] = [];

  constructor(
    code: string,
    private readonly owner: string | undefined,
  ) {
    const masked = code
      .replaceAll(/^[ \t]*--[ \t+]*(?:migrate:|goose )?up[ \t]*$/gim, "")
      .replaceAll(/'(?:[^'\n]|'')*'|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|\$\$[\s\S]*?(?:\$\$|$)/g, (aside) => {
        const place = this.asides.push(aside) - 1;
        return /^['$]/.test(aside) ? `\uE000${place}\uE001` : `\uE002${place}\uE003`;
      })
      .replaceAll(/([,;])[ \t]*(\uE002\d+\uE003)/g, " $2$1")
      .replaceAll("`", "")
      .replaceAll(/\s+/g, " ");
    for (const statement of splitList(masked, /;/g)) {
      if (!this.readStatement(statement) && !/^(?:begin|commit)$/i.test(statement))
        this.unread.push(
          `${this.restore(statement.replaceAll(COMMENT, (_, place) => ` /* ${this.readComment(place)} */`)).trim()};`,
        );
    }
  }

  private readStatement(statement: string): boolean {
    const [lead = ""] = /^(?: ?\uE002\d+\uE003)*/.exec(statement) ?? [];
    const body = statement.slice(lead.length).trim();
    const [, name, definitions, options] = CREATE_TABLE.exec(body) ?? [];
    if (name !== undefined) {
      const said = readRemark(this.takeComments(`${lead}${options}`).comment);
      const table = this.open(name, said.mark);
      this.addNotes(table, said.rest, this.restore(this.takeComments(options ?? "").sql));
      for (const definition of splitList(definitions ?? "", /,/g)) this.readDefinition(table, definition, {});
      return true;
    }
    const [, altered, actions = ""] = ALTER_TABLE.exec(body) ?? [];
    if (altered !== undefined) {
      const table = this.open(altered, { change: "modified" });
      this.addNotes(table, readRemark(this.takeComments(lead).comment).rest);
      for (const action of splitList(actions, /,/g)) this.readAction(table, action);
      return true;
    }
    const { sql, comment } = this.takeComments(statement);
    const subject = this.readSmallStatement(sql);
    if (subject !== undefined) this.addNotes(subject, readRemark(comment).rest);
    return subject !== undefined;
  }

  private readSmallStatement(sql: string): { notes: string } | undefined {
    const [, dropped] = DROP_TABLE.exec(sql) ?? [];
    // A table that is dropped and created anew is there afterwards, so `open` takes the mark off again.
    if (dropped !== undefined)
      return splitList(dropped).map((name) => Object.assign(this.open(name, {}), { change: "removed" }))[0];
    const [, typeName, values] = CREATE_ENUM.exec(sql) ?? [];
    if (typeName !== undefined) {
      const listed = splitList(values ?? "").map((value) => unquote(this.restore(value)));
      this.enums.push({ name: readName(typeName), unchanged: false, notes: "", values: listed });
      return this.enums.at(-1);
    }
    const [, unique = "", indexName = "", on, keys] = CREATE_INDEX.exec(sql) ?? [];
    const index =
      on === undefined
        ? undefined
        : parseIndex(`${unique}${readName(indexName)} ${this.restore(keys ?? "").replaceAll('"', "")}`);
    if (on !== undefined && index !== undefined) {
      const table = this.open(on, { change: "modified" });
      table.indexes.push(index);
      return table;
    }
    const [, gone, from] = DROP_INDEX.exec(sql) ?? [];
    const holder = from ?? this.owner ?? (this.tables.size === 1 ? [...this.tables.values()][0]?.name : undefined);
    if (gone === undefined || holder === undefined) return undefined;
    const table = this.open(holder, { change: "modified" });
    table.indexes.push({ name: readName(gone), columns: [], unique: false, change: "removed" });
    return table;
  }

  private readDefinition(table: Table, definition: string, mark: Mark): void {
    const { sql, comment } = this.takeComments(definition);
    const [, named, kind, indexName, rest = ""] = KEY.exec(sql) ?? [];
    // `key varchar(20)` is a column.
    if (kind !== undefined && !/^\(\d/.test(rest)) {
      if (!this.readKey(table, kind.toLowerCase(), named ?? indexName, rest, mark))
        this.addNotes(table, `\`${this.restore(sql)}\``);
      this.addNotes(table, readRemark(comment).rest);
      return;
    }
    const [, name, text = ""] = COLUMN.exec(sql) ?? [];
    if (name === undefined) {
      this.addNotes(table, /\w/.test(sql) ? `\`${this.restore(sql)}\`` : "", comment);
      return;
    }
    const start = text.search(CONSTRAINT_START);
    const said = readCell(comment);
    const constraints = start === -1 ? "" : text.slice(start).replaceAll(/\bconstraint \S+ /gi, "");
    const [reference = "", target = "", key] =
      new RegExp(String.raw`\breferences ${NAME}(?: ?\(([^()]+)\))?`, "iu").exec(constraints) ?? [];
    table.columns.push(
      createColumn(readName(name), {
        type: this.restore(start === -1 ? text : text.slice(0, start)).replace(/^"(.*)"$/, "$1"),
        constraints: this.restore(constraints.replace(reference, "").replaceAll(/ +/g, " ").trim()),
        fk: joinWords([readName(target), key && readName(key)], "."),
        ...firstMark(said.mark, mark),
        ...(said.rest !== "" && { extra: { Description: said.rest } }),
      }),
    );
  }

  private readKey(table: Table, kind: string, name: string | undefined, rest: string, mark: Mark): boolean {
    if (kind === "check") {
      this.addNotes(table, `\`CHECK ${this.restore(rest)}\``);
      return true;
    }
    const [, listed = "", after = ""] = /^\(([^()]*)\) ?(.*)$/.exec(rest) ?? [];
    const keys = splitList(listed).map((each) => readName(each.replace(/ (?:asc|desc)$/i, "")));
    const [, target, key, actions = ""] =
      new RegExp(String.raw`^references ${NAME}(?: ?\(([^(),]+)\))? ?(.*)$`, "iu").exec(after) ?? [];
    if (kind === "foreign key" && keys.length === 1 && target !== undefined) {
      const column = this.addConstraint(table, keys[0] ?? "", actions);
      column.fk = joinWords([readName(target), key && readName(key)], ".");
      return true;
    }
    if (keys.length === 0 || after !== "" || kind === "foreign key" || kind === "exclude") return false;
    if (kind === "primary key") for (const each of keys) this.addConstraint(table, each, "PRIMARY KEY");
    else if (kind === "unique" && keys.length === 1) this.addConstraint(table, keys[0] ?? "", "UNIQUE");
    else
      table.indexes.push({
        name: name === undefined ? null : readName(name),
        columns: keys,
        unique: kind.startsWith("unique"),
        ...mark,
      });
    return true;
  }

  private readAction(table: Table, action: string): void {
    const { sql, comment } = this.takeComments(action);
    const match = (source: string): string[] => pattern(source).exec(sql)?.slice(1) ?? [];
    const [added] = match(`(add (?:column )?${IF_EXISTS}).*`);
    const [modified] = match("(modify (?:column )?).*");
    const opening = added ?? modified;
    if (opening !== undefined) {
      const asides = action.match(COMMENT)?.join("") ?? "";
      this.readDefinition(table, sql.slice(opening.length) + asides, {
        change: added === undefined ? "modified" : "new",
      });
      return;
    }
    const [dropped] = match(`drop (?:column )?${IF_EXISTS}(?!constraint )${NAME}(?: cascade| restrict)?`);
    const [from, to] = match(`rename (?:column )?${NAME} to ${NAME}`);
    const [renamed] = match(`rename to ${NAME}`);
    const [altered, how = ""] = match(`alter (?:column )?${NAME} (.*)`);
    if (dropped !== undefined) table.columns.push(createColumn(readName(dropped), { change: "removed" }));
    else if (from !== undefined && to !== undefined)
      table.columns.push(createColumn(readName(to), { change: "renamed", renamedFrom: readName(from) }));
    else if (renamed !== undefined) {
      Object.assign(table, { name: readName(renamed), change: "renamed", renamedFrom: table.name });
      this.tables.delete(identifyTable({ name: table.renamedFrom ?? "" }));
      this.tables.set(identifyTable(table), table);
    } else if (altered !== undefined) this.alterColumn(table, readName(altered), how);
    else this.addNotes(table, `\`${this.restore(sql)}\``);
    this.addNotes(table, readRemark(comment).rest);
  }

  private alterColumn(table: Table, name: string, how: string): void {
    const type = /^(?:set data )?type (.*?)(?: using .*)?$/i.exec(how)?.[1];
    const column = this.addConstraint(table, name, "");
    // A later statement overrules what the column was added with.
    const overruled = /null/i.test(how)
      ? /,? ?\b(?:not null|nullable|(?<!default )null)\b/i
      : /default/i.test(how)
        ? /,? ?\bdefault (?:'[^']*'|[^\s,]+)/i
        : "";
    column.constraints = column.constraints.replace(overruled, "").replace(/^,? /, "");
    if (type !== undefined) column.type = this.restore(type);
    else
      this.addConstraint(
        table,
        name,
        how
          .replace(/^drop not null$/i, "nullable")
          .replace(/^drop default$/i, "no default")
          .replace(/^set /i, ""),
      );
  }

  private addConstraint(table: Table, name: string, constraint: string): Column {
    const known = table.columns.findLast((column) => column.name.toLowerCase() === name.toLowerCase());
    const column = known ?? createColumn(name, { change: "modified" });
    if (known === undefined) table.columns.push(column);
    column.constraints = joinWords([column.constraints, this.restore(constraint)]);
    return column;
  }

  private open(typed: string, mark: Mark): Table {
    const name = readName(typed);
    const known = this.tables.get(identifyTable({ name }));
    const table = known === undefined || known.change === "removed" ? createTable(name, mark) : known;
    this.tables.set(identifyTable(table), table);
    return table;
  }

  private addNotes(subject: { notes: string }, ...notes: string[]): void {
    subject.notes = joinNotes(subject.notes, ...notes.filter((note) => /\w/.test(note)).map((note) => `- ${note}`));
  }

  private takeComments(text: string): { sql: string; comment: string } {
    const comments = [...text.matchAll(COMMENT)].map(([, place = ""]) => this.readComment(place));
    return { sql: text.replaceAll(COMMENT, "").trim(), comment: joinWords(comments) };
  }

  private readComment(place: string): string {
    return (this.asides[Number(place)] ?? "")
      .replaceAll(/^--+|^\/\*|\*\/$/g, "")
      .replaceAll(/\s+/g, " ")
      .trim();
  }

  private restore(text: string): string {
    return text.replaceAll(STRING, (_, place: string) => this.asides[Number(place)] ?? "");
  }
}

function readName(name: string): string {
  return name.replaceAll('"', "").trim();
}
