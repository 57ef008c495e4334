import { type Runner, readNameBy, sentWhole } from "./runner.js";

export const supabase: Runner = {
  id: "supabase",
  name: "Supabase",
  detect: ({ path, files }) =>
    /(^|\/)supabase\/migrations$/.test(path) && !files.some((file) => file.endsWith(".up.sql")),
  readName: readNameBy(/^(?<key>(?<version>\d+)_[^/]*)\.sql$/),
  naming: "20300101120000_name.sql",
  order: "name",
  sameVersion: "refused",
  olderVersion: "refused",
  // Since 2.109 it takes such a statement out of the file's batch.
  transaction: (file) =>
    sentWhole(file) === "always" && file.up.statements.some(({ sql }) => /^[\w\s]*\sconcurrently\b/i.test(sql))
      ? "in-some-versions"
      : sentWhole(file),
};
