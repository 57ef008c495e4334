import { ExitCode, GatewrightCommand, positional, readInput } from "@gatewright/command";
import { quote } from "shlex";
import { kindFlag } from "./flags.js";

export class Parse extends GatewrightCommand {
  static override summary = "Read a KAIROS or kiko file into typed data.";
  static override examples = ["<%= config.bin %> artifacts parse .kairos/issue-7_search/02-architecture.md --json"];
  static override args = { file: positional({ description: "The file, or - for stdin.", required: true }) };
  static override flags = kindFlag;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Parse);
    const { describeData, formatDiagnostic, packBase, parseArtifact, readText, toKindName } = await import(
      "./library.js"
    );
    const [text, file] = args.file === "-" ? [await readInput("-"), "stdin"] : [readText(args.file), args.file];
    const { kind, data, diagnostics } = parseArtifact(text, {
      kind: flags.kind === undefined ? undefined : toKindName(flags.kind),
      file,
    });
    const isValid = !diagnostics.some(({ severity }) => severity === "error");
    const base = packBase(data, args.file === "-" ? undefined : args.file);
    this.report({
      document: { kind: "artifact", artifactKind: kind, data, diagnostics, base },
      text: [`# ${kind}`, describeData(data), ...diagnostics.map(formatDiagnostic)].join("\n"),
      next: `artifacts validate ${quote(args.file)}`,
      verbatim: true,
      exitCode: isValid ? ExitCode.ok : ExitCode.no,
    });
  }
}
