import { dryRunFlag, GatewrightCommand, positional, readJsonInput } from "@gatewright/command";
import { quote } from "shlex";

export class Write extends GatewrightCommand {
  static override summary =
    "Take a `parse --json` document on stdin. Splice what changed into FILE, or print fresh Markdown.";
  static override examples = [
    "<%= config.bin %> artifacts parse 00b-impact.md --json | jq '.data.size = \"M\"' | <%= config.bin %> artifacts write 00b-impact.md",
  ];
  static override args = { file: positional({ description: "The file to change or create." }) };
  static override flags = dryRunFlag;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Write);
    const { writeArtifact } = await import("../node/write-artifact.js");
    const [file, dryRun] = [args.file === "-" ? undefined : args.file, flags["dry-run"]];
    const { kind, text, changed, backup } = await writeArtifact(await readJsonInput("-"), file, { dryRun });
    const raw = file === undefined || dryRun;
    const kept = backup === null ? "" : `. The document was not parsed from it, so what it held is kept as ${backup}`;
    this.report({
      document: { kind: "write", artifactKind: kind, file: file ?? null, changed, backup, dryRun, markdown: text },
      text: raw ? text : changed ? `Wrote ${file}${kept}` : `Nothing to change in ${file}.`,
      raw,
      verbatim: true,
      next: `artifacts validate ${file === undefined ? "FILE" : quote(file)}`,
    });
  }
}
