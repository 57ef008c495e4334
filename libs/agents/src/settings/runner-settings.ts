// Where test runners and package managers take their settings from, and which programs those settings load.
import * as z from "zod";
import { parseLine } from "../adapters/parse-line.js";

const scripts = (...stems: string[]): string[] =>
  stems.flatMap((stem) => ["js", "mjs", "cjs", "ts", "mts", "cts", "json"].map((ending) => `${stem}.${ending}`));

/** After a `#` stands the part that counts, in a file that mostly changes for other reasons. */
const SETTINGS: [program: RegExp, names: string[]][] = [
  [/^(jest|react-scripts)(\.js)?$/, [...scripts("jest.config"), "package.json#/jest"]],
  [
    /^vitest(\.mjs)?$/,
    [...scripts("vitest.config", "vitest.workspace"), ...scripts("vite.config").map((it) => `${it}#test`)],
  ],
  [/^_?mocha$/, [...scripts(".mocharc"), ".mocharc.yml", ".mocharc.yaml", ".mocharc.jsonc", "package.json#/mocha"]],
  [/^ava$/, [...scripts("ava.config"), "package.json#/ava"]],
  [/^playwright$/, scripts("playwright.config")],
  [/^karma$/, scripts("karma.conf")],
  [/^pytest$/, ["pytest.ini", "pytest.toml", "pyproject.toml#pytest", "setup.cfg#pytest", "tox.ini#pytest"]],
  [/^rspec$/, [".rspec"]],
  [/^(phpunit|pest|artisan)$/, ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"]],
  [/^(npm|npx|pnpm|yarn)$/, [".npmrc#shell"]],
];

const PARTS: Record<string, RegExp> = {
  // All of it, once it sets up the tests.
  test: /^(?=.*\btest["']?\s*:).*/gs,
  pytest: /^\[(tool[.:])?pytest\b.*(\r?\n(?!\[\w).*)*/gm,
  // Its other lines may hold tokens.
  shell: /^\s*(script[-_]shell|node[-_]options|ignore[-_]scripts)\b.*/gim,
};

const LOADING_KEY =
  /\b(?:setupFiles\w*|global(?:Setup|Teardown)|require|import|reporters?|preset|(?:testR|r)unner|testEnvironment)["']?\s*:\s*(\[[^\]]*|(?:\([^()]*\)|[^,\n])*)/g;
const SCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\s]+)["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from|import) +\.?([\w.]+)/gm;

export function listSettingsNames(program: string): string[] {
  return SETTINGS.find(([pattern]) => pattern.test(program))?.[1] ?? [];
}

/** Null where the file has no such part. `/key` is a key of a JSON file. */
export function takePart(text: string, part: string): string | null {
  if (!part.startsWith("/"))
    return (
      text
        .match(PARTS[part] ?? /.+/gs)
        ?.join("\n")
        .trim()
        .concat("\n") ?? null
    );
  const value = parseLine(text.replace(/^\uFEFF/, ""), z.record(z.string(), z.unknown()))?.[part.slice(1)];
  return value === undefined ? null : `${JSON.stringify(value, null, 2)}\n`;
}

/** The words that may name what a runner loads ahead of every test. */
export function listSetUpNames(text: string): string[] {
  return [...text.matchAll(LOADING_KEY)].flatMap(([, value = ""]) => value.match(/[\w./@#~$-]+/g) ?? []);
}

/** A parser would take longer to load than a whole step may. */
export function listImportedNames(file: string, text: string): string[] {
  return [...text.matchAll(file.endsWith(".py") ? PYTHON_IMPORT : SCRIPT_IMPORT)].map(([, name = ""]) => name);
}
