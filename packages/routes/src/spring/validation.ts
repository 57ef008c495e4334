import type { FieldShape } from "@gatewright/project";
import { boundSize } from "../interpreter/shapes.js";
import { textsOf } from "../interpreter/values.js";
import { readAttribute } from "./annotations.js";
import type { Reading } from "./jackson.js";
import type { Annotation, TypeReference } from "./java/declarations.js";

const SIGNS: Record<string, FieldShape> = {
  Positive: { exclusiveMinimum: 0 },
  PositiveOrZero: { minimum: 0 },
  Negative: { exclusiveMaximum: 0 },
  NegativeOrZero: { maximum: 0 },
};
const SETS_NO_RULE = /^(Json\w+|Schema|Api\w+|Parameter|Valid|Nullable|Request\w+|PathVariable|Column|Getter|Setter)$/;

/** Bean Validation's constraints, which count only where something asks for them to be checked. */
export function applyConstraints(
  plain: FieldShape,
  { type, annotations }: { type: TypeReference; annotations: Annotation[] },
  { program, isValidated, hasAllRules }: Reading,
): FieldShape {
  const shape: FieldShape = {
    ...plain,
    hasAllRules: hasAllRules === true && (isValidated === true || annotations.length === 0),
  };
  for (const annotation of isValidated ? annotations : []) {
    const { name, attributes } = annotation;
    const read = (attribute: string): number =>
      Number(readAttribute(annotation, [attribute], program).flatMap(textsOf)[0]);
    const bound = (keyword: keyof FieldShape, attribute: string): void => {
      if (!Number.isNaN(read(attribute))) Object.assign(shape, { [keyword]: read(attribute) });
      else if (attributes.has(attribute)) shape.hasAllRules = false;
    };
    if (attributes.has("groups") || attributes.has("inclusive")) shape.hasAllRules = false;
    else if (/^Not(Null|Blank|Empty)$/.test(name)) {
      // A primitive that is left out is zero, which is not null.
      if (/^[A-Z[]/.test(type.name)) Object.assign(shape, { required: true, nullable: false });
      if (name !== "NotNull") Object.assign(shape, { ...boundSize(shape, "min", 1), ...shape });
    } else if (/^(Size|Length)$/.test(name)) {
      for (const end of ["min", "max"] as const) {
        Object.assign(shape, boundSize(shape, end, read(end)));
        if (attributes.has(end) && Number.isNaN(read(end))) shape.hasAllRules = false;
      }
    } else if (/^(Decimal)?(Min|Max)$/.test(name)) bound(name.endsWith("Min") ? "minimum" : "maximum", "value");
    else if (name === "Range") {
      bound("minimum", "min");
      bound("maximum", "max");
    } else if (name === "Email") shape.format = "email";
    else if (Object.hasOwn(SIGNS, name)) Object.assign(shape, SIGNS[name]);
    else if (!SETS_NO_RULE.test(name)) shape.hasAllRules = false;
  }
  return shape;
}
