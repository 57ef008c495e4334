import { GatewrightError, type ProjectConfig } from "@gatewright/project";
import { explainFailure } from "./explain-failure.js";
import { FRAMEWORKS, type Framework } from "./frameworks.js";
import { type Doubt, type FoundRoutes, type Handler, type Route, UNKNOWN } from "./route.js";
import { listSources, type Sources } from "./sources.js";
import { loadFaults } from "./start-up/faults.js";

const NEVER_SERVED = /(^|[/._-])(mocks?|stubs?|fakes?|fixtures?|examples?|samples?|docs?|bench(marks?)?)([/._-]|$)/i;

/** The routes of every framework that the project uses. An error in reading some code is a doubt about that code. */
export async function findRoutes(config: ProjectConfig): Promise<FoundRoutes> {
  const sources = await listSources(config, "backend");
  const used = detectFrameworks(sources);
  const inLayer = new Set(sources.files);
  const results: FoundRoutes[] = [];
  const loaded = new Set<Framework["load"]>();
  for (const [{ name, load }, files] of used) {
    const file = files.find((one) => inLayer.has(one));
    if (load === undefined && file !== undefined) {
      const reason = `${name} may serve it, and its routes are not read; set api.openapi or api.start`;
      results.push({ routes: [], doubts: [doubtAll(file, reason)] });
    } else if (load !== undefined && !loaded.has(load)) {
      loaded.add(load);
      results.push(await runFinder(load, sources, file ?? files[0] ?? ""));
    }
  }
  const routes = results.flatMap((result) => result.routes);
  const slashRules = new Map(
    [...used].map(([{ name, slash }, files]) => {
      const isSet = (setting?: RegExp): boolean => files.some((file) => setting?.test(sources.read(file)));
      return [name, isSet(slash?.unless) ? undefined : isSet(slash?.strictIf) ? {} : slash];
    }),
  );
  return {
    routes: routes.map((route) => ({
      ...route,
      ...describeSlash(route, slashRules.get(route.framework)),
      readHandler: () => readSafely(route),
    })),
    doubts: [...results.flatMap(({ doubts }) => doubts), ...doubtOutsiders(sources, used, routes)],
    apps: results.flatMap(({ apps = [] }) => apps),
    findFault: await loadFaults(
      sources,
      routes.map(({ place }) => place.file),
    ),
  };
}

/** Each framework of the whole project, in the list's order, with the files that show it. */
function detectFrameworks({ projectFiles, read }: Sources): Map<Framework, string[]> {
  const used = new Map(FRAMEWORKS.map((framework): [Framework, string[]] => [framework, []]));
  for (const file of projectFiles) {
    const candidates = FRAMEWORKS.filter((framework) => framework.file.test(file));
    const text = candidates.length > 0 ? read(file) : "";
    for (const framework of candidates) if (framework.text.test(text)) used.get(framework)?.push(file);
  }
  return new Map([...used].filter(([, files]) => files.length > 0));
}

async function runFinder(load: NonNullable<Framework["load"]>, sources: Sources, first: string): Promise<FoundRoutes> {
  const find = await load();
  let current = first;
  const read = (file: string): string => {
    current = file;
    return sources.read(file);
  };
  try {
    return await find({ ...sources, read });
  } catch (error) {
    if (error instanceof GatewrightError) throw error;
    return { routes: [], doubts: [doubtAll(current, explainFailure(error))] };
  }
}

function describeSlash({ path }: Route, rule: Framework["slash"]): Pick<Route, "endsInSlash" | "redirectsSlash"> {
  if (rule === undefined || /^\/*$|(\/\/|\{\*\}|\?\}|\uFFFC)$/.test(path)) return {};
  const endsInSlash = path.endsWith("/");
  return {
    endsInSlash,
    redirectsSlash: rule.redirects === "to either" || (rule.redirects !== undefined && endsInSlash),
  };
}

function readSafely(route: Route): Handler {
  try {
    return route.readHandler();
  } catch (error) {
    return { responses: [], hidden: explainFailure(error), middleware: [] };
  }
}

/** A route file that the backend layer leaves out may hold the very route that seems to be missing. */
function doubtOutsiders(sources: Sources, used: Map<Framework, string[]>, routes: Route[]): Doubt[] {
  const seen = new Set([...sources.files, ...routes.map(({ place }) => place.file)]);
  const outside = sources.projectFiles.filter((file) => !seen.has(file) && !NEVER_SERVED.test(file));
  const candidates = new Set(outside);
  return [...used].flatMap(([{ name, file: pattern, text, route = text }, files]) => {
    if (!files.some((file) => candidates.has(file))) return [];
    const file = outside.find((one) => pattern.test(one) && route.test(sources.read(one)));
    const reason = `this file seems to have routes of ${name}, and lies outside layers.backend`;
    return file === undefined ? [] : [doubtAll(file, reason)];
  });
}

function doubtAll(file: string, reason: string): Doubt {
  return { methods: null, path: UNKNOWN, reason, place: { file, line: 1 } };
}
