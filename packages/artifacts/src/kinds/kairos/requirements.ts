import * as z from "zod";
import { type Block, flattenBlocks } from "../../markdown/blocks.js";
import { entries, entryTextSchema } from "../../parts/entries.js";
import { id, text } from "../../parts/fields.js";
import { listOrTable } from "../../parts/list-or-table.js";
import type { Part } from "../../parts/part.js";
import { section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { defineKind, named } from "../kind.js";
import { checkCited, checkUniqueIds, findIds } from "../rules.js";
import { proseSection, readyStatus, summary } from "./common.js";
import { optionalLedgerUpdate } from "./ledger-update.js";
import { counts, flaggedConflicts, riskRules, risks } from "./rated-rows.js";
import { checkSlices, slices } from "./slices.js";

const CRITERION = /^(?:\[[ x]\] )?[*_`]*AC[-‑– ]?(\d+)[*_`]{0,4}\s{0,8}[-—–:.)]{0,4}[*_`]{0,4}\s+(\S[\s\S]*)$/i;

const criteria = listOrTable(
  entries({
    schema: () => z.strictObject({ id: z.string().regex(/^AC-\d+$/), text: entryTextSchema().min(1) }),
    parse(line) {
      const [, number, rest = ""] = CRITERION.exec(line) ?? [];
      return number === undefined ? undefined : { id: `AC-${number}`, text: rest };
    },
    print: (criterion) => `${criterion.id} — ${criterion.text}`,
    patch: (line, old, next) => (old.id === next.id ? line.slice(0, -old.text.length) + next.text : undefined),
    form: "AC-1 — something that a user can observe",
    insists: (line) => /^\W*AC\W?\d/i.test(line),
    lines: "read",
  }),
  table({
    id: column("ID", id, { required: true, aliases: ["AC"] }),
    text: column("Criterion", text, { required: true, aliases: ["Description", "Text", "Criteria"] }),
  }),
);

export const requirements = defineKind({
  summary: "What the feature must do, as criteria that a test can check.",
  path: named("01-requirements"),
  phases: ["pm-agent", "pm"],
  title: "Requirements",
  keys: { status: readyStatus, riskCounts: counts },
  body: () => ({
    summary,
    scope: proseSection("Scope", "What is in, and what is left out."),
    slices,
    useCases: proseSection("Use Cases", "Optional. One line for each: UC-1: who does what."),
    risks,
    criteria: section("Success Criteria", warnOfUnnumbered(criteria), {
      aliases: ["Acceptance Criteria"],
      sign: /^\W*AC-\d/,
    }),
    integrationPoints: proseSection("Integration Points", "Other systems that the feature talks to, or: None."),
    flaggedConflicts,
    ledgerUpdate: optionalLedgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    riskRules.check(data, flag);
    checkUniqueIds(data.criteria, ["criteria"], flag);
    checkSlices(data, flag);
    const useCases = new Set(
      findIds([data.useCases, ...data.otherSections.map(({ title }) => title)].join("\n"), "UC-"),
    );
    for (const [index, criterion] of data.criteria.entries()) {
      checkCited(findIds(criterion.text, "UC-"), useCases, "the Use Cases", ["criteria", index], flag);
    }
  },
  repair: riskRules.repair,
});

/** No test is ever planned for a criterion without an id. */
function warnOfUnnumbered<T>(part: Part<T[]>): Part<T[]> {
  return {
    ...part,
    read(region) {
      const reading = part.read(region);
      const isUnread = (item: Block): boolean =>
        item.type === "item" && !flattenBlocks([item]).some((block) => region.taken.has(block));
      for (const { first } of reading.value.length === 0 ? [] : region.blocks.filter(isUnread)) {
        region.report({ rule: "unread-content", message: "This bullet has no AC id, so it is no criterion." }, first);
      }
      return reading;
    },
  };
}
