import type { HandlerResponse, Place } from "../../route.js";
import type { Field, JavaType, Method } from "./declarations.js";
import type { JavaProject } from "./java-project.js";
import { type Instance, makeInstance, type Values } from "./values.js";

export interface Thrown {
  exception: Instance;
  place: Place;
}

/** What some code was seen to do, with every branch taken. */
export class Trace {
  thrown: Thrown[] = [];
  /** What it set on the servlet response itself. */
  readonly written: HandlerResponse[] = [];
  readonly comparedTexts: string[] = [];
  /** Why it may do more than this. */
  hidden: string | null = null;
  readonly running = new Set<Method | Field>();
  readonly constants = new Map<Field, Values>();
  /** Bounds the work, since every call is followed afresh with its own arguments. */
  callsLeft = 3000;

  constructor(readonly project: JavaProject) {}

  hide(reason: string): void {
    this.hidden ??= reason;
  }

  /** A value of which only the declared type is known. */
  declare(typeName: string, { file }: JavaType): Instance {
    if (/^(var|val|[A-Z]|Object|)$/.test(typeName)) return makeInstance("");
    const type = this.project.resolve(typeName, file);
    const isForeign = type === undefined && this.project.isForeign(typeName, file);
    return makeInstance(typeName.replace(/.*\./, ""), { type, isForeign });
  }

  /** Gives the declared type to those values that have none. */
  narrow(values: Values, typeName: string, owner: JavaType): Values {
    return values.map((value) =>
      value.kind === "instance" && value.name === "" ? this.declare(typeName, owner) : value,
    );
  }

  /** The names of an exception's classes, nearest first. */
  listClasses({ name, type }: Instance): string[] {
    const own = type === undefined ? [] : this.project.listLineage(type).map((ancestor) => ancestor.name);
    const outside = type === undefined ? [name] : this.project.listOutsideParents(type).map((parent) => parent.name);
    if (outside.includes("ResponseStatusException")) outside.push("ErrorResponseException");
    const isChecked = outside.some((parent) => /^(IO|SQL|Servlet)?Exception$/.test(parent));
    return [...own, ...outside, ...(isChecked ? [] : ["RuntimeException"]), "Exception", "Throwable"];
  }
}
