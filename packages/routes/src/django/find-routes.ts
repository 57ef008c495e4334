import { loadTreeParser } from "@gatewright/syntax";
import { ParsedFiles } from "../declarations/parsed-files.js";
import { NO_PREFIX, RouteList } from "../declarations/route-list.js";
import { type FoundRoutes, type Sources, UNKNOWN } from "../route.js";
import { PythonProject } from "./python-project.js";
import { UrlPatterns } from "./url-patterns.js";

const ROOT_SETTING = /^[ \t]*\w*URLCONF\b[^=\n]*=\s*(?:["']([\w.]+)["'][ \t]*(?:#.*)?\r?$)?/gm;
const CHOOSES_URLS = /\.urlconf\s*=[^=]|set_urlconf\(|^ROOT_HOSTCONF/m;

export async function findDjangoRoutes(sources: Sources): Promise<FoundRoutes> {
  const files = new ParsedFiles(sources, await loadTreeParser("python"), /\.py$/);
  const project = new PythonProject(files);
  const found = new RouteList("Django");
  const patterns = new UrlPatterns(project, found);
  const inLayer = new Set(sources.files);

  const settings = files
    .search(/URLCONF/)
    .flatMap((file) => [...files.read(file).matchAll(ROOT_SETTING)].map(([, name]) => ({ file, name })));
  const roots = settings.map(({ file, name = UNKNOWN }) =>
    project.getMember(project.findModule(name, file), "urlpatterns"),
  );
  for (const root of roots) {
    if (root.kind !== "variable" || !inLayer.has(root.file) || patterns.loaded.has(root.file)) continue;
    found.apps.push({ file: root.file, line: root.node.line });
    patterns.readModule(root.file, { ...NO_PREFIX, app: root.file });
  }

  // Without a root that is known, a module that nothing includes may be the root, or lie below any prefix.
  if (roots.length === 0 || roots.some(({ kind }) => kind !== "variable") || files.search(CHOOSES_URLS).length > 0) {
    const modules = files.search(/^urlpatterns\b/m).filter((file) => inLayer.has(file));
    for (const file of modules.toSorted((one, other) => one.length - other.length)) {
      if (!patterns.loaded.has(file))
        patterns.readModule(file, { ...NO_PREFIX, path: `${UNKNOWN}/`, isConditional: true, app: file });
    }
    const [file] = modules;
    if (file !== undefined && found.apps.length === 0)
      found.doubt(UNKNOWN, "no ROOT_URLCONF names one of the project's modules", { file, line: 1 });
  }
  return found;
}
