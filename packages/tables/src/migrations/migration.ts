import type { Dialect } from "../engines/engine.js";
import type { Place } from "../place.js";
import { type Statement, splitStatements } from "./statements.js";

export interface Script {
  file: string | null;
  line: number;
  statements: Statement[];
}

/** Whether its runner puts a migration in a transaction. `with-the-others`: in one, with all that are pending. */
export type Transaction = "always" | "with-the-others" | "in-some-versions" | "never" | "unknown";

export interface Migration {
  name: string;
  /** Null for one that has no place in the order, such as Flyway's repeatable ones. */
  version: string | null;
  up: Script;
  down: Script | null;
  /** Its layout has rollbacks, so it should have one. */
  expectsRollback: boolean;
  transaction: Transaction;
  /** Its runner applies it again when it changes. */
  repeats?: true;
}

/** Where the runner would not do what the files seem to say. */
export interface RunnerProblem {
  /** `refused`: it fails on every database. `missed`: some database never gets the change. `note`: it may be meant. */
  kind: "refused" | "missed" | "note";
  /** A stable id, such as `same-version`. */
  cause: string;
  migration: string;
  /** Those that bring it about. */
  files: string[];
  place: Place;
  reason: string;
}

export function createScript(text: string, file: string | null, dialect: Dialect, line = 1): Script {
  return { file, line, statements: splitStatements(text, file, dialect, line) };
}

export function joinStatements(scripts: (Script | null)[]): string {
  return scripts.flatMap((script) => script?.statements.map(({ sql }) => sql) ?? []).join(";\n");
}

/** Part by part, as numbers of any size: `1.10` follows `1.9`, and `01.0` is `1`. */
export function compareVersions(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) => (version.match(/\d+/g) ?? []).map(BigInt));
  for (let index = 0; index < Math.max(left.length, right.length); index += 1) {
    const difference = (left[index] ?? 0n) - (right[index] ?? 0n);
    if (difference !== 0n) return difference > 0n ? 1 : -1;
  }
  return 0;
}
