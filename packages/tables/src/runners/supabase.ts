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
  transaction: sentWhole,
};
