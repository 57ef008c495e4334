import { RunCommand, runFlags } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { RunDocument } from "../documents.js";

export const pipelineFlags = {
  judge: Flags.boolean({
    summary: "Have a read-only agent judge the points that code leaves unchecked.",
    default: true,
    allowNo: true,
  }),
  ...runFlags,
};

export abstract class PipelineCommand extends RunCommand {
  protected async reportRun(document: RunDocument, resume?: string): Promise<void> {
    if (document.kind === "question") return this.reportQuestion(document);
    if (document.kind === "dry-run")
      return this.report({ document, text: `Would begin with: ${document.description}`, next: this.repeatCommand() });
    const { formatUsage } = await import("@gatewright/agents");
    const { reason, tree, checks, changedFiles, openQuestions, openConstraints, usage } = document;
    const lines = [
      reason,
      ...(tree === null ? [] : [`Checked: the tree ${tree.slice(0, 12)}.`, ...checks]),
      `Files changed: ${changedFiles.length}. Dispatches: ${usage.dispatches} (${formatUsage(usage)}).`,
      ...[...openQuestions, ...openConstraints].map(({ id, text }) => `Still open: ${id} ${text}`),
    ];
    const next = document.kind === "complete" ? `status ${quote(document.feature)}` : (resume ?? this.repeatCommand());
    this.reportEnding({ document, text: lines.join("\n"), next });
  }
}
