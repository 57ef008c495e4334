// A model's fields, as a `ModelSerializer` takes them over (rest_framework/utils/field_mapping.py).
import type { FieldShape } from "@gatewright/project";
import { findNodes, type Located, placeOf } from "../declarations/parsed-files.js";
import { describeAnnotation, describeType, type Field, type Options, readOptions } from "./fields.js";
import { type Call, getArgument, readCall, readString } from "./python.js";
import { getLastName, type PythonProject } from "./python-project.js";

interface Column extends Located {
  call: Call;
  /** Django's name for its class. Empty for a class of the project's or of another library. */
  kind: string;
}

const RELATION = /^(ForeignKey|OneToOneField|ManyToManyField)$/;

export class Model {
  private readonly columns = new Map<string, Column>();

  private constructor(
    private readonly type: Located,
    private readonly project: PythonProject,
  ) {
    for (const name of project
      .readLineage(type)
      .own.toReversed()
      .flatMap((one) => project.listOwnNames(one))) {
      const value = project.findAttribute(type, name);
      const call = readCall(value?.node);
      if (
        value === undefined ||
        call === undefined ||
        /Manager|as_manager|^Generic(Relation|ForeignKey)$|property$/.test(
          call.callee.text.replace(/^.*\.(?=Generic)/, ""),
        )
      )
        continue;
      const meaning = project.resolve(value.file, call.callee);
      const kind = meaning.kind === "library" && meaning.name.startsWith("django.") ? getLastName(meaning.name) : "";
      this.columns.set(name, { ...value, call, kind });
    }
  }

  /** From the class, or from a name such as `"shop.Order"`. */
  static find(reference: Located | undefined, project: PythonProject): Model | undefined {
    if (reference === undefined) return undefined;
    const meaning = project.resolve(reference.file, reference.node);
    if (meaning.kind === "class") return new Model(meaning, project);
    const name = /(\w+)$/.exec(readString(reference.node) ?? "")?.[1];
    const [file, ...others] =
      name === undefined
        ? []
        : project.files.search(new RegExp(`^class ${name}\\(`, "m")).filter((one) => one.includes("models"));
    const node =
      file &&
      findNodes(project.files.tree(file).root, /^class_definition$/, /_definition$/).find(
        (one) => one.field("name")?.text === name,
      );
    return file && node && others.length === 0 ? new Model({ file, node }, project) : undefined;
  }

  /** It inherits no field from a library. */
  get isWhole(): boolean {
    return this.project.readLineage(this.type).outside.every((name) => /^django\..*\.Model$/.test(name));
  }

  listNames(): string[] {
    return [...(this.findKey() ? [] : ["id"]), ...this.columns.keys()];
  }

  describeKey(): FieldShape {
    const key = this.findKey();
    return key ? describeType(key.kind, true, this.project) : this.isWhole ? { types: ["integer"] } : {};
  }

  /** `relation` is the type that the serializer gives related objects, if not their key. */
  describe(name: string, isResponse: boolean, relation?: "object" | "string"): Field | undefined {
    const { project } = this;
    const column = this.columns.get(name);
    if (column === undefined) {
      if (name === "id" || name === "pk")
        return { shape: { ...this.describeKey(), place: placeOf(this.type) }, isReadOnly: true };
      const property = project.findAttribute(this.type, name);
      if (property?.node.type !== "function_definition") return undefined;
      return {
        shape: { ...describeAnnotation(property.node.field("return_type")?.text), place: placeOf(property) },
        isReadOnly: true,
      };
    }
    const { file, call, kind } = column;
    if (kind === "" || call.isOpen) return { shape: { place: placeOf(column) } };
    const isSet = (keyword: string): boolean => call.named.get(keyword)?.text === "True";
    const target = getArgument(call, 0, "to");
    const related = (): FieldShape =>
      (readString(target) === "self" ? this : Model.find(target && { file, node: target }, project))?.describeKey() ??
      {};
    const single = !RELATION.test(kind)
      ? describeType(kind, isResponse, project)
      : relation
        ? { types: [relation] }
        : call.named.has("to_field")
          ? {}
          : related();
    const isOptional = call.named.has("default") || isSet("blank") || isSet("null");
    // A field of a unique set is required all the same, in some versions of the framework.
    const isUnique = new RegExp(`(unique_together|UniqueConstraint)[^]*["']${name}["']`).test(
      project.findAttribute(this.type, "Meta")?.node.text ?? "",
    );
    const shape: FieldShape = {
      ...(kind === "ManyToManyField" ? { types: ["array"], items: single } : single),
      required: isOptional && isUnique ? undefined : !isOptional,
      nullable: isSet("null"),
      minimum: kind.startsWith("Positive") && !call.named.has("validators") ? 0 : undefined,
      place: placeOf(column),
    };
    const options: Options = new Map(
      [...call.named].filter(([key]) => /^(max_length|choices)$/.test(key)).map(([key, node]) => [key, { file, node }]),
    );
    for (const validator of findNodes(call.named.get("validators"), /^call$/).flatMap((node) => readCall(node) ?? [])) {
      const [, side, what] = /^(Min|Max)(Value|Length)Validator$/.exec(validator.name) ?? [];
      if (side && validator.args[0]) options.set(`${side}_${what}`.toLowerCase(), { file, node: validator.args[0] });
    }
    const isFixed =
      isSet("auto_now") ||
      isSet("auto_now_add") ||
      call.named.get("editable")?.text === "False" ||
      call.named.has("through");
    return readOptions(
      { shape, isReadOnly: isFixed || kind.endsWith("AutoField") || (relation === "object" && RELATION.test(kind)) },
      options,
      project,
    );
  }

  private findKey(): Column | undefined {
    return [...this.columns.values()].find(({ call }) => call.named.get("primary_key")?.text === "True");
  }
}
