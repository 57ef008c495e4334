import { mentions, type Runner, readNameBy, sentWhole } from "./runner.js";

const NAME = /^(?<key>(?<version>\d+)_[^/]*)\.(?:(?<up>up)|(?<down>down))\.sql$/;
const OTHER_LANGUAGES = [
  "package.json",
  "pyproject.toml",
  "requirements.txt",
  "composer.json",
  "Gemfile",
  "Cargo.toml",
];

export const golangMigrate: Runner = {
  id: "golang-migrate",
  name: "golang-migrate",
  // Home-made runners name their files in the same way.
  detect: (folder) =>
    folder.files.some((file) => NAME.test(file)) &&
    (mentions(folder, /golang-migrate|migrate\/migrate|\bmigrate\b.* -(path|source)\b/) ||
      (folder.files.every((file) => NAME.test(file) || !/^\d[^/]*\.sql$/.test(file)) &&
        !OTHER_LANGUAGES.some((name) => folder.settings.has(name)))),
  readName: readNameBy(NAME),
  naming: "1_name.up.sql",
  order: "number",
  sameVersion: "refused",
  olderVersion: "skipped",
  transaction(file) {
    if (mentions(file.folder, /x-multi-statement=true|x-no-tx-wrap=true/)) return "never";
    return file.dialect === "sqlite" ? "always" : sentWhole(file);
  },
};
