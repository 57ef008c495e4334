import type { RepoView } from "./repo-view.js";

/** Runs a module in the project's own environment. Unlike a bare `pytest`, `-m` lets it import from the root. */
export function spellPythonCommand(repo: RepoView, words: string, folder = ""): string {
  // A uv workspace has one lock file, at its root.
  if (repo.exists(`${folder}uv.lock`) || repo.exists("uv.lock")) return `uv run python -m ${words}`;
  if (repo.exists(`${folder}poetry.lock`)) return `poetry run python -m ${words}`;
  const local = [".venv", "venv", "env"].map((name) => `${name}/bin/python`).find((path) => repo.exists(folder + path));
  return `${local ?? "python3"} -m ${words}`;
}
