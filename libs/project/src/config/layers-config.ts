import * as z from "zod";

const globs = z
  .union([
    z.array(z.string().min(1)),
    z
      .string()
      .min(1)
      .transform((glob) => [glob]),
  ])
  .optional();

/** The paths that each layer owns. */
export const layersConfigSchema = z.strictObject({ tests: globs, backend: globs, frontend: globs, database: globs });
export type LayersConfig = z.infer<typeof layersConfigSchema>;
