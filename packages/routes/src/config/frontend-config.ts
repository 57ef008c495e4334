import * as z from "zod";

export const frontendConfigSchema = z.strictObject({
  /** Stands for a base URL that the client takes from its environment. */
  baseUrl: z.string().optional(),
});
export type FrontendConfig = z.infer<typeof frontendConfigSchema>;
