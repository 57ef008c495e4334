import { GatewrightCommand, positional, UsageError } from "@gatewright/command";

export class Schema extends GatewrightCommand {
  static override summary =
    "Print the JSON Schema of a kind's data or of a command's output. Without a name, list them.";
  static override examples = ["<%= config.bin %> artifacts schema", "<%= config.bin %> artifacts schema architecture"];
  static override args = { kind: positional({ description: "A kind of artifact, or the name of an output." }) };

  async run(): Promise<void> {
    const { args } = await this.parse(Schema);
    const { artifactJsonSchema, KIND_NAMES } = await import("../index.js");
    const { findNearest } = await import("../markdown/names.js");
    const { describeOutput, findKindName } = await import("./outputs.js");
    const kind = args.kind === undefined ? undefined : findKindName(args.kind);
    const outputs = kind === undefined ? await this.cli.loadSchemas() : {};
    if (args.kind === undefined) {
      const names = Object.keys(outputs).sort();
      this.report({
        document: { kind: "schemas", artifacts: KIND_NAMES, outputs: names },
        text: `Artifacts: ${KIND_NAMES.join(", ")}\n\nCommands: ${names.join(", ")}`,
        next: "artifacts schema KIND",
      });
      return;
    }
    const output = Object.hasOwn(outputs, args.kind) ? outputs[args.kind] : undefined;
    const schema = kind === undefined ? output && describeOutput(args.kind, output) : artifactJsonSchema(kind);
    if (schema === undefined) {
      const nearest = findNearest(args.kind, [...KIND_NAMES, ...Object.keys(outputs)]);
      throw new UsageError(
        `There is no schema "${args.kind}". The nearest is ${nearest}.`,
        "`artifacts schema` lists them.",
        "unknown-kind",
      );
    }
    this.report({
      document: { kind: "schema", name: kind ?? args.kind, schema },
      text: `${JSON.stringify(schema, null, 2)}\n`,
      raw: true,
    });
  }
}
