import type { MigrationFile, Runner } from "./runner.js";

const ENDS_STATEMENT = /^(?!\s*--)(?:(?!\s--).)*;\s*(?:\s--.*)?$/;

/** goose and sql-migrate read no SQL. Outside their own brackets, they cut a file at each line that ends in a semicolon. */
export function reviewCuts(marker: string): NonNullable<Runner["review"]> {
  return ({ text, up }: MigrationFile) => {
    let isOpen = false;
    const bracketed = text.split("\n").map((line) => {
      const edge = /^--\s*\+\w+\s+Statement(Begin|End)/i.exec(line)?.[1];
      if (edge !== undefined) isOpen = edge.toLowerCase() === "begin";
      return isOpen;
    });
    for (const { sql, line, isUnended } of up.statements.filter(({ line }) => !bracketed[line - 1])) {
      if (isUnended) return { line, reason: "its last statement does not end in a semicolon" };
      const cut = sql.split("\n").findIndex((part) => ENDS_STATEMENT.test(part));
      if (cut !== -1) {
        const reason = `it cuts the statement at this semicolon; put it between "-- +${marker} StatementBegin" and "StatementEnd"`;
        return { line: line + cut, reason };
      }
    }
    return null;
  };
}
