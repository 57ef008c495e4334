import { type Runner, readNameBy, sentWhole } from "./runner.js";

const NAME = /^(?<key>(?<version>[^/_]+)[^/]*)\/(?:(?<up>up)|(?<down>down))\.sql$/;

export const diesel: Runner = {
  id: "diesel",
  name: "Diesel",
  detect: ({ files, settings }) =>
    files.some((file) => NAME.test(file)) &&
    (settings.has("diesel.toml") ||
      /\bdiesel\b/.test(settings.get("Cargo.toml") ?? "") ||
      files.some((file) => /^(\d{4}-\d\d-\d\d-\d{6}|0+_diesel_initial_setup)/.test(file))),
  readName(path, folder) {
    const role = readNameBy(NAME)(path, folder);
    return role && { ...role, version: role.version?.replaceAll("-", "") ?? null };
  },
  naming: "version_name/up.sql",
  order: "name",
  sameVersion: "refused",
  olderVersion: "applied",
  transaction(file) {
    const metadata = file.folder.read(file.path.replace(/up\.sql$/, "metadata.toml"));
    return /^\s*run_in_transaction\s*=\s*false/m.test(metadata) ? sentWhole(file) : "always";
  },
};
