import { posix } from "node:path";
import type { Endpoint, Table } from "@gatewright/artifacts";
import { layersConfigSchema, type ProjectConfig } from "@gatewright/project";
import { listRoutes, type RoutesReport } from "@gatewright/routes";
import { listTables } from "@gatewright/tables";
import type { Exchange } from "@gatewright/traffic";
import { describeRoutes } from "./describe-routes.js";
import { describeTables } from "./describe-tables.js";

export interface DescribedProject {
  endpoints: Endpoint[];
  tables: Table[];
  /** What the observers saw or doubted, and no contract states. */
  leftOut: { what: string; reason: string }[];
}

/** What the observers see, in a contract's words. */
export async function describeProject(config: ProjectConfig, traffic: Exchange[]): Promise<DescribedProject> {
  const served = await listRoutes({ cwd: config.root });
  const schema = await listTables({ cwd: config.root });
  // Of the two spellings, the one without the prefix holds whatever the prefix is set to.
  const prefixes = new Set(served.routes.flatMap(({ addedPrefix }) => addedPrefix ?? []));
  const twins = new Set(
    served.routes.flatMap(({ addedPrefix, path }) =>
      addedPrefix ? posix.join(addedPrefix, path).replace(/\/$/, "") : [],
    ),
  );
  const api = describeRoutes(
    served.routes.filter(({ path }) => !twins.has(path)),
    traffic,
    config,
  );
  const data = describeTables(schema);
  // That no migrations were found is no news to a project without a database.
  const hasDatabase = schema.tables.length > 0 || config.section("layers", layersConfigSchema).database !== undefined;
  const doubts = schema.doubts.filter(({ file }) => file !== null || hasDatabase);
  return {
    endpoints: api.endpoints,
    tables: data.tables,
    leftOut: [
      ...[...prefixes].map((prefix) => ({
        what: `${prefix}/…`,
        reason: "the same routes are served without this prefix",
      })),
      ...api.leftOut.map((what) => ({ what, reason: "a contract cannot state this method or path pattern" })),
      ...data.leftOut.map((what) => ({ what, reason: "it is a view, or its name needs quotes" })),
      ...groupDoubts(served.doubts),
      ...doubts.map(({ file, line, reason }) => ({ what: file === null ? "the schema" : `${file}:${line}`, reason })),
    ],
  };
}

/** One middleware may cast the same doubt on every route. */
function groupDoubts(doubts: RoutesReport["doubts"]): DescribedProject["leftOut"] {
  const places = new Map<string, Set<string>>();
  for (const { reason, file, line } of doubts)
    places.set(reason, (places.get(reason) ?? new Set()).add(`${file}:${line}`));
  return [...places].map(([reason, [first, ...others]]) => ({
    what: `${first}${others.length === 0 ? "" : ` and ${others.length} more that \`routes\` lists`}`,
    reason,
  }));
}
