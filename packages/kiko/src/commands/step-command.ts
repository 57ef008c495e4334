import { RunCommand } from "@gatewright/command";
import { quote } from "shlex";
import type { KickOffDocument, StepDocument } from "../documents.js";

export abstract class StepCommand extends RunCommand {
  protected async reportStep(document: StepDocument | KickOffDocument): Promise<void> {
    if (document.kind === "question") return this.reportQuestion(document);
    const { describeStep } = await import("./describe-step.js");
    const next = document.kind === "complete" ? nameNextCommand(document) : this.repeatCommand();
    this.reportEnding({ document, text: describeStep(document), next });
  }

  protected override repeatCommand(): string {
    return super.repeatCommand(this.argv.includes("--dry-run") ? ["--dry-run"] : ["--failed"]);
  }
}

function nameNextCommand({ spec, isConfirmed }: { spec: string; isConfirmed?: boolean }): string {
  return isConfirmed === undefined ? "status" : `kiko ${isConfirmed ? "run" : "create-spec"} ${quote(spec)}`;
}
