// The endpoints, interfaces and tables of a design, as both the architecture and the contracts state them.
import * as z from "zod";

export const CHANGES = ["new", "modified", "removed", "renamed"] as const;
export type Change = (typeof CHANGES)[number];

/** What the feature does to an item. One with neither `change` nor `unchanged` is new or modified. */
export const markSchema = z.object({
  change: z.enum(CHANGES).optional(),
  /** The name, error code or `METHOD /path` that a renamed item had. */
  renamedFrom: z.string().min(1).optional(),
  /** The feature only uses it. */
  unchanged: z.boolean().optional(),
});
export type Mark = z.infer<typeof markSchema>;

const rowShape = {
  ...markSchema.shape,
  /** The cells of other columns, by their header. */
  extra: z.record(z.string(), z.string()).optional(),
};

const itemShape = {
  ...markSchema.shape,
  unchanged: z.boolean(),
  /** What its heading says besides its name and its mark. */
  remark: z.string().min(1).optional(),
  notes: z.string(),
};

export const requestFieldSchema = z.object({
  name: z.string(),
  type: z.string(),
  /** Null when the design does not say. */
  required: z.boolean().nullable(),
  /** As written, such as `min 1, max 14`. Empty when blank. */
  constraints: z.string(),
  ...rowShape,
});
export type RequestField = z.infer<typeof requestFieldSchema>;

export const responseFieldSchema = z.object({ name: z.string(), type: z.string(), notes: z.string(), ...rowShape });
export type ResponseField = z.infer<typeof responseFieldSchema>;

export const endpointResponseSchema = z.object({
  status: z.int(),
  /** The error code in the body, such as `not_found`. Null below status 400. */
  error: z.string().nullable(),
  fields: z.array(responseFieldSchema),
  /** When this response is given, or whatever else is said of it. */
  description: z.string(),
  /** Any status of the class: `5xx` is 500 with this. */
  isRange: z.literal(true).optional(),
  ...rowShape,
});
export type EndpointResponse = z.infer<typeof endpointResponseSchema>;

export const endpointSchema = z.object({
  /** Upper case. */
  method: z.string(),
  /** As written: parameters may be `{id}` or `:id`. */
  path: z.string(),
  ...itemShape,
  request: z.array(requestFieldSchema),
  responses: z.array(endpointResponseSchema),
});
export type Endpoint = z.infer<typeof endpointSchema>;

export const INTERFACE_KINDS = ["function", "command", "message", "event", "job", "procedure", "interface"] as const;

/** What a feature offers other than over HTTP. */
export const interfaceSchema = z.object({
  /** A method is a function. `interface` is for what the design does not classify. */
  kind: z.enum(INTERFACE_KINDS),
  /** Such as `notify`, `Mailer.send`, `order.paid` or `greet --shout`. */
  name: z.string(),
  /** What follows a function's name, such as `(id: number): void`. Empty when not given. */
  signature: z.string(),
  ...itemShape,
  /** Its parameters, options or payload. */
  request: z.array(requestFieldSchema),
});
export type Interface = z.infer<typeof interfaceSchema>;

export const columnSchema = z.object({
  name: z.string(),
  type: z.string(),
  /** As written, such as `NOT NULL, default 0`. Empty when blank. */
  constraints: z.string(),
  /** As written, such as `members.id`. Empty when blank. */
  fk: z.string(),
  ...rowShape,
});
export type Column = z.infer<typeof columnSchema>;

export const tableIndexSchema = z.object({
  name: z.string().nullable(),
  columns: z.array(z.string()),
  unique: z.boolean(),
  /** The condition of an index on some rows only. */
  where: z.string().min(1).optional(),
  ...markSchema.shape,
});
export type TableIndex = z.infer<typeof tableIndexSchema>;

export const tableSchema = z.object({
  name: z.string(),
  ...itemShape,
  columns: z.array(columnSchema),
  indexes: z.array(tableIndexSchema),
});
export type Table = z.infer<typeof tableSchema>;

/** A named type that columns may have. It is no table. */
export const enumTypeSchema = z.object({ name: z.string(), ...itemShape, values: z.array(z.string()) });
export type EnumType = z.infer<typeof enumTypeSchema>;

export interface Design {
  endpoints: Endpoint[];
  interfaces: Interface[];
  /** What API Contracts says outside any one endpoint or interface. */
  apiNotes: string;
  tables: Table[];
  enums: EnumType[];
  /** What Data Model says outside any one table, such as how the migration is made safe. */
  dataNotes: string;
}
