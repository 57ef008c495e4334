import { dryRunFlag, GatewrightCommand, positional } from "@gatewright/command";
import type { PublishReport } from "@gatewright/contracts";
import { Flags } from "@oclif/core";
import { quote } from "shlex";

export class Publish extends GatewrightCommand {
  static override summary = "Apply a closed feature's design to the project's contracts, once.";
  static override examples = ["gatewright lead publish issue-12_lend-tools"];
  static override args = {
    feature: positional({ description: "A folder under .kairos/, by path or name.", required: true }),
  };
  static override flags = {
    contracts: Flags.string({ summary: "The file to write. The default is docs/contracts.md.", helpValue: "FILE" }),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Publish);
    const { publishFeature } = await import("../steps/publish.js");
    const document = await publishFeature({
      feature: args.feature,
      cwd: process.cwd(),
      contracts: flags.contracts,
      dryRun: flags["dry-run"],
      onProgress: (message) => this.note(message),
    });
    const next = `lead check${flags.contracts === undefined ? "" : ` --contracts ${quote(flags.contracts)}`}`;
    this.report({ document, text: describe(document), next });
  }
}

function describe({
  feature,
  contracts,
  wasPublished,
  added,
  changed,
  removed,
  leftOut,
  dryRun,
}: PublishReport): string {
  if (wasPublished) return `${contracts} has ${feature} already.`;
  const lists = { added, changed, removed, "left out, as an accepted gap:": leftOut };
  const lines = Object.entries(lists).flatMap(([word, names]) => names.map((name) => `  ${word} ${name}`));
  const head = `${dryRun ? "Would publish" : "Published"} ${feature} to ${contracts}.`;
  return [lines.length === 0 ? `${head} It changes no contract.` : head, ...lines].join("\n");
}
