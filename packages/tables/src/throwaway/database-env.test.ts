import { expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { createDatabaseEnv } from "./database-env.js";
import { spellAppUrls } from "./spell-urls.js";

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

test("a URL keeps the driver that the project names", () => {
  const root = createFolder({ ".env": "DATABASE_URL=postgresql+asyncpg://shed@real.invalid/shed" });
  expect(createDatabaseEnv(root, 4321).DATABASE_URL).toBe(
    "postgresql+asyncpg://postgres:postgres@127.0.0.1:4321/postgres",
  );
});

test.each([
  ["flask run", { "requirements.txt": "Flask-SQLAlchemy" }, "sqlite:////a.db postgresql://h/a"],
  ["cd api && uvicorn a:app", { "api/pyproject.toml": '["sqlmodel"]' }, "sqlite:////a.db postgresql://h/a"],
  ["bin/rails server", {}, "sqlite3:/a.db postgres://h/a?sslmode=disable"],
  ["flask run", { "requirements.txt": "flask" }, "file:/a.db postgres://h/a?sslmode=disable"],
  ["npm start", { "jobs/requirements.txt": "sqlalchemy" }, "file:/a.db postgres://h/a?sslmode=disable"],
])("an app started by `%s` gets URLs that its library takes (%#)", (command, files, urls) => {
  const env = { DATABASE_URL: "file:/a.db", OWN_URL: "postgres://h/a?sslmode=disable" };
  expect(Object.values(spellAppUrls(env, command, createFolder(files))).join(" ")).toBe(urls);
});
