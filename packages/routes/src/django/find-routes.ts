import { loadTreeParser } from "@gatewright/syntax";
import { ParsedFiles } from "../declarations/parsed-files.js";
import { allowForRivals } from "../declarations/rivals.js";
import { type FoundRoutes, type Place, type Sources, UNKNOWN } from "../route.js";
import { addGroup, Routers } from "../router-tree.js";
import { doubtLibrary } from "./libraries.js";
import { PythonProject } from "./python-project.js";
import { UrlPatterns } from "./url-patterns.js";

const ROOT_SETTING = /^[ \t]*\w*URLCONF\b[^=\n]*=\s*(?:["']([\w.]+)["'][ \t]*(?:#.*)?\r?$)?/gm;
const CHOOSES_URLS = /\.urlconf\s*=[^=]|set_urlconf\(|^ROOT_HOSTCONF/m;

export async function findDjangoRoutes(sources: Sources): Promise<FoundRoutes> {
  const files = new ParsedFiles(sources, await loadTreeParser("python"), /\.py$/);
  const project = new PythonProject(files);
  const routers = new Routers();
  const apps: Place[] = [];
  const patterns = new UrlPatterns(project, routers);
  const inLayer = new Set(sources.files);

  const settings = files
    .search(/URLCONF/)
    .flatMap((file) => [...files.read(file).matchAll(ROOT_SETTING)].map(([, name]) => ({ file, name })));
  const roots = settings.map(({ file, name = UNKNOWN }) =>
    project.getMember(project.findModule(name, file), "urlpatterns"),
  );
  for (const root of roots) {
    if (root.kind !== "variable" || !inLayer.has(root.file) || patterns.loaded.has(root.file)) continue;
    const place = { file: root.file, line: root.node.line };
    apps.push(place);
    patterns.readModule(root.file, { group: routers.createTable("Django", place, true), isConditional: false });
  }

  // Without a root that is known, a module that nothing includes may be the root, or lie below any prefix.
  if (roots.length === 0 || roots.some(({ kind }) => kind !== "variable") || files.search(CHOOSES_URLS).length > 0) {
    const modules = files.search(/^urlpatterns\b/m).filter((file) => inLayer.has(file));
    for (const file of modules.toSorted((one, other) => one.length - other.length)) {
      if (patterns.loaded.has(file)) continue;
      const group = addGroup(routers.createTable("Django", { file, line: 1 }), `${UNKNOWN}/`);
      patterns.readModule(file, { group, isConditional: true });
    }
    const [file] = modules;
    if (file !== undefined && apps.length === 0)
      routers.doubt(UNKNOWN, "no ROOT_URLCONF names one of the project's modules", { file, line: 1 });
  }
  const { routes, doubts } = routers.flatten();
  doubts.push(...patterns.unprefixed.flatMap((library) => doubtLibrary(library, routes, files)));
  return { routes: routes.map((route) => allowForRivals(route, doubts)), doubts, apps };
}
