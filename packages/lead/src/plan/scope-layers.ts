import { GatewrightError } from "@gatewright/artifacts";
import type { LayersConfig } from "@gatewright/project";
import type { Design } from "../contracts/design.js";
import { LAYERS, type Layer } from "../model/layers.js";
import { count } from "../model/text.js";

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

export function scopeLayers({ endpoints, tables, kept, domains, frontend, configured }: ScopeInput): LayerScope[] {
  const describe = (noun: string, ...lists: { unchanged: boolean }[][]): [boolean, string] => {
    const changed = Math.max(...lists.map((items) => items.filter(({ unchanged }) => !unchanged).length));
    return [changed > 0, changed > 0 ? count(changed, `new or modified ${noun}`) : `no new or modified ${noun}`];
  };
  const isListed = domains.includes("frontend");
  const reasons: Record<Layer, [boolean, string]> = {
    tests: [true, "every layer needs tests"],
    backend: describe("endpoint", endpoints, kept?.endpoints ?? []),
    frontend:
      frontend === undefined
        ? [isListed, `the design's domains ${isListed ? "include" : "do not include"} it`]
        : [frontend, "chosen when the plan was made"],
    database: describe("table", tables, kept?.tables ?? []),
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
