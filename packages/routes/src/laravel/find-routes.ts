import { loadTreeParser } from "@gatewright/syntax";
import { ParsedFiles } from "../declarations/parsed-files.js";
import type { FoundRoutes, Sources } from "../route.js";
import { Routers } from "../router-tree.js";
import { doubtPackages } from "./packages.js";
import { PhpProject } from "./php-project.js";
import { RouteFiles } from "./route-files.js";

const DECLARES = /\bRoute::(?!has\b|current|is\b|getCurrent)|loadRoutesFrom\(|\$router->/;

export async function findLaravelRoutes(sources: Sources): Promise<FoundRoutes> {
  const files = new ParsedFiles(sources, await loadTreeParser("php"), /(?<!\.blade)\.php$/);
  const project = new PhpProject(files);
  const routers = new Routers();
  const reader = new RouteFiles(project, routers);
  const inLayer = new Set(sources.files);
  const declaring = files.search(DECLARES).filter((file) => inLayer.has(file));
  const homes = new Set(declaring.map((file) => project.findHome(file)));

  const providers = files
    .search(/class \w+ extends [\w\\]*Provider\b/)
    .filter((file) => homes.has(project.findHome(file)) && /Route|\$router/.test(files.read(file)));
  // A global pattern holds only for the routes that come after it.
  const setsPatterns = (file: string): number => Number(/(::|->)patterns?\(/.test(files.read(file)));
  for (const file of providers.toSorted((one, other) => setsPatterns(other) - setsPatterns(one)))
    reader.loadProvider(file);
  for (const home of homes) reader.load(`${home}bootstrap/app.php`);
  // What nothing is seen to load may be loaded under any prefix.
  for (const file of declaring) reader.loadRest(file);
  const { routes, doubts } = routers.flatten();
  doubts.push(...[...homes].flatMap((home) => doubtPackages(home, routes, files)));
  return { routes, doubts, apps: routes.slice(0, 1).map(({ place }) => place) };
}
