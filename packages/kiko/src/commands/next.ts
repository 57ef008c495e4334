import { stepFlags } from "@gatewright/command";
import { failedFlag, specArgument, specFlags } from "./flags.js";
import { StepCommand } from "./step-command.js";

export class Next extends StepCommand {
  static override summary = "Go on to the next dispatch and print it, for a host that starts its own agents.";
  static override description = "It prints the same dispatch until the result exists, or until --failed.";
  static override examples = [
    "<%= config.bin %> <%= command.id %> 2026-03-02-parse-duration --json",
    "<%= config.bin %> <%= command.id %> 2026-03-02-parse-duration --answer land=merge",
  ];
  static override args = specArgument;
  static override flags = {
    ...stepFlags,
    ...specFlags,
    ...failedFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Next);
    const { takeNextStep } = await import("../run/run-spec.js");
    const { into, fact: facts, failed } = flags;
    await this.reportStep(
      await takeNextStep({ spec: args.spec, into, facts, failed, controls: this.readControls(flags) }),
    );
  }
}
