// What a tester gets of the QA plan: nothing that only makes sense beside the code or the ledger.
import type { ArtifactData } from "@gatewright/artifacts";
import {
  escapeInline,
  foldName,
  type PlainTable,
  readPlainTables,
  renderPlainTable,
} from "@gatewright/artifacts/internal";
import type { CatalogueCase } from "./catalogue.js";

type Plan = ArtifactData<"qa-plan">;

export const QA_HEADING = "## QA Test Plan";
const NAMES_FILE = /[\w-]\.[A-Za-z]{1,5}:\d|\w\/[\w./-]+\.[A-Za-z]{1,5}\b|\bcall(?:er|ed by)/i;

export function readCore(plan: Plan): string {
  return readSection(plan, "Core") || plan.summary.what;
}

/** The sections under the heading. Empty ones are left out. */
export function extractPlan(plan: Plan, existing: CatalogueCase[]): string {
  const retests = plan.risks.filter(({ description }) => NAMES_FILE.test(description));
  const sections = {
    Core: readCore(plan),
    "Manual Test Cases": editTables(plan.manualCases, (table) => keepColumns(table, (name) => name !== "source")),
    ...Object.fromEntries(
      ["Expected Behaviour Changes", "Cross-Environment Verification", "Exploratory Charters"].map((title) => [
        title,
        readSection(plan, title),
      ]),
    ),
    "Regression Retests": render({
      header: ["What to re-run", "Impact"],
      rows: retests.map(({ description, impact }) => [description, impact ?? ""]),
    }),
    "Existing Manual Cases to Re-run": renderCases(existing),
    "Test Data & Environment": editTables(readSection(plan, "Test Data & Environment"), (table) =>
      keepColumns(table, (name) => name !== "evidence"),
    ),
    "UAT Sign-off": editTables(readSection(plan, "UAT Sign-off"), ({ header, rows }) => ({
      header,
      rows: rows.filter((cells) => !/^\W*automated/i.test(cells[1] ?? "")),
    })),
  };
  return Object.entries(sections)
    .filter(([, body]) => !/^\W*(?:(?:none|n\/a)\b[^\n]*)?$/i.test(body))
    .map(([title, body]) => `### ${escapeInline(title)}\n\n${body}`)
    .join("\n\n");
}

export function renderCases(cases: CatalogueCase[]): string {
  return render({
    header: ["ID", "Case", "Setup", "Preconditions", "Steps", "Expected result"],
    rows: cases.map(({ id, title, setup, preconditions, steps, expected }) => [
      id,
      title,
      setup,
      preconditions,
      steps,
      expected,
    ]),
  });
}

function readSection({ otherSections }: Plan, wanted: string): string {
  const fold = (title: string): string => foldName(title.replace(/\band\b|&/i, "").replace(/behavior/i, "behaviour"));
  return otherSections.find(({ title }) => fold(title) === fold(wanted))?.text ?? "";
}

/** The text around the tables stays. */
function editTables(text: string, change: (table: PlainTable) => PlainTable): string {
  return text
    .split(/\n\s*\n/)
    .map((block) => {
      const [table] = block.split("\n").every((line) => line.includes("|")) ? readPlainTables(block) : [];
      return table === undefined ? block : render(change(table));
    })
    .join("\n\n")
    .trim();
}

function keepColumns({ header, rows }: PlainTable, keep: (name: string) => boolean): PlainTable {
  const select = (cells: string[]): string[] => cells.filter((_, index) => keep(foldName(header[index] ?? "")));
  return { header: select(header), rows: rows.map(select) };
}

function render(table: PlainTable): string {
  return table.rows.length === 0 ? "" : renderPlainTable(table);
}
