import { posix } from "node:path";

const TEST_FILE = /[._-](test|spec|e2e-spec)\.\w+$|^test[_-].*\.\w+$|Tests?\.(cs|java|kt|php)$/;

/** What decides which tests run. Manifests may too, but mostly change for other reasons. */
const RUNNER_CONFIG =
  /(^|\/)((jest|vitest|playwright|karma)\.(config|conf|workspace)\.\w+|\.mocharc.*|\.rspec|pytest\.ini|tox\.ini|conftest\.py|phpunit\.xml.*)$/;
const BUILD_SCRIPT =
  /\.(sh|bash|mk|gradle(\.kts)?|sbt|runsettings)$|(^|\/)([jJ]ustfile|Rakefile|Taskfile\.ya?ml|CMakeLists\.txt|deno\.jsonc?)$/;

/** Nothing ties these to particular tests, so a change to one calls for the whole suite. */
const SHARED_FILES: [kind: string, pattern: RegExp][] = [
  [
    "manifest",
    /(^|\/)(package\.json|pnpm-workspace\.yaml|pyproject\.toml|requirements[^/]*\.txt|go\.mod|Cargo\.toml)$/,
  ],
  ["manifest", /(^|\/)(pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|Pipfile|setup\.(py|cfg)|[^/]+\.csproj)$/],
  ["lockfile", /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lockb?)$/],
  [
    "configuration",
    /(^|\/)([jt]sconfig[^/]*\.json|[^/]+\.config\.\w+|karma\.conf\.\w+|\.[\w-]+rc(\.\w+)?|\.env[^/]*)$/,
  ],
  ["configuration", /(^|\/)(pytest\.ini|tox\.ini|conftest\.py|phpunit\.xml[^/]*|Makefile|gatewright\.yaml)$/],
  ["fixture", /(^|\/)(_*(fixtures?|mocks|snapshots)_*|testdata)\//],
  ["set-up file", /(^|[/.])(setup(Tests)?|global-?[sS]etup)\.\w+$/],
  ["migration or schema", /(^|\/)(migrations?|migrate)\/|\.(sql|prisma)$|(^|\/)schema\.\w+$/],
];

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(posix.basename(path));
}

export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(path);
}

/** Whether the file may say which tests run, as a manifest, a build file or a script does. */
export function mayChooseTests(path: string): boolean {
  const isShared = ["manifest", "configuration", "set-up file"].includes(classifySharedFile(path) ?? "");
  return isShared || isRunnerConfig(path) || BUILD_SCRIPT.test(path);
}

export function classifySharedFile(path: string): string | null {
  return SHARED_FILES.find(([, pattern]) => pattern.test(path))?.[0] ?? null;
}
