// SQLAlchemy and Rails each accept only their own spelling of a database's URL.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@gatewright/project";
import { globSync } from "tinyglobby";
import { isFile } from "../read-source.js";

const RUBY = /\b(rails|rake)\b/;
const PYTHON = /\b(alembic|manage\.py|django-admin|flask|fastapi|uvicorn|gunicorn|hypercorn|python3?)\b/;
const URL_LIBRARY = /sqlalchemy|sqlmodel|alembic|dj[-_]database[-_]url|django[-_]environ/i;

export function spellUrls(env: Env, command: string, root: string): Env {
  const spell = chooseSpelling(command, root);
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value && spell(value)]));
}

/** An app without such a library reads the URL by itself, in the form that every other app gets. */
export function spellAppUrls(env: Env, command: string, root: string): Env {
  const manifests = globSync("{,*/}{requirements*.txt,pyproject.toml,Pipfile}", { cwd: root });
  const hasLibrary = manifests.some((file) => URL_LIBRARY.test(readFileSync(join(root, file), "utf8")));
  return hasLibrary || RUBY.test(command) ? spellUrls(env, command, root) : env;
}

function chooseSpelling(command: string, root: string): (url: string) => string {
  if (RUBY.test(command)) return (url) => url.replace(/^file:/, "sqlite3:").replace(/^mysql:/, "mysql2:");
  if (!PYTHON.test(command) && !isFile(root, "alembic.ini") && !isFile(root, "manage.py")) return (url) => url;
  return (url) =>
    url
      .replace(/^file:/, "sqlite:///")
      .replace(/^postgres:\/\//, "postgresql://")
      .replace("?sslmode=disable", "");
}
