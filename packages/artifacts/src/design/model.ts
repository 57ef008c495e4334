// The endpoints, interfaces and tables of a design, as both the architecture and the contracts state them.
import * as z from "zod";

const CHANGES = ["new", "modified", "removed", "renamed"] as const;

/** What the feature does to an item. One with neither `change` nor `unchanged` is new or modified. */
export interface Mark {
  change?: (typeof CHANGES)[number];
  /** The name, error code or `METHOD /path` that a renamed item had. */
  renamedFrom?: string;
  /** The feature only uses it. */
  unchanged?: boolean;
}

interface Row extends Mark {
  /** The cells of other columns, by their header. */
  extra?: Record<string, string>;
}

/** What stands under a heading of its own. */
export interface Item extends Mark {
  unchanged: boolean;
  /** What its heading says besides its name and its mark. */
  remark?: string;
  notes: string;
}

export interface RequestField extends Row {
  name: string;
  type: string;
  /** Null when the design does not say. */
  required: boolean | null;
  /** As written, such as `min 1, max 14`. Empty when blank. */
  constraints: string;
}

export interface ResponseField extends Row {
  name: string;
  type: string;
  notes: string;
}

export interface EndpointResponse extends Row {
  status: number;
  /** The error code in the body, such as `not_found`. Null below status 400. */
  error: string | null;
  fields: ResponseField[];
  /** When this response is given, or whatever else is said of it. */
  description: string;
  /** Any status of the class: `5xx` is 500 with this. */
  isRange?: true;
}

export interface Endpoint extends Item {
  /** Upper case. */
  method: string;
  /** As written: parameters may be `{id}` or `:id`. */
  path: string;
  request: RequestField[];
  responses: EndpointResponse[];
}

export const INTERFACE_KINDS = ["function", "command", "message", "event", "job", "procedure", "interface"] as const;

/** What a feature offers other than over HTTP. */
export interface Interface extends Item {
  /** A method is a function. `interface` is for what the design does not classify. */
  kind: (typeof INTERFACE_KINDS)[number];
  /** Such as `notify`, `Mailer.send`, `order.paid` or `greet --shout`. */
  name: string;
  /** What follows a function's name, such as `(id: number): void`. Empty when not given. */
  signature: string;
  /** Its parameters, options or payload. */
  request: RequestField[];
}

export interface Column extends Row {
  name: string;
  type: string;
  /** As written, such as `NOT NULL, default 0`. Empty when blank. */
  constraints: string;
  /** As written, such as `members.id`. Empty when blank. */
  fk: string;
}

export interface TableIndex extends Mark {
  name: string | null;
  columns: string[];
  unique: boolean;
  /** The condition of an index on some rows only. */
  where?: string;
  /** What else is said of it, such as its method or a sort order. */
  remark?: string;
}

export interface Table extends Item {
  name: string;
  columns: Column[];
  indexes: TableIndex[];
}

/** A named type that columns may have. It is no table. */
export interface EnumType extends Item {
  name: string;
  values: string[];
}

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

/** A row is marked as unchanged or not at all. */
export function rowMarkShape(): Record<string, z.ZodType> {
  return {
    change: z.enum(CHANGES).optional(),
    renamedFrom: z.string().min(1).optional(),
    unchanged: z.literal(true).optional(),
  };
}

export function headShape(): Record<string, z.ZodType> {
  return { ...rowMarkShape(), unchanged: z.boolean().default(false), remark: z.string().min(1).optional() };
}
