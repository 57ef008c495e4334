import fc from "fast-check";
import { expect, test } from "vitest";
import { splitStatements } from "./statements.js";

const COMMON = ["SELECT ';'", 'SELECT "a;b"', "SELECT 1 /* ; */ + 2", "SELECT 1 -- it's ;\n + 2", "SELECT 'it''s;'"];
const STATEMENTS = {
  postgres: [
    ...COMMON,
    "DO $a$ BEGIN PERFORM $$;$$; END $a$",
    "SELECT E'\\';'",
    "SELECT '\\'",
    "SELECT '{}'::jsonb #> '{a}'",
  ],
  sqlite: [...COMMON, "CREATE TRIGGER t AFTER INSERT ON a BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; END"],
  mysql: [
    ...COMMON,
    "SELECT '\\';'",
    "SELECT 1 # it's ;\n + 2",
    "CREATE PROCEDURE p() BEGIN IF 1 THEN SELECT 1; END IF; END",
    "/*!40101 SET a = 1 */",
  ],
};

test.each(Object.entries(STATEMENTS))(
  "a %s script is cut into the statements that made it, with their lines",
  (dialect, samples) => {
    const piece = fc.tuple(fc.constantFrom(...samples), fc.constantFrom(";", ";\n", ";;\n\n", "; -- and; then\n"));
    const property = fc.property(fc.array(piece), (pieces) => {
      const lineOf = (index) => pieces.slice(0, index).flat().join("").split("\n").length;
      const statements = splitStatements(pieces.flat().join(""), null, dialect);
      expect(statements.map(({ sql, line }) => [sql, line])).toEqual(
        pieces.map(([sql], index) => [sql, lineOf(index)]),
      );
    });
    fc.assert(property, { seed: 17, numRuns: 50 });
  },
);
