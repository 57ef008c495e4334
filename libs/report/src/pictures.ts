import type { Element } from "hast";
import { h } from "hastscript";
import { cleanText, MARKS } from "./build-tree.js";
import type { Phase, Report, Tone } from "./report.js";

/** As many as fit a phone beside the tests' titles. It also keeps the page from growing as criteria times tests. */
const GRID_COLUMNS = 8;
const OUTCOME_TONES: Record<string, Tone> = { passed: "good", failed: "bad" };

export function drawPhases(phases: Phase[]): Element[] {
  const drawRound = ({ label, tone }: Phase["rounds"][number]): Element =>
    h("span", { className: ["round", tone] }, cleanText(`${MARKS[tone]} ${label}`));
  const steps = phases.map(({ name, rounds }) => h("li", [h("strong", cleanText(name)), ...rounds.map(drawRound)]));
  return steps.length === 0 ? [] : [h("ol.phases", steps)];
}

export function drawGrid(criteria: Report["criteria"]): Element[] {
  if (criteria.every(({ tests }) => tests.length === 0)) return [];
  const groups = Array.from({ length: Math.ceil(criteria.length / GRID_COLUMNS) }, (_, index) =>
    criteria.slice(index * GRID_COLUMNS, (index + 1) * GRID_COLUMNS),
  );
  return [h("h2", "Criteria by tests"), ...groups.map(drawGroup)];
}

function drawGroup(criteria: Report["criteria"]): Element {
  const outcomes = criteria.map(({ tests }) => new Map(tests.map(({ title, outcome }) => [title, outcome])));
  const titles = new Set(outcomes.flatMap((column) => [...column.keys()]));
  const drawCell = (outcome: string | undefined): Element => {
    if (outcome === undefined) return h("td");
    const tone = OUTCOME_TONES[outcome] ?? "open";
    return h("td", { className: [tone], title: outcome }, MARKS[tone]);
  };
  const header = criteria.map(({ id, tests }) =>
    h("th", { scope: "col", className: tests.length === 0 ? ["open"] : [] }, h("span", cleanText(id))),
  );
  const rows = [...titles].map((title) =>
    h("tr", [h("th", { scope: "row" }, cleanText(title)), ...outcomes.map((column) => drawCell(column.get(title)))]),
  );
  return h("table.grid", [h("thead", h("tr", [h("th", "Test"), ...header])), h("tbody", rows)]);
}
