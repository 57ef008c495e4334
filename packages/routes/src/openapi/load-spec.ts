import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { GatewrightError } from "@gatewright/project";
import { SpecFile } from "./spec-file.js";
import { SpecNode } from "./spec-node.js";

export function loadSpec(root: string, name: string): SpecNode {
  const path = resolve(root, name);
  if (!existsSync(path)) {
    throw new GatewrightError("file-not-found", `The OpenAPI document ${name} does not exist.`, {
      hint: "`api.openapi` in gatewright.yaml names a file, never a URL. Have the app write it before the check.",
    });
  }
  const file = new SpecFile(root, path);
  const spec = new SpecNode(file.value, file);
  const version = spec.get("openapi").exists ? spec.get("openapi") : spec.get("swagger");
  if (!version.exists) throw file.reject("expected an `openapi` key with the version");
  if (!/^3(\.|$)/.test(String(version.value))) {
    throw file.reject(`expected OpenAPI 3, found version ${version.value}`, version.place.line);
  }
  return spec;
}
