// The commands that a role may run, for the clients that have no sandbox. In a pattern, `*` stands for any text.
import { relative } from "node:path";
import type { AgentRequest } from "./adapter.js";

const GIT_READS = ["status", "diff", "log", "show", "rev-parse", "rev-list", "merge-base", "ls-files", "blame"];
const GIT_COMMITS = ["add", "commit", "switch", "checkout", "branch", "mv", "rm", "restore"];

export function listAllowedCommands(request: AgentRequest): string[] {
  return [...listGitCommands(request, listGitVerbs(request)), ...request.allow];
}

export function listDeniedCommands(request: AgentRequest): string[] {
  return listGitCommands(request, request.access === "commit" ? ["push"] : ["push", "commit"]);
}

/** Otherwise the model spends turns on finding out. */
export function explainCommands(request: AgentRequest): string {
  return [
    "Nobody is there to approve a tool call. Beyond commands that only read, you may run:",
    `- git ${listGitVerbs(request).join(", ")}. For another repository write git -C "<path>", and no cd before git.`,
    ...request.allow.map((command) => `- ${command}`),
  ].join("\n");
}

function listGitVerbs({ access }: AgentRequest): string[] {
  return access === "commit" ? [...GIT_READS, ...GIT_COMMITS] : GIT_READS;
}

/** A pattern matches the command as it is spelt, so each usual spelling of a repository gets one. */
function listGitCommands({ root, repositories }: AgentRequest, verbs: string[]): string[] {
  const paths = repositories.flatMap((path) => [path, relative(root, path) || "."]);
  const gits = ["git", ...paths.flatMap((path) => [`git -C ${path}`, `git -C "${path}"`])];
  return gits.flatMap((git) => verbs.map((verb) => `${git} ${verb} *`));
}
