import { GatewrightCommand, positional, readInput } from "@gatewright/command";
import { Flags } from "@oclif/core";
import { quote } from "shlex";
import type { LedgerChange } from "../changes.js";
import { describeResults, featureArg, writeFlags } from "./shared.js";

abstract class ChangeRow extends GatewrightCommand {
  protected async apply(name: string, change: LedgerChange, dryRun: boolean): Promise<void> {
    const { changeLedger, findFeatureFolder } = await import("./library.js");
    const feature = findFeatureFolder(name);
    const rows = await changeLedger(feature.path, [change], { dryRun });
    const { id = "", changed = false } = rows[0] ?? {};
    this.report({
      document: { kind: "ledger-change", id, ids: [id], changed, rows, dryRun },
      text: describeResults(rows, dryRun),
      next: `ledger list ${quote(feature.name)} ${id.startsWith("C") ? "constraints" : "questions"} --status open`,
    });
  }
}

export class SetStatus extends ChangeRow {
  static override summary = "Set the status of a constraint or a question.";
  static override examples = ["<%= config.bin %> ledger set issue-7 C2 --status deferred --note 'after the launch'"];
  static override args = { ...featureArg, id: positional({ description: "Such as C2 or Q1.", required: true }) };
  static override flags = {
    status: Flags.string({ summary: "open, resolved, deferred, modified or dropped.", helpValue: "S", required: true }),
    note: Flags.string({ summary: "Replaces a constraint's Note, or a question's Answer.", helpValue: "N" }),
    ...writeFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(SetStatus);
    const { CONSTRAINT_STATUSES, matchValue } = await import("./library.js");
    const status = matchValue("status", flags.status, [...CONSTRAINT_STATUSES, "answered"]) ?? "open";
    await this.apply(
      args.feature,
      { type: "set", id: args.id, status, note: flags.note, by: flags.by, key: flags.key },
      flags["dry-run"],
    );
  }
}

export class Answer extends ChangeRow {
  static override summary = "Answer an open question.";
  static override examples = ["<%= config.bin %> ledger answer issue-7 Q1 'Only titles are searched'"];
  static override args = {
    ...featureArg,
    id: positional({ description: "Such as Q1.", required: true }),
    text: positional({ description: "The answer, or - for stdin.", required: true }),
  };
  static override flags = writeFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Answer);
    const text = args.text === "-" ? await readInput("-") : args.text;
    await this.apply(
      args.feature,
      { type: "answer", id: args.id, text, by: flags.by, key: flags.key },
      flags["dry-run"],
    );
  }
}
