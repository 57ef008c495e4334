import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { GatewrightError } from "@gatewright/project";
import { SpecNode } from "./spec-node.js";

/** The document, as OpenAPI 3. */
export async function loadSpec(root: string, name: string): Promise<SpecNode> {
  const path = resolve(root, name);
  if (!existsSync(path)) {
    throw new GatewrightError("file-not-found", `The OpenAPI document ${name} does not exist.`, {
      hint: "`api.openapi` in gatewright.yaml names a file, never a URL. Have the app write it before the check.",
    });
  }
  const { SpecFile } = await import("./spec-file.js");
  const file = new SpecFile(root, path);
  const spec = new SpecNode(file.value, file, { file: file.name, line: 1 });
  const version = spec.get("openapi").value ?? spec.get("swagger").value;
  if (version === undefined) throw file.reject("expected an `openapi` or `swagger` key with the version");
  if (/^3(\.|$)/.test(String(version))) return spec;
  if (!/^2(\.0)?$/.test(String(version)))
    throw file.reject(`expected OpenAPI 3 or Swagger 2.0, found version ${version}`);

  const { upgradeFromTwoToThree } = await import("@scalar/openapi-upgrader/2.0-to-3.0");
  const old = Object.assign(file.value as Record<string, unknown>, { swagger: "2.0" });
  const { definitions, parameters, responses, paths } = old;
  try {
    const upgraded = upgradeFromTwoToThree(old);
    file.copyLines(paths, upgraded.paths);
    file.copyLines(definitions, (upgraded.components as { schemas?: unknown } | undefined)?.schemas);
    // Other files still refer to these under their old names.
    file.value = Object.assign(upgraded, { definitions, parameters, responses });
  } catch (cause) {
    throw file.reject(`it is not valid Swagger 2.0 (${(cause as Error).message})`);
  }
  return new SpecNode(file.value, file, { file: file.name, line: 1 });
}
