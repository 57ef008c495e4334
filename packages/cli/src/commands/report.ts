import { GatewrightCommand, positional } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";

export class Report extends GatewrightCommand {
  static override summary = "Print what a reviewer needs to know of a feature or a spec, worst first.";
  static override examples = [
    "gatewright report issue-12_lend-tools",
    "gatewright report issue-12_lend-tools --format html > report.html",
  ];
  static override args = { name: positional({ description: "A feature or a spec, by name or path.", required: true }) };
  static override flags = {
    format: Flags.string({
      summary: "Markdown fits a pull request. HTML is one whole page.",
      options: ["markdown", "html"],
      default: "markdown",
    }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Report);
    const { readReport } = await import("../report/read-report.js");
    const { renderHtml, renderMarkdown } = await import("@gatewright/report/render");
    const document = await readReport({ name: args.name });
    const text = flags.json ? "" : flags.format === "html" ? renderHtml(document) : renderMarkdown(document);
    this.report({ document, text, raw: true, next: `status ${quote(args.name)}` });
  }
}
