import { dryRunFlag, ExitCode, GatewrightCommand, positional, readInput, reportToGithub } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { KindName } from "../kinds/index.js";
import type { Validation } from "../node/validate-paths.js";
import { kindFlag } from "./flags.js";

export class Validate extends GatewrightCommand {
  static override summary = "Report every problem in files, or in a folder and between its files.";
  static override examples = [
    "<%= config.bin %> artifacts validate .kairos",
    "<%= config.bin %> artifacts validate .kairos/issue-7_search/04-review.md --fix",
  ];
  static override strict = false;
  static override args = { path: positional({ description: "Files or folders, or - for stdin.", required: true }) };
  static override flags = {
    ...kindFlag,
    fix: Flags.boolean({ summary: "Repair what is derived, such as counts." }),
    format: Flags.option({ options: ["text", "github"] as const })({
      summary: "github prints workflow annotations.",
      default: "text",
    }),
    ...dryRunFlag,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Validate);
    const { formatDiagnostic, toKindName, validatePaths } = await import("./library.js");
    const paths = argv as string[];
    const kind = flags.kind === undefined ? undefined : toKindName(flags.kind);
    const onDisk = await validatePaths(
      paths.filter((path) => path !== "-"),
      { kind, fix: flags.fix, dryRun: flags["dry-run"] },
    );
    const result = paths.includes("-") ? await addStdin(onDisk, kind) : onDisk;
    const isGithub = flags.format === "github";
    const lines = isGithub
      ? reportToGithub(
          summarise(result),
          result.diagnostics.map((each) => ({ ...each, title: each.rule })),
        )
      : result.diagnostics.map(formatDiagnostic);
    const fixes = result.fixed.map((file) => `${flags["dry-run"] ? "Would fix" : "Fixed"} ${file}`);
    const isFixable = !flags.fix && result.diagnostics.some(({ rule }) => rule === "stale-count");
    const again = `artifacts validate ${paths.length > 3 ? "PATH..." : paths.map(quote).join(" ")}`;
    this.report({
      document: { kind: "validation", ...result },
      text: [...fixes, ...lines, summarise(result)].join("\n"),
      next: isFixable ? `${again} --fix` : result.valid ? "status" : again,
      exitCode: result.valid ? ExitCode.ok : ExitCode.no,
    });
  }
}

async function addStdin(result: Validation, kind: KindName | undefined): Promise<Validation> {
  const { parseArtifact } = await import("./library.js");
  const artifact = parseArtifact(await readInput("-"), { kind, file: "stdin" });
  return {
    valid: result.valid && !artifact.diagnostics.some(({ severity }) => severity === "error"),
    files: [...result.files, { file: "stdin", artifactKind: artifact.kind }],
    fixed: result.fixed,
    diagnostics: [...result.diagnostics, ...artifact.diagnostics],
  };
}

function summarise({ files, diagnostics }: Validation): string {
  const count = (total: number, noun: string): string => `${total} ${noun}${total === 1 ? "" : "s"}`;
  const of = (severity: string): string =>
    count(diagnostics.filter((each) => each.severity === severity).length, severity);
  return `${count(files.length, "artifact")}: ${of("error")}, ${of("warning")}.`;
}
