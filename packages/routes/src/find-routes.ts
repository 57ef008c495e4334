import type { ProjectConfig } from "@gatewright/project";
import { FRAMEWORKS, type Framework } from "./frameworks.js";
import { type Doubt, type FoundRoutes, UNKNOWN } from "./route.js";
import { listSources, type Sources } from "./sources.js";

/** The routes of every framework that the project uses. */
export async function findRoutes(config: ProjectConfig): Promise<FoundRoutes> {
  const sources = await listSources(config, "backend");
  const used = detectFrameworks(sources);
  const results: FoundRoutes[] = [];
  for (const load of new Set([...used.keys()].map((framework) => framework.load))) {
    if (load !== undefined) results.push(await (await load())(sources));
  }
  const inLayer = new Set(sources.files);
  const unread = [...used].flatMap(([{ name, load }, files]): Doubt[] => {
    const file = files.find((one) => inLayer.has(one));
    const reason = `${name} may serve it, and its routes are not read; set api.openapi or api.start`;
    return load !== undefined || file === undefined
      ? []
      : [{ methods: null, path: UNKNOWN, reason, place: { file, line: 1 } }];
  });
  return {
    routes: results.flatMap(({ routes }) => routes),
    doubts: [...results.flatMap(({ doubts }) => doubts), ...unread],
    apps: results.flatMap(({ apps = [] }) => apps),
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
