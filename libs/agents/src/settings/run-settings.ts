import { join, relative } from "node:path";
import {
  createIgnoredFolder,
  GatewrightError,
  loadConfig,
  type ProjectConfig,
  readTextIfExists,
  testConfigSchema,
  withSettingsFiles,
  writeFileAtomically,
} from "@gatewright/project";
import type { Entry } from "../loop/entries.js";
import type { RunPlace } from "../loop/run.js";
import { hashClientFiles } from "./client-files.js";
import { hashGitPrograms } from "./git-programs.js";
import { hashText, isOwnFile, readOwnFiles } from "./read-settings.js";
import { readTestScripts, type TestScripts } from "./test-scripts.js";

/** Begins the name of a hook or a setting of git's. */
export const GIT = "git: ";
/** Begins the name of a folder whose repository is watched for those. */
const WATCHED = "repository: ";

export interface Difference {
  name: string;
  /** Of the project's version. Null when that is gone. */
  hash: string | null;
  /** Absent for a client's file and for git's, whose text is not kept. */
  text?: string;
  /** What to say of it, where it is no setting that changed. */
  words?: string;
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
  /** As they are now, for the kept test command. */
  readTestScripts(): TestScripts;
  /** Those that a call has been given, as absolute paths. */
  listRepositories(): string[];
  /** As they are now, in those repositories. */
  hashGitPrograms(): Map<string, string>;
  /** Keeps the settings of the project and of these repositories as they are now, unless the run has them already. */
  pin(repositories?: string[]): void;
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

  const readConfig = (): ProjectConfig => (config ??= apply(() => loadConfig(root)));
  const readScripts = (): TestScripts => {
    const { prepare = "", command = "" } = readConfig().section("test", testConfigSchema);
    const kept = hashes;
    return readTestScripts(root, [prepare, command], kept && ((file) => file in kept));
  };
  const toPath = (mark: string): string => join(root, mark.slice(WATCHED.length));
  const listMarks = (): string[] => Object.keys(hashes ?? {}).filter((name) => name.startsWith(WATCHED));
  const hashPrograms = (marks: string[]): [string, string][] =>
    marks.flatMap((mark) => [...hashGitPrograms(root, toPath(mark))]).map(([name, hash]) => [GIT + name, hash]);
  const readProject = (): Difference[] => [
    ...[...readOwnFiles(place), ...readScripts()].flatMap(([name, text]) =>
      text === null ? [] : { name, hash: hashText(text), text },
    ),
    ...[...hashClientFiles(root)].map(([name, hash]) => ({ name, hash })),
  ];

  return {
    place,
    readHashes: () => hashes,
    readText,
    readConfig,
    apply,
    adopt,
    readTestScripts: readScripts,
    listRepositories: () => listMarks().map(toPath),
    hashGitPrograms: () => new Map(hashPrograms(listMarks())),
    pin(repositories = [root]) {
      const marks = repositories.map((path) => WATCHED + relative(root, path)).filter((name) => !hashes?.[name]);
      const fresh = [
        ...(hashes === undefined ? readProject() : []),
        ...marks.map((name) => ({ name, hash: "watched" })),
        ...hashPrograms(marks).map(([name, hash]) => ({ name, hash })),
      ];
      if (fresh.length > 0 || hashes === undefined) adopt(fresh);
    },
  };
}
