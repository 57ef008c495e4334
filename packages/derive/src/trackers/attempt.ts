import { stripVTControlCharacters } from "node:util";
import { GatewrightError, maskSecrets } from "@gatewright/project";

export type Attempt<Value> = { ok: true; value: Value } | { ok: false; reason: string };

const MAX_REASON_LENGTH = 300;

/** A tracker's failure never stops a run: it comes back as one line, with no secret in it. Our own errors still throw. */
export async function attempt<Value>(action: () => Promise<Value>): Promise<Attempt<Value>> {
  try {
    return { ok: true, value: await action() };
  } catch (error) {
    if (error instanceof GatewrightError && !["git-failed", "spawn-failed"].includes(error.code)) throw error;
    const line = maskSecrets(stripVTControlCharacters((error as Error).message)).replaceAll(/\s+/g, " ");
    return { ok: false, reason: line.slice(0, MAX_REASON_LENGTH).trim().replace(/\.$/, "") };
  }
}
