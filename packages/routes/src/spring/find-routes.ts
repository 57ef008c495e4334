import { loadTreeParser } from "@gatewright/syntax";
import { allowForRivals } from "../declarations/rivals.js";
import { explainFailure } from "../explain-failure.js";
import { type FoundRoutes, type Handler, type Place, type Sources, UNKNOWN } from "../route.js";
import { type Group, Routers } from "../router-tree.js";
import { findAnnotation, listAnnotated, listOverrides } from "./annotations.js";
import { readLimits } from "./conditions.js";
import { type JavaType, placeOf } from "./java/declarations.js";
import { JavaProject } from "./java/java-project.js";
import { JavaProgram } from "./java/program.js";
import { combineMappings, readMapping } from "./mappings.js";
import { findModule } from "./settings.js";
import { SpringModule } from "./spring-module.js";
import { readWiring } from "./wiring.js";

const MAY_MAP = /@[\w.]*(Mapping|Exchange|Controller)\b|addPathPrefix/;
const CONTROLLERS = ["Controller", "RestController"];

export async function findSpringRoutes(sources: Sources): Promise<FoundRoutes> {
  const files = sources.files.filter((file) => /\.(java|kt)$/.test(file));
  if (!files.some((file) => sources.read(file).includes("org.springframework"))) return { routes: [], doubts: [] };
  const project = new JavaProject(sources, await loadTreeParser("java"));
  const program = new JavaProgram(project);
  const wiring = readWiring(sources, program);
  const routers = new Routers();
  const inLayer = new Set(files);
  const annotated = listAnnotated(CONTROLLERS, project).flatMap((type) => [type, ...project.listSubtypes(type)]);
  const controllers = new Set(annotated.filter(({ isAbstract, file }) => !isAbstract && inLayer.has(file.path)));
  const inherited = new Set([...controllers].flatMap((type) => project.listLineage(type)));
  const mapped = files
    .filter((file) => MAY_MAP.test(sources.read(file)))
    .flatMap((file) => project.load(file)?.types ?? []);
  const modules = new Map<string, SpringModule>();
  for (const type of [...controllers, ...mapped.filter((type) => !inherited.has(type) && !type.isAbstract)]) {
    const folder = findModule(type.file.path);
    const module = modules.get(folder) ?? new SpringModule(folder, sources, program, wiring);
    modules.set(folder, module);
    try {
      addRoutes(type, controllers.has(type), module, program, routers.createTable("Spring", placeOf(type, type)));
    } catch (error) {
      routers.doubt(UNKNOWN, explainFailure(error), placeOf(type, type));
    }
  }
  for (const [file, { line, reason }] of project.broken) {
    if (inLayer.has(file) && MAY_MAP.test(sources.read(file))) routers.doubt(UNKNOWN, reason, { file, line });
  }
  const { routes, doubts } = routers.flatten();
  return {
    routes: routes.map((route) => allowForRivals(route, doubts)),
    doubts: [...wiring.doubts, ...doubts],
    apps: [...controllers].map((one) => placeOf(one, one)),
  };
}

function addRoutes(
  type: JavaType,
  isController: boolean,
  module: SpringModule,
  program: JavaProgram,
  { entries }: Group,
): void {
  const { project } = program;
  const lineage = project.listLineage(type);
  const outer = readMapping(lineage, program);
  const doubt = (methods: string[] | null, paths: string[], reason: string, place: Place): void => {
    entries.push({ methods, paths, doubt: reason, place });
  };
  const unseen = project.listOutsideParents(type).find(({ isForeign }) => isForeign);
  if (isController && unseen !== undefined) {
    const paths = combineMappings(outer, { methods: [], paths: [UNKNOWN], annotations: [] }).paths.map((path) =>
      module.place(path),
    );
    const reason = `${type.name} may inherit mappings from ${unseen.name}, whose source is not in sight`;
    doubt(
      null,
      paths.flatMap(({ usual, others }) => [usual, ...others]),
      reason,
      placeOf(type, type),
    );
  }
  // Before version 6, a mapping on the class was enough for any bean. A library's annotation may make a controller.
  const mayServe =
    (outer !== undefined && findAnnotation(lineage, /^(Component|Service|ResponseBody)$/, project) !== undefined) ||
    type.annotations.some(({ name }) => /Controller|Endpoint/.test(name));
  const bean = module.findCondition(type);
  for (const group of listOverrides(type, project)) {
    const inner = readMapping(group, program);
    if (inner === undefined) continue;
    const mapping = combineMappings(outer, inner);
    const methods = mapping.methods.length === 0 ? null : mapping.methods;
    const place = placeOf(group[0], group[0].owner);
    const limits = readLimits(mapping.annotations, program);
    const condition = bean ? `${type.name} exists only where its @${bean.name} holds` : limits.condition;
    for (const path of mapping.paths) {
      const { usual, others } = module.place(path);
      doubt(methods, others, "the path of this route depends on a profile or on a prefix set in code", place);
      const route = {
        methods,
        paths: [usual],
        place,
        endsInSlash: /^\/*$|\*\}?$/.test(path) || path.includes("{*") ? undefined : path.endsWith("/"),
        read: (): Handler => module.readHandler(type, group, limits),
      };
      if (isController && condition !== undefined) doubt(methods, [usual], condition, place);
      else if (isController) entries.push(route);
      else if (mayServe) doubt(methods, [usual], `${type.name} may or may not be taken for a controller`, place);
      else entries.push({ ...route, unreachable: `${type.name} is not a @Controller or @RestController` });
    }
  }
}
