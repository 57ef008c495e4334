import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The root package's libraries: the file's name in dist/, then its package and module. */
const LIBRARIES = [
  ["artifacts", "artifacts", "index"],
  ["artifacts-node", "artifacts", "node/index"],
  ["artifacts-remark", "artifacts", "remark/index"],
  ["ledger", "ledger", "index"],
  ["derive", "derive", "index"],
  ["routes", "routes", "index"],
  ["tables", "tables", "index"],
  ["traffic", "traffic", "index"],
  ["lead", "lead", "index"],
  ["kiko", "kiko", "index"],
  ["orchestrator", "orchestrator", "index"],
];

export function listLibraryEntries(folder, extension) {
  return Object.fromEntries(
    LIBRARIES.map(([name, owner, module]) => [name, `${ROOT}packages/${owner}/${folder}/${module}${extension}`]),
  );
}
