import type { FieldShape } from "@gatewright/project";
import type { Machine } from "../interpreter/machine.js";
import { type Call, listContents, optionsOf, type Value } from "../interpreter/values.js";
import { mergeAlternatives } from "../merge-shapes.js";
import type { DeclaredRequest } from "../route.js";
import { describeTarget } from "./shapes.js";

type Part = keyof DeclaredRequest;

/** The variables that a handler reads its request into. */
export class Inputs {
  /** It also reads the body by hand, or as a form. */
  readsMore = false;
  private readonly bound: { part: Part; target: Value; nameTag: string; ruleTags: string[] }[] = [];
  private readonly validated = new Set<Value>();

  /** `ruleTags` are those that the binding itself enforces. */
  bind(part: Part, value: Value | undefined, nameTag: string, ruleTags: string[] = []): void {
    for (const target of optionsOf(value)) {
      if (target.kind === "instance" || target.kind === "list") target.open = true;
      this.bound.push({ part, target, nameTag, ruleTags });
    }
  }

  /** A `validate` tag counts only for a variable that is handed to a validator, whose verdict is kept. */
  validate(value: Value | undefined, { site }: Call): void {
    if (site?.expr.isDiscarded) return;
    for (const target of optionsOf(value)) this.validated.add(target);
  }

  /** No rule counts unless the handler `mayRefuse` a request. */
  describe(machine: Machine, mayRefuse: boolean): DeclaredRequest | undefined {
    const parts = [...new Set(this.bound.map(({ part }) => part))].map((part): [Part, FieldShape] => {
      const shapes = this.bound
        .filter((one) => one.part === part)
        .map(({ target, nameTag, ruleTags }) =>
          describeTarget(machine, target, {
            nameTag,
            ruleTags: !mayRefuse ? [] : this.validated.has(target) ? [...ruleTags, "validate"] : ruleTags,
          }),
        );
      const shape = { ...mergeAlternatives(shapes), ignoresCase: shapes[0]?.ignoresCase };
      return [part, part === "body" && !this.readsMore ? shape : { ...shape, hasAllProperties: false }];
    });
    return parts.length === 0 ? undefined : Object.fromEntries(parts);
  }
}

/** Whether a value is the request's body, or is read from it. */
export function comesFromBody(value: Value | undefined): boolean {
  return (
    value !== undefined &&
    listContents(value, 20).some(
      (one) => one.kind === "foreign" && /Request\.Body$|\.(GetRawData|Body)\(\)$/.test(one.name),
    )
  );
}
