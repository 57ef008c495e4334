// The view classes of Django and its REST framework, and the methods that each brings.
import { type Located, lookUp } from "../declarations/parsed-files.js";
import { getLastName, type PythonProject } from "./python-project.js";

/** The REST framework's own actions. A generic view hands each HTTP method to one of them. */
const ACTIONS: Record<string, Record<string, string>> = {
  List: { get: "list" },
  Create: { post: "create" },
  Retrieve: { get: "retrieve" },
  Update: { put: "update", patch: "partial_update" },
  Destroy: { delete: "destroy" },
};
const VIEW_SETS: Record<string, string> = {
  ModelViewSet: "ListCreateRetrieveUpdateDestroy",
  ReadOnlyModelViewSet: "ListRetrieve",
};
const PAGES: [RegExp, string[]][] = [
  [/^(Template|List|Detail|\w+Archive|ArchiveIndex)View$|^Spectacular\w+View$/, ["get"]],
  [/^(Form|Create|Update|Login)View$/, ["get", "post", "put"]],
  [/^DeleteView$/, ["get", "post", "delete"]],
  [/^RedirectView$/, ["get", "post", "put", "patch", "delete"]],
  [/^(ObtainAuthToken|obtain_auth_token|Token\w+View)$/, ["post"]],
];
const BRINGS_NONE = /^(View|(Generic)?(APIView|ViewSet)|ViewSetMixin|NestedViewSetMixin|Generic|ABC)$/;

/** Each method of a library's class, with the action that it hands the request to. Undefined if the class is not known. */
export function listLibraryMethods(name: string): Record<string, string> | undefined {
  const short = getLastName(name);
  const isKnownLibrary = /^(django|rest_framework(_simplejwt|_nested|_extensions)?|drf_spectacular|typing|abc)\./.test(
    name,
  );
  if (!isKnownLibrary) return undefined;
  if (BRINGS_NONE.test(short) || /^django\..*Mixin$/.test(name)) return {};
  const page = PAGES.find(([pattern]) => pattern.test(short))?.[1];
  if (page !== undefined) return Object.fromEntries(page.map((method) => [method, ""]));
  const words = lookUp(VIEW_SETS, short) ?? /^(\w+)(APIView|ModelMixin)$/.exec(short)?.[1];
  const entries = words?.match(/[A-Z][a-z]+/g)?.flatMap((word) => Object.entries(lookUp(ACTIONS, word) ?? {}));
  const own = entries?.map(([, action]) => [action, action]) ?? [];
  return entries && Object.fromEntries([...own, ...(short.endsWith("APIView") ? entries : [])]);
}

export function listUnknownBases(type: Located, project: PythonProject): string[] {
  const { own, outside } = project.readLineage(type);
  const broken = own.filter(({ file }) => project.files.tree(file).errorLine !== null).map(({ file }) => file);
  return [...outside.filter((name) => listLibraryMethods(name) === undefined), ...broken];
}

/** The project's own method, or the library's action behind it. With `after`, as `super()` in that class finds it. */
export function findMethod(
  type: Located,
  name: string,
  project: PythonProject,
  after?: Located,
): { owner: Located; method: Located } | string | undefined {
  const { all } = project.readLineage(type);
  for (const owner of all.slice(all.findIndex((one) => typeof one !== "string" && one.node === after?.node) + 1)) {
    if (typeof owner === "string") {
      const action = lookUp(listLibraryMethods(owner) ?? {}, name);
      if (action !== undefined) return action;
    } else {
      const method = project.getOwnMember(owner, name);
      if ("node" in method) return method.node.type === "none" ? undefined : { owner, method };
    }
  }
  return undefined;
}
