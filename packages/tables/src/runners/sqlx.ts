import { compareVersions } from "../migrations/migration.js";
import { type Runner, readNameBy, sentWhole } from "./runner.js";

const NAME = /^(?<key>(?<version>\d+)_[^/]*?)(?:\.(?:(?<up>up)|(?<down>down)))?\.sql$/;

export const sqlx: Runner = {
  id: "sqlx",
  name: "sqlx",
  detect: ({ files, settings }) =>
    /\bsqlx\b/.test(settings.get("Cargo.toml") ?? "") && files.some((file) => NAME.test(file)),
  readName: readNameBy(NAME),
  naming: "1_name.sql",
  order: "number",
  sameVersion: "refused",
  olderVersion: "applied",
  checksummed: (text) => text,
  misses: (_, { version }, left) => left.every((other) => compareVersions(other.version ?? "", version ?? "") !== 0),
  transaction: (file) => (file.text.startsWith("-- no-transaction") ? sentWhole(file) : "always"),
};
