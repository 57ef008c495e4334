import { readdirSync } from "node:fs";
import { REPO_ROOT } from "../support/cli.js";
import { readFile } from "../support/project.js";

const paths = [
  "README.md",
  "CHANGELOG.md",
  "examples/durations/README.md",
  ...["packages", "libs"].flatMap((group) =>
    readdirSync(REPO_ROOT + group).map((name) => `${group}/${name}/README.md`),
  ),
  ...readdirSync(`${REPO_ROOT}docs`, { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** The text of each page of the manual, by path. */
export const PAGES = Object.fromEntries(paths.map((path) => [path, readFile(REPO_ROOT, path)]));

export function listBlocks(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}

export const removeBlocks = (text) => text.replaceAll(/^```.*?^```/gms, "");
