import { GatewrightCommand } from "@gatewright/command";
import { featureArg, readStepFlags, stepFlags } from "./step-flags.js";

export class Scope extends GatewrightCommand {
  static override summary = "Turn review findings into fix tasks for the layers that own their files.";
  static override examples = ["<%= config.bin %> lead scope issue-12"];
  static override args = featureArg;
  static override flags = stepFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Scope);
    const options = { ...(await readStepFlags(flags)), feature: args.feature };
    const { scopeFeature } = await import("../steps/scope.js");
    const { describeStep } = await import("./describe-step.js");
    this.report(describeStep(await scopeFeature({ ...options, onProgress: (message) => this.note(message) })));
  }
}
