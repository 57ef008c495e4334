import { textsOf } from "../interpreter/values.js";
import { UNKNOWN } from "../route.js";
import { type Annotated, findAnnotation, readAttribute } from "./annotations.js";
import { type Annotation, nameConstant } from "./java/declarations.js";
import type { JavaProgram } from "./java/program.js";

export interface Mapping {
  /** Empty for every method. */
  methods: string[];
  paths: string[];
  /** The class's, then the method's. */
  annotations: Annotation[];
}

export const MAPPING = /^(?:(Get|Post|Put|Patch|Delete)|Request|Http)(?:Mapping|Exchange)$/;
const PATH_ATTRIBUTES = ["value", "path", "url"];

/** Spring uses the first mapping that it finds, and no other. */
export function readMapping(elements: Annotated[], program: JavaProgram): Mapping | undefined {
  const { project } = program;
  const written = elements
    .flatMap(({ annotations }) => annotations)
    .find((annotation) => findAnnotation([{ annotations: [annotation] }], MAPPING, project));
  const mapping = written && findAnnotation([{ annotations: [written] }], MAPPING, project);
  if (written === undefined || mapping === undefined) return undefined;
  const verb = MAPPING.exec(mapping.name)?.[1];
  const methods =
    verb === undefined ? (mapping.attributes.get("method") ?? []).map(nameConstant) : [verb.toUpperCase()];
  // An annotation of the project's may pass any of its attributes on as the path.
  if (written !== mapping && written.attributes.size > 0) return { methods, paths: [UNKNOWN], annotations: [mapping] };
  const paths = readAttribute(mapping, PATH_ATTRIBUTES, program).flatMap(textsOf);
  return { methods, paths: paths.length === 0 ? [""] : paths, annotations: [mapping] };
}

/** A class's methods add to a method's. They do not narrow them. */
export function combineMappings(outer: Mapping | undefined, inner: Mapping): Mapping {
  return {
    methods: [...new Set([...(outer?.methods ?? []), ...inner.methods])],
    annotations: [...(outer?.annotations ?? []), ...inner.annotations],
    paths: (outer?.paths ?? [""]).flatMap((prefix) =>
      inner.paths.map((path) => prefix.replace(/\/\*$/, "") + (path === "" ? "" : `/${path}`)),
    ),
  };
}

export function translatePath(path: string): string {
  return path.replace(/(?<=^|\/)(\*\*|\{\*\w*\})(?=\/|$)/g, "{*}").replace(/(?<=^|\/)\*(?=\/|$)/g, "{any}");
}
