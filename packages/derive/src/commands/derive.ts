import {
  dryRunFlag,
  GatewrightCommand,
  positional,
  readInput,
  readJsonInput,
  repeatable,
  UsageError,
} from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { Pipeline } from "../pipeline/pipeline.js";
import { refFlag } from "./flags.js";
import { formatPipeline } from "./format-pipeline.js";

export class Derive extends GatewrightCommand {
  static override summary = "Say which agents run, and why.";
  static override examples = [
    "gatewright derive issue-7_room-search --issue issue.md",
    'gatewright derive --ref "#7" --reply "add security-reviewer"',
  ];
  static override args = { feature: positional({ description: "A folder under .kairos/, by name or path." }) };
  static override flags = {
    issue: Flags.string({ summary: "The issue's text, or - for stdin.", helpValue: "FILE" }),
    ...refFlag,
    facts: Flags.string({
      summary: "Facts as JSON, or - for stdin. They beat the feature's files.",
      helpValue: "FILE",
    }),
    prompt: Flags.string({ summary: "What you typed to start the run.", helpValue: "TEXT" }),
    reply: repeatable("A reply at a gate. With a FEATURE it is saved in run.md.", "TEXT"),
    gate: Flags.option({
      summary: "The gate to decide for. The default is the one that the feature's files have reached.",
      options: ["start", "plan", "implementation", "review"] as const,
    })(),
    format: Flags.option({ summary: "How to show it.", options: ["table", "mermaid"] as const, default: "table" })(),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Derive);
    if (flags.issue === "-" && flags.facts === "-") throw new UsageError("Only one of --issue and --facts can be -.");
    const { derive } = await import("../derive.js");
    const document = await derive({
      feature: args.feature,
      ...(flags.issue === "-" ? { issueText: await readInput("-") } : { issue: flags.issue }),
      ref: flags.ref,
      facts: flags.facts === undefined ? undefined : await readJsonInput(flags.facts),
      prompt: flags.prompt,
      replies: flags.reply,
      gate: flags.gate,
      dryRun: flags["dry-run"],
    });
    if (flags.format === "table") {
      this.report({ document, text: formatPipeline(document), next: suggestNext(document) });
      return;
    }
    const { formatMermaid } = await import("../output/format-mermaid.js");
    for (const notice of document.notices) this.note(notice);
    this.report({ document, text: formatMermaid(document), next: suggestNext(document), raw: true });
  }
}

function suggestNext({ feature, issue, gate, implementer, layeredOffered, writeBack }: Pipeline): string {
  const ref = issue.ref === null ? [] : [quote(issue.ref)];
  const file = issue.file === null ? [] : ["--issue", quote(issue.file)];
  if (feature === null) return ref.length + file.length > 0 ? ["run", ...ref, ...file].join(" ") : "new TITLE";
  const name = quote(feature);
  if (writeBack === "offer" || writeBack === "save") return `derive save ${name} --ref ${ref[0]}`;
  const mayBeLayered = layeredOffered || implementer === "implementer-lead-agent";
  return gate === "plan" && mayBeLayered ? `lead plan ${name}` : `status ${name}`;
}
