import type { Language } from "../interpreter/machine.js";
import type { Call, Foreign, Value } from "../interpreter/values.js";

/** Each gives undefined for what is not the framework's. */
export interface GoFramework {
  /** How the names of its members begin. */
  library: string;
  callForeign(callee: Foreign, call: Call): Value | undefined;
  readForeign?(value: Foreign): Value | undefined;
  assume?: Language["assume"];
  standIn(type: Foreign): Value | undefined;
}
