import { dryRunFlag, GatewrightCommand, positional, UsageError } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import { refFlag } from "./flags.js";
import { readSource } from "./read-source.js";

export class Save extends GatewrightCommand {
  static override summary = "Write corrections, or a pipeline picked by hand, back to the issue.";
  static override examples = [
    'gatewright derive --ref "#7" --reply "skip release-planner" --json | gatewright derive save -',
    "gatewright derive save issue-7_room-search --issue issue.md",
  ];
  static override args = {
    source: positional({ description: "A FEATURE, or derive's JSON: a file, or - for stdin." }),
  };
  static override flags = {
    ...refFlag,
    issue: Flags.string({ summary: "Save to this file, not to a tracker.", helpValue: "FILE", exclusive: ["ref"] }),
    "dont-ask-again": Flags.boolean({ summary: "Save nothing, now or later, in this project.", exclusive: ["force"] }),
    force: Flags.boolean({ summary: "Save although the project said not to ask again." }),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Save);
    const { declineWriteBack, savePipeline } = await import("../save/save-pipeline.js");
    const dryRun = flags["dry-run"];
    if (flags["dont-ask-again"]) {
      const document = declineWriteBack({ dryRun });
      this.report({ document, text: document.reason, next: "status" });
      return;
    }
    if (args.source === undefined) {
      throw new UsageError("Nothing to save.", "Name a FEATURE, or pipe derive --json into derive save -.");
    }
    const { ref, issue, force } = flags;
    const document = await savePipeline({ ...(await readSource(args.source)), ref, issue, force, dryRun });
    const { reason, block, status } = document;
    const text = status === "unchanged" ? reason : `${reason}\n\n${block}`;
    const next = document.ref === null ? "status" : `run ${quote(document.ref)}`;
    this.report({ document, text, next });
  }
}
