import { expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { createDatabaseEnv } from "./database-env.js";

test("every database setting in a .env file is overridden, and no other", () => {
  const root = createFolder({
    ".env": "\uFEFFDB_HOST=real.invalid\r\nexport DB_PORT=6543\r\nDB_USERNAME=shed\r\nMAIL_HOST=mail.invalid\r\n",
    ".env.local":
      'DIRECT_URL=\nMAIN_STORE="postgresql://shed@real.invalid/shed"\nLEGACY=jdbc:postgresql://real.invalid/a',
    ".env.d/notes": "",
  });
  const env = createDatabaseEnv(root, 4321);
  expect(env.DATABASE_URL).toContain("@127.0.0.1:4321/");
  expect(env).toMatchObject({
    DB_HOST: "127.0.0.1",
    DB_PORT: "4321",
    DB_USERNAME: "postgres",
    DIRECT_URL: env.DATABASE_URL,
    MAIN_STORE: env.DATABASE_URL,
    LEGACY: expect.stringContaining("jdbc:postgresql://127.0.0.1:4321/"),
  });
  expect(env).not.toHaveProperty("MAIL_HOST");
});
