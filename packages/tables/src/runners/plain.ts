// Every other runner, home-made ones included. Its rules are not known, so nothing is refused.
import type { FileRole, Folder, Runner } from "./runner.js";

type Role = Omit<FileRole, "version">;

const DOWN = "down|undo|rollback|revert";
const VERSIONED = /(^|\/)[vm]?\d/i;

export const plain: Runner = {
  id: "plain",
  name: "the check",
  detect: () => true,
  readName(path, folder) {
    const role = readRole(path, folder);
    const { hasVersions, hasVersionsAtTop } = survey(folder);
    // Beside versioned files, one without a version is a dump or a seed, and a subfolder is an archive.
    if (hasVersions && (!VERSIONED.test(role.key) || /^(seeds?|fixtures?)\//i.test(role.key))) return null;
    if (hasVersionsAtTop && role.key.includes("/")) return null;
    return { ...role, version: /^[vm]?(\d+(?:[.-]\d+)*)(?:_|-|$)/i.exec(role.key)?.[1] ?? null };
  },
  naming: "1_name.sql, or 1_name/up.sql",
  order: "number",
  sameVersion: "applied",
  olderVersion: "applied",
  /** node-pg-migrate's, and those of the runners that have an entry, where they are spelt more loosely. */
  markers:
    /^[ \t]*--[ \t]*(?:(?:\+goose[ \t]+|\+migrate[ \t]+|migrate:[ \t]*)(up|down)\b.*|(up|down) migration[ \t]*)$/gim,
  transaction: () => "unknown",
};

const surveys = new WeakMap<Folder, { files: Set<string>; hasVersions: boolean; hasVersionsAtTop: boolean }>();

function survey(folder: Folder): NonNullable<ReturnType<typeof surveys.get>> {
  const sql = (): string[] =>
    folder.files.filter((file) => /\.sql$/i.test(file) && !/^(seeds?|fixtures?)\//i.test(file));
  const known = surveys.get(folder) ?? {
    files: new Set(sql().map((file) => file.slice(0, -4))),
    hasVersions: sql().some((file) => VERSIONED.test(file)),
    hasVersionsAtTop: sql().some((file) => !file.includes("/") && VERSIONED.test(file)),
  };
  surveys.set(folder, known);
  return known;
}

function readRole(path: string, folder: Folder): Role {
  const stem = path.slice(0, -4);
  const named = readFolderName(stem) ?? readDirectionFolder(stem) ?? readSuffix(stem, survey(folder).files);
  return named ?? { key: stem, direction: "up", paired: false };
}

/** `name/up` and `name/down`. */
function readFolderName(stem: string): Role | null {
  const [, key, name = ""] = new RegExp(`^(.+)/(up|migration|${DOWN})$`, "i").exec(stem) ?? [];
  if (key === undefined) return null;
  return { key, direction: /^(up|migration)$/i.test(name) ? "up" : "down", paired: /^up$/i.test(name) };
}

/** `up/name` and `down/name`, or `rollbacks/name` beside plain files. */
function readDirectionFolder(stem: string): Role | null {
  const [, folder = "", name] = new RegExp(`^(up|${DOWN})s?/(.+?)(?:[._-](?:${DOWN})|\\.up)?$`, "i").exec(stem) ?? [];
  if (name === undefined) return null;
  return { key: name, direction: folder.toLowerCase() === "up" ? "up" : "down", paired: true };
}

/** `name.up` and `name.down`. With `_` or `-` the partner must exist, or `003_sign_up` would be misread. */
function readSuffix(stem: string, stems: Set<string>): Role | null {
  const [, key, joint, word = ""] = new RegExp(`^(.+)([._-])(up|${DOWN})$`, "i").exec(stem) ?? [];
  if (key === undefined) return null;
  const direction = word.toLowerCase() === "up" ? "up" : "down";
  const partners = direction === "up" ? DOWN.split("|").map((down) => key + joint + down) : [key, `${key}${joint}up`];
  return joint === "." || partners.some((partner) => stems.has(partner)) ? { key, direction, paired: true } : null;
}
