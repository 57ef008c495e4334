import { hasLine, type Runner, readNameBy, sentWhole } from "./runner.js";

const UP = /^--\s*migrate:up(\s|$)/m;

export const dbmate: Runner = {
  id: "dbmate",
  name: "dbmate",
  detect: (folder) => hasLine(folder, UP),
  readName: readNameBy(/^(?<key>(?<version>\d+)[^/]*)\.sql$/),
  naming: "1_name.sql",
  order: "name",
  sameVersion: "refused",
  olderVersion: "applied",
  markers: /^--[ \t]*migrate:(up|down)\b.*/gm,
  transaction: (file) => (/^--\s*migrate:up\b.*\btransaction:false\b/m.test(file.text) ? sentWhole(file) : "always"),
  review({ text }) {
    const start = text.search(UP);
    if (start === -1) return { line: 1, reason: 'it has no "-- migrate:up" line' };
    if (/^\s*(?!--)\S/m.test(text.slice(0, start))) return { line: 1, reason: 'it has SQL above "-- migrate:up"' };
    return /^--\s*migrate:down(\s|$)/m.test(text.slice(start))
      ? null
      : { line: 1, reason: 'it has no "-- migrate:down" line below "-- migrate:up"' };
  },
};
