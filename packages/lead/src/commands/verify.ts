import { GatewrightCommand } from "@gatewright/command";
import { featureArg, readStepFlags, stepFlags, strictFlag } from "./step-flags.js";

export class Verify extends GatewrightCommand {
  static override summary = "Check the code against the contracts, run the tests, and write 03-verify.md.";
  static override examples = [
    "<%= config.bin %> lead verify issue-12",
    '<%= config.bin %> lead verify issue-12 --decision "X1: accept"',
  ];
  static override args = featureArg;
  static override flags = { ...stepFlags, ...strictFlag };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Verify);
    const options = { ...(await readStepFlags(flags)), feature: args.feature, strict: flags.strict };
    const { verifyFeature } = await import("../steps/verify.js");
    const { describeStep } = await import("./describe-step.js");
    this.report(describeStep(await verifyFeature({ ...options, onProgress: (message) => this.note(message) })));
  }
}
