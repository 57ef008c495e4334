import type { Interface, RequestField } from "@gatewright/artifacts";
import type { ProjectConfig } from "@gatewright/project";
import { FunctionTable, formatPlace, listSources } from "@gatewright/routes/internal";
import type { Check } from "../check.js";
import { aboutPart } from "../database/subjects.js";
import { createPoint, declared, mismatch, type Point, passed, type Subject, unchecked } from "../point.js";
import { turnRound } from "./changes.js";
import { compareParameters, hasParameter, hasTypes } from "./parameters.js";
import { describeDemand, describeRow } from "./promises.js";

export function aboutInterface({ kind, name }: Pick<Interface, "kind" | "name">): Subject {
  return { layer: "backend", rule: "interface", field: name, args: { kind, interface: name } };
}

/** A function is looked for in the syntax trees. Any other interface is a named point for tests and judgement. */
export const interfaceCheck: Check = {
  layer: "backend",
  run: ({ config, interfaces = [] }) => checkInterfaces(config, interfaces),
};

async function checkInterfaces(config: ProjectConfig, interfaces: Interface[]): Promise<Point[]> {
  let table: FunctionTable | undefined;
  const points: Point[] = [];
  for (const item of interfaces) {
    const stated = describeRow(item, [`${item.kind} ${item.name}${item.signature}`]);
    if (item.kind !== "function") {
      const reason = "only functions are looked for in the code, so it rests on the criteria's tests and on judgement";
      const rest = [
        [aboutInterface(item), stated] as const,
        ...item.request.map((field) => [aboutField(item, field.name), describeField(field)] as const),
      ];
      points.push(...rest.map(([subject, words]) => ({ ...createPoint(subject, unchecked(reason)), stated: words })));
      continue;
    }
    table ??= new FunctionTable(await listSources(config, "backend"));
    const old = item.change === "removed" ? item.name : item.renamedFrom;
    if (item.change !== "removed") points.push(...(await judgeFunction(item, table, stated)));
    if (old !== undefined)
      points.push({ ...turnRound(await judgeExistence({ ...item, name: old }, table, true), "the function"), stated });
  }
  return points;
}

async function judgeExistence(item: Interface, table: FunctionTable, isStrict = false): Promise<Point> {
  const subject = aboutInterface(item);
  const match = await table.match(item.name, isStrict);
  if (match.kind === "unknown") return createPoint(subject, unchecked(match.reason));
  if (match.kind === "missing")
    return createPoint(
      subject,
      mismatch(`a function ${item.name}`, match.found, { expected: "function", found: null }),
      declared(),
    );
  const [{ place }] = match.functions;
  return createPoint(subject, passed(`it is declared at ${formatPlace(place)}`), declared(place));
}

async function judgeFunction(item: Interface, table: FunctionTable, stated: string): Promise<Point[]> {
  const existence = await judgeExistence(item, table);
  const match = await table.match(item.name, false);
  if (match.kind !== "declared")
    return [{ ...existence, stated: [stated, ...item.request.map(describeField)].join("; ") }];
  const { functions } = match;
  const owner = aboutInterface(item);
  const points: Point[] = [{ ...existence, stated }];
  if (item.signature !== "") {
    // Of overloads and namesakes, one that fits is enough.
    const results = functions.map(({ parameters, place }) => ({
      result: compareParameters(item.signature, parameters),
      place,
    }));
    const best = ["passed", "unchecked", "mismatch"].flatMap((outcome) =>
      results.filter(({ result }) => result.outcome === outcome),
    )[0];
    if (best !== undefined)
      points.push(createPoint(aboutPart(owner, "parameters", "parameters"), best.result, declared(best.place)));
  }
  for (const field of item.request) {
    const judge = (name: string): Point => {
      const answers = functions.map(({ parameters }) => hasParameter(parameters, name));
      const { place } = functions[Math.max(0, answers.indexOf(true))] ?? functions[0];
      const absence = answers.includes(null)
        ? unchecked("it may be inside another parameter")
        : mismatch(`a parameter ${name}`, "no such parameter", { expected: name, found: null });
      return createPoint(
        aboutField(item, name),
        answers.includes(true) ? passed("the function takes it") : absence,
        declared(place),
      );
    };
    const old = field.change === "removed" ? field.name : field.renamedFrom;
    const own = [
      ...(field.change === "removed" ? [] : [judge(field.name)]),
      ...(old === undefined ? [] : [turnRound(judge(old), "the parameter")]),
    ];
    points.push(...own.map((point) => ({ ...point, stated: describeField(field) })));
  }
  if (
    hasTypes(item.signature) ||
    item.request.some(({ type, constraints, extra }) => type !== "" || constraints !== "" || extra)
  )
    points.push(
      createPoint(
        aboutPart(owner, "types", "types"),
        unchecked("the types and rules of its parameters and its result are not compared"),
      ),
    );
  return points;
}

function aboutField(item: Interface, name: string): Subject {
  return aboutPart(aboutInterface(item), "interface-field", `request.${name}`, { name });
}

function describeField(field: RequestField): string {
  return describeRow(field, [field.name, field.type, describeDemand(field.required), field.constraints]);
}
