import { type Layer, sortLayers } from "@gatewright/project";
import type { BacklogItem } from "../model/lead-state.js";
import { type Concern, NOWHERE, type Problem } from "../model/observation.js";

/** A criterion that no test covers names no file, and only the tests layer can cover it. */
const CRITERION_GAP = /^\W*AC-\d+|^(?=.*\bAC-\d+).*\b(gap|uncovered|untested|not (covered|tested)|no test)/i;

/** One task for each item and each layer that owns one of its files. Nothing is given to anyone by guess. */
export function assignBacklog(
  backlog: BacklogItem[],
  ownerOf: (path: string) => Layer | null,
  layersInScope: Layer[],
): Problem[] {
  if (backlog.length === 0) {
    const why =
      "No live Loop State lists an issue as a bullet, and no open constraint is noted `MUST — from` a review.";
    return [{ ...escalate("backlog", null, why), expected: "findings to fix", found: "none" }];
  }
  return backlog.flatMap(({ id, text, paths }): Problem[] => {
    const label = id === null || text.includes(id) ? text : `${id}: ${text}`;
    const field = `finding ${label}`;
    const assign = (layer: Layer, own: string[]): Problem => {
      const unnamed = own.filter((path) => !text.includes(path)).map((path) => `, \`${path}\``);
      const task = {
        layer,
        field,
        rule: "backlog-item",
        args: { layer, field },
        expected: "a fix",
        found: "none yet",
        text: `${label}${unnamed.join("")}`,
      };
      return { outcome: "task", ...task, file: own[0] ?? null, line: null };
    };
    if (paths.length === 0) {
      return [
        CRITERION_GAP.test(text) ? assign("tests", []) : escalate(field, null, "It names no file of the project."),
      ];
    }

    const owners = sortLayers(paths.map(ownerOf)).filter((layer) => layersInScope.includes(layer));
    const tasks = owners.map((layer) =>
      assign(
        layer,
        paths.filter((path) => ownerOf(path) === layer),
      ),
    );
    const stray = paths.find((path) => !owners.some((layer) => layer === ownerOf(path)));
    if (stray === undefined) return tasks;
    const owner = ownerOf(stray);
    const why = owner === null ? `No layer owns ${stray}.` : `${stray} belongs to ${owner}, which is out of scope.`;
    return [...tasks, escalate(field, stray, why)];
  });
}

function escalate(field: string, file: string | null, why: string): Concern {
  const difference = {
    rule: "backlog-unowned",
    args: { field },
    expected: "a layer in scope to fix it",
    found: "none",
  };
  return { outcome: "concern", layer: null, field, ...difference, ...NOWHERE, file, why, closedByAnswer: true };
}
