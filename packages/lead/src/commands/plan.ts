import { dryRunFlag, GatewrightCommand, isInteractive } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { describePlan } from "./describe-plan.js";
import { featureArg } from "./step-flags.js";

export class Plan extends GatewrightCommand {
  static override summary = "Write the contracts and the implementation plan from the architecture.";
  static override examples = ["<%= config.bin %> lead plan issue-12", "<%= config.bin %> lead plan issue-12 --waves 2"];
  static override args = featureArg;
  static override flags = {
    ...dryRunFlag,
    force: Flags.boolean({ summary: "Replace a plan whose risks have been answered.", default: false }),
    frontend: Flags.boolean({
      summary: "Put the frontend in or out of scope, whatever the design says.",
      allowNo: true,
    }),
    "case-prefix": Flags.string({ summary: "Tell this feature's AC-n cases from those of others.", helpValue: "WORD" }),
    waves: Flags.integer({ summary: "Split the endpoints over this many waves.", min: 1, helpValue: "N" }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Plan);
    const { force, frontend, waves, "case-prefix": casePrefix, "dry-run": dryRun } = flags;
    const { planFeature } = await import("../steps/plan.js");
    const report = await planFeature({ feature: args.feature, force, frontend, waves, casePrefix, dryRun });
    this.report(describePlan(report));
    if (dryRun || flags.json || !isInteractive() || !process.stdout.isTTY) return;
    const { openPlan } = await import("./open-plan.js");
    if (!(await openPlan(args.feature))) this.note("The plan was not opened. Set KAIROS_EDITOR to your editor.");
  }
}
