import { loadTreeParser } from "@gatewright/syntax";
import { ParsedFiles } from "../declarations/parsed-files.js";
import { type FoundRoutes, type Sources, UNKNOWN } from "../route.js";
import { Routers } from "../router-tree.js";
import { addControllers } from "./controllers.js";
import { CSharpProject } from "./csharp-project.js";
import { addEndpoints } from "./endpoints.js";
import { listCalls } from "./settings.js";

/** Ways to serve requests that are not read. */
const UNREAD =
  /\b(UseFastEndpoints|MapFastEndpoints|AddOData|MapReverseProxy|UseOcelot|MapWolverineEndpoints|UseServiceStack|ConventionalControllers|AddJsonTranscoding|UseRewriter)\b/;

/** The grammar does not know C# 12's `[]`, so a literal of the same length stands in for it. */
const EMPTY_COLLECTION = /\[\](?=\s*[;,):}])(?<=(?:=>|[=(,:]|\?[\s?]|\breturn)\s*\[\])/g;

export async function findAspNetRoutes(sources: Sources): Promise<FoundRoutes> {
  const parse = await loadTreeParser("csharp");
  const files = new ParsedFiles(
    sources,
    (text) => parse(text.replace(EMPTY_COLLECTION, "00")),
    /^(?!(.*\/)?(obj|bin|[\w.]*\.\w*Tests?)\/).*\.cs$/,
  );
  const project = new CSharpProject(files);
  const inLayer = new Set(sources.files);
  const own = files.names.filter((file) => inLayer.has(file));
  const routers = new Routers();
  const app = routers.createTable("ASP.NET", { file: own[0] ?? "", line: 1 });
  addControllers(own, project, app);
  addEndpoints(own, project, app);

  for (const file of project.files.search(UNREAD).filter((one) => inLayer.has(one))) {
    const text = files.read(file);
    const { 0: name = "", index = 0 } = UNREAD.exec(text) ?? {};
    routers.doubt(UNKNOWN, `${name} may serve it, and is not read`, {
      file,
      line: text.slice(0, index).split("\n").length,
    });
  }
  for (const file of sources.files.filter((one) => /\.(fs|vb)proj$/.test(one) && files.read(one).includes("Sdk.Web")))
    routers.doubt(UNKNOWN, "only C# is read; set api.openapi or api.start", { file, line: 1 });
  const outsider = project.files
    .search(/\[(Http[A-Z]\w+|Route)[(\]]|\.Map(Get|Post|Put|Patch|Delete)\(/)
    .find((file) => !inLayer.has(file) && !/(sample|example|mock|bench)/i.test(file));
  if (outsider !== undefined)
    routers.doubt(UNKNOWN, "this file seems to have routes of ASP.NET, and lies outside layers.backend", {
      file: outsider,
      line: 1,
    });

  // A path base is taken off the requests that have it. The others are served as they are.
  for (const { file, call } of listCalls("UsePathBase", project)) {
    const base = project.readText(file, call.args[0]);
    if (base.includes(UNKNOWN)) app.hiddenPrefix = `UsePathBase at ${file}:${call.node.line}`;
    else routers.createTable("ASP.NET", app.place).entries.push({ paths: [`${base}/`], router: { ...app } });
  }
  const found = routers.flatten();
  return { ...found, apps: found.routes.slice(0, 1).map(({ place }) => place) };
}
