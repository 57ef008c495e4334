import { tryGit } from "@gatewright/project";
import { readSource } from "../read-source.js";

const DECLARES = "class .*(extends|implements|:).*(Java|Jdbc)Migration";
const CHANGES_ROWS =
  /"\s*(insert\s+into|update\s+\w+|delete\s+from|select|with)\b|\bcreate\s+(or\s+replace\s+)?view\b/i;
const CHANGES_TABLES = /\b(create|alter|drop|rename)\s*(unique\s*)?(table|index|type)/i;
const TEMPORARY_TABLE = /\bcreate\s+temp(?:orary)?\s+table\s+(\w+)/gi;
const ON_TABLE = /\b(?:create\s+(?:unique\s+)?index\s+(?:\w+\s+)?on|(?:alter|drop)\s+table)\s+(\w+)/gi;

/** Flyway finds these on the class path, away from its SQL files. One that is seen to change only rows is left out. */
export async function listJavaMigrations(root: string): Promise<string[]> {
  const paths = ["*.java", "*.kt", ":!*src/test/*"];
  const found = await tryGit(root, ["grep", "--no-index", "--exclude-standard", "-lzE", DECLARES, "--", ...paths]);
  return found.stdout.split("\0").filter((file) => {
    if (!/\.(java|kt)$/.test(file)) return false;
    const text = readSource(root, file);
    const temporary = [...text.matchAll(TEMPORARY_TABLE)].map(([, name]) => name);
    const lasting = text.replace(ON_TABLE, (statement, name) => (temporary.includes(name) ? "" : statement));
    return CHANGES_TABLES.test(lasting) || !CHANGES_ROWS.test(text);
  });
}
