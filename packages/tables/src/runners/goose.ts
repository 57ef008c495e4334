import { reviewCuts } from "./cut-at-semicolons.js";
import { hasLine, type Runner, readNameBy } from "./runner.js";

const UP = /^--\s*\+goose\s+up\b/im;

export const goose: Runner = {
  id: "goose",
  name: "goose",
  detect: (folder) => hasLine(folder, UP),
  readName: readNameBy(/^(?<key>(?<version>0*[1-9]\d*)_[^/]*)\.sql$/),
  naming: "1_name.sql",
  order: "number",
  sameVersion: "refused",
  olderVersion: "refused",
  markers: /^[ \t]*--[ \t]*\+goose[ \t]+(up|down)\b.*/gim,
  transaction: ({ text }) => (/^--\s*\+goose\s+no transaction/im.test(text) ? "never" : "always"),
  review: (file) =>
    UP.test(file.text) ? reviewCuts("goose")(file) : { line: 1, reason: 'it has no "-- +goose Up" line' },
};
