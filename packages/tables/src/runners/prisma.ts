import { mentions, type Runner, readNameBy, sentWhole } from "./runner.js";

const NAME = /^(?<key>[^/]+)\/(?:migration|(?<down>down))\.sql$/;

export const prisma: Runner = {
  id: "prisma",
  name: "Prisma",
  detect: ({ files }) => files.some((file) => file === "migration_lock.toml" || /^[^/]+\/migration\.sql$/.test(file)),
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
  readDialect: ({ read }) => /^provider\s*=\s*"(\w+)"/m.exec(read("migration_lock.toml"))?.[1] ?? null,
};
