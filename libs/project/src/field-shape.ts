// What a body, a parameter or a field is like: one shape for declarations in source, OpenAPI documents and traffic.
// The keywords are JSON Schema's. Unlike there, a keyword that is left out is not known, and so proves nothing.
import * as z from "zod";

export const JSON_TYPES = ["string", "integer", "number", "boolean", "array", "object"] as const;
export type JsonType = (typeof JSON_TYPES)[number];

export interface FieldShape {
  /** Each type that the value may have, besides null. */
  types?: JsonType[];
  nullable?: boolean;
  /** Of a field: a request must have it, or a response always does. */
  required?: boolean;
  /** Such as `uuid`, `email`, `uri`, `date` or `date-time`. */
  format?: string;
  /** The only values allowed, besides null. */
  enum?: (string | number | boolean)[];
  default?: string | number | boolean | null;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  /** No bound, list of values or default holds but those given here. False or absent after a custom validator. */
  hasAllRules?: boolean;
  /** By their names on the wire, after any rename. */
  properties?: Record<string, FieldShape>;
  /** There is no field but those of `properties`. False or absent where some may be unread, or any may be added. */
  hasAllProperties?: boolean;
  /** A request may spell the names of `properties` in any letter case. */
  ignoresCase?: boolean;
  items?: FieldShape;
  /** Why more may hold than is given here, such as a reference that leads nowhere. */
  gap?: string;
  /** Where it is declared. The file is relative to the project root. */
  place?: { file: string; line: number };
}

const literal = z.union([z.string(), z.number(), z.boolean()]);
const bound = z.number().optional();

export const fieldShapeSchema: z.ZodType<FieldShape> = z.object({
  types: z.array(z.enum(JSON_TYPES)).optional(),
  nullable: z.boolean().optional(),
  required: z.boolean().optional(),
  format: z.string().optional(),
  enum: z.array(literal).optional(),
  default: literal.nullable().optional(),
  minimum: bound,
  exclusiveMinimum: bound,
  maximum: bound,
  exclusiveMaximum: bound,
  minLength: bound,
  maxLength: bound,
  minItems: bound,
  maxItems: bound,
  hasAllRules: z.boolean().optional(),
  properties: z.lazy(() => z.record(z.string(), fieldShapeSchema)).optional(),
  hasAllProperties: z.boolean().optional(),
  ignoresCase: z.boolean().optional(),
  items: z.lazy(() => fieldShapeSchema).optional(),
  gap: z.string().optional(),
  place: z.object({ file: z.string(), line: z.int() }).optional(),
});
