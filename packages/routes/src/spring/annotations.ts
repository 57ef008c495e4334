import type { Value } from "../interpreter/values.js";
import type { Annotation, JavaType, Method } from "./java/declarations.js";
import type { JavaProject } from "./java/java-project.js";
import type { JavaProgram } from "./java/program.js";

export interface Annotated {
  annotations: Annotation[];
}

/** The first annotation with such a name, written on one of the elements or on an annotation of the project's there. */
export function findAnnotation(elements: Annotated[], name: RegExp, project: JavaProject): Annotation | undefined {
  for (const { annotations } of elements) {
    const pending = new Set(annotations);
    for (const annotation of pending) {
      if (name.test(annotation.name)) return annotation;
      for (const meta of project.resolve(annotation.name, annotation.owner.file)?.annotations ?? []) pending.add(meta);
    }
  }
  return undefined;
}

/** Each element of an attribute that goes by several names. */
export function readAttribute({ attributes, owner }: Annotation, names: string[], program: JavaProgram): Value[] {
  return names.flatMap((name) => attributes.get(name) ?? []).map((expr) => program.evaluate(expr, owner));
}

/** Every type that bears such an annotation, itself or through another. */
export function listAnnotated(names: string[], project: JavaProject): JavaType[] {
  const pending = new Set(names);
  const found = new Set<JavaType>();
  for (const name of pending) {
    for (const type of project.search("annotation", name)) {
      if (!type.annotations.some((annotation) => annotation.name === name)) continue;
      found.add(type);
      pending.add(type.name);
    }
  }
  return [...found];
}

/** A type's methods, each as the list of its declarations, the overriding one first. */
export function listOverrides(type: JavaType, project: JavaProject): [Method, ...Method[]][] {
  const groups: [Method, ...Method[]][] = [];
  for (const method of project.listLineage(type).flatMap(({ methods }) => methods)) {
    const group = groups.find(([first]) => overrides(first, method));
    if (group === undefined) groups.push([method]);
    else group.push(method);
  }
  return groups;
}

function overrides(method: Method, other: Method): boolean {
  if (
    method.name !== other.name ||
    method.owner === other.owner ||
    method.parameters.length !== other.parameters.length
  )
    return false;
  // Capitals alone, such as `T` or `ID`, are a type parameter.
  return other.parameters.every(
    ({ type: { name } }, index) => /^[A-Z]{1,3}$/.test(name) || name === method.parameters[index]?.type.name,
  );
}
