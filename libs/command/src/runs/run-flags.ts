import { Flags, type Interfaces } from "@oclif/core";
import { dryRunFlag, repeatable } from "../flags.js";
import { UsageError } from "../usage-error.js";

const positiveNumber = Flags.custom<number>({
  async parse(text) {
    const value = Number(text);
    if (!Number.isFinite(value) || value <= 0) throw new UsageError(`Expected a number above 0, but got "${text}".`);
    return value;
  },
});

/** For a command that takes one step and leaves the agents to a host. */
export const stepFlags = {
  answer: repeatable('Answer a question, once. An option that takes text is written "ID=OPTION: text".', "ID=OPTION"),
  unattended: Flags.boolean({ summary: "Never ask on the terminal: print the question and exit with 4." }),
  "max-dispatches": Flags.integer({
    summary: "Ask before more dispatches than this in the run.",
    helpValue: "N",
    min: 1,
  }),
  ...dryRunFlag,
};

/** For a command that starts agents itself. */
export const runFlags = {
  ...stepFlags,
  agent: Flags.string({ summary: "The agent CLI, in place of agent.use.", helpValue: "claude|codex|acp|command" }),
  model: Flags.string({ summary: "The model for every role.", helpValue: "NAME" }),
  "max-cost": positiveNumber({ summary: "Ask once the run has cost this many US dollars.", helpValue: "USD" }),
  timeout: positiveNumber({ summary: "Stop a dispatch that takes longer than this.", helpValue: "MINUTES" }),
};

export type RunFlags = Partial<Interfaces.InferredFlags<typeof runFlags>>;
