import { join } from "node:path";
import {
  createIgnoredFolder,
  GatewrightError,
  loadConfig,
  type ProjectConfig,
  readTextIfExists,
  withSettingsFiles,
  writeFileAtomically,
} from "@gatewright/project";
import type { Entry } from "../loop/entries.js";
import type { RunPlace } from "../loop/run.js";
import { hashClientFiles, hashText, isOwnFile, readOwnFiles, readScripts } from "./read-settings.js";

export interface Difference {
  name: string;
  /** Of the project's version. Null when that is gone. */
  hash: string | null;
  /** Absent for a client's file, whose text is not kept. */
  text?: string;
}

/** The settings that a run goes by: those of its first dispatch, and each change that a person has approved since. */
export interface RunSettings {
  place: RunPlace;
  /** A hash for each, by name. Undefined until the first dispatch, ahead of which no agent can have changed them. */
  readHashes(): Record<string, string> | undefined;
  readText(name: string): string | null;
  readConfig(): ProjectConfig;
  /** Within `action`, `loadConfig`, `loadKairosSettings` and `readSettingsFile` give the kept versions. */
  apply<Value>(action: () => Value): Value;
  /** Keeps the project's settings as they are now, unless the run has some already. */
  pin(): void;
  adopt(differences: Difference[]): void;
}

/** Without `record`, nothing is written. */
export function openSettings(place: RunPlace, entries: Entry[], record?: (entry: Entry) => void): RunSettings {
  const { root, folder } = place;
  let hashes = entries.findLast((entry) => entry.type === "pinned")?.hashes;
  let config: ProjectConfig | undefined;
  const texts = new Map<string, string>();
  const locate = (hash: string): string => join(folder, "settings", hash);

  const readText = (name: string): string | null => {
    const hash = hashes?.[name];
    if (hash === undefined) return null;
    const text = texts.get(hash) ?? readTextIfExists(locate(hash));
    if (text === null || hashText(text) !== hash) {
      throw new GatewrightError("settings-lost", `${locate(hash)}, the run's copy of ${name}, is missing or altered.`, {
        hint: `Copy the ${name} that the run began with to that path.`,
      });
    }
    texts.set(hash, text);
    return text;
  };
  const apply: RunSettings["apply"] = (action) =>
    withSettingsFiles(root, (file) => (hashes && isOwnFile(place, file) ? readText(file) : undefined), action);

  const adopt = (differences: Difference[]): void => {
    const next = { ...hashes };
    if (record) createIgnoredFolder(folder);
    for (const { name, hash, text } of differences) {
      if (hash === null) delete next[name];
      else next[name] = hash;
      if (hash === null || text === undefined) continue;
      texts.set(hash, text);
      if (record) writeFileAtomically(locate(hash), text);
    }
    record?.({ type: "pinned", hashes: next });
    [hashes, config] = [next, undefined];
  };

  return {
    place,
    readHashes: () => hashes,
    readText,
    readConfig: () => (config ??= apply(() => loadConfig(root))),
    apply,
    adopt,
    pin() {
      if (hashes !== undefined) return;
      adopt([
        ...[...readOwnFiles(place), ...readScripts(root)].map(([name, text]) => ({ name, hash: hashText(text), text })),
        ...[...hashClientFiles(root)].map(([name, hash]) => ({ name, hash })),
      ]);
    },
  };
}
