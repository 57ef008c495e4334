import { GatewrightCommand, paint, positional } from "@gatewright/command";
import type { FeatureStanding, Standing } from "../status/standing.js";

const SHOWN_IN_A_LIST = 3;
const COLOURS = { complete: "green", waiting: "yellow", blocked: "red", invalid: "red" } as const;

export class Status extends GatewrightCommand {
  static override summary = "Show where each feature and spec stands, what blocks it, and the next command.";
  static override examples = ["<%= config.bin %> status", "<%= config.bin %> status issue-12 --json"];
  static override args = { name: positional({ description: "One feature or spec, by name or path." }) };

  async run(): Promise<void> {
    const { args } = await this.parse(Status);
    const { readProjectStatus } = await import("../status/read-project-status.js");
    const document = await readProjectStatus({ name: args.name });
    const all = [...document.features, ...document.specs];
    const text = all.map((standing) => describe(standing, all.length > 1)).join("\n\n");
    this.report({
      document,
      text: text || "There is no feature under .kairos/ and no spec under .kiko/docs/.",
      next: all.find(({ next }) => next !== null)?.next ?? (args.name === undefined ? "new TITLE" : "status"),
    });
  }
}

function describe(standing: Standing | FeatureStanding, isInList: boolean): string {
  const { name, state, summary, blockers, next } = standing;
  const heading = `${paint("bold", name)}: ${paint(COLOURS[state as keyof typeof COLOURS] ?? "dim", state)}`;
  const questions = "openQuestions" in standing ? standing.openQuestions.map(({ id, text }) => `${id}: ${text}`) : [];
  const list = (title: string, entries: string[]): string[] => {
    const shown = isInList ? entries.slice(0, SHOWN_IN_A_LIST).map(shorten) : entries;
    const rest = entries.length > shown.length ? [`and ${entries.length - shown.length} more`] : [];
    const lines = [...shown, ...rest].map((entry) => `  - ${entry.replaceAll("\n", "\n      ")}`);
    return entries.length === 0 ? [] : [title, ...lines];
  };
  const command = isInList && next !== null ? [`Run: gatewright ${next}`] : [];
  const details = [
    summary,
    ...("check" in standing ? describeCheck(standing) : []),
    ...list("Blocked by:", blockers),
    ...list("Open questions:", questions),
    ...command,
  ];
  return [heading, ...details.map((line) => `  ${line}`)].join("\n");
}

function describeCheck({ check, codeChanged }: FeatureStanding): string[] {
  return [
    ...(check
      ? [`Last check: ${check.proven} proven, ${check.mismatches} mismatched, ${check.unchecked} unchecked.`]
      : []),
    ...(codeChanged ? [paint("yellow", "The code has changed since it was last checked.")] : []),
  ];
}

function shorten(entry: string): string {
  return entry.replace(/\n.*/s, " …");
}
