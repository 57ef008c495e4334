import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";

/** `.env`, `.env.local`, `test.env`, and the same by other tools' names. */
export function isEnvFile(name: string): boolean {
  return /^\.env([.-](?!([cm]?[jt]s|json)$).*)?$|\.env$|^\.(envrc|flaskenv|dev\.vars)$/.test(name);
}

/** The variables of each env file in the folder, by the file's name. */
export function readEnvFiles(folder: string): Map<string, Record<string, string | undefined>> {
  const read = (path: string): string => {
    try {
      return statSync(path).isFile() ? readFileSync(path, "utf8").replace(/^\uFEFF/, "") : "";
    } catch {
      // What we may not read, a child of ours may not either.
      return "";
    }
  };
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  const texts = names.filter(isEnvFile).map((name) => [name, read(join(folder, name))] as const);
  return new Map(texts.filter(([, text]) => text !== "").map(([name, text]) => [name, parseEnv(text)]));
}
