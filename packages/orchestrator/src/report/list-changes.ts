import type { Design, Mark } from "@gatewright/artifacts";
import type { Row } from "@gatewright/report";
import { formatPlace, type Proof } from "./load-proof.js";

interface Item {
  /** How its points begin. */
  name: string;
  mark: Mark;
  rows: (Mark & { name: string })[];
}

/** One row for each endpoint, interface and table that the feature changes, with all its points counted. */
export function listChanges({ endpoints, interfaces, tables }: Design, proof: Proof | null): Row[] {
  const items: Item[] = [
    ...endpoints.map((it) => ({
      name: `${it.method} ${it.path}`,
      mark: it,
      rows: [
        ...it.request,
        ...it.responses.flatMap((response) => [{ ...response, name: `${response.status}` }, ...response.fields]),
      ],
    })),
    ...interfaces.map((it) => ({ name: `${it.kind} ${it.name}`, mark: it, rows: it.request })),
    ...tables.map((it) => ({ name: it.name, mark: it, rows: it.columns })),
  ];
  const names = new Set(items.map(({ name }) => name));
  const passed = groupByItem(proof?.passed ?? [], names);
  const problems = groupByItem(proof?.problems ?? [], names);
  const unchecked = groupByItem(proof?.unchecked ?? [], names);
  const gaps = groupByItem(proof?.acceptedGaps ?? [], names);
  return items
    .filter(({ name, mark }) => !mark.unchanged || problems.has(name))
    .map(({ name, mark, rows }) => {
      const own = passed.get(name) ?? [];
      const counts = {
        proven: own,
        wrong: problems.get(name),
        unchecked: unchecked.get(name),
        accepted: gaps.get(name),
      };
      const points = Object.entries(counts).flatMap(([word, list]) => (list?.length ? `${list.length} ${word}` : []));
      const existence = own.find(({ field, layer }) => field === name && layer !== "frontend") ?? own[0];
      const kinds = [
        ...new Set(own.flatMap(({ evidenceKind, isJudged }) => (isJudged ? "judged" : (evidenceKind ?? [])))),
      ];
      const evidence = existence && `${existence.evidence}${kinds.length > 0 ? ` (${kinds.sort().join(", ")})` : ""}`;
      const marked = rows.filter(({ change }) => change !== undefined).map((row) => `${row.name} ${describeMark(row)}`);
      const change = [mark.change === undefined && marked.length > 0 ? "modified" : describeMark(mark), ...marked];
      return {
        tone: counts.wrong ? "bad" : own.length === 0 || counts.unchecked || counts.accepted ? "open" : "good",
        cells: [
          name,
          change.join("; "),
          points.join(", ") || "not checked",
          counts.wrong?.[0]?.text ?? evidence ?? "",
          counts.wrong?.[0]?.place ?? formatPlace(own.find(({ file }) => file) ?? {}),
        ],
      };
    });
}

function describeMark({ change, renamedFrom, unchanged }: Mark): string {
  if (unchanged) return "unchanged";
  return renamedFrom === undefined ? (change ?? "new or modified") : `renamed from ${renamedFrom}`;
}

/** A point's field is its item's name, alone or before a space or a dot. The longest such name counts. */
function groupByItem<Point extends { field: string }>(points: Point[], names: Set<string>): Map<string, Point[]> {
  const groups = new Map<string, Point[]>();
  for (const point of points) {
    const ends = [...point.field.matchAll(/[ .]|$/g)].map(({ index }) => point.field.slice(0, index));
    const name = ends.findLast((start) => names.has(start));
    if (name === undefined) continue;
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(point);
  }
  return groups;
}
