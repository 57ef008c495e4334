import { dirname } from "node:path";
import { CATEGORIES, CHOICES, CONSTRAINT_STATUSES } from "@gatewright/artifacts/internal";
import { changeLedger, disposeRow, listRows } from "@gatewright/ledger";
import { ledgerChangeSchema } from "@gatewright/ledger/internal";
import * as z from "zod";
import { confineFeature, confinePath, confineTree } from "../confine.js";
import { defineTool, dryRunInput, featureInput, pathInput, type Tool } from "../tool.js";

const category = z.enum(CATEGORIES).optional();

export const LEDGER_TOOLS: Tool[] = [
  defineTool({
    name: "ledger_list",
    description: "List a feature's constraints, decisions or questions.",
    input: {
      feature: featureInput,
      table: z.enum(["constraints", "decisions", "questions"]),
      status: z.enum([...CONSTRAINT_STATUSES, "answered"]).optional(),
      category,
    },
    output: "ledger-list",
    writes: false,
    run({ feature, table, ...filter }, { root }) {
      const { name, path } = confineFeature(root, feature);
      return { kind: "ledger-rows", feature: name, table, rows: listRows(path, table, filter) };
    },
  }),
  defineTool({
    name: "ledger_change",
    description:
      "Add constraints, decisions or questions, set a row's status, or answer a question. Ids are chosen for you. " +
      "If one change breaks a rule, none is written. Give your role as `by`.",
    input: { feature: featureInput, changes: z.array(ledgerChangeSchema).min(1), dryRun: dryRunInput },
    output: "ledger-add",
    writes: true,
    async run({ feature, changes, dryRun }, { root }) {
      const rows = await changeLedger(confineFeature(root, feature).path, changes, { dryRun });
      const ids = rows.map(({ id }) => id);
      return { kind: "ledger-change", id: ids[0], ids, changed: rows.some(({ changed }) => changed), rows, dryRun };
    },
  }),
  defineTool({
    name: "ledger_dispose",
    description: "Record the user's choice on a risk or finding: fills its Disposition cell and adds the ledger rows.",
    input: {
      artifact: pathInput,
      id: z.string().describe("Such as R1 or I2."),
      choice: z.enum(CHOICES),
      answer: z.string().optional().describe("With escalate or mitigate: what to do instead of the row's own fix."),
      category,
      line: z.int().optional().describe("The row's line, where two tables use the same id."),
      dryRun: dryRunInput,
    },
    output: "ledger-dispose",
    writes: true,
    async run(input, { root }) {
      const artifact = confinePath(root, input.artifact);
      confineTree(root, dirname(artifact));
      return { kind: "disposition", ...(await disposeRow({ ...input, artifact })), dryRun: input.dryRun };
    },
  }),
];
