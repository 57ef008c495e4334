// The database check beside a bare start of its engine, both as whole processes.
import { createRequire } from "node:module";
import { CLI, createFolder, measureInterleaved, medianMs, medianRatio, peakMb, reportTarget } from "./measure.js";

const PGLITE = createRequire(new URL("../packages/tables/", import.meta.url)).resolve("@electric-sql/pglite");
const BARE_START = `require(${JSON.stringify(PGLITE)}).PGlite.create().then((db) => db.query("SELECT 1").then(() => db.close()))`;
const CONTRACT_TABLES = 5;

export function run() {
  const check = (count) => ({
    args: [CLI, "lead", "check", "database", "--contracts", "c.md"],
    cwd: createProject(count),
  });
  const samples = measureInterleaved({ bare: { args: ["-e", BARE_START] }, 20: check(20), 200: check(200) }, 5);
  for (const [name, runs] of Object.entries(samples)) {
    const label = name === "bare" ? "bare start of PGlite" : `${name} migrations with rollbacks`;
    console.log(`       ${label}: ${medianMs(runs).toFixed(0)} ms, ${peakMb(runs).toFixed(0)} MB`);
  }
  for (const [count, limit] of [
    [20, 0.6],
    [200, 1.5],
  ]) {
    reportTarget(`${count} migrations against a bare start`, medianRatio(samples[count], samples.bare), limit, "x");
    console.log(`       in CPU time: ${medianRatio(samples[count], samples.bare, "cpuMs").toFixed(2)}x`);
  }
  reportTarget("memory for 20 migrations", peakMb(samples[20]), 400, " MB");
}

/** Each migration makes a table that refers to the one before. The contract is about the last few. */
function createProject(count) {
  // The sentence has every rollback tried, and not only those of the contract's tables.
  const files = {
    "gatewright.yaml": "database:\n  migrations: migrations\n",
    "c.md": "Every migration has a rollback.\n\n## DATABASE CONTRACT\n",
  };
  for (let number = 1; number <= count; number += 1) {
    const [name, parent] = [`shelf_${number}`, `shelf_${Math.max(1, number - 1)}`];
    files[`migrations/${number}_shelf.down.sql`] = `DROP TABLE ${name};\n`;
    files[`migrations/${number}_shelf.up.sql`] = `CREATE TABLE ${name} (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  parent_id uuid REFERENCES ${parent} (id),
  label varchar(60) NOT NULL UNIQUE,
  slots integer NOT NULL DEFAULT 7 CHECK (slots >= 1),
  built_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON ${name} (parent_id);
`;
    if (number <= count - CONTRACT_TABLES) continue;
    files["c.md"] += `
### \`${name}\`

| Column | Type | Constraints | FK |
|---|---|---|---|
| id | UUID | PK | — |
| parent_id | UUID | — | ${parent}.id |
| label | varchar(60) | NOT NULL, unique | — |
| slots | int | default 7, CHECK (slots > 0) | — |
| built_at | timestamptz | default CURRENT_TIMESTAMP | — |

**Indexes:** by_parent (parent_id)
`;
  }
  return createFolder(files);
}
