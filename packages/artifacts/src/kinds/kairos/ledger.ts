import { choice, id, text } from "../../parts/fields.js";
import { listUntaken, type Part } from "../../parts/part.js";
import { column, type Row, table } from "../../parts/table.js";
import { CATEGORIES, CONSTRAINT_STATUSES, QUESTION_STATUSES } from "../../vocabulary.js";
import { defineKind } from "../kind.js";
import { checkCited, checkUniqueIds, collectIds, findIds } from "../rules.js";
import { LOOP_SECTIONS } from "./loops.js";

const GLYPHS = { open: "🔴 open", deferred: "⚠ deferred" };

export const category = choice(CATEGORIES);
export const constraintStatus = choice(CONSTRAINT_STATUSES, {
  spell: { ...GLYPHS, resolved: "✓ resolved", modified: "♻ modified", dropped: "❌ dropped" },
});
const questionStatus = choice(QUESTION_STATUSES, { spell: { ...GLYPHS, answered: "✓ answered" } });
const idColumn = column("ID", id, { required: true });

const CONSTRAINT_COLUMNS = {
  id: idColumn,
  text: column("Constraint", text, { required: true }),
  category: column("Category", category, { addedLater: true }),
  source: column("Source"),
  status: column("Status", constraintStatus, { required: true }),
  updatedBy: column("Updated by"),
  note: column("Note", text, { aliases: ["Notes"] }),
};

const DECISION_COLUMNS = {
  id: idColumn,
  text: column("Decision", text, { required: true }),
  phase: column("Phase"),
  rationale: column("Rationale"),
  constraintImpact: column("Constraint impact"),
  supersedes: column("Supersedes", text, { addedLater: true }),
};

const QUESTION_COLUMNS = {
  id: idColumn,
  text: column("Question", text, { required: true }),
  raisedBy: column("Raised by"),
  status: column("Status", questionStatus, { required: true }),
  answeredBy: column("Answered by"),
  answer: column("Answer"),
};

export type ConstraintRow = Row<typeof CONSTRAINT_COLUMNS>;
export type DecisionRow = Row<typeof DECISION_COLUMNS>;
export type QuestionRow = Row<typeof QUESTION_COLUMNS>;

export const constraints = defineKind({
  summary: "What the feature must respect. Add rows with: gatewright ledger add FEATURE constraint TEXT",
  path: /(?:^|\/)ledger\/constraints\.md$/i,
  recognises: ({ lines }) => hasHeader(lines, "constraint", "status"),
  title: "Constraints",
  body: () => ({ rows: ledgerTable("C", table(CONSTRAINT_COLUMNS)) }),
  check: ({ rows }, flag) => checkUniqueIds(rows, ["rows"], flag),
});

export const decisions = defineKind({
  summary: "What was decided, and why. Add rows with: gatewright ledger add FEATURE decision TEXT",
  path: /(?:^|\/)ledger\/decisions\.md$/i,
  recognises: ({ lines }) => hasHeader(lines, "decision", "phase"),
  title: "Decisions",
  body: () => ({ rows: ledgerTable("D", table(DECISION_COLUMNS)) }),
  check({ rows }, flag) {
    checkUniqueIds(rows, ["rows"], flag);
    const known = collectIds(rows);
    for (const [index, { supersedes }] of rows.entries()) {
      if (supersedes !== "")
        checkCited(findIds(supersedes, "D"), known, "this table", ["rows", index, "supersedes"], flag);
    }
  },
});

export const openQuestions = defineKind({
  summary: "What a person still has to answer. Add rows with: gatewright ledger add FEATURE question TEXT",
  path: /(?:^|\/)ledger\/open-questions\.md$/i,
  recognises: ({ lines }) => hasHeader(lines, "question", "raised by"),
  title: "Open Questions",
  // Older runs kept the review loop in this file.
  body: () => ({ rows: ledgerTable("Q", table(QUESTION_COLUMNS)), ...LOOP_SECTIONS }),
  check: ({ rows }, flag) => checkUniqueIds(rows, ["rows"], flag),
});

function hasHeader(lines: string[], ...titles: string[]): boolean {
  return lines.some((line) => {
    const cells = line
      .toLowerCase()
      .split("|")
      .map((cell) => cell.replaceAll(/[*`]/g, "").trim());
    return ["id", ...titles].every((title) => cells.includes(title));
  });
}

/** A row typed as a bullet, or in a quote, would otherwise be missed, and its id given out again. */
function ledgerTable<R extends { id: string }>(prefix: string, part: Part<R[]>): Part<R[]> {
  const opening = new RegExp(`^\\W*(${prefix}\\d+)\\b[*\`\\s]*([|│])?`);
  return {
    ...part,
    read(region) {
      const reading = part.read(region);
      const known = collectIds(reading.value);
      const hasTable = region.blocks.some(({ type }) => type === "table");
      for (const { type, first, last } of listUntaken(region)) {
        if (type === "code" || type === "comment" || type === "table") continue;
        for (let line = first; line <= last; line += 1) {
          const text = region.source.lines[line] ?? "";
          const [, found, bar] = opening.exec(text.replaceAll(/<\/?\w+>/g, " ").slice(0, 200)) ?? [];
          // Rows with pipes around them are reported as a malformed table.
          if (found === undefined || known.has(found) || /^\s*\|/.test(text)) continue;
          // Beside a table, a sentence that opens with an id may be a remark.
          const rule = hasTable && bar === undefined ? "unread-content" : "invalid-entry";
          const message = `${found} is not read: a ledger's rows belong in a plain Markdown table.`;
          region.report({ rule, message, found, expected: "a table row" }, line);
        }
      }
      return reading;
    },
  };
}
