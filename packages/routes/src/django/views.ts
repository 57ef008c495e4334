// Which methods a view answers.
import { type Located, placeOf } from "../declarations/parsed-files.js";
import { leaveUnread, Responses } from "../declarations/responses.js";
import { type Handler, UNKNOWN } from "../route.js";
import { readHandler } from "./handler.js";
import { type Call, listReturned, readCall, readEntries } from "./python.js";
import type { PythonProject } from "./python-project.js";
import { findMethod, listLibraryMethods, listUnknownBases } from "./view-classes.js";

export interface View {
  handlers: { methods: string[] | null; read(): Handler }[];
  /** Why it may answer other methods too. */
  doubt?: string;
  /** It shows a template or redirects, so whatever it catches is no endpoint. */
  isPage?: boolean;
}

const METHODS = ["get", "post", "put", "patch", "delete"];
const DECORATORS: Record<string, string[]> = { require_GET: ["get"], require_POST: ["post"], require_safe: ["get"] };
const KEEPS_VIEW = /^(csrf_\w+|ensure_csrf_cookie|\w+_required|never_cache|cache_\w+|non_atomic_requests|xframe_\w+)$/;
const PAGE = /^(render|TemplateResponse)\(|^HttpResponse\(\s*(render_to_string|\w*template\.render)\(/;
const REFUSAL = /^HttpResponse(NotAllowed|NotFound|Forbidden)\(|^HttpResponse\(.*\bstatus=[45]\d\d\b/s;

export function readView({ file, node }: Located, project: PythonProject, depth = 0): View {
  const call = readCall(node);
  const target = project.resolve(file, call?.name === "as_view" ? call.callee.field("object") : node);
  const wrapper = readCall(call?.callee)?.name ?? call?.name ?? "";
  if (call?.args[0] !== undefined && KEEPS_VIEW.test(wrapper))
    return readView({ file, node: call.args[0] }, project, depth);
  if (target.kind === "variable" && target.isSure && depth < 4) return readView(target, project, depth + 1);
  if (target.kind === "function") return readFunctionView(target, project);
  if (target.kind === "class" && call !== undefined) {
    const given = call.args[0] ?? call.named.get("actions");
    const entries = given && readEntries(project.follow(file, given).node);
    if (given !== undefined && entries === undefined) return { handlers: [], doubt: "its actions are computed" };
    const actions =
      entries && Object.fromEntries([...entries].map(([method, action]) => [method, project.readText(file, action)]));
    const view = readClassView(target, project, actions, { file, call });
    const isOpen =
      listUnknownBases(target, project).length > 0 ||
      (actions === undefined && project.findAttribute(target, "dispatch") !== undefined);
    return isOpen ? { ...view, doubt: "its view may answer more methods than it defines" } : view;
  }
  const methods =
    target.kind === "library"
      ? Object.keys(listLibraryMethods(target.name) ?? {}).filter((one) => METHODS.includes(one))
      : [];
  const isPage = /^(Template|Redirect)View$/.test(call?.callee.field("object")?.text.split(".").at(-1) ?? "");
  if (methods.length === 0) return { handlers: [], doubt: "its view is not among the project's files" };
  const read = (): Handler => {
    if (!isPage) return leaveUnread("its view is a library's");
    const responses = new Responses(placeOf({ file, node }));
    if (methods.length === 1) responses.send(200, placeOf({ file, node }), { isDeclared: true });
    return { ...responses.toHandler(), hidden: null };
  };
  return { handlers: [{ methods: methods.map((method) => method.toUpperCase()), read }], isPage };
}

/** `actions` maps HTTP methods to those of a view set. `overrides` is a call whose keywords replace the class's attributes. */
export function readClassView(
  type: Located,
  project: PythonProject,
  actions: Record<string, string> | undefined,
  overrides: { file: string; call: Call } | undefined,
): View {
  const findAttribute = (name: string): Located | undefined => {
    const node = overrides?.call.named.get(name);
    return overrides && node ? { file: overrides.file, node } : project.findAttribute(type, name);
  };
  const limit = findAttribute("http_method_names");
  const allowed = limit ? project.listItems(limit.file, limit.node).map((item) => readMethod(item, project)) : METHODS;
  const handlers = Object.entries(actions ?? Object.fromEntries(METHODS.map((method) => [method, method])))
    .filter(
      ([method, name]) =>
        (allowed.includes(method) || allowed.includes(UNKNOWN)) && findMethod(type, name, project) !== undefined,
    )
    .map(([method, name]) => ({
      methods: method === UNKNOWN ? null : [method.toUpperCase()],
      read: () => readHandler({ type, findAttribute, method: method.toUpperCase(), name }, project),
    }));
  return { handlers };
}

/** Without a decorator that limits them, Django calls a function for every method. */
function readFunctionView(definition: Located, project: PythonProject): View {
  const { file, node } = definition;
  const [declared] = project.listDecorators(definition).flatMap((decorator) => {
    const call = readCall(decorator);
    const name = call?.name ?? decorator.text.replace(/.*\./, "");
    if (!/^(api_view|require_http_methods)$/.test(name))
      return Object.hasOwn(DECORATORS, name) ? [DECORATORS[name]] : [];
    const [list] = [...(call?.args ?? []), ...(call?.named.values() ?? [])];
    return [list ? project.listItems(file, list).map((item) => readMethod(item, project)) : ["get"]];
  });
  const tested = node.text.includes("request.method")
    ? METHODS.filter((method) => new RegExp(`request\\.method.*["']${method}["']`, "i").test(node.text))
    : undefined;
  const methods = (declared ?? tested)?.filter((method) => method !== UNKNOWN).map((method) => method.toUpperCase());
  const toHandler = (method: string | undefined): View["handlers"][number] => ({
    methods: method === undefined ? null : [method],
    read: () => readHandler({ definition, method, name: "", findAttribute: () => undefined }, project),
  });
  const isOpen = declared ? declared.includes(UNKNOWN) : tested !== undefined;
  return {
    handlers: (methods ?? [undefined]).map(toHandler),
    doubt: isOpen ? "its view decides by itself which methods it answers" : undefined,
    isPage: showsOnlyPages(definition),
  };
}

/** All that it returns is a rendered template or a refusal. */
function showsOnlyPages({ node }: Located): boolean {
  const returned = listReturned(node, {}).map((one) => one?.text ?? "");
  return returned.some((text) => PAGE.test(text)) && returned.every((text) => PAGE.test(text) || REFUSAL.test(text));
}

export function readMethod({ file, node }: Located, project: PythonProject): string {
  const name = /HTTPMethod\.(\w+)$/.exec(node.text)?.[1] ?? project.readText(file, node);
  return name.toLowerCase();
}
