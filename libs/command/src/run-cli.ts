import { readFileSync } from "node:fs";
import { learnEnvFiles } from "@gatewright/secrets";
import { Config } from "@oclif/core";
import { asksForJson, type Cli, type CommandSet, hasFlag } from "./base-command.js";
import { createUnknownCommandError, findRoute, type Route } from "./find-command.js";
import { showColours } from "./format.js";
import { formatHelp } from "./help.js";
import { printDocument } from "./outcome.js";
import { explainParseError } from "./parse-error.js";
import { reportError } from "./report-error.js";

interface Program {
  bin: string;
  topic?: string;
  /** The URL of the script in the package's `bin/` folder. The release number is in the package.json above it. */
  binUrl: string;
}

/** Runs the command line. Every error, also a bad flag or an unknown command, is rendered here and only here. */
export async function runCli(set: CommandSet, { binUrl, ...program }: Program): Promise<void> {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", binUrl), "utf8")) as { version: string };
  const cli: Cli = { ...set, ...program, release: version };
  const argv = process.argv.slice(2);
  const route = findRoute(cli, cli.topic === undefined ? argv : [cli.topic, ...argv]);
  process.stdout.on("error", ignoreClosedPipe);
  try {
    learnEnvFiles(process.cwd());
    await dispatch(cli, route);
  } catch (error) {
    reportError(explainParseError(error, cli, route), asksForJson(argv));
  }
}

export function mergeCommandSets(summary: string, sets: Omit<CommandSet, "summary">[]): CommandSet {
  return {
    summary,
    commands: Object.assign({}, ...sets.map((set) => set.commands)),
    loadSchemas: async () => Object.assign({}, ...(await Promise.all(sets.map((set) => set.loadSchemas())))),
  };
}

async function dispatch(cli: Cli, { name, args }: Route): Promise<void> {
  const json = asksForJson(args);
  const [word] = args.filter((arg) => arg !== "--json");
  const Command = cli.commands[name];
  const print = (kind: string, field: string, text: string): void => {
    if (json) printDocument({ kind, [field]: text });
    else process.stdout.write(`${showColours(text)}\n`);
  };

  if (word === "--version") return print("version", "release", cli.release);
  const asksForHelp = hasFlag(args, "--help") || hasFlag(args, "-h");
  if (Command && !asksForHelp) return new Command(args, createConfig(), cli).run();
  if (Command || word === undefined || word === "--help" || word === "-h") {
    return print("help", "text", formatHelp(cli, createConfig(), name));
  }
  if (word !== "help") throw createUnknownCommandError(cli, name, word);
  const subject = findRoute(cli, [name, ...args.filter((arg) => arg !== "help")].filter(Boolean));
  return dispatch(cli, { name: subject.name, args: [...subject.args, "--help"] });
}

// Never loaded: loading searches the disk for plugins, hooks and themes, and our command lists are static.
function createConfig(): Config {
  const runHook: Config["runHook"] = async () => ({ successes: [], failures: [] });
  return Object.assign(new Config({ root: process.cwd() }), { bin: "gatewright", topicSeparator: " ", runHook });
}

// `gatewright … | head` closes the pipe early. That is no failure.
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}
