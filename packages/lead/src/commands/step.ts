import { dryRunFlag, GatewrightCommand, readInput, readJsonInput, UsageError } from "@gatewright/command";
import { describePlan } from "./describe-plan.js";
import { stepFlags, strictFlag } from "./step-flags.js";

export class DispatchedStep extends GatewrightCommand {
  static override summary = "Run the step that a KAIROS dispatch on stdin names.";
  static override examples = ["<%= config.bin %> lead step < dispatch.txt"];
  static override flags = { ...dryRunFlag, ...strictFlag, findings: stepFlags.findings };

  async run(): Promise<void> {
    const { flags } = await this.parse(DispatchedStep);
    if (flags.findings === "-") throw new UsageError("stdin holds the dispatch, so --findings needs a file.", "");
    const findings = flags.findings === undefined ? undefined : await readJsonInput(flags.findings);
    const dispatch = await readInput("-");
    const { runDispatch } = await import("../steps/run-dispatch.js");
    const { describeStep } = await import("./describe-step.js");
    const onProgress = (message: string): void => this.note(message);
    const report = await runDispatch({
      dispatch,
      findings,
      strict: flags.strict,
      dryRun: flags["dry-run"],
      onProgress,
    });
    if (report.kind === "plan") this.report(describePlan(report));
    else this.report(describeStep(report));
  }
}
