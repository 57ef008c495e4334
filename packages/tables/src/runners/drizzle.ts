import { posix } from "node:path";
import { GatewrightError } from "@gatewright/project";
import * as z from "zod";
import type { Migration, RunnerProblem } from "../migrations/migration.js";
import { countLines } from "../sql-text.js";
import { type Arrangement, type Folder, type Runner, readNameBy } from "./runner.js";

const JOURNAL = "meta/_journal.json";
const journalSchema = z.object({
  dialect: z.string().optional(),
  entries: z.array(z.object({ tag: z.string(), when: z.number().optional() })),
});

/** Up to version 1 a journal lists the files. Since then each has a folder, with a snapshot. */
export const drizzle: Runner = {
  id: "drizzle",
  name: "Drizzle",
  detect: ({ files }) => files.some((file) => file === JOURNAL || /^\d+[^/]*\/snapshot\.json$/.test(file)),
  readName: readNameBy(/^(?<key>[^/]+?)(?:\/migration|[./](?<down>down))?\.sql$/),
  naming: "0001_name.sql",
  order: "name",
  sameVersion: "applied",
  olderVersion: "applied",
  transaction: () => "with-the-others",
  arrange: (migrations, folder) =>
    folder.files.includes(JOURNAL) ? followJournal(migrations, folder) : { migrations, problems: [] },
  readDialect(folder) {
    if (folder.files.includes(JOURNAL)) return readJournal(folder).dialect ?? null;
    const snapshot = folder.files.findLast((file) => file.endsWith("/snapshot.json")) ?? "";
    return /"dialect":\s*"(\w+)"/.exec(folder.read(snapshot))?.[1] ?? null;
  },
};

function followJournal(found: Migration[], folder: Folder): Arrangement {
  const byName = new Map(found.map((migration) => [migration.name, migration]));
  const { entries } = readJournal(folder);
  const problems: RunnerProblem[] = [];
  const report = (kind: RunnerProblem["kind"], cause: string, tag: string, reason: string): void => {
    const text = folder.read(JOURNAL);
    const place = {
      file: posix.join(folder.path, JOURNAL),
      line: 1 + countLines(text, Math.max(0, text.indexOf(`"${tag}"`))),
    };
    problems.push({ kind, cause, migration: tag, files: [posix.join(folder.path, `${tag}.sql`)], place, reason });
  };
  let latest = { tag: "", when: Number.NEGATIVE_INFINITY };
  for (const { tag, when } of entries) {
    if (!byName.has(tag))
      report("refused", "missing-file", tag, `Drizzle's journal lists ${tag}.sql, which does not exist`);
    if (when === undefined) continue;
    if (when > latest.when) latest = { tag, when };
    else {
      const reason = `Drizzle skips ${tag} on a database that has ${latest.tag}, since its "when" is not later`;
      report("missed", "older-version", tag, reason);
    }
  }
  const tags = new Set(entries.map(({ tag }) => tag));
  for (const { name } of found.filter(({ name }) => !tags.has(name)))
    report("missed", "skipped", name, `Drizzle skips ${name}.sql, since its journal does not list it`);
  return { migrations: entries.flatMap(({ tag }) => byName.get(tag) ?? []), problems };
}

function readJournal({ path, read }: Folder): z.infer<typeof journalSchema> {
  try {
    return journalSchema.parse(JSON.parse(read(JOURNAL)));
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? "it has no list of entries with tags" : (cause as Error).message;
    const message = `${posix.join(path, JOURNAL)} is not a Drizzle journal: ${problem}`;
    throw new GatewrightError("invalid-migrations", message, { cause });
  }
}
