// What an Active Record model declares: its columns, associations and validations.
import type { FieldShape } from "@gatewright/project";
import pluralize from "pluralize";
import { readTables, type Table } from "./columns.js";
import { type Ancestry, type Constants, splitFile } from "./constants.js";
import { type Call, listValues, readText, underscore } from "./ruby.js";

export interface Association {
  /** The file of the model. */
  model: string;
  isList: boolean;
}

const ASSOCIATES = /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/;
/** These neither add an attribute nor change one's type. */
const HARMLESS =
  /^(belongs_to|has_(one|many)(_attached)?|has_and_\w+|validates?\w*|(before|after|around)_\w+|(default_)?scope|enum|include|extend|included|class_methods|private\w*|protected|attr_\w+|delegate|alias_attribute|accepts_nested_\w+|normalizes|encrypts|has_secure_\w+|primary_abstract_class|broadcasts\w*)$/;

export class Models {
  private readonly tables = new Map<string, Map<string, Table>>();

  constructor(private readonly constants: Constants) {}

  isModel(file: string): boolean {
    return this.constants.readAncestry(file).base === "ActiveRecord::Base";
  }

  findTable(file: string): Table | undefined {
    if (!this.isModel(file)) return undefined;
    const { bodies } = this.constants.readAncestry(file);
    const { home } = splitFile(file);
    const tables = this.tables.get(home) ?? readTables(this.constants.files, home);
    this.tables.set(home, tables);
    const text = bodies.map(({ node }) => node.text).join("\n");
    if (/table_name_(prefix|suffix)|def self\.table_name/.test(text)) return undefined;
    const named = /self\.table_name\s*=\s*(?:["':](\w+))?/.exec(text);
    if (named !== null) return tables.get(named[1] ?? "");
    // A subclass shares its parent's table. A namespace may give a prefix, so only the prefixed name is taken.
    const top = bodies.findLast(({ node }) => node.type === "class" && !/abstract_class/.test(node.text));
    return tables.get(
      splitFile(top?.file ?? "")
        .id.replace(/[^/_]+$/, pluralize.plural)
        .replaceAll("/", "_"),
    );
  }

  /** Undefined if it is no column. Empty if the model changes how it is read. */
  describeColumn(file: string, name: string): FieldShape | undefined {
    const column = this.findTable(file)?.get(name);
    if (column === undefined) return undefined;
    const ancestry = this.constants.readAncestry(file);
    const macros = listMacrosOn(name, ancestry);
    const { place, types } = column.shape;
    if (ancestry.methods.has(name) || macros.some((one) => one.name === "delegate" || !HARMLESS.test(one.name)))
      return { place };
    const isFilled = column.hasDefault || macros.some(demands);
    return {
      types: macros.some((one) => one.name === "enum") ? ["string"] : types,
      nullable: column.shape.nullable && isFilled ? undefined : column.shape.nullable,
      place,
    };
  }

  /** What `as_json` gives, unless the model has its own way. */
  describeRecord(file: string): FieldShape {
    const table = this.findTable(file);
    const { methods, macros, hasGemModule, bodies } = this.constants.readAncestry(file);
    const isOwn = ["as_json", "to_json", "serializable_hash", "attributes"].some((name) => methods.has(name));
    if (table === undefined || isOwn || macros.some(({ name }) => name === "devise")) return {};
    if (bodies.some(({ node }) => /ignored_columns|default_scope.*select/.test(node.text))) return {};
    // Rails leaves out the column that names a subclass.
    const names = [...table.keys()].filter((name) => name !== "type");
    return {
      types: ["object"],
      properties: Object.fromEntries(names.map((name) => [name, this.describeColumn(file, name) ?? {}])),
      hasAllProperties: !hasGemModule && !table.has("type") && macros.every(({ name }) => HARMLESS.test(name)),
      place: { file, line: bodies[0]?.node.line ?? 1 },
    };
  }

  /** What a parameter is that is assigned to this attribute. `required` is for a new record that nothing else fills. */
  describeInput(file: string, name: string): FieldShape | undefined {
    const shape = this.describeColumn(file, name);
    const ancestry = this.constants.readAncestry(file);
    const column = this.findTable(file)?.get(name);
    if (column === undefined || shape?.types === undefined || ancestry.methods.has(`${name}=`)) return undefined;
    const { hasDefault, isDecimal } = column;
    const macros = listMacrosOn(name, ancestry);
    const isEnum = macros.some((one) => one.name === "enum");
    const isDemanded =
      !hasDefault && macros.some(demands) && !ancestry.bodies.some(({ node }) => assigns(node.text, name));
    return {
      types: isDecimal ? ["number", "string"] : isEnum ? ["string", "integer"] : shape.types,
      required: isDemanded || undefined,
    };
  }

  findAssociation(file: string, name: string): Association | undefined {
    const { macros, methods } = this.constants.readAncestry(file);
    const macro = macros.find((one) => ASSOCIATES.test(one.name) && readText(one.args[0]) === name);
    if (macro === undefined || methods.has(name) || macro.options.has("polymorphic")) return undefined;
    const read = (...keys: string[]): string | undefined =>
      keys.flatMap((key) => macro.options.get(key) ?? []).map((node) => readText(node))[0];
    const isList = macro.name.endsWith("many");
    const usual = isList ? pluralize.singular(name) : name;
    const source = read("source");
    const className = read("class_name", "source_type") ?? (source && pluralize.singular(source)) ?? usual;
    const model = this.constants.resolve(className, macro);
    return model !== undefined && this.isModel(model) ? { model, isList } : undefined;
  }

  /** For a record whose model is not known: what every model that has such an association agrees on. */
  findAnyAssociation(name: string): Association | undefined {
    const { files } = this.constants;
    const pattern = new RegExp(`(belongs_to|has_one|has_many)[ (]:${name.replace(/\W/g, "")}\\b`);
    const owners = files.search(pattern).filter((file) => file.includes("app/models/"));
    const [first, ...others] = owners.flatMap((file) => this.findAssociation(file, name) ?? []);
    return others.every(({ model, isList }) => model === first?.model && isList === first.isList) ? first : undefined;
  }

  hasScope(file: string, name: string): boolean {
    return this.constants
      .readAncestry(file)
      .macros.some((one) => one.name === "scope" && readText(one.args[0]) === name);
  }
}

/** Whether Ruby source may give an attribute of this name a value. */
export function assigns(text: string, name: string): boolean {
  return new RegExp(
    `(\\.${name}|:${name}\\])\\s*(\\|\\|)?=[^=~]|(?<!\\w)${name}:(?!:)|(_attribute|_column)\\(?\\s*:${name}\\b`,
  ).test(text);
}

function listMacrosOn(name: string, { macros }: Ancestry): Call[] {
  return macros.filter(({ name: macro, args, options }) =>
    args.length === 0
      ? options.has(name)
      : listValues(macro === "enum" ? args.slice(0, 1) : args).some((node) => underscore(readText(node)) === name),
  );
}

function demands({ name, options }: Call): boolean {
  const isPresence = name === "validates_presence_of" || options.get("presence")?.type === "true";
  return isPresence && !["if", "unless", "on", "allow_nil", "allow_blank"].some((key) => options.has(key));
}
