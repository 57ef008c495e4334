// What an Eloquent model declares: its attributes with their casts, and its relations.
import type { FieldShape, JsonType } from "@gatewright/project";
import pluralize from "pluralize";
import { findNodes, type Located, placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { readTable, type Table } from "./columns.js";
import { listReturned, listValues, readArray, readChain } from "./php.js";
import type { PhpProject } from "./php-project.js";

/** Without a cast, the driver decides what a boolean or a decimal is, so those have no type here. */
const COLUMNS: [RegExp, JsonType][] = [
  [
    /^(string|char|(tiny|medium|long)?[tT]ext|(foreign)?[uU][ul]id|enum|ipAddress|(date|dateTime|time|timestamp)(Tz)?)$/,
    "string",
  ],
  [/^(\w*[iI]nteger|\w*[iI]ncrements|foreignId)$/, "integer"],
];
const CASTS: [RegExp, JsonType][] = [
  [/^(int|integer|timestamp)$/, "integer"],
  [/^(real|float|double)$/, "number"],
  [/^bool(ean)?$/, "boolean"],
  [/^(string|hashed|encrypted|decimal:\d+|(immutable_)?date(time)?(:.*)?)$/, "string"],
];
const TO_ONE = /^(belongsTo|hasOne|hasOneThrough|morphOne)$/;
const TO_MANY = /^(hasMany|belongsToMany|hasManyThrough|morphMany|morphToMany|morphedByMany)$/;

export class Models {
  private readonly tables = new Map<string, Table | undefined>();

  constructor(private readonly project: PhpProject) {}

  isModel(type: Located): boolean {
    return this.project
      .readLineage(type)
      .outside.some((one) => /Eloquent\\(Model|Relations\\Pivot)$|Auth\\User$/.test(one));
  }

  /** An accessor, as in `getDueAttribute()` or `due(): Attribute`. */
  findAccessor(type: Located, name: string): Located | undefined {
    const plain = name.replaceAll("_", "");
    const modern = this.project.findMethod(type, plain);
    return (
      this.project.findMethod(type, `get${plain}Attribute`) ??
      (modern?.node.field("return_type")?.text.endsWith("Attribute") ? modern : undefined)
    );
  }

  /** Undefined if it is neither a column nor cast. */
  describeAttribute(type: Located, name: string): FieldShape | undefined {
    const { project } = this;
    const column = this.findTable(type)?.get(name);
    const { casts, isWhole } = this.readCasts(type);
    const cast = casts.get(name);
    if (column === undefined && cast === undefined) return undefined;
    const place = cast ? placeOf(cast) : column?.place;
    const translates = this.listNames(type, "translatable")?.includes(name);
    if (this.findAccessor(type, name) || translates || project.findMethod(type, "getAttribute") || (!cast && !isWhole))
      return { place };
    const text = cast ? project.readText(cast.file, cast.node) : (column?.kind ?? "");
    const backing = text.startsWith("\\")
      ? /^enum \w+\s*:\s*(string|int)\b/.exec(project.findClass(text, type.file)?.node.text ?? "")?.[1]
      : undefined;
    const isDate = /date|time/i.test(text) && project.findMethod(type, "serializeDate")?.node.text.includes("imestamp");
    const found = isDate ? undefined : (cast ? CASTS : COLUMNS).find(([pattern]) => pattern.test(backing ?? text))?.[1];
    // Eloquent fills in its own timestamps.
    const nullable = /^(cre|upd)ated_at$/.test(name) ? undefined : column?.isNullable;
    return { types: found && [found], nullable, place };
  }

  /** What `toArray()` gives. Loaded relations and counts come on top, so the list is never whole. */
  describeRecord(type: Located): FieldShape {
    const { project } = this;
    const [hidden = [], visible = []] = ["hidden", "visible"].map((name) => this.listNames(type, name));
    const { types } = project.readLineage(type);
    const isOwn = types.some(({ node }) =>
      /function (toArray|jsonSerialize|attributesToArray|getHidden)\(|(make|set)Hidden|#\[(Hidden|Visible)/.test(
        node.text,
      ),
    );
    if (isOwn || [...hidden, ...visible].some((name) => name.includes(UNKNOWN))) return {};
    const names = [...(this.findTable(type)?.keys() ?? [])].filter(
      (name) => !hidden.includes(name) && (visible.length === 0 || visible.includes(name)),
    );
    const properties = Object.fromEntries(names.map((name) => [name, this.describeAttribute(type, name) ?? {}]));
    return { types: ["object"], properties, place: placeOf(type) };
  }

  findRelation(type: Located, name: string): { type: Located; isList: boolean } | undefined {
    const method = this.project.findMethod(type, name);
    const [node, ...others] = method ? listReturned(method.node) : [];
    const [call] = node && others.length === 0 ? readChain(node).calls : [];
    if (method === undefined || call === undefined || !(TO_ONE.test(call.name) || TO_MANY.test(call.name)))
      return undefined;
    const related = this.project.findClass(this.project.readText(method.file, call.args[0]), method.file);
    return related && { type: related, isList: TO_MANY.test(call.name) };
  }

  /** The model of the only user provider in config/auth.php, or else the default one. */
  findUser(near: string): Located | undefined {
    const { project } = this;
    const file = `${project.findHome(near)}config/auth.php`;
    const named = project.files.has(file)
      ? findNodes(project.files.tree(file).root, /^class_constant_access_expression$/)
      : [];
    const [name = "App\\Models\\User", ...others] = new Set(named.map((node) => project.readText(file, node)));
    return others.length === 0 ? project.findClass(name, near) : undefined;
  }

  private findTable(type: Located): Table | undefined {
    const { project } = this;
    if (!this.tables.has(type.file)) {
      const named = project.findValue(type, "$table");
      const usual = (type.node.field("name")?.text ?? "")
        .replace(/(?<=.)(?=[A-Z])/g, "_")
        .toLowerCase()
        .replace(/[^_]+$/, pluralize.plural);
      const name = named ? project.readText(named.file, named.node) : usual;
      const isComputed =
        name.includes(UNKNOWN) || project.findMethod(type, "getTable") || type.node.text.includes("#[Table");
      this.tables.set(type.file, isComputed ? undefined : readTable(name, project.findHome(type.file), project));
    }
    return this.tables.get(type.file);
  }

  /** Those of `casts()` win over those of `$casts`. */
  private readCasts(type: Located): { casts: Map<string, Located>; isWhole: boolean } {
    const { project } = this;
    const method = project.findMethod(type, "casts");
    const returned = method ? listReturned(method.node).map((node = method.node) => ({ file: method.file, node })) : [];
    const lists = [project.findValue(type, "$casts") ?? [], returned].flat();
    const entries = lists.flatMap(({ file, node }) =>
      (readArray(node) ?? [{ value: node }]).map(
        ({ key, value }) => [project.readText(file, key), { file, node: value }] as const,
      ),
    );
    const isMerged = project.readLineage(type).types.some(({ node }) => /mergeCasts\(|->casts\[/.test(node.text));
    return { casts: new Map(entries), isWhole: !isMerged && entries.every(([name]) => !name.includes(UNKNOWN)) };
  }

  private listNames(type: Located, property: string): string[] | undefined {
    const list = this.project.findValue(type, `$${property}`);
    return list && listValues([list.node]).map((node) => this.project.readText(list.file, node));
  }
}
