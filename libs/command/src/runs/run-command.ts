import { quote } from "shlex";
import { GatewrightCommand } from "../base-command.js";
import { formatTable, paint } from "../format.js";
import { isInteractive } from "../input.js";
import { type Document, ExitCode, type Outcome } from "../outcome.js";
import type { TerminalQuestion, TerminalReply } from "./ask-on-terminal.js";
import type { RunFlags } from "./run-flags.js";

/** The same shape as the agent loop's `RunControls`, which this package may not import. */
interface Controls {
  answers?: string[];
  ask?: (question: TerminalQuestion, signal: AbortSignal) => Promise<TerminalReply | undefined>;
  agent?: string;
  model?: string;
  limits: { dispatches?: number; dispatchMinutes?: number; costUsd?: number };
  dryRun?: boolean;
  onProgress(message: string): void;
  onActivity?: (task: string, text: string) => void;
  afterReport(action: () => void): void;
}

interface QuestionDocument {
  kind: "question";
  id: string;
  text: string;
  options: string[];
  descriptions: Record<string, string>;
  inputs: Record<string, { label: string; optional?: boolean }>;
  recommended?: string;
}

/** A command that drives agents and may stop at a question. */
export abstract class RunCommand extends GatewrightCommand {
  /** The controls for the agent loop, from `runFlags` or `stepFlags`. */
  protected readControls(flags: RunFlags): Controls {
    const ask: Controls["ask"] = async (question, signal) =>
      (await import("./ask-on-terminal.js")).askOnTerminal(question, signal);
    return {
      answers: flags.answer,
      ask: isInteractive() && !flags.unattended ? ask : undefined,
      agent: flags.agent,
      model: flags.model,
      limits: { dispatches: flags["max-dispatches"], dispatchMinutes: flags.timeout, costUsd: flags["max-cost"] },
      dryRun: flags["dry-run"],
      onProgress: (message) => this.note(message),
      onActivity: process.stderr.isTTY ? (task, text) => this.note(formatActivity(task, text)) : undefined,
      afterReport: (action) => process.once("exit", action),
    };
  }

  /** Prints the question and how to answer it, with exit code 4. */
  protected reportQuestion(document: QuestionDocument): void {
    const { id, text, options, descriptions, inputs, recommended } = document;
    const rows = options.map((option) => {
      const input = inputs[option];
      const suffix = input === undefined ? "" : `: <${input.label}>`;
      const note = option === recommended ? " (recommended)" : "";
      return [`${option}${input?.optional ? `[${suffix}]` : suffix}`, `${descriptions[option]}${note}`];
    });
    this.report({
      document,
      text: `${paint("yellow", `Question: ${id}`)}\n${text}\n\n${formatTable(["OPTION", ""], rows)}`,
      next: `${this.repeatCommand()} --answer ${quote(`${id}=OPTION`)}`,
      exitCode: ExitCode.waitingForPerson,
    });
  }

  /** For any other ending. An `incomplete` run exits with 1, and unless told otherwise names this command as the next. */
  protected reportEnding<D extends Document>(outcome: Outcome<D>): void {
    const isIncomplete = outcome.document.kind === "incomplete";
    this.report(isIncomplete ? { exitCode: ExitCode.no, next: this.repeatCommand(), ...outcome } : outcome);
  }

  /** This command as it was typed, without what applies only once. It suits `next`. */
  protected repeatCommand(once: string[] = ["--dry-run"]): string {
    const name = Object.keys(this.cli.commands).find((key) => this.cli.commands[key] === this.constructor) ?? "";
    const isAnswer = (word: string, index: number): boolean =>
      /^--answer(=|$)/.test(word) || this.argv[index - 1] === "--answer";
    const kept = this.argv.filter((word, index) => !isAnswer(word, index) && !once.includes(word));
    return [name, ...kept.map(quote)].join(" ");
  }
}

function formatActivity(task: string, text: string): string {
  const line = `  ${task}: ${text.slice(0, 1000).trim().replaceAll(/\s+/g, " ")}`;
  const width = process.stderr.columns || 80;
  return paint("dim", line.length < width ? line : `${line.slice(0, width - 2)}…`);
}
