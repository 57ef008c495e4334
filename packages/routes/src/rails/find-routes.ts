import { loadTreeParser } from "@gatewright/syntax";
import { ParsedFiles } from "../declarations/parsed-files.js";
import { type FoundRoutes, type Sources, UNKNOWN } from "../route.js";
import { Routers } from "../router-tree.js";
import { Controllers } from "./controllers.js";
import { Mapper } from "./mapper.js";
import { TOP_SCOPE } from "./scope.js";

const ROUTES = /(^|\/)config\/routes\.rb$/;
/** A gem or an initializer may add to the app's routes. */
const ADDS_ROUTES = /(?<!Engine)\.routes\.(draw|append|prepend)\b/;

export async function findRailsRoutes(sources: Sources): Promise<FoundRoutes> {
  const files = new ParsedFiles(sources, await loadTreeParser("ruby"), /\.rb$/);
  const routers = new Routers();
  const drawing = sources.files.filter(
    (file) => /(^|\/)(config|lib)\/.*\.rb$/.test(file) && ADDS_ROUTES.test(files.read(file)),
  );
  const homes = drawing.filter((file) => ROUTES.test(file)).map((file) => file.replace(ROUTES, "$1"));
  const mapper = new Mapper(files, new Controllers(files));
  for (const home of homes) {
    const file = `${home}config/routes.rb`;
    const isApiOnly = /^\s*config\.api_only\s*=\s*true/m.test(files.read(`${home}config/application.rb`));
    const scope = { ...TOP_SCOPE, group: routers.createTable("Rails", { file, line: 1 }, true), home, isApiOnly };
    mapper.load(file, scope);
    const others = drawing.filter(
      (one) => homes.findLast((other) => one.startsWith(other)) === home && !mapper.loaded.has(one),
    );
    for (const other of others) mapper.load(other, { ...scope, isConditional: true }, true);
  }
  // An engine that no app of the project mounts is mounted elsewhere, under any prefix.
  for (const file of homes.length === 0 ? sources.files.filter((one) => ROUTES.test(one)) : [])
    routers.doubt(UNKNOWN, "these are an engine's routes, and the app that mounts it is not in sight", {
      file,
      line: 1,
    });
  return routers.flatten();
}
