import { tryGit } from "@gatewright/project";
import { readSource } from "../read-source.js";

const DECLARES = "class .*(extends|implements|:).*(Java|Jdbc)Migration";
const CHANGES_ROWS =
  /"\s*(insert\s+into|update\s+\w+|delete\s+from|select|with)\b|\bcreate\s+(or\s+replace\s+)?view\b/i;
const CHANGES_TABLES = /\b(create|alter|drop|rename)\s*(unique\s*)?(table|index|type)/i;

/** Flyway finds these on the class path, away from its SQL files. One that is seen to change only rows is left out. */
export async function listJavaMigrations(root: string): Promise<string[]> {
  const paths = ["*.java", "*.kt", ":!*src/test/*"];
  const found = await tryGit(root, ["grep", "--no-index", "--exclude-standard", "-lzE", DECLARES, "--", ...paths]);
  return found.stdout.split("\0").filter((file) => {
    if (!/\.(java|kt)$/.test(file)) return false;
    const text = readSource(root, file);
    return CHANGES_TABLES.test(text) || !CHANGES_ROWS.test(text);
  });
}
