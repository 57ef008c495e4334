// What the recorders in ../../recorders write, one JSON object a line, and the settings that they read.
// The lines hold values, so they lie in a private folder that is removed as soon as they are read.
import * as z from "zod";

const bodySchema = z.object({
  type: z.string().optional(),
  encoding: z.string().optional(),
  size: z.number(),
  /** In base64. Missing when the body was too large, streamed or not read. */
  data: z.string().optional(),
});

const testSchema = z.object({
  test: z.string().optional(),
  testFile: z.string().optional(),
  inHook: z.boolean().optional(),
  /** Seconds on the system's monotonic clock. */
  at: z.number().default(0),
});

export const rawLineSchema = z.discriminatedUnion("kind", [
  testSchema.extend({
    kind: z.literal("exchange"),
    /** A later line of the same file with the same id replaces this one. */
    id: z.number().optional(),
    method: z.string(),
    url: z.string(),
    status: z.int().min(100).max(999),
    /** In the framework's own notation. */
    route: z.string().optional(),
    routed: z.boolean().optional(),
    /** Of the code that answered. */
    files: z.array(z.string()).default([]),
    /** The client's. */
    port: z.number().optional(),
    request: bodySchema,
    response: bodySchema,
    /** The id of the alteration that was made to the response. The line shows the response as it was before. */
    altered: z.number().optional(),
  }),
  /** A test has sent a request from this port. */
  testSchema.extend({ kind: z.literal("sent"), port: z.number() }),
  /** This process has begun a test, or, without a name, has ended one. */
  testSchema.extend({ kind: z.literal("test") }),
]);
export type RawLine = z.infer<typeof rawLineSchema>;
export type RawTest = z.infer<typeof testSchema>;

/** A response that is to reach the tests with another status and another body. */
export interface Alteration {
  method: string;
  /** A regular expression for the path, in a form that every recorder's language reads. */
  pattern: string;
  status: number;
  /** A text that the body holds. */
  code: string | null;
}

export interface RecorderSettings {
  maxBodyBytes: number;
  usesHono: boolean;
  alterations: (Alteration & { id: number; newStatus: number })[];
  alteredBody: string;
  /** What these files alone answer is a stub, and is not altered. */
  stubFiles: string[];
}
