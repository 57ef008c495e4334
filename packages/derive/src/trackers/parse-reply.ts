import type * as z from "zod";

/** A reply of another shape must never pass for an empty description, which we would then write back. */
export function parseReply<Schema extends z.ZodType>(name: string, text: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    throw new Error(`${name} answered with something that is not an issue`, { cause });
  }
}
