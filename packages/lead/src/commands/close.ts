import { GatewrightCommand } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { featureArg, readStepFlags, stepFlags, strictFlag } from "./step-flags.js";

export class Close extends GatewrightCommand {
  static override summary = "Check once more, update the ledger, and write 03-implementation.md.";
  static override examples = ["<%= config.bin %> lead close issue-12"];
  static override args = featureArg;
  static override flags = {
    ...stepFlags,
    ...strictFlag,
    "pass-kind": Flags.string({ summary: "What the Pass Log calls this pass.", helpValue: "TEXT" }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Close);
    const options = {
      ...(await readStepFlags(flags)),
      feature: args.feature,
      strict: flags.strict,
      passKind: flags["pass-kind"],
    };
    const { closeFeature } = await import("../steps/close.js");
    const { describeStep } = await import("./describe-step.js");
    this.report(describeStep(await closeFeature({ ...options, onProgress: (message) => this.note(message) })));
  }
}
