import * as z from "zod";
import { bullets } from "../../parts/entries.js";
import { choice, code, id, integer, list, map, percent, text } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import { record } from "../../parts/record.js";
import { section } from "../../parts/section.js";
import { otherSections, subsections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { LAYERS, type Layer } from "../../vocabulary.js";
import { defineKind, type Flag, named } from "../kind.js";
import { checkCited, checkUniqueIds, collectIds, findIds } from "../rules.js";
import { layer } from "./common.js";

const idColumn = column("ID", id, { required: true });

const fixTasks = subsections<{ layer: Layer }, { tasks: string[] }>(
  {
    shape: () => ({ layer: z.enum(LAYERS) }),
    parse(title) {
      const found = layer.read(title.replace(/ layer\b/i, ""), () => {});
      return found === null ? undefined : { layer: found };
    },
    print: (value) => value.layer,
    claims: (title) => layer.read(title, () => {}) !== null,
    insists: { on: () => true, form: LAYERS.join(" | ") },
  },
  record({ tasks: bullets }),
);

export const verify = defineKind({
  summary: "The lead's verdict, and what each layer must fix. gatewright lead verify writes it.",
  path: named("03-verify"),
  phases: ["implementer-verify"],
  constants: () => ({ phase: "implementer-verify", agent: "implementer-lead" }),
  title: "",
  keys: {
    stage: key(choice(["verify", "scope", "close"]), { required: true }),
    round: key(integer, { required: true, initial: 0 }),
    verdict: key(choice(["pass", "fix", "human"]), { required: true }),
    layersToFix: key(list(layer)),
    tests: key(map({ total: integer, passed: integer, failed: integer, coverage: percent }), { optional: true }),
  },
  body: () => ({
    mismatches: section(
      "Mismatches",
      table({
        id: idColumn,
        layer: column("Layer", layer),
        field: column("Contract field"),
        expected: column("Expected"),
        found: column("Found"),
        repeat: column("Repeat", integer),
      }),
    ),
    fixTasks: section("Fix Tasks", fixTasks),
    needsHuman: section(
      "Needs Human",
      table({
        id: idColumn,
        description: column("Description"),
        why: column("Why only a human can resolve it", text, { aliases: ["Why"] }),
      }),
    ),
    routedRequests: section(
      "Routed Requests",
      table({ from: column("From"), path: column("Path", code), owner: column("Owner"), what: column("What and why") }),
    ),
    unchecked: section(
      "Unchecked",
      table({ id: idColumn, layer: column("Layer", layer), field: column("Contract field"), reason: column("Reason") }),
      { optional: true },
    ),
    otherSections: otherSections(),
  }),
  check(data, flag) {
    for (const name of ["mismatches", "needsHuman", "unchecked"] as const) checkUniqueIds(data[name], [name], flag);
    const known = collectIds(data.mismatches, data.needsHuman);
    for (const [group, { tasks }] of data.fixTasks.entries()) {
      for (const [index, task] of tasks.entries()) {
        const cited = findIds(/^\W*(?:X\d+\W+)+/.exec(task)?.[0] ?? "", "X");
        checkCited(cited, known, "the Mismatches table", ["fixTasks", group, "tasks", index], flag);
      }
    }
    checkLayersToFix(data.verdict, data.layersToFix, listLayersWithTasks(data.fixTasks), flag);
    const contradict = (cause: string, expected: string): void =>
      flag(
        {
          rule: "contradiction",
          message: `verdict is ${data.verdict}, but ${cause}.`,
          found: data.verdict ?? "",
          expected,
        },
        ["verdict"],
      );
    if (data.verdict === null) return;
    if (data.verdict !== "human" && data.needsHuman.length > 0) contradict("Needs Human has rows", "human");
    else if (data.verdict === "human" && data.needsHuman.length === 0) contradict("Needs Human is empty", "pass | fix");
    else if (data.verdict === "pass" && listLayersWithTasks(data.fixTasks).length > 0)
      contradict("there are Fix Tasks", "fix");
    else if (data.verdict === "pass" && data.mismatches.length > 0) contradict("Mismatches has rows", "fix");
  },
  repair: (data) =>
    data.verdict === null
      ? data
      : {
          ...data,
          layersToFix: data.verdict === "fix" ? keepOrder(data.layersToFix, listLayersWithTasks(data.fixTasks)) : [],
        },
});

function listLayersWithTasks(groups: { layer: Layer; tasks: string[] }[]): Layer[] {
  return [...new Set(groups.filter(({ tasks }) => tasks.length > 0).map((group) => group.layer))];
}

function keepOrder(stated: Layer[], actual: Layer[]): Layer[] {
  return [...new Set([...stated, ...actual])].filter((each) => actual.includes(each));
}

function checkLayersToFix(verdict: string | null, stated: Layer[], withTasks: Layer[], flag: Flag): void {
  const found = `[${stated.join(", ")}]`;
  const expected = `[${verdict === "fix" ? keepOrder(stated, withTasks).join(", ") : ""}]`;
  if (verdict === "fix" && withTasks.length === 0) {
    flag(
      {
        rule: "layers-to-fix",
        message: "verdict is fix, but no layer has a Fix Task.",
        found,
        expected: "a layer with a task",
      },
      ["layersToFix"],
    );
  } else if (verdict !== null && found !== expected) {
    const cause = verdict === "fix" ? "the layers that have Fix Tasks" : `the verdict is ${verdict}`;
    flag(
      { rule: "layers-to-fix", message: `layers_to_fix is ${found}, expected ${expected}: ${cause}.`, found, expected },
      ["layersToFix"],
    );
  }
}
