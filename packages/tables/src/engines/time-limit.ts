import { createContext, Script } from "node:vm";
import { EngineError } from "./engine.js";

/** A statement ran past its limit. Its engine is of no further use. */
export class TimeLimitError extends EngineError {
  constructor(seconds: number) {
    super(`a statement was stopped at the limit of ${seconds} seconds (database.timeoutSeconds)`);
  }
}

const CALL = new Script("work()");
const context = createContext();

/**
 * The engines in wasm block this thread, so no timer can stop them. V8's own watchdog can. It starts a thread for each
 * call, which costs more than most statements, so our own reading of the catalogue goes without.
 */
export function runWithin<T>(seconds: number, work: () => T): T {
  context.work = work;
  try {
    return CALL.runInContext(context, { timeout: Math.ceil(seconds * 1000) });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT"
      ? new TimeLimitError(seconds)
      : error;
  } finally {
    context.work = null;
  }
}
