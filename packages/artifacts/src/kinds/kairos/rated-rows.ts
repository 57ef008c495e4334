// The tables that a gate walks: each row is rated, and gets a Disposition.
import * as z from "zod";
import { dropRemark, foldName } from "../../markdown/names.js";
import { choice, type Field, id, integer, map, text, word } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import type { Part } from "../../parts/part.js";
import { type SectionOptions, section } from "../../parts/section.js";
import { type Columns, column, type Row, table } from "../../parts/table.js";
import { CHOICES, type Choice, type Disposition, IMPACTS, type Impact } from "../../vocabulary.js";
import type { Flag } from "../kind.js";
import { checkNumber, checkStatus, checkUniqueIds } from "../rules.js";
import { checkSummary, type Summary } from "./common.js";

export const CHOICE_LABELS: Record<Choice, string> = {
  accept: "Accept",
  mitigate: "Mitigate now",
  escalate: "Escalate",
  defer: "Defer",
  refute: "Refute premise",
};

const answer = choice(CHOICES, {
  spell: CHOICE_LABELS,
  aliases: {
    accepted: "accept",
    escalated: "escalate",
    deferred: "defer",
    "filled by gate": null,
    "filled by the gate": null,
  },
});

const disposition: Field<Disposition | null> = {
  blank: null,
  expected: answer.expected,
  schema() {
    // A person who edits the JSON is likely to type the label that the file shows.
    const toChoice = (value: string): string => CHOICES.find((each) => CHOICE_LABELS[each] === value) ?? value;
    const pattern = new RegExp(`^(?:${CHOICES.join("|")}|duplicate of [A-Z]+\\d+)$`);
    return z
      .string()
      .overwrite(toChoice)
      .regex(pattern, `expected ${CHOICES.join(", ")} or "duplicate of F1"`)
      .nullable();
  },
  read(raw, reject) {
    const original = /^duplicateof([a-z]{1,3}\d+)$/.exec(foldName(dropRemark(String(raw))))?.[1];
    return original === undefined ? answer.read(raw, reject) : `duplicate of ${original.toUpperCase()}`;
  },
  print: (value) => (value?.startsWith("duplicate") ? `D${value.slice(1)}` : answer.print(value as Choice)),
};

export const impact = choice(IMPACTS);

export const RATED_COLUMNS = {
  id: column("ID", id, { required: true, aliases: ["No"] }),
  description: column("Description", text, {
    required: true,
    aliases: ["Risk", "Issue", "Finding", "Gap", "Question"],
  }),
  impact: column("Impact", impact, { required: true, aliases: ["Severity"] }),
  fix: column("Mitigation/Fix", text, { aliases: ["Mitigation", "Fix", "Mitigation or fix"] }),
  disposition: column("Disposition", disposition, { blankAs: "", hint: "leave empty, a person answers at the gate" }),
};
export type RatedRow = Row<typeof RATED_COLUMNS>;

const { id: idColumn, ...afterId } = RATED_COLUMNS;
export const EXTENDED_COLUMNS = {
  id: idColumn,
  category: column("Category"),
  location: column("File:Line", word, { aliases: ["File", "Location"] }),
  ...afterId,
};

/** The artifact's own rated table. It is known by its Disposition column, so another heading does not hide it. */
export function ratedSection<C extends Columns>(
  title: string,
  columns: C,
  options: SectionOptions = {},
): Part<Row<C>[]> {
  const underTitle = section(title, table(columns), options);
  const anywhere = table(columns, { select: (keys) => keys.includes("disposition") && keys.includes("impact") });
  return {
    ...underTitle,
    read(region) {
      if (region.section) return underTitle.read(region);
      const blocks = [region, ...(region.others ?? [])].flatMap((each) => each.blocks);
      const found = anywhere.read({ ...region, blocks });
      return found.value.length > 0 ? found : underTitle.read(region);
    },
  };
}

export const risks = ratedSection("Risks", RATED_COLUMNS, {
  aliases: ["Risk"],
  hint: "Number the rows R1, R2 and so on.",
});
export const flaggedConflicts = section("Flagged Conflicts", table(RATED_COLUMNS), {
  optional: true,
  when: () => false,
});

const countsField = map({ critical: integer, high: integer, medium: integer, low: integer, total: integer });
export type Counts = typeof countsField.blank;

export const counts = key(countsField, {
  required: true,
  initial: countRows([], null),
  hint: "the rows for each Impact",
});

/** `total` is kept up only where the file has it. */
export function countRows(rows: { impact: Impact | null }[], stated: Counts): NonNullable<Counts> {
  const count = (level: Impact): number => rows.filter((row) => row.impact === level).length;
  const total = (stated?.total ?? null) === null ? null : rows.length;
  return { critical: count("critical"), high: count("high"), medium: count("medium"), low: count("low"), total };
}

export function isSevere({ impact: level }: { impact: Impact | null }): boolean {
  return level === "critical" || level === "high";
}

/** After the gate, KAIROS v10 takes a status from these rows alone. */
export function isOutstanding({ disposition }: Pick<RatedRow, "disposition">): boolean {
  return disposition === null || disposition === "mitigate";
}

export interface StatusRule<Status extends string = string> {
  status: Status;
  reason: string;
}

/** A file may have the status that all its rows give, or the one that is left after their dispositions. */
export function checkRatedStatus<R extends RatedRow>(
  found: string | null,
  rows: R[],
  decide: (rows: R[]) => StatusRule,
  flag: Flag,
): void {
  const { status, reason } = decide(rows.filter(isOutstanding));
  if (found !== decide(rows).status) checkStatus(found, status, reason, flag);
}

type Rated<CountsKey extends string, RowsKey extends string> = Record<CountsKey, Counts> &
  Record<RowsKey | "flaggedConflicts", RatedRow[]> & { summary: Summary };

/** The checks and the repair that go with a rated table and its counts in the frontmatter. */
export function ratedRules<CountsKey extends string, RowsKey extends string>(countsKey: CountsKey, rowsKey: RowsKey) {
  type Data = Rated<CountsKey, RowsKey>;
  const listRows = (data: Data): RatedRow[] => [...data[rowsKey], ...data.flaggedConflicts];
  const name = countsKey.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`);
  return {
    check(data: Data, flag: Flag): void {
      checkSummary(data.summary, flag);
      checkUniqueIds(data[rowsKey], [rowsKey], flag);
      const stated: Counts = data[countsKey];
      if (stated === null) return;
      const actual = countRows(listRows(data), stated);
      for (const level of IMPACTS)
        checkNumber(`${name}.${level}`, stated[level] ?? 0, actual[level] ?? 0, [countsKey, level], flag);
      checkNumber(`${name}.total`, stated.total, actual.total ?? 0, [countsKey, "total"], flag);
    },
    repair: <D extends Data>(data: D): D => ({ ...data, [countsKey]: countRows(listRows(data), data[countsKey]) }),
  };
}

export const riskRules = ratedRules("riskCounts", "risks");
