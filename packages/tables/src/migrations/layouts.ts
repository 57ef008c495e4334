// How migration tools name their files and mark their halves.

export interface FileRole {
  /** Shared by a migration and its rollback. */
  key: string;
  direction: "up" | "down";
  /** The name itself promises that a rollback exists. */
  paired: boolean;
}

type Layout = (stem: string, stems: Set<string>) => FileRole | null;

/** Each is asked in turn about a file's path inside the folder, without `.sql`. */
const LAYOUTS: Layout[] = [readFlywayName, readFolderName, readDirectionFolder, readSuffix];

/** goose, dbmate, sql-migrate and node-pg-migrate keep both halves in one file. */
export const MARKER =
  /^[ \t]*--[ \t]*(?:(?:\+goose[ \t]+|\+migrate[ \t]+|migrate:[ \t]*)(up|down)\b.*|(up|down) migration[ \t]*)$/gim;

/** tern, MyBatis and home-made runners begin the rollback with such a line, and need none for the migration. */
export const DIVIDER =
  /^[ \t]*(?:---- create above \/ drop below ----|--[ \t]*(?:\/\/[ \t]*@undo|!downs|[+@]?down:?))[ \t]*$/im;

const DOWN = "down|undo|rollback|revert";

export function readFileRole(stem: string, stems: Set<string>): FileRole {
  for (const layout of LAYOUTS) {
    const role = layout(stem, stems);
    if (role !== null) return role;
  }
  return { key: stem, direction: "up", paired: false };
}

/** `V1_2__name` and `U1_2__name`. Flyway pairs them by version alone, and finds them in any subfolder. */
function readFlywayName(stem: string): FileRole | null {
  const [, prefix, version] = /(?:^|\/)([VU])(\d+(?:[._]\d+)*)(?:__[^/]*)?$/.exec(stem) ?? [];
  if (version === undefined) return null;
  return { key: `V${version.replaceAll("_", ".")}`, direction: prefix === "V" ? "up" : "down", paired: false };
}

/** `name/up` and `name/down`; Prisma's `name/migration`. */
function readFolderName(stem: string): FileRole | null {
  const [, key, name = ""] = new RegExp(`^(.+)/(up|migration|${DOWN})$`, "i").exec(stem) ?? [];
  if (key === undefined) return null;
  return { key, direction: /^(up|migration)$/i.test(name) ? "up" : "down", paired: /^up$/i.test(name) };
}

/** `up/name` and `down/name`, or `rollbacks/name` beside plain files. */
function readDirectionFolder(stem: string): FileRole | null {
  const [, folder = "", name] = new RegExp(`^(up|${DOWN})s?/(.+?)(?:[._-](?:${DOWN})|\\.up)?$`, "i").exec(stem) ?? [];
  if (name === undefined) return null;
  return { key: name, direction: folder.toLowerCase() === "up" ? "up" : "down", paired: true };
}

/** `name.up` and `name.down`. With `_` or `-` the partner must exist, or `003_sign_up` would be misread. */
function readSuffix(stem: string, stems: Set<string>): FileRole | null {
  const [, key, joint, word = ""] = new RegExp(`^(.+)([._-])(up|${DOWN})$`, "i").exec(stem) ?? [];
  if (key === undefined) return null;
  const direction = word.toLowerCase() === "up" ? "up" : "down";
  const partners = direction === "up" ? DOWN.split("|").map((down) => key + joint + down) : [key, `${key}${joint}up`];
  return joint === "." || partners.some((partner) => stems.has(partner)) ? { key, direction, paired: true } : null;
}
