import type { FieldShape } from "@gatewright/project";
import { mergeAlternatives, overlay } from "../../merge-shapes.js";
import { type DeclaredRequest, UNKNOWN } from "../../route.js";
import type { Machine } from "../../script/run/machine.js";
import { DATA, type Unknown, type Watcher } from "../../script/run/value.js";
import { UNENFORCED } from "../../validation.js";

type Part = keyof DeclaredRequest;

/** What one function does with the parts of a request: the schemas that it parses them with, and the keys that it reads. */
export class RequestParts {
  readonly schemas: { part: Part; shape: FieldShape; isConditional: boolean; isEnforced(): boolean }[] = [];
  /** The function is seen to turn some requests away as invalid, or may do so out of sight. */
  mayRefuse = false;
  /** `UNKNOWN` stands for any. */
  readonly reads: { part: Part; key: string }[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly onCompare: Watcher["onCompare"],
    private readonly known: DeclaredRequest = {},
  ) {}

  create(part: Part): Unknown {
    const { machine } = this;
    const uncaught = machine.thrown;
    const watcher: Watcher = {
      onCompare: this.onCompare,
      onRead: (key) => this.read(part, key),
      // A body that a schema has checked is taken to be handed on for the sake of that schema's fields.
      onHandOver: (key) => void (key === undefined && part === "query" && this.read(part, UNKNOWN)),
      onValidate: (shape, isTested) => {
        const throwsOut = isTested === undefined && machine.thrown === uncaught;
        const isEnforced = (): boolean => throwsOut || (this.mayRefuse && (isTested?.() ?? true));
        this.schemas.push({ part, shape, isConditional: machine.branch.conditions > 0, isEnforced });
      },
    };
    // A value from the query or the path may have been turned into another type.
    return { ...DATA, part, watcher, shape: part === "body" ? () => this.known.body : undefined };
  }

  read(part: Part, key: string): void {
    this.reads.push({ part, key });
  }
}

/** The route's own schemas, then those that its code parses with. A key that is read past a schema is a field too. */
export function combineRequest(declared: DeclaredRequest, stages: RequestParts[]): DeclaredRequest | undefined {
  const readPart = (part: Part, fallback?: FieldShape): FieldShape | undefined => {
    const all = stages.flatMap(({ schemas }) => schemas.filter((one) => one.part === part));
    const parsed = all.filter(({ isEnforced }) => isEnforced());
    if (declared[part] === undefined && parsed.length === 0 && all.length > 0) return UNENFORCED;
    const sure = declared[part] ?? parsed.find(({ isConditional }) => !isConditional)?.shape;
    const chosen =
      parsed.length === 0 ? undefined : mergeAlternatives([...parsed.map(({ shape }) => shape), { types: ["object"] }]);
    const shape = sure ?? chosen ?? fallback;
    if (shape?.properties === undefined) return shape;
    const keys = stages.flatMap(({ reads }) => reads.filter((one) => one.part === part).map(({ key }) => key));
    const others = keys
      .filter((key) => key !== UNKNOWN && !Object.hasOwn(shape.properties ?? {}, key))
      .map((key) => [key, {}]);
    const isOpen = parsed.some((one) => one.shape !== sure) || (shape === fallback && keys.includes(UNKNOWN));
    const properties = { ...shape.properties, ...Object.fromEntries(others) };
    return overlay(shape, { properties, hasAllProperties: shape.hasAllProperties && !isOpen });
  };
  const body = readPart("body");
  const query = readPart("query", body && { types: ["object"], properties: {}, hasAllProperties: true });
  const request = { body, query, path: readPart("path"), headers: readPart("headers") };
  return Object.values(request).some((shape) => shape !== undefined) ? request : undefined;
}
