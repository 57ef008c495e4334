import { closest, distance } from "fastest-levenshtein";
import { type Cli, spellCommand } from "./base-command.js";
import type { Route } from "./find-command.js";
import { UsageError } from "./usage-error.js";

/** Puts an error of oclif's parser into our shape. Any other error is returned as it is. */
export function explainParseError(error: unknown, cli: Cli, { name, args }: Route): unknown {
  if (!(error instanceof Error) || !("oclif" in error)) return error;
  const flags = [...Object.keys(cli.commands[name]?.flags ?? {}), "json", "help"];
  const unknown = args.find(
    (arg) => arg.startsWith("--") && !flags.includes(/^--(?:no-)?([^=]*)/.exec(arg)?.[1] ?? ""),
  );
  // oclif takes the value of a mistyped flag for an argument, and complains of that first.
  const isMistaken = unknown !== undefined && unknown !== "--" && /^Expected [^-].* to be one of/.test(error.message);
  const cause = isMistaken ? `Nonexistent flag: ${unknown}` : tidy(error.message);
  const help = `Run ${spellCommand(cli, `${name} --help`)}.`;
  const meant = findMeantFlag(cause, flags);
  if (meant !== undefined) return new UsageError(cause, `Did you mean --${meant}?`);
  const stray = /^(?:Expected |Unexpected arguments?: )([^\s,]+)/.exec(cause)?.[1] ?? "";
  const before = args[args.indexOf(stray) - 2] ?? "";
  const flag = before.startsWith("--") ? cli.commands[name]?.flags?.[before.slice(2)] : undefined;
  if (flag?.type === "option" && flag.multiple)
    return new UsageError(cause, `Put ${before} before each value, and quotes around one of several words.`);
  const isSplit = cause.startsWith("Unexpected argument") && Object.keys(cli.commands[name]?.args ?? {}).length > 0;
  return new UsageError(cause, isSplit ? `A text of several words needs quotes. ${help}` : help);
}

/** The note on repeatable flags is untrue of ours, which take one value each time. "undefined" is for no description. */
function tidy(message: string): string {
  return message.replace(/\n+Note: --.*|\nSee more help with --help|(?<=\)) undefined$/gms, "").trim();
}

function findMeantFlag(cause: string, flags: string[]): string | undefined {
  const typed = /^Nonexistent flags?: --([\w-]+)/.exec(cause)?.[1];
  if (typed === undefined) return undefined;
  const nearest = closest(typed, flags);
  return distance(typed, nearest) <= 2 ? nearest : undefined;
}
