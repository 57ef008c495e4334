import { withoutTrace } from "../engines/engine.js";
import { joinStatements, type Migration, type RunnerProblem } from "./migration.js";
import { type Run, tryStatements } from "./run-script.js";

/**
 * Some runners put all pending migrations into one transaction, in which PostgreSQL lets nothing use a value that was
 * added to an older enum. Tries that, and takes it back.
 */
export async function tryTogether(run: Run, pending: Migration[]): Promise<RunnerProblem[]> {
  const adder = pending.slice(0, -1).find(({ up }) => /\badd\s+value\b/i.test(joinStatements([up])));
  if (run.engine.dialect !== "postgres" || adder?.transaction !== "with-the-others") return [];
  const statements = pending.flatMap(({ up }) => up.statements);
  const failure = await withoutTrace(run.engine, () => tryStatements(run, statements));
  const user = pending.find(({ up }) => up.file === failure?.place.file);
  if (!failure?.message.includes("unsafe use") || user === undefined || user === adder) return [];
  const files = [adder.up.file ?? "", user.up.file ?? ""];
  const reason = `${run.source.runner.name} runs ${adder.name} and ${user.name} in one transaction: ${failure.message}`;
  return [{ kind: "missed", cause: "transaction", migration: user.name, files, place: failure.place, reason }];
}
