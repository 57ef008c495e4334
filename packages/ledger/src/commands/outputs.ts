import { CHOICES } from "@gatewright/artifacts/internal";
import * as z from "zod";
import { changeResultSchema } from "../changes.js";

const written = { rows: z.array(changeResultSchema), dryRun: z.boolean() };
const change = z.object({
  kind: z.literal("ledger-change"),
  id: z.string().nullable(),
  ids: z.array(z.string()),
  changed: z.boolean(),
  ...written,
});

export const OUTPUT_SCHEMAS: Record<string, z.ZodType> = {
  "ledger-list": z.object({
    kind: z.literal("ledger-rows"),
    feature: z.string(),
    table: z.enum(["constraints", "decisions", "questions"]),
    rows: z.array(z.looseObject({ id: z.string(), text: z.string(), status: z.string().nullable().optional() })),
  }),
  "ledger-add": change,
  "ledger-set": change,
  "ledger-answer": change,
  "ledger-dispose": z.object({
    kind: z.literal("disposition"),
    id: z.string(),
    disposition: z.enum(CHOICES),
    changed: z.boolean(),
    ...written,
  }),
  "ledger-apply": z.object({ kind: z.literal("ledger-update"), notices: z.array(z.string()), ...written }),
  "ledger-migrate": z.object({ kind: z.literal("ledger-migration"), files: z.array(z.string()), dryRun: z.boolean() }),
};
