import { formatPath, normalizeContractPath } from "../path-pattern.js";
import type { SpecNode } from "./spec-node.js";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

export interface Operation {
  /** As the document has it, such as `GET /loans/{id}`. */
  name: string;
  node: SpecNode;
  /** Its own, then those of its path. */
  parameters: SpecNode[];
}

export interface PathEntry {
  /** By method in upper case. */
  operations: Map<string, Operation>;
  node: SpecNode;
  /** Why some of the path's operations may be unknown. */
  gap: string | null;
}

/** The document's paths by their shape: as written, and below each server's base path. */
export function indexPaths(spec: SpecNode): Map<string, PathEntry> {
  const index = new Map<string, PathEntry>();
  const enter = (path: string, node: SpecNode): PathEntry => {
    const entry = index.get(shapePath(path)) ?? { operations: new Map(), node, gap: null };
    index.set(shapePath(path), entry);
    return entry;
  };
  const spell = (path: string, owners: SpecNode[]): string[] => {
    const servers = owners.map((owner) => owner.get("servers").children).find((list) => list.length > 0) ?? [];
    const bases = ["", ...servers.flatMap(listBasePaths)];
    return bases.map((base) => `${base}/${path}`);
  };

  const paths = spec.get("paths").resolve();
  for (const path of paths.keys.filter((key) => key.startsWith("/"))) {
    const written = paths.get(path);
    const item = written.resolve();
    for (const full of spell(path, [item, spec])) enter(full, written).gap ??= item.gap;
    for (const method of METHODS) {
      const node = (written.get(method).exists ? written : item).get(method).resolve();
      if (!node.exists && node.gap === item.gap) continue;
      const parameters = [node, item].flatMap((owner) => owner.get("parameters").children.map((one) => one.resolve()));
      const operation = { name: `${method.toUpperCase()} ${path}`, node, parameters };
      for (const full of spell(path, [node, item, spec])) {
        enter(full, written).operations.set(method.toUpperCase(), operation);
      }
    }
  }
  return index;
}

/** Parameters match by position, so their names go, and so do spare slashes. */
export function shapePath(path: string): string {
  return formatPath(normalizeContractPath(path));
}

function listBasePaths(server: SpecNode): string[] {
  const url = server.get("url").text ?? "";
  const variables = server.get("variables");
  const fill = (name?: string, value?: unknown): string =>
    url.replace(/\{([^}]*)\}/g, (whole, key) =>
      String(key === name ? value : (variables.get(key).get("default").value ?? whole)),
    );
  // One variable varies at a time: hosts and ports multiply the combinations and change no path.
  const varied = variables.keys.flatMap((name) => {
    const choices = variables.get(name).get("enum").children;
    return choices.map(({ value }) => fill(name, value));
  });
  return [fill(), ...varied].map((filled) => filled.replace(/^([^/]*:)?\/\/[^/]*|^\.(?=\/|$)/, ""));
}
