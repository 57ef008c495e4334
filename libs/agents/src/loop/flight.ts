import { createInterruptedError, INTERRUPT_SIGNALS } from "@gatewright/project";
import type { Call } from "../calls/call.js";
import type { AgentSetup } from "../config/resolve-agent.js";
import { markInterrupted, type Run } from "./run.js";

/** The calls that one command has in flight. */
export interface Flight {
  count(): number;
  has(id: string): boolean;
  start(setup: AgentSetup, call: Call, shareUsd: number | undefined): Promise<void>;
  waitForOne(): Promise<void>;
  /** Throws what stopped the run: a signal, or a call's fatal error. */
  throwIfStopped(): void;
  /** Stops what still runs, and waits for it. */
  close(): Promise<void>;
}

export function openFlight(run: Run): Flight {
  const calls = new Map<string, Promise<void>>();
  const controller = run.stopper;
  const cancel = (): void => controller.abort(createInterruptedError("the caller"));
  const interrupt = (signal: NodeJS.Signals): void => {
    // A second signal does not wait for a step that hangs.
    if (controller.signal.aborted && calls.size === 0) process.off(signal, interrupt).kill(process.pid, signal);
    controller.abort(createInterruptedError(signal));
  };
  for (const signal of INTERRUPT_SIGNALS) process.on(signal, interrupt);
  run.controls.signal?.addEventListener("abort", cancel);
  if (run.controls.signal?.aborted) cancel();

  return {
    count: () => calls.size,
    has: (id) => calls.has(id),
    async start(setup, call, shareUsd) {
      const { startCall } = await import("../calls/start-call.js");
      const { ended } = await startCall(setup, { run, call, signal: controller.signal, shareUsd });
      const landed = ended.catch((error) => controller.abort(error)).finally(() => calls.delete(call.id));
      calls.set(call.id, landed);
    },
    async waitForOne() {
      if (calls.size > 0) await Promise.race(calls.values());
    },
    throwIfStopped: () => controller.signal.throwIfAborted(),
    async close() {
      controller.abort();
      await Promise.all(calls.values());
      for (const signal of INTERRUPT_SIGNALS) process.off(signal, interrupt);
      run.controls.signal?.removeEventListener("abort", cancel);
      markInterrupted(run);
    },
  };
}
