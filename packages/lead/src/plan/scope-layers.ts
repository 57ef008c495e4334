import { GatewrightError } from "@gatewright/artifacts";
import type { Design } from "@gatewright/contracts";
import type { LayersConfig } from "@gatewright/project";
import { count, LAYERS, type Layer } from "@gatewright/project";

export interface LayerScope {
  layer: Layer;
  inScope: boolean;
  why: string;
  paths: string[];
}

export interface ScopeInput extends Design {
  /** Contracts that exist already. They may give work to a layer that the architecture gives none. */
  kept: Design | null;
  domains: string[];
  frontend: boolean | undefined;
  configured: LayersConfig;
}

export const DEFAULT_PATHS: Record<Layer, string[]> = {
  tests: ["test/**", "tests/**", "**/*.test.*", "**/*.spec.*"],
  backend: ["src/**"],
  frontend: ["web/**"],
  database: ["migrations/**"],
};

export function scopeLayers({ kept, domains, frontend, configured, ...design }: ScopeInput): LayerScope[] {
  const describe = (
    lists: [noun: string, key: "endpoints" | "interfaces" | "tables" | "enums"][],
  ): [boolean, string] => {
    const counts = lists.flatMap(([noun, key]) => {
      const changed = Math.max(
        ...[design, kept].map((side) => side?.[key]?.filter(({ unchanged }) => !unchanged).length ?? 0),
      );
      return changed === 0 ? [] : count(changed, `new or changed ${noun}`);
    });
    return [counts.length > 0, counts.join(" and ") || `no new or changed ${lists[0]?.[0]}`];
  };
  const backend = describe([
    ["endpoint", "endpoints"],
    ["interface", "interfaces"],
  ]);
  const isListed = domains.includes("frontend");
  const reasons: Record<Layer, [boolean, string]> = {
    tests: [true, "every layer needs tests"],
    backend: !backend[0] && domains.includes("backend") ? [true, "the design's domains include it"] : backend,
    frontend:
      frontend === undefined
        ? [isListed, `the design's domains ${isListed ? "include" : "do not include"} it`]
        : [frontend, "chosen when the plan was made"],
    database: describe([
      ["table", "tables"],
      ["enum type", "enums"],
    ]),
  };
  const taken = new Set(Object.values(configured).flat());
  const scopes = LAYERS.map((layer) => {
    const [inScope, why] = reasons[layer];
    return { layer, inScope, why, paths: configured[layer] ?? DEFAULT_PATHS[layer].filter((path) => !taken.has(path)) };
  });
  assertOneOwner(scopes);
  return scopes;
}

function assertOneOwner(scopes: LayerScope[]): void {
  const owners = new Map<string, Layer>();
  for (const { layer, paths } of scopes) {
    for (const path of paths) {
      const bare = path.replace(/^\.\//, "").replace(/\/(\*\*(\/\*)?)?$/, "");
      const other = owners.get(bare) ?? layer;
      owners.set(bare, layer);
      if (other === layer) continue;
      throw new GatewrightError("invalid-config", `gatewright.yaml gives ${path} to both ${other} and ${layer}.`, {
        hint: "A path has one owner. Give one of the two layers a narrower glob.",
      });
    }
  }
}
