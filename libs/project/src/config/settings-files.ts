import { AsyncLocalStorage } from "node:async_hooks";
import { join, resolve } from "node:path";
import { readTextIfExists } from "@gatewright/artifacts/internal";

/** Gives the text that stands in for a file, null for "absent", or undefined to have the file itself read. */
export type SettingsReader = (file: string) => string | null | undefined;

const substitutes = new AsyncLocalStorage<{ root: string; read: SettingsReader }>();

/** Reads a file that configures Gatewright, such as a role's. Within a run, that is the version that the run keeps. */
export function readSettingsFile(root: string, file: string): string | null {
  const substitute = substitutes.getStore();
  const text = substitute?.root === resolve(root) ? substitute.read(file) : undefined;
  return text === undefined ? readTextIfExists(join(root, file)) : text;
}

/** Holds for all that `action` calls, however deep, so that no step of a run can forget to use the kept version. */
export function withSettingsFiles<Value>(root: string, read: SettingsReader, action: () => Value): Value {
  return substitutes.run({ root: resolve(root), read }, action);
}
