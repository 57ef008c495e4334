import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Env, findProgram, readTextIfExists } from "@gatewright/project";
import { quote } from "shlex";
import { attachGo } from "./attach-go.js";
import { installRecorders } from "./install-recorders.js";

export interface Attachment {
  command: string;
  env: Env;
  notices: string[];
}

/** The command and the variables that load the recorders. What the user has in those variables stays, after ours. */
export async function attach(command: string, cwd: string, given: Env, scratch: string): Promise<Attachment> {
  const attachment: Attachment = { command, env: { ...given, GATEWRIGHT_TRAFFIC: scratch }, notices: [] };
  const current = { ...process.env, ...given };
  const add = (name: string, ours: string, separator: string, theirs = current[name]): void => {
    attachment.env[name] = theirs ? ours + separator + theirs : ours;
    // `PYTHONPATH=src pytest` would replace ours.
    const assignment = new RegExp(`(?<=^|[\\s;&(])${name}=`, "g");
    attachment.command = attachment.command.replace(assignment, (text, at: number, line: string) =>
      isQuoted(line, at) ? text : text + quote(ours + separator),
    );
  };
  const attempt = async (language: string, action: () => unknown): Promise<void> => {
    try {
      await action();
    } catch (error) {
      attachment.notices.push(
        `The ${language} could not be attached, so the tests ran without it: ${(error as Error).message}.`,
      );
    }
  };

  await attempt("recorder", async () => {
    const recorders = installRecorders();
    if (/[\s:"]/.test(recorders + scratch))
      throw new Error("the temporary folder's path has a space, a colon or a quote");
    const preload = `--require=${join(recorders, "node_modules/recorder/index.cjs")}`;
    add("NODE_OPTIONS", preload, " ");
    add("PYTHONPATH", join(recorders, "python"), ":");
    add("RUBYOPT", `-r${join(recorders, "recorder.rb")}`, " ");
    if (mentions(cwd, "package.json", /NODE_OPTIONS=/)) add("PATH", writeNodeShim(preload, cwd, current, scratch), ":");
    if (!mentions(cwd, "go.mod", /module/) || findProgram("go", cwd, current.PATH) === null) return;
    await attempt("recorder for Go", async () => {
      const [flag, theirs] = await attachGo(recorders, scratch, cwd, given);
      add("GOFLAGS", flag, " ", theirs);
    });
  });
  return attachment;
}

export function usesHono(root: string): boolean {
  return mentions(root, "package.json", /"@?hono["/]/) || existsSync(join(root, "node_modules/hono"));
}

/** Whether a manifest of the project, or of a package up to two folders down, has this text. */
function mentions(folder: string, file: string, text: RegExp, depth = 2): boolean {
  try {
    if (text.test(readTextIfExists(join(folder, file)) ?? "")) return true;
    const inner = depth === 0 ? [] : readdirSync(folder, { withFileTypes: true });
    return inner.some(
      (entry) =>
        entry.isDirectory() &&
        !/^(\.|node_modules$|vendor$)/.test(entry.name) &&
        mentions(join(folder, entry.name), file, text, depth - 1),
    );
  } catch {
    // A folder that we may not read holds no package of the project.
    return false;
  }
}

function isQuoted(line: string, at: number): boolean {
  return /["']/.test(line.slice(0, at).replaceAll(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, ""));
}

/** A script that sets NODE_OPTIONS replaces ours. A `node` that comes first on the PATH puts it back. */
function writeNodeShim(preload: string, cwd: string, { PATH }: Env, scratch: string): string {
  const shim = join(scratch, "bin/node");
  const node = findProgram("node", cwd, PATH) ?? process.execPath;
  mkdirSync(dirname(shim));
  const restore = `case "$NODE_OPTIONS" in *${quote(preload)}*) ;; *) export NODE_OPTIONS=${quote(preload)}" $NODE_OPTIONS" ;; esac`;
  writeFileSync(shim, `#!/bin/sh\n${restore}\nexec ${quote(node)} "$@"\n`, { mode: 0o755 });
  return dirname(shim);
}
