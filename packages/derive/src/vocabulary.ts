import {
  AGENTS,
  type AgentName,
  AREAS,
  type DOMAINS,
  EFFORTS,
  IMPLEMENTERS,
  SIZES,
} from "@gatewright/artifacts/internal";
import * as z from "zod";

export {
  AGENTS,
  type AgentName,
  AREAS,
  type Area,
  DOMAINS,
  EFFORTS,
  IMPLEMENTERS,
  SIZES,
} from "@gatewright/artifacts/internal";

export const GATES = ["start", "plan", "implementation", "review"] as const;

export type Gate = (typeof GATES)[number];
export type Size = (typeof SIZES)[number];
export type Effort = (typeof EFFORTS)[number];
export type Domain = (typeof DOMAINS)[number];
export type Implementer = (typeof IMPLEMENTERS)[number];

export const EFFORT_BY_SIZE: Record<Size, Effort> = {
  XS: "simple_fix",
  S: "simple_fix",
  M: "medium",
  L: "medium",
  XL: "significant_rework",
};

/** The lines of an override block. */
export const overridesSchema = z.object({
  size: z.enum(SIZES).optional(),
  effort: z.enum(EFFORTS).optional(),
  epic: z.string().optional(),
  analysis: z.string().optional(),
  areas: z.array(z.enum(AREAS)).optional(),
  autoFix: z.int().min(0).optional(),
  skip: z.array(z.enum(AGENTS)).optional(),
  add: z.array(z.enum(AGENTS)).optional(),
});
export type Overrides = z.infer<typeof overridesSchema>;

export function isImplementer(name: AgentName): name is Implementer {
  return IMPLEMENTERS.some((implementer) => implementer === name);
}

export function hasReached(current: Gate, gate: Gate): boolean {
  return GATES.indexOf(current) >= GATES.indexOf(gate);
}

/** As a person types it in a reply. */
export function shortenName(name: AgentName): string {
  return name.replace(/-agent$/, "");
}
