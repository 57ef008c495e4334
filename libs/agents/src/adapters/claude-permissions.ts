import type { AgentRequest } from "./adapter.js";
import { explainCommands, listAllowedCommands, listDeniedCommands } from "./role-commands.js";

/** Claude Code has no sandbox by default, so a role's access is a list of the tool calls that it may make. */
export function listPermissionFlags(request: AgentRequest): string[] {
  const { access, output, writable } = request;
  const allowed = [
    ...listAllowedCommands(request).map(createBashRule),
    ...(output === undefined ? [] : [createEditRule(output)]),
    ...writable.map((folder) => createEditRule(folder, "/**")),
  ];
  // A denial also beats what the user's own settings allow.
  const denied = listDeniedCommands(request).map(createBashRule);
  return [
    ...passRules(allowed, denied),
    ...writable.flatMap((folder) => ["--add-dir", folder]),
    ...["--append-system-prompt", explainCommands(request)],
    ...["--permission-mode", access === "read" ? "dontAsk" : "acceptEdits", "--permission-prompts", "none"],
  ];
}

/** The flags split a rule that holds parentheses. Settings do not, but as one argument they have a size limit. */
function passRules(allowed: string[], denied: string[]): string[] {
  const isPlain = (rule: string): boolean => /^\w+\([^()]*\)$/.test(rule);
  const flags = ["--allowedTools", ...allowed.filter(isPlain), "--disallowedTools", ...denied.filter(isPlain)];
  if ([...allowed, ...denied].every(isPlain)) return flags;
  const [allow, deny] = [allowed, denied].map((rules) => rules.filter((rule) => !isPlain(rule)));
  return [...flags, "--settings", JSON.stringify({ permissions: { allow, deny } })];
}

function createBashRule(command: string): string {
  return `Bash(${command.replaceAll(/[()\\]/g, "\\$&")})`;
}

/** The doubled slash marks an absolute path, and the rest is a gitignore pattern. */
function createEditRule(path: string, below = ""): string {
  return `Edit(/${path.replaceAll(/[*?[\]\\]/g, "\\$&")}${below})`;
}
