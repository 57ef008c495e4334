import * as z from "zod";

const amount = z.number().nonnegative().optional();

/** A figure that no client reported is absent, not zero. Input tokens include those read from a cache. */
export const usageSchema = z.object({ inputTokens: amount, outputTokens: amount, costUsd: amount });
export type Usage = z.infer<typeof usageSchema>;

export const usageTotalsSchema = usageSchema.extend({
  dispatches: z.int(),
  /** The agents' time, added up, also where they ran side by side. */
  durationMs: z.number(),
});
export type UsageTotals = z.infer<typeof usageTotalsSchema>;

export function addUsage(total: Usage, more: Usage): Usage {
  const sum = { ...total };
  for (const key of usageSchema.keyof().options) {
    const value = more[key];
    // Rounded, so that 0.7 and 0.1 reach a limit of 0.8.
    if (value !== undefined) sum[key] = Math.round(((sum[key] ?? 0) + value) * 1e9) / 1e9;
  }
  return sum;
}

/** Such as `2 min 5 s, 12,000 tokens in, 800 out, $0.31`. */
export function formatUsage({
  durationMs,
  inputTokens,
  outputTokens,
  costUsd,
}: Usage & { durationMs: number }): string {
  const parts = [formatDuration(durationMs)];
  if (inputTokens !== undefined) parts.push(`${inputTokens.toLocaleString("en-US")} tokens in`);
  if (outputTokens !== undefined) parts.push(`${outputTokens.toLocaleString("en-US")} out`);
  if (costUsd !== undefined) parts.push(formatCost(costUsd));
  return parts.join(", ");
}

export function formatCost(costUsd: number): string {
  return `$${costUsd.toFixed(costUsd > 0 && costUsd < 0.01 ? 4 : 2)}`;
}

export function formatDuration(durationMs: number): string {
  const seconds = Math.round(durationMs / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function totalCalls(calls: { usage: Usage; durationMs: number }[]): Usage & { durationMs: number } {
  const durationMs = calls.reduce((total, call) => total + call.durationMs, 0);
  return { ...calls.map(({ usage }) => usage).reduce(addUsage, {}), durationMs };
}
