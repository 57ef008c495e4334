import { loadTreeParser } from "@gatewright/syntax";
import { ParsedFiles } from "../declarations/parsed-files.js";
import { type FoundRoutes, type Sources, UNKNOWN } from "../route.js";
import { Routers } from "../router-tree.js";
import { PhpProject } from "./php-project.js";
import { RouteFiles } from "./route-files.js";

const DECLARES = /\bRoute::(?!has\b|current|is\b|getCurrent)|loadRoutesFrom\(|\$router->/;

/** Packages that register routes once they are installed, and where they do so by default. */
const PACKAGES: Record<string, string> = {
  "laravel/sanctum": "sanctum",
  "laravel/passport": "oauth",
  "laravel/horizon": "horizon",
  "laravel/telescope": "telescope",
  "laravel/cashier": "stripe",
  "laravel/fortify":
    "login logout register forgot-password reset-password email two-factor-challenge user/profile-information " +
    `user/password user/confirm${UNKNOWN} user/two-factor${UNKNOWN}`,
  "livewire/livewire": "livewire",
  "darkaonline/l5-swagger": "api/documentation docs",
  "nuwave/lighthouse": "graphql",
  "api-platform/laravel": "api",
  "binaryk/laravel-restify": "api/restify",
  "dingo/api": "",
  "laravel/folio": "",
  "spatie/laravel-route-attributes": "",
  "spatie/laravel-route-discovery": "",
};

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
  for (const home of homes) {
    reader.load(`${home}bootstrap/app.php`);
    const manifest = files.read(`${home}composer.json`).split("\n");
    for (const [name, paths] of Object.entries(PACKAGES)) {
      const place = {
        file: `${home}composer.json`,
        line: manifest.findIndex((text) => text.includes(`"${name}"`)) + 1,
      };
      for (const path of place.line > 0 ? paths.split(" ") : [])
        routers.doubt(`${path}/${UNKNOWN}`, `${name} may serve it`, place);
    }
  }
  // What nothing is seen to load may be loaded under any prefix.
  for (const file of declaring) reader.loadRest(file);
  const found = routers.flatten();
  return { ...found, apps: found.routes.slice(0, 1).map(({ place }) => place) };
}
