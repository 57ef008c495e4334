// What the REST framework's settings do to a body: pages, parsers and renderers.
import type { FieldShape } from "@gatewright/project";
import type { Located } from "../declarations/parsed-files.js";
import { readString } from "./python.js";
import { getLastName, type PythonProject } from "./python-project.js";

/** Whether a class other than the framework's own may rename or wrap the fields. */
export function isRewritten(kind: "PARSER" | "RENDERER", own: Located | undefined, project: PythonProject): boolean {
  const lists = own ? [own] : project.listSettings(`DEFAULT_${kind}_CLASSES`);
  return lists
    .flatMap(({ file, node }) => project.listItems(file, node))
    .some(({ file, node }) => {
      const dotted = readString(node);
      const meaning = dotted ? project.findDotted(dotted, file) : project.resolve(file, node);
      if (meaning.kind === "class" && isPlainSubclass(meaning, project)) return false;
      const name = dotted ?? (meaning.kind === "library" ? meaning.name : "");
      return !name.startsWith("rest_framework.") && !/Browsable|CSV|XML|YAML/.test(name || node.text);
    });
}

/** It adds settings to one of the framework's classes, such as an encoder for more types, and no method. */
function isPlainSubclass(type: Located, project: PythonProject): boolean {
  const { own, outside } = project.readLineage(type);
  const isPlain = ({ node }: Located): boolean => !/\bdef /.test(node.text);
  const rewritesWhole = project.files.search(/^class \w+\(.*JSONEncoder[\s\S]*\bdef (iter)?encode\(/m).length > 0;
  return (
    outside.length > 0 &&
    outside.every((name) => name.startsWith("rest_framework.")) &&
    own.every(isPlain) &&
    !rewritesWhole
  );
}

/** The body of a `list` action. Undefined if the source does not show whether it is a page. */
export function describePage(
  items: FieldShape | undefined,
  view: { findAttribute(name: string): Located | undefined },
  project: PythonProject,
): FieldShape | undefined {
  const list: FieldShape = { types: ["array"], items };
  if (["paginator", "paginate_queryset", "get_paginated_response"].some((name) => view.findAttribute(name)))
    return undefined;
  const own = view.findAttribute("pagination_class");
  const [chosen, ...others] = own ? [own] : project.listSettings("DEFAULT_PAGINATION_CLASS");
  if (chosen === undefined || chosen.node.type === "none") return others.length === 0 ? list : undefined;
  const dotted = readString(chosen.node);
  const type = dotted ? project.findDotted(dotted, chosen.file) : project.resolve(chosen.file, chosen.node);
  const has = (name: string): boolean => type.kind === "class" && project.findAttribute(type, name) !== undefined;
  const [base = ""] =
    type.kind === "class" ? project.readLineage(type).outside : type.kind === "library" ? [type.name] : [];
  const hasSize = has("page_size") || has("default_limit") || project.listSettings("PAGE_SIZE").length > 0;
  if (
    others.length > 0 ||
    !hasSize ||
    has("get_paginated_response") ||
    !/^rest_framework\.pagination\.[PLC]/.test(base)
  )
    return undefined;
  const link: FieldShape = { types: ["string"], nullable: true };
  const count: Record<string, FieldShape> =
    getLastName(base) === "CursorPagination" ? {} : { count: { types: ["integer"] } };
  return {
    types: ["object"],
    properties: { ...count, next: link, previous: link, results: list },
    hasAllProperties: true,
  };
}
