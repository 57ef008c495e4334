import * as z from "zod";
import { foldName } from "../../markdown/names.js";
import { entries } from "../../parts/entries.js";
import { defineKind } from "../kind.js";

const DISPATCH = /^dispatch\/[\w-][\w.-]*\.md$/;
const RESULT = /^results\/[\w-][\w.-]*\.md$/;
const DECISION = /^DECISION\d+$/;

/** Each record's label, and what it points to. */
const TARGETS = {
  Implement: DISPATCH,
  Review: DISPATCH,
  "Implementation result": RESULT,
  "Review result": RESULT,
  "Review+fix result": RESULT,
  "Risk acceptance": DECISION,
  "Spec amendment": DECISION,
  Complete: /^$/,
};
export type ProgressLabel = keyof typeof TARGETS;
const LABELS = Object.keys(TARGETS) as ProgressLabel[];

export interface ProgressRecord {
  label: ProgressLabel;
  /** Null for `Complete`. */
  target: string | null;
}

export const progress = defineKind({
  summary: "The index of a kiko run, one record a line. gatewright kiko run keeps it.",
  path: /(?:^|\/)\.implement\/[^/]+\/progress\.md$/,
  recognises: ({ lines }) => parseRecord(lines[0] ?? "")?.label === "Implement",
  title: "",
  mayBeEmpty: true,
  body: () => ({
    records: entries<ProgressRecord>({
      schema: () => z.strictObject({ label: z.enum(LABELS), target: z.string().nullable().default(null) }),
      parse: parseRecord,
      print: ({ label, target }) => (target === null ? label : `${label} — ${target}`),
      form: "a record, such as Implement — dispatch/<name>.md",
      insists: () => true,
      lines: "written",
    }),
  }),
  check({ records }, flag) {
    const seen = new Map<string, ProgressLabel>();
    for (const [index, { label, target }] of records.entries()) {
      const path = ["records", index];
      const found = target ?? label;
      if (records[index - 1]?.label === "Complete")
        flag({ rule: "contradiction", message: "No record may follow Complete." }, path);
      else if (seen.has(found)) flag({ rule: "duplicate-id", message: `${found} is recorded twice.`, found }, path);
      seen.set(found, label);
      if (TARGETS[label] !== RESULT) continue;
      const dispatch = found.replace("results", "dispatch");
      const opener = label === "Implementation result" ? "Implement" : "Review";
      if (seen.get(dispatch) === opener) continue;
      const expected = `${opener} — ${dispatch}`;
      flag({ rule: "dangling-id", message: `${found} has no "${expected}" above it.`, found, expected }, path);
    }
  },
  inspect({ blocks }, report) {
    // A record in a table, a quote or an indented block would otherwise be passed over.
    for (const { first } of blocks.filter(({ type }) => !["line", "item", "heading", "comment"].includes(type))) {
      report(
        { rule: "invalid-entry", message: "This is not a record. Each stands on a plain line of its own." },
        first,
      );
    }
  },
});

function parseRecord(line: string): ProgressRecord | undefined {
  const plain = line.replaceAll(/[*`]/g, "").trim();
  const start = plain.search(/dispatch\/|results\/|decision ?\d|$/i);
  const label = LABELS.find((each) => foldName(each) === foldName(plain.slice(0, start)));
  const target = plain.slice(start).replace(/^decision ?/i, "DECISION");
  return label !== undefined && TARGETS[label].test(target) ? { label, target: target || null } : undefined;
}
