import { GatewrightCommand, positional, readJsonInput, UsageError } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { RowType } from "../piped-rows.js";
import { categoryFlag, describeResults, featureArg, writeFlags } from "./shared.js";

export class Add extends GatewrightCommand {
  static override summary = "Add a constraint, a decision or a question. The same row, sent again, is added once.";
  static override examples = [
    "<%= config.bin %> ledger add issue-7 constraint 'Search answers within 200 ms' --category PERFORMANCE",
    "<%= config.bin %> ledger list issue-6 constraints --status open --json | <%= config.bin %> ledger add issue-7 constraint -",
  ];
  static override args = {
    ...featureArg,
    type: positional({ options: ["constraint", "decision", "question"], required: true }),
    text: positional({ description: "The row's text, or - for rows as JSON on stdin.", required: true }),
  };
  static override flags = {
    ...categoryFlag,
    note: Flags.string({ summary: "A constraint's note.", helpValue: "N" }),
    rationale: Flags.string({ summary: "A decision's reason.", helpValue: "TEXT" }),
    ...writeFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Add);
    const { changeLedger, findFeatureFolder, readPipedRows, toAddition } = await import("./library.js");
    const { category, note, rationale, by, key, "dry-run": dryRun } = flags;
    const [stray] = Object.entries(
      args.type === "constraint"
        ? { rationale }
        : { category, note, rationale: args.type === "decision" ? undefined : rationale },
    ).filter(([, value]) => value !== undefined);
    if (stray !== undefined) throw new UsageError(`A ${args.type} has no --${stray[0]}.`);
    const inputs = args.text === "-" ? readPipedRows(await readJsonInput("-")) : [{ text: args.text }];
    const feature = findFeatureFolder(args.feature);
    const changes = inputs.map((row, index) =>
      toAddition(args.type as RowType, {
        ...row,
        category: row.category ?? category,
        note: row.note ?? note,
        rationale: row.rationale ?? rationale,
        by: by ?? row.by,
        key: row.key ?? (key === undefined ? key : `${key}:${index}`),
      }),
    );
    const rows = await changeLedger(feature.path, changes, { dryRun });
    this.report({
      document: {
        kind: "ledger-change",
        id: rows[0]?.id ?? null,
        ids: rows.map(({ id }) => id),
        changed: rows.some(({ changed }) => changed),
        rows,
        dryRun,
      },
      text: describeResults(rows, dryRun) || "No rows were given.",
      next: `ledger list ${quote(feature.name)} ${args.type}s`,
    });
  }
}
