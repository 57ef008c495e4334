import { existsSync } from "node:fs";
import { join } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import { closest } from "fastest-levenshtein";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type * as z from "zod";
import { readSettingsFile } from "./settings-files.js";

export const CONFIG_FILE = "gatewright.yaml";

/** Each section's schema belongs to the package that reads it. This list only catches a misspelt name. */
const SECTIONS = [
  "layers",
  "test",
  "database",
  "api",
  "sandbox",
  "frontend",
  "contracts",
  "agent",
  "limits",
  "derive",
  "tracker",
] as const;

export interface ProjectConfig {
  root: string;
  /** One section, checked. An absent or empty one is checked as `{}`, and an empty key counts as absent. */
  section<Schema extends z.ZodType>(name: (typeof SECTIONS)[number], schema: Schema): z.output<Schema>;
}

export function loadConfig(root: string): ProjectConfig {
  const lineCounter = new LineCounter();
  const text = readConfigText(root);
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const describe = (offset: number, cause: string): string =>
    `${CONFIG_FILE}:${lineCounter.linePos(offset).line}: ${cause}`;
  const locate = (path: PropertyKey[]): number => {
    const parent = document.getIn(path.slice(0, -1), true);
    const pair = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1)) : undefined;
    if (isNode(pair?.key)) return pair.key.range?.[0] ?? 0;
    return path.length > 1 ? locate(path.slice(0, -1)) : 0;
  };

  if (document.errors.length > 0) throw invalid(document.errors.map(({ pos, message }) => describe(pos[0], message)));
  if (document.contents !== null && !isMap(document.contents) && document.toJS() !== null) {
    throw invalid([describe(0, "expected sections such as `test:`")]);
  }
  const sections: Record<string, unknown> = readValues();
  const unknown = Object.keys(sections).filter((name) => !SECTIONS.some((known) => known === name));
  if (unknown.length > 0) {
    const suggest = (name: string): string => closest(name.toLowerCase(), SECTIONS);
    throw invalid(
      unknown.map((name) => describe(locate([name]), `unknown section "${name}"; the nearest is "${suggest(name)}"`)),
    );
  }

  return {
    root,
    section(name, schema) {
      const result = schema.safeParse(sections[name] ?? {});
      if (result.success) return result.data;
      throw invalid(
        result.error.issues.map((issue) => {
          const path = [name, ...issue.path];
          const place = issue.code === "unrecognized_keys" ? [...path, ...issue.keys.slice(0, 1)] : path;
          return describe(locate(place), `${path.join(".")}: ${issue.message}`);
        }),
      );
    },
  };

  function readValues(): Record<string, unknown> {
    try {
      return document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
    } catch (error) {
      // An unquoted glob that starts with `*` reads as an alias to nothing.
      throw invalid([`${CONFIG_FILE}: ${(error as Error).message}. Put a value that starts with * in quotes.`]);
    }
  }
}

function readConfigText(root: string): string {
  const text = readSettingsFile(root, CONFIG_FILE);
  if (text !== null || !existsSync(join(root, "gatewright.yml"))) return text ?? "";
  throw new GatewrightError("invalid-config", "gatewright.yml is not read.", { hint: `Rename it to ${CONFIG_FILE}.` });
}

function invalid(problems: string[]): GatewrightError {
  return new GatewrightError("invalid-config", problems.join("\n"), {
    hint: "Gatewright's docs/configuration.md lists every key.",
  });
}
