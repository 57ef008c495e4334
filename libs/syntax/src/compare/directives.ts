/** A file without its layout and plain comments. */
export interface Fingerprint {
  code: string[];
  /** Each with its place in the code, because most of them apply to what comes next. */
  directives: string[];
}

/** Comments that a compiler, a runtime or a checker obeys. A false match only costs one more review. */
const DIRECTIVES = [
  /^#!|^\/\/\/\s*<(reference|amd-)|^\/\/[#@] |^\/\*!|[#@]__\w+__/,
  /^\/\/(go:|line |export |extern |\w+:\w)|^\/\/\s*\+\w|^\/\/\s*(unordered )?output:/i,
  /\b(es|ts|ox|style|deno-|js)(lint|hint)\b|\b(biome|prettier|dprint|deno-fmt|svelte)-ignore|\$Flow|\bwebpack[A-Z]/,
  /\b(istanbul|[cv]8|node:coverage) (ignore|disable|enable)|^\/\*\s*(globals?|exported)\s|\bfalls?\s?through\b/i,
  /\b(noqa|nosec|nolint|nosonar|nopmd|nosemgrep|noinspection|shellcheck|checkstyle|rustfmt|autoprefixer)\b/i,
  /^#\s*(type|typed|pragma|pylint|pyright|mypy|ruff|flake8|fmt|isort|cython|rubocop|phpcs|rbs_inline)\s*:|phpcs:/,
  /coding[:=]|frozen.string.literal|shareable_constant_value|:nocov:|^# \/\/\/ |^#SBATCH/,
  /clang-(format|tidy)|\bNOLINT|\bIWYU\b|LCOV_EXCL|cppcheck|ReSharper|<auto-?generated|^#requires\b/i,
  /\b(yamllint|ktlint|detekt|scalastyle|scalafix|luacheck|stylua|sqlfluff|checkov|tfsec|trivy|zizmor)\b|@formatter:/i,
  /^#\s*(yaml-language-server|renovate|cloud-config|syntax|taplo)\b|^#:|^#@|^\/\/>|^\/\/ format:/,
  // Rust compiles and runs the examples in its documentation.
  /^\/(\/[/!]|\*[*!])[\s\S]*```/,
];

/** Any other tag may be an annotation that a framework reads. */
const DOCUMENTATION_TAGS = new Set(
  "author copyright default description example exception file fileoverview inheritdoc license link note param property remarks return returns see since summary throws todo version".split(
    " ",
  ),
);
const TAG = /^[ \t/*#]*@([\w-]+)/gm;

/** `comment` includes its markers. */
export function isDirective(comment: string): boolean {
  if (DIRECTIVES.some((pattern) => pattern.test(comment))) return true;
  return [...comment.matchAll(TAG)].some(([, tag = ""]) => !DOCUMENTATION_TAGS.has(tag.toLowerCase()));
}

/** A template engine fills these in wherever they stand, in a comment too. */
export const TEMPLATE_MARK: RegExp = /(?<!\$)\{\{|\{%|<%|<\?/;

export function describeDirective(comment: string, place: number): string {
  return `${place} ${comment.replaceAll(/\s+/g, " ").trim()}`;
}
