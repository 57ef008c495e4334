import { AsyncLocalStorage } from "node:async_hooks";
import { GatewrightError } from "../error.js";

const scope = new AsyncLocalStorage<AbortSignal | undefined>();

/** Once the signal is aborted, the work's children are stopped, and its next write or child is an error instead. */
export function runCancellable<Result>(signal: AbortSignal | undefined, work: () => Result): Result {
  return scope.run(signal, work);
}

export function findCancelSignal(): AbortSignal | undefined {
  return scope.getStore();
}

export function throwIfCancelled(): void {
  if (scope.getStore()?.aborted) throw new GatewrightError("cancelled", "The call was cancelled.");
}
