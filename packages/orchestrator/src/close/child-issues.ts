// `_issues.md`: what an analysis leaves for others to build, as issues that stand without `.kairos/`.
import type { ArtifactData } from "@gatewright/artifacts";
import { FILES, isOfOtherSlice, listSliceCriteria, type Slice } from "@gatewright/artifacts/internal";
import { writeGenerated } from "../books/generated-file.js";
import { isUsable, readArtifact, toProjectPath } from "../feature/files.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

type Requirements = ArtifactData<"requirements">;
type Design = Pick<ArtifactData<"architecture">, "endpoints" | "interfaces" | "tables">;

export function* writeChildIssues(flow: Flow): Work<void> {
  const { feature, notify } = flow.setting;
  if (flow.skips(ENTRIES.childIssues())) return;
  yield* flow.once(ENTRIES.childIssues(), "Write the child issues", async () => {
    const requirements = isUsable(feature, FILES.requirements)
      ? readArtifact(feature, FILES.requirements, "requirements")
      : null;
    if (requirements === null || requirements.criteria.length === 0) return;
    const design = isUsable(feature, FILES.architecture)
      ? readArtifact(feature, FILES.architecture, "architecture")
      : null;
    const path = toProjectPath(feature, FILES.issues);
    await writeGenerated(flow, path, () => renderIssues(feature.name, requirements, design));
    notify(`Issues for the work that is left are drafted in ${path}.`);
  });
}

/** One for each slice, or one for the whole. */
export function renderIssues(name: string, requirements: Requirements, design: Design | null): string {
  const { criteria, summary, scope } = requirements;
  const goal = summary.what || name;
  const whole = { id: "", holds: goal, criteria: criteria.map(({ id }) => id).join(", "), waitsFor: "", lands: "" };
  const slices: Slice[] = requirements.slices.length > 1 ? requirements.slices : [whole];
  const excluded = /^\W*(?:out of scope|out|excluded|not included)\W*:\W*(.+)$/im.exec(scope)?.[1];

  const issues = slices.map((slice, index) => {
    const ids = listSliceCriteria(slice);
    const others = slices.filter((each) => each !== slice).map(({ holds }) => holds);
    const notes =
      design === null ? [] : listDesignNotes(design, (item) => !isOfOtherSlice(item, { slices, current: [slice.id] }));
    const waitsFor = slice.waitsFor.replaceAll(/\bS\d+\b/g, (id) => slices.find((each) => each.id === id)?.holds ?? id);
    const outOfScope = [...(excluded === undefined ? [] : [excluded]), ...others].join("; ");
    return [
      `## ${index + 1}. ${toLine(slice.holds)}`,
      `**Goal:** ${toLine(slice === whole ? goal : `${slice.holds}, as part of: ${goal}`)}`,
      outOfScope && `**Out of scope:** ${toLine(outOfScope)}`,
      "**Acceptance criteria**",
      criteria
        .filter(({ id }) => ids.includes(id))
        .map(({ id, text }) => `- ${text.replaceAll("\n", "\n  ")} (${id})`)
        .join("\n"),
      ...(notes.length > 0 ? ["**Design notes**", notes.join("\n")] : []),
      /^\W*(?:nothing|none|$)/i.test(waitsFor) ? "" : `**Depends on:** ${toLine(waitsFor)}`,
    ];
  });
  const carried = new Set(slices.flatMap(listSliceCriteria));
  const left = criteria.map(({ id }) => id).filter((id) => !carried.has(id));
  return `${[`# Issues: ${name}`, ...issues.flat(), `**Not carried:** ${left.join(", ") || "none"}`].filter(Boolean).join("\n\n")}\n`;
}

function listDesignNotes(
  { endpoints, interfaces, tables }: Design,
  belongs: (item: { notes: string }) => boolean,
): string[] {
  const describeField = (field: { name: string; type: string; change?: string }, ...more: (string | false)[]): string =>
    `\`${field.name}\` (${[field.type, ...more, field.change].filter(Boolean).join(", ")})`;
  const describeRequest = (fields: Design["endpoints"][number]["request"]): string[] =>
    fields.map((field) => `Takes ${describeField(field, field.required === true && "required", field.constraints)}`);
  const describe = (
    title: string,
    item: { change?: string; unchanged: boolean; notes: string },
    details: string[],
  ): string[] => {
    if (item.unchanged || !belongs(item)) return [];
    const lines = [...details, ...(item.notes === "" ? [] : [item.notes])];
    return [
      `- ${title}${item.change === undefined ? "" : ` (${item.change})`}`,
      ...lines.map((line) => `  - ${toLine(line)}`),
    ];
  };
  return [
    ...tables.flatMap((table) =>
      describe(`Table \`${table.name}\``, table, [
        ...table.columns.map((column) =>
          describeField(column, column.constraints, column.fk && `refers to ${column.fk}`),
        ),
        ...table.indexes.map(({ columns, unique }) => `${unique ? "Unique index" : "Index"} on ${columns.join(", ")}`),
      ]),
    ),
    ...endpoints.flatMap((endpoint) =>
      describe(`\`${endpoint.method} ${endpoint.path}\``, endpoint, [
        ...describeRequest(endpoint.request),
        ...endpoint.responses.map(({ status, error, fields, description }) => {
          const parts = [error && `\`${error}\``, ...fields.map((field) => describeField(field)), description].filter(
            Boolean,
          );
          return `Answers ${status}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}`;
        }),
      ]),
    ),
    ...interfaces.flatMap((each) =>
      describe(`The ${each.kind} \`${each.name}${each.signature}\``, each, describeRequest(each.request)),
    ),
  ];
}

function toLine(text: string): string {
  return text.replaceAll(/\s+/g, " ").trim();
}
