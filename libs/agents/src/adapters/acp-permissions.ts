// Answers an ACP agent's requests from its role's access. What cannot be shown to be within it is refused.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import { join as joinWords, split } from "shlex";
import * as z from "zod";
import type { AgentRequest } from "./adapter.js";
import { listAllowedCommands, listDeniedCommands } from "./role-commands.js";

const READERS = ["cat", "diff", "echo", "grep", "head", "ls", "pwd", "tail", "true", "wc"];
const WRITERS = ["cp", "mkdir", "mv", "rm", "touch"];
/** A quoted or plain piece of a command, or what ends one. No substitution, redirection or subshell matches. */
const PIECE = /'[^']*'|"(?:[^"\\$`]|\\.|\$(?!\())*"|\\.|\$(?![('])|[^'"\\`$<>()&|;#\n]+|(&&|\|\||[;|\n])/gsy;
const HARMLESS_REDIRECTION = /\s(2>&1|[12]?>\s*\/dev\/null)(?=[\s;&|]|$)/g;

const text = z.string().optional().catch(undefined);
/** The protocol leaves a tool's input to the agent. These are the keys that the known ones use. */
const inputSchema = z
  .object({
    command: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .catch(undefined),
    ...{ path: text, file_path: text, filePath: text, filepath: text, fileName: text },
  })
  .catch({});

export function isPermitted(request: AgentRequest, tool: ToolCallUpdate): boolean {
  const { command } = inputSchema.parse(tool.rawInput);
  const paths = listPaths(tool).map((path) => resolve(request.root, path));

  switch (tool.kind) {
    case "think":
      return true;
    case "read":
    case "search":
      return paths.every((path) => mayRead(request, path));
    case "edit":
    case "delete":
    case "move":
      return paths.length === 0 ? request.access !== "read" : paths.every((path) => mayWrite(request, path));
    case "execute":
      return mayRun(request, toLine(command) ?? tool.title ?? "");
    default:
      return false;
  }
}

export function listPaths(tool: ToolCallUpdate): string[] {
  const { command: _, ...named } = inputSchema.parse(tool.rawInput);
  return [
    ...(tool.locations ?? []).map(({ path }) => path),
    ...(tool.content ?? []).flatMap((content) => (content.type === "diff" ? [content.path] : [])),
    ...Object.values(named).filter((path) => path !== undefined),
  ];
}

function toLine(command: string | string[] | undefined): string | undefined {
  if (!Array.isArray(command)) return command;
  const isShell = command.length === 3 && /sh$/.test(command[0] ?? "") && /^-l?c$/.test(command[1] ?? "");
  return isShell ? command[2] : joinWords(command);
}

function mayRead({ root, repositories, writable, output }: AgentRequest, path: string): boolean {
  return isInside([root, ...repositories, ...writable, ...(output === undefined ? [] : [output])], path);
}

function mayWrite({ root, access, writable, output }: AgentRequest, path: string): boolean {
  if (isInside([...writable, ...(output === undefined ? [] : [output])], path)) return true;
  const steps = relative(followLinks(root), followLinks(path)).split("/");
  return access !== "read" && !["", ".."].includes(steps[0] ?? "") && !steps.includes(".git");
}

function mayRun(request: AgentRequest, line: string): boolean {
  const commands = splitLine(line.replaceAll(HARMLESS_REDIRECTION, ""));
  const roughly = line.split(/&&|\|\||[;|\n]/).map((part) => part.trim());
  if ((commands ?? roughly).some((command) => matches(listDeniedCommands(request), command))) return false;
  // The project's own lines may use any syntax.
  if (request.allow.includes("*") || roughly.every((part) => request.allow.includes(part))) return true;
  if (commands === null || commands.length === 0) return false;

  let cwd = request.root;
  return commands.every((command) => {
    const [program = "", ...args] = split(command);
    if (READERS.includes(program) || matches(listAllowedCommands(request), command)) return true;
    // Only the shell knows what these stand for.
    if (/[$~*?[{]|\s-\S*[=/.]/.test(command)) return false;
    const paths = args.filter((arg) => !arg.startsWith("-")).map((arg) => resolve(cwd, arg));
    if (program !== "cd") return WRITERS.includes(program) && paths.every((path) => mayWrite(request, path));
    cwd = paths[0] ?? "/";
    return mayRead(request, cwd);
  });
}

/** The simple commands of a shell line. Null if it has syntax through which one could hide another. */
function splitLine(line: string): string[] | null {
  const commands = [""];
  let length = 0;
  for (const [piece, separator] of line.matchAll(PIECE)) {
    length += piece.length;
    if (separator === undefined) commands[commands.length - 1] += piece;
    else commands.push("");
  }
  return length === line.length ? commands.map((command) => command.trim()).filter(Boolean) : null;
}

function matches(patterns: string[], command: string): boolean {
  const toRegExp = (pattern: string): RegExp =>
    new RegExp(`^${pattern.replaceAll(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", ".*")}$`, "s");
  // `git status *` also stands for `git status`.
  return patterns.map(toRegExp).some((pattern) => pattern.test(command) || pattern.test(`${command} `));
}

function isInside(places: string[], path: string): boolean {
  return places.some((place) => relative(followLinks(place), followLinks(path)).split("/")[0] !== "..");
}

/** As far as the path exists. */
function followLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(followLinks(dirname(path)), basename(path));
}
