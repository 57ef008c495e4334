import { positional, repeatable } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import { PHASE_NAMES } from "../phase-names.js";
import { PipelineCommand, pipelineFlags } from "./pipeline-command.js";

export class Run extends PipelineCommand {
  static override summary = "Take an issue through the whole KAIROS pipeline. Run it again to resume.";
  static override examples = [
    "<%= config.bin %> run '#7'",
    "<%= config.bin %> run --issue issue.md --until plan",
    "<%= config.bin %> run '#7' --answer architecture=approve",
  ];
  static override args = {
    ref: positional({ description: "An issue (#7, SHOP-7, its address), or a feature folder." }),
  };
  static override flags = {
    issue: Flags.string({ summary: "A file that holds the issue.", helpValue: "FILE" }),
    feature: Flags.string({ summary: "The feature folder, where several fit the issue.", helpValue: "NAME" }),
    prompt: Flags.string({
      summary: "What the run is for, in your words. On a finished feature, a new one starts another run.",
      helpValue: "TEXT",
    }),
    reply: repeatable('A correction to the pipeline, such as "only analysis" or "add security-reviewer".', "TEXT"),
    triage: Flags.boolean({ summary: "Triage the issue as a bug report first." }),
    context: Flags.boolean({ summary: "Have an agent describe the repository first, in 00-context.md." }),
    until: Flags.option({ options: PHASE_NAMES })({
      summary: "Stop once this phase has written its files.",
      helpValue: "PHASE",
    }),
    ...pipelineFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Run);
    const { runPipeline } = await import("../entry/run-pipeline.js");
    const { issue, feature, prompt, until, judge, context } = flags;
    const replies = flags.triage ? [...flags.reply, "add bug-triage"] : flags.reply;
    const document = await runPipeline({
      ref: args.ref,
      issue,
      feature,
      prompt,
      replies,
      context,
      until,
      judge,
      controls: this.readControls(flags),
    });
    const resume = `run ${quote(document.feature)}${judge ? "" : " --no-judge"}`;
    await this.reportRun(document, until === undefined ? undefined : resume);
  }
}
