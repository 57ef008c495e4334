import type { Mismatch } from "@gatewright/checks";
import { ExitCode, GatewrightCommand, paint, positional, readInput, repeatable, UsageError } from "@gatewright/command";
import type { CheckReport, CheckTarget } from "@gatewright/contracts";
import { Flags } from "@oclif/core";
import { quote } from "shlex";

/** A client that calls few of the endpoints would bury the mismatches under hundreds of lines. */
const SHOWN_FOR_A_REASON = 5;

export class Check extends GatewrightCommand {
  static override summary = "Compare the code with its contracts, and write nothing.";
  static override examples = [
    "gatewright lead check",
    "gatewright lead check --since origin/main --format github",
    "gatewright lead check database --contracts .kairos/lend-tools/03-contracts.md",
    "gatewright lead check api --contracts openapi.yaml",
  ];
  static override args = {
    target: positional({
      description: "What to check.",
      options: ["api", "database", "frontend", "all"],
      default: "all",
    }),
  };
  static override flags = {
    contracts: repeatable(
      "A design, an OpenAPI document or a folder; - is stdin. The default is docs/contracts.md.",
      "PATH",
    ),
    since: Flags.string({ summary: "Fail only on drift that this branch or commit does not have.", helpValue: "REF" }),
    traffic: Flags.string({ summary: "What `traffic --json` printed, or a HAR file; - is stdin.", helpValue: "FILE" }),
    strict: Flags.boolean({ summary: "Fail on an unchecked point too.", default: false }),
    format: Flags.string({ summary: "Print for a CI system.", options: ["text", "github", "junit"], default: "text" }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Check);
    const { contracts, since, strict, format } = flags;
    const isPiped = contracts.includes("-");
    if (flags.json && format !== "text") throw new UsageError(`--json and --format ${format} exclude each other.`);
    if (isPiped && contracts.length > 1) throw new UsageError("--contracts - cannot be joined with files.");
    if (flags.traffic === "-" && isPiped) throw new UsageError("Only one input can come from stdin.");
    const traffic =
      flags.traffic === undefined ? undefined : await (await import("@gatewright/traffic")).readTraffic(flags.traffic);
    const { checkContracts, formatJunit, formatPlace, summarise } = await import("@gatewright/contracts");
    const document = await checkContracts({
      cwd: process.cwd(),
      target: args.target as CheckTarget,
      contracts,
      text: isPiped ? await readInput("-") : undefined,
      traffic,
      since,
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
    this.report({ document, exitCode, text, next: suggestNext(document, contracts) });
  }
}

function describeProblems(
  { mismatches, unchecked, since, strict }: CheckReport,
  formatPlace: (point: Mismatch) => string,
): string[] {
  const byReason = new Map<string, string[]>();
  for (const { layer, field, reason } of unchecked) {
    const lines = byReason.get(reason) ?? [];
    lines.push(`${paint("yellow", "unchecked")} ${layer}: ${field}`);
    byReason.set(reason, lines);
  }
  const shorten = (lines: string[]): string[] =>
    strict || lines.length <= SHOWN_FOR_A_REASON + 1
      ? lines
      : [...lines.slice(0, SHOWN_FOR_A_REASON), `and ${lines.length - SHOWN_FOR_A_REASON} more; --json lists them all`];
  return [
    ...[...byReason].map(([reason, lines]) => [...shorten(lines), paint("dim", `  ${reason}`)].join("\n")),
    ...(since?.breaking ?? []).map(({ field, change }) => `${paint("yellow", "breaks a client")} ${field}: ${change}`),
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

function suggestNext({ result, target, strict, since }: CheckReport, contracts: string[]): string {
  const flags = [
    ...contracts.map((path) => `--contracts ${quote(path)}`),
    ...(since ? [`--since ${quote(since.ref)}`] : []),
  ];
  const check = (what: string): string => ["lead check", what, ...flags].join(" ");
  if (result !== "pass") return `${check(target)}${strict ? " --strict" : ""}`;
  return target === "all" ? `${check("all")} --format github` : check("all");
}
