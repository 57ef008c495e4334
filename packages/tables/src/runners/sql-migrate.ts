import { reviewCuts } from "./cut-at-semicolons.js";
import { hasLine, type Runner, readNameBy } from "./runner.js";

const MARKER = /^-- \+migrate +(Up|Down)\b/m;

export const sqlMigrate: Runner = {
  id: "sql-migrate",
  name: "sql-migrate",
  detect: (folder) => hasLine(folder, MARKER),
  readName: readNameBy(/^(?<key>(?<version>\d+)?[^/]*)\.sql$/),
  naming: "name.sql",
  order: "number",
  sameVersion: "applied",
  olderVersion: "applied",
  markers: /^-- \+migrate +(Up|Down)\b.*/gm,
  transaction: ({ text }) => (/^-- \+migrate +Up\b.*\bnotransaction\b/m.test(text) ? "never" : "always"),
  review: (file) =>
    MARKER.test(file.text) ? reviewCuts("migrate")(file) : { line: 1, reason: 'it has no "-- +migrate Up" line' },
};
