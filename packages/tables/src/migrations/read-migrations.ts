import { posix } from "node:path";
import type { Dialect } from "../engines/engine.js";
import type { FileRole, Folder, Runner } from "../runners/runner.js";
import { compareVersions, createScript, type Migration, type RunnerProblem } from "./migration.js";
import { splitHalves } from "./split-halves.js";

export interface MigrationFolder {
  migrations: Migration[];
  /** Migrations that are programs, which only their own runner can apply. */
  codeFiles: string[];
  problems: RunnerProblem[];
}

const CODE_FILE = /\.(c?js|mjs|ts|py|rb|go|java|kt|cs|php|exs|rs|xml|ya?ml)$/;
const VERSIONED = /(^|\/)[vm]?\d/i;

/** The folder's migrations, in the order in which the runner applies them to an empty database. */
export function readMigrations(folder: Folder, runner: Runner, dialect: Dialect): MigrationFolder {
  const files = folder.files.filter((file) => /\.sql$/i.test(file) && (runner.keeps?.(file, folder, dialect) ?? true));
  const roles = files.map((path) => ({ path, role: runner.readName(path, folder) }));
  const named = roles.flatMap(({ path, role }) => (role === null ? [] : { path, ...role }));
  const skipped = roles.filter(({ role }) => role === null).map(({ path }) => path);
  const findRollback = indexRollbacks(named);
  const problems = explainSkipped(skipped, folder, runner);

  const sorted = named.filter(({ direction }) => direction === "up").sort(compareBy(runner));
  const found = sorted.map(({ path, key, version, paired, repeats }): Migration => {
    const [file, text] = [posix.join(folder.path, path), folder.read(path)];
    const { up, down, isDivided } = splitHalves(text, file, runner, dialect);
    const facts = { path, text, up, folder, dialect };
    const objection = runner.review?.(facts);
    if (objection) {
      const reason = `${runner.name} cannot run ${path}: ${objection.reason}`;
      const place = { file, line: objection.line };
      problems.push({ kind: "refused", cause: "unreadable", migration: key, files: [file], place, reason });
    }
    const other = findRollback(key, version);
    const rollback =
      other === undefined ? null : createScript(folder.read(other), posix.join(folder.path, other), dialect);
    const transaction = runner.transaction(facts);
    const expectsRollback = paired || isDivided;
    return { name: key, version, up, down: down ?? rollback, expectsRollback, transaction, repeats };
  });
  const hasRollbacks = found.some(({ down }) => down !== null);
  for (const migration of found) migration.expectsRollback ||= hasRollbacks && !migration.repeats;

  const arranged = runner.arrange?.(found, folder, dialect) ?? { migrations: found, problems: [] };
  const { migrations } = arranged;
  return {
    migrations,
    problems: [...problems, ...arranged.problems, ...findTwins(migrations, runner)],
    codeFiles: folder.files
      .filter((path) => CODE_FILE.test(path) && (migrations.length === 0 || VERSIONED.test(path)))
      .filter((path) => !/_test\.go$/.test(path))
      .map((path) => posix.join(folder.path, path)),
  };
}

type NamedFile = FileRole & { path: string };

function compareBy({ order, id }: Runner): (a: NamedFile, b: NamedFile) => number {
  const byBytes = (a: string, b: string): number => Number(a > b) - Number(a < b);
  if (id === "plain") {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return (a, b) => compare(a.key, b.key);
  }
  if (order === "name")
    return (a, b) => (id === "diesel" && byBytes(a.version ?? "", b.version ?? "")) || byBytes(a.path, b.path);
  // Those without a version come last.
  return (a, b) =>
    Number(a.version === null) - Number(b.version === null) ||
    compareVersions(a.version ?? "", b.version ?? "") ||
    byBytes(a.key, b.key);
}

// `004_add_notes.up.sql` may be undone by `004_drop_notes.down.sql`.
function indexRollbacks(files: NamedFile[]): (key: string, version: string | null) => string | undefined {
  const ups = new Set(files.filter(({ direction }) => direction === "up").map(({ key }) => key));
  const downs = files.filter(({ direction }) => direction === "down");
  const byKey = new Map(downs.map(({ key, path }) => [key, path]));
  const strays = new Map(downs.filter(({ key }) => !ups.has(key)).map(({ version, path }) => [version, path]));
  return (key, version) => byKey.get(key) ?? (version === null ? undefined : strays.get(version));
}

/** A subfolder is named once. */
function explainSkipped(paths: string[], folder: Folder, { name, naming, id }: Runner): RunnerProblem[] {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const label = path.replace(/\/.*/, "/");
    groups.set(label, groups.get(label) ?? []);
    groups.get(label)?.push(posix.join(folder.path, path));
  }
  return [...groups].map(([label, files]) => ({
    kind: id !== "plain" && !label.endsWith("/") && VERSIONED.test(label) ? "missed" : "note",
    cause: "skipped",
    migration: label,
    files,
    place: { file: files[0] ?? null, line: 1 },
    reason: `${name} skips ${label.endsWith("/") ? `the SQL in ${label}` : label}, since it applies only files like ${naming}`,
  }));
}

function findTwins(migrations: Migration[], runner: Runner): RunnerProblem[] {
  const isRefused = runner.sameVersion === "refused";
  if (!isRefused && runner.id !== "plain") return [];
  const isSame = (a: string, b: string): boolean => (runner.order === "name" ? a === b : compareVersions(a, b) === 0);
  return migrations.flatMap(({ name, version, up }, index) => {
    const earlier = migrations[index - 1];
    if (version === null || earlier?.version == null || !isSame(version, earlier.version)) return [];
    const files = [earlier.up.file ?? "", up.file ?? ""];
    const effect = isRefused ? `which ${runner.name} cannot apply` : "which many runners refuse";
    const reason = `${files.join(" and ")} both have the version ${version}, ${effect}`;
    const place = { file: up.file, line: 1 };
    return {
      kind: isRefused ? "refused" : "note",
      cause: "same-version",
      migration: name,
      files,
      place,
      reason,
    } as const;
  });
}
