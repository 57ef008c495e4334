import { detectNpmTests } from "./detect-npm-tests.js";
import { spellPythonCommand } from "./python-command.js";
import type { RepoView } from "./repo-view.js";
import { REPORT, type TestSetup } from "./test-setup.js";

type Detector = [language: RegExp, detect: (repo: RepoView) => TestSetup | null];

const DETECTORS: Detector[] = [
  [/\.[cm]?[jt]sx?$/, detectNpmTests],
  [/\.py$/, detectPytest],
  [/\.go$/, detectGo],
  [/\.(java|kt)$/, detectMaven],
  [/\.(java|kt)$/, detectGradle],
  [/\.rb$/, detectRuby],
  [/\.php$/, detectPhpUnit],
  [/\.cs$/, detectDotnet],
  [/\.rs$/, detectCargo],
];

/** The backend's own runner comes first: a package.json beside it often runs only the browser's tests. */
export function detectTests(repo: RepoView, backendFiles: string[]): TestSetup | null {
  const count = ([language]: Detector): number => backendFiles.filter((file) => language.test(file)).length;
  const setups = DETECTORS.toSorted((one, other) => count(other) - count(one)).flatMap(
    ([, detect]) => detect(repo) ?? [],
  );
  const drivesBrowser = /\b(playwright|cypress)\b/.test(repo.scripts.test ?? "");
  return setups.find(({ runner }) => runner !== "npm" || !drivesBrowser) ?? setups[0] ?? null;
}

function detectPytest(repo: RepoView): TestSetup | null {
  const tests = repo.files.filter((file) =>
    /(^|\/)(pytest\.ini|conftest\.py|test_[^/]*\.py|[^/]*_test\.py)$/.test(file),
  );
  if (tests.length === 0) return null;
  const manifest = /^([\w.-]+\/)(?:pyproject\.toml|requirements\.txt|setup\.py)$/;
  // A Python project in a folder of its own imports from there.
  const folders = repo.files.flatMap((file) => manifest.exec(file)?.[1] ?? []);
  const folder = folders.find((it) => tests.every((file) => file.startsWith(it))) ?? "";
  const command = spellPythonCommand(repo, `pytest --junitxml=${folder && "../"}${REPORT}`, folder);
  return { runner: "pytest", command: folder === "" ? command : `cd ./${folder} && ${command}`, junit: REPORT };
}

function detectGo(repo: RepoView): TestSetup | null {
  if (!repo.has(/^go\.mod$/)) return null;
  const command = `gotestsum --junitfile ${REPORT}`;
  if (repo.isOnPath("gotestsum")) return { runner: "go", command, junit: REPORT };
  return { runner: "go", command: "go test ./...", advice: `install gotestsum and run \`${command}\` instead` };
}

function detectMaven(repo: RepoView): TestSetup | null {
  if (!repo.has(/^pom\.xml$/)) return null;
  const command = `${repo.has(/^mvnw$/) ? "./mvnw" : "mvn"} --batch-mode test`;
  // Each module writes its own reports.
  const modules = repo.has(/\/pom\.xml$/) ? "**/" : "";
  return { runner: "maven", command, junit: `${modules}target/surefire-reports/TEST-*.xml` };
}

function detectGradle(repo: RepoView): TestSetup | null {
  if (!repo.has(/^(build|settings)\.gradle(\.kts)?$/)) return null;
  // Without cleanTest, Gradle skips tests that it thinks are up to date and leaves the old report.
  const command = `${repo.has(/^gradlew$/) ? "./gradlew" : "gradle"} cleanTest test`;
  const modules = repo.has(/\/(build\.gradle(\.kts)?$|src\/test\/)/) ? "**/" : "";
  return { runner: "gradle", command, junit: `${modules}build/test-results/test/TEST-*.xml` };
}

function detectRuby(repo: RepoView): TestSetup | null {
  if (!repo.has(/^Gemfile$/)) return null;
  if (repo.has(/^spec\/.*_spec\.rb$/)) {
    const command = `bundle exec rspec --format progress --format RspecJunitFormatter --out ${REPORT}`;
    if (repo.read("Gemfile").includes("rspec_junit_formatter")) return { runner: "rspec", command, junit: REPORT };
    const advice = `add the gem rspec_junit_formatter and run \`${command}\``;
    return { runner: "rspec", command: "bundle exec rspec", advice };
  }
  if (!repo.has(/^bin\/rails$/)) return null;
  return { runner: "rails", command: "bin/rails test", advice: "use the JUnit reporter of the gem minitest-reporters" };
}

function detectPhpUnit(repo: RepoView): TestSetup | null {
  if (!repo.has(/^phpunit\.(xml(\.dist)?|dist\.xml)$/)) return null;
  const runner = repo.read("composer.json").includes('"pestphp/pest"') ? "pest" : "phpunit";
  return { runner, command: `vendor/bin/${runner} --log-junit ${REPORT}`, junit: REPORT };
}

function detectDotnet(repo: RepoView): TestSetup | null {
  if (!repo.has(/^[^/]+\.(slnx?|csproj)$/)) return null;
  return {
    runner: "dotnet",
    command: "dotnet test",
    advice: "add the package JunitXml.TestLogger and `--logger junit`",
  };
}

function detectCargo(repo: RepoView): TestSetup | null {
  if (!repo.has(/^Cargo\.toml$/)) return null;
  return { runner: "cargo", command: "cargo test", advice: "use cargo-nextest, which can write one" };
}
