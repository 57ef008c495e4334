import type { ProjectConfig } from "@gatewright/project";
import { FINDERS } from "./finders.js";
import type { FoundRoutes } from "./route.js";
import { listSources } from "./sources.js";

export async function findRoutes(config: ProjectConfig): Promise<FoundRoutes> {
  const sources = await listSources(config, "backend");
  const results: FoundRoutes[] = [];
  for (const find of FINDERS) results.push(await find(sources));
  return {
    routes: results.flatMap(({ routes }) => routes),
    unfollowed: results.flatMap(({ unfollowed }) => unfollowed),
    apps: results.flatMap(({ apps = [] }) => apps),
  };
}
