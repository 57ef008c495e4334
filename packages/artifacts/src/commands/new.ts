import { GatewrightCommand, positional } from "@gatewright/command";

export class New extends GatewrightCommand {
  static override summary = "Print a skeleton of one kind of file, with comments that say what to fill in.";
  static override examples = ["<%= config.bin %> artifacts new requirements"];
  static override args = { kind: positional({ description: "`artifacts schema` lists the kinds.", required: true }) };

  async run(): Promise<void> {
    const { args } = await this.parse(New);
    const { newArtifact } = await import("../document/render.js");
    const { toKindName } = await import("../document/format.js");
    const kind = toKindName(args.kind);
    const markdown = newArtifact(kind);
    this.report({
      document: { kind: "skeleton", artifactKind: kind, markdown },
      text: markdown,
      raw: true,
      next: "artifacts validate FILE",
    });
  }
}
