import { Command, type Config, Flags } from "@oclif/core";
import type { ZodType } from "zod";
import { paint, removeControlCharacters } from "./format.js";
import { type Document, ExitCode, type Outcome, printDocument } from "./outcome.js";

export type CommandClass = Omit<typeof GatewrightCommand, "prototype"> &
  (new (
    argv: string[],
    config: Config,
    cli: Cli,
  ) => GatewrightCommand);

/** What a package exports from `/commands`. */
export interface CommandSet {
  summary: string;
  /** By the words that follow `gatewright`, such as `ledger add`. */
  commands: Record<string, CommandClass>;
  /** The schemas of the package's JSON documents, by name. Loaded only when someone asks for one. */
  loadSchemas(): Promise<Record<string, ZodType>>;
}

/** The running program: the umbrella, or one package's own CLI. */
export interface Cli extends CommandSet {
  bin: string;
  release: string;
  /** The word that a package's own CLI leaves out: `gatewright-ledger add` is `gatewright ledger add`. */
  topic?: string;
}

export abstract class GatewrightCommand extends Command {
  static override baseFlags = {
    json: Flags.boolean({ summary: "Print one JSON document, also for an error." }),
  };

  constructor(
    argv: string[],
    config: Config,
    protected readonly cli: Cli,
  ) {
    super(argv, config);
  }

  protected report<D extends Document>({ document, text, next, raw, verbatim, exitCode }: Outcome<D>): void {
    process.exitCode = exitCode ?? ExitCode.ok;
    if (asksForJson(this.argv)) {
      printDocument(document, verbatim);
      return;
    }
    const shown = raw && verbatim && !process.stdout.isTTY ? text : removeControlCharacters(text);
    process.stdout.write(raw ? shown : `${shown.trimEnd()}\n`);
    if (next === undefined) return;
    const hint = `Next: ${this.spell(next)}`;
    if (raw) this.note(hint);
    else process.stdout.write(removeControlCharacters(`\n${paint("dim", hint)}\n`));
  }

  /** Whoever started us through npx may not have us on their PATH. */
  protected spell(words: string): string {
    const { npm_lifecycle_event: event, npm_lifecycle_script: script = "" } = process.env;
    const launcher = event === "npx" && script.includes(this.cli.bin) ? "npx " : "";
    return `${launcher}${spellCommand(this.cli, words)}`;
  }

  /** Progress and notes. They go to stderr, so they never disturb a pipe. */
  protected note(message: string): void {
    process.stderr.write(`${removeControlCharacters(message)}\n`);
  }
}

export function asksForJson(argv: string[]): boolean {
  return hasFlag(argv, "--json");
}

export function hasFlag(argv: string[], flag: string): boolean {
  const end = argv.indexOf("--");
  return (end === -1 ? argv : argv.slice(0, end)).includes(flag);
}

/** How the user of this program types the given words. Another package's command needs the umbrella. */
export function spellCommand({ bin, topic, commands }: Cli, words: string): string {
  const [first = "", ...rest] = words.split(" ");
  if (first === topic) return [bin, ...rest].join(" ");
  const isOwn = first.startsWith("-") || Object.keys(commands).some((name) => name.split(" ")[0] === first);
  return `${isOwn ? bin : "gatewright"} ${words}`;
}
