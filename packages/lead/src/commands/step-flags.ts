import { dryRunFlag, positional, readJsonInput, repeatable } from "@gatewright/command";
import { Flags, type Interfaces } from "@oclif/core";
import type { StepOptions } from "../model/options.js";

export const featureArg = {
  feature: positional({ required: true, description: "A folder under .kairos/, by name, path or issue reference." }),
};

export const stepFlags = {
  ...dryRunFlag,
  round: Flags.integer({
    summary: "Fix rounds so far. By default it advances when the code has changed.",
    min: 0,
    helpValue: "N",
  }),
  wave: Flags.integer({ summary: "By default, the first wave that is not closed.", min: 1, helpValue: "N" }),
  decision: repeatable('A decision on a row: "X1: accept", "X1: fixed by hand", or "X1: " and an instruction.', "TEXT"),
  findings: Flags.string({ summary: "Judgement on what code cannot check, as JSON. - is stdin.", helpValue: "FILE" }),
};

export const strictFlag = {
  strict: Flags.boolean({ summary: "Send every unchecked point to a person.", default: false }),
};

export async function readStepFlags(
  flags: Interfaces.InferredFlags<typeof stepFlags>,
): Promise<Omit<StepOptions, "feature">> {
  const findings = flags.findings === undefined ? undefined : await readJsonInput(flags.findings);
  return { dryRun: flags["dry-run"], round: flags.round, wave: flags.wave, decisions: flags.decision, findings };
}
