import { posix } from "node:path";
import type { RunnerProblem } from "../migrations/migration.js";
import { type Folder, mentions, type Runner, readNameBy, sentWhole } from "./runner.js";

const NAME = /^(?<key>[^/]+)\/(?:migration|(?<down>down))\.sql$/;
const LOCK = "migration_lock.toml";

export const prisma: Runner = {
  id: "prisma",
  name: "Prisma",
  detect: ({ files }) => files.some((file) => file === LOCK || /^[^/]+\/migration\.sql$/.test(file)),
  readName: readNameBy(NAME),
  naming: "name/migration.sql",
  order: "name",
  sameVersion: "applied",
  olderVersion: "applied",
  // Since 7.4 it sends PostgreSQL the statements one by one.
  transaction(file) {
    if (sentWhole(file) === "never") return "never";
    if (mentions(file.folder, /"prisma":\s*"([\^~]?[2-6]\.|~?7\.[0-3]\.)/)) return "always";
    return mentions(file.folder, /"prisma":\s*"[\^~]?(7\.([4-9]|\d\d)|[89]|\d\d)\./) ? "unknown" : "in-some-versions";
  },
  // Since 6.6 it sorts the folders as a dictionary would, so `1_a` comes before `10_a`. Before, it compared their bytes.
  arrange(found, folder) {
    const isOld = mentions(folder, /"prisma":\s*"([\^~]?[2-5]\.|~?6\.[0-5]\.)/);
    const migrations = isOld ? found : found.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
    return { migrations, problems: [...findEmptyFolders(folder), ...findOtherProvider(folder, found[0]?.name)] };
  },
  readDialect: readLock,
};

/** Every subfolder is a migration to it. */
function findEmptyFolders(folder: Folder): RunnerProblem[] {
  const files = new Set(folder.files);
  const subfolders = new Map(
    folder.files.filter((file) => file.includes("/")).map((file) => [file.split("/")[0], file]),
  );
  return [...subfolders]
    .filter(([name]) => !files.has(`${name}/migration.sql`))
    .map(([name = "", file]) =>
      refuse(
        "missing-file",
        name,
        posix.join(folder.path, file),
        `Prisma stops at ${name}/, which has no migration.sql`,
      ),
    );
}

function findOtherProvider(folder: Folder, first = ""): RunnerProblem[] {
  const locked = readLock(folder);
  const stated = /datasource\s+\w+\s*\{[^}]*?^\s*provider\s*=\s*"(\w+)"/m.exec(
    folder.settings.get("schema.prisma") ?? "",
  )?.[1];
  // A folder of another name belongs to another schema.
  if (
    locked === null ||
    stated === undefined ||
    locked.startsWith(stated) ||
    posix.basename(folder.path) !== "migrations"
  )
    return [];
  const reason = `Prisma refuses migrations for ${locked}, since schema.prisma names ${stated}`;
  return [refuse("other-provider", first, posix.join(folder.path, LOCK), reason)];
}

function readLock({ read }: Folder): string | null {
  return /^provider\s*=\s*"(\w+)"/m.exec(read(LOCK))?.[1] ?? null;
}

function refuse(cause: string, migration: string, file: string, reason: string): RunnerProblem {
  return { kind: "refused", cause, migration, files: [file], place: { file, line: 1 }, reason };
}
