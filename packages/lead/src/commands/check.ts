import type { Mismatch } from "@gatewright/checks";
import { ExitCode, GatewrightCommand, paint, positional, readInput, UsageError } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { CheckReport, CheckTarget } from "../check/check-report.js";

export class Check extends GatewrightCommand {
  static override summary = "Compare the code with a contracts or architecture file, and write nothing.";
  static override examples = [
    "gatewright lead check database --contracts .kairos/lend-tools/03-contracts.md",
    "gatewright lead check all --contracts docs/architecture.md --format github",
  ];
  static override args = {
    target: positional({
      description: "What to check.",
      options: ["api", "database", "frontend", "all"],
      required: true,
    }),
  };
  static override flags = {
    contracts: Flags.string({
      summary: "A contracts or architecture file; - is stdin.",
      helpValue: "FILE",
      required: true,
    }),
    traffic: Flags.string({ summary: "What `traffic --json` printed, or a HAR file; - is stdin.", helpValue: "FILE" }),
    strict: Flags.boolean({ summary: "Fail on an unchecked point too.", default: false }),
    format: Flags.string({ summary: "Print for a CI system.", options: ["text", "github", "junit"], default: "text" }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Check);
    const { contracts, strict, format } = flags;
    if (flags.json && format !== "text") throw new UsageError(`--json and --format ${format} exclude each other.`);
    if (flags.traffic === "-" && contracts === "-") throw new UsageError("Only one input can come from stdin.");
    const traffic =
      flags.traffic === undefined ? undefined : await (await import("@gatewright/traffic")).readTraffic(flags.traffic);
    const { checkContracts } = await import("../check/check-contracts.js");
    const { formatJunit, formatPlace, summarise } = await import("../check/format-report.js");
    const document = await checkContracts({
      cwd: process.cwd(),
      target: args.target as CheckTarget,
      contracts,
      text: contracts === "-" ? await readInput("-") : undefined,
      traffic,
      strict,
      onProgress: (message) => this.note(message),
    });
    for (const notice of document.notices) this.note(notice);

    const exitCode = document.result === "pass" ? ExitCode.ok : ExitCode.no;
    if (format === "junit") return this.report({ document, exitCode, raw: true, text: formatJunit(document) });
    if (format === "github") {
      const { formatGithub } = await import("./format-github.js");
      return this.report({ document, exitCode, raw: true, text: formatGithub(document) });
    }
    const text = [...describeProblems(document, formatPlace), summarise(document)].join("\n\n");
    this.report({ document, exitCode, text, next: suggestNext(document) });
  }
}

function describeProblems({ mismatches, unchecked }: CheckReport, formatPlace: (point: Mismatch) => string): string[] {
  const byReason = new Map<string, string[]>();
  for (const { layer, field, reason } of unchecked) {
    const lines = byReason.get(reason) ?? [];
    lines.push(`${paint("yellow", "unchecked")} ${layer}: ${field}`);
    byReason.set(reason, lines);
  }
  return [
    ...[...byReason].map(([reason, lines]) => [...lines, paint("dim", `  ${reason}`)].join("\n")),
    ...mismatches.map((point) =>
      [
        `${paint("red", "mismatch")} ${point.layer}: ${point.field}`,
        `  expected  ${point.expected}`,
        `  found     ${point.found}`,
        ...(point.file === null ? [] : [`  at        ${formatPlace(point)}`]),
        ...(point.reproduce === undefined ? [] : [`  try       ${point.reproduce}`]),
      ].join("\n"),
    ),
  ];
}

function suggestNext({ result, target, contracts, strict }: CheckReport): string {
  const check = (what: string): string => `lead check ${what} --contracts ${quote(contracts)}`;
  if (result !== "pass") return `${check(target)}${strict ? " --strict" : ""}`;
  return target === "all" ? `${check("all")} --format github` : check("all");
}
