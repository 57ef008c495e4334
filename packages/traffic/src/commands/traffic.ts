import { formatTable, GatewrightCommand } from "@gatewright/command";
import type { FieldShape } from "@gatewright/project";
import { Flags } from "@oclif/core";
import type { Exchange } from "../traffic.js";

const MAX_LISTED_FIELDS = 8;

export class Traffic extends GatewrightCommand {
  static override summary = "Run the tests, and list the HTTP exchanges that the app served. Values are not kept.";
  static override examples = [
    "gatewright traffic",
    "gatewright traffic --json | gatewright lead check api --contracts design.md --traffic -",
    "gatewright traffic --har browser.har",
  ];
  static override flags = {
    har: Flags.string({ summary: "Read this HAR file, or - for stdin, and run nothing.", helpValue: "FILE" }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Traffic);
    const { readTraffic, recordTraffic } = await import("../index.js");
    const document =
      flags.har === undefined
        ? await recordTraffic({ cwd: process.cwd(), onProgress: (message) => this.note(message) })
        : await readTraffic(flags.har);
    for (const notice of document.notices) this.note(notice);
    this.report({
      document,
      text: flags.json ? "" : describe(document.exchanges),
      // It was masked as it was recorded, and a second pass would double a long recording in memory.
      verbatim: true,
      next: "lead check api --traffic FILE",
    });
  }
}

/** Exchanges that are alike share a row, which names the first test that drew one. */
function describe(exchanges: Exchange[]): string {
  const groups = new Map<string, { cells: string[]; count: number }>();
  for (const { method, path, route, status, codes, request, response, test, testFile } of exchanges) {
    const code = codes.find((one) => !/^\d+$/.test(one.code))?.code ?? "";
    const cells = [method, route ?? path, `${status} ${code}`.trim(), outline(request), outline(response)];
    const group = groups.get(cells.join("\n")) ?? { cells: [...cells, test || testFile || ""], count: 0 };
    groups.set(cells.join("\n"), { ...group, count: group.count + 1 });
  }
  const rows = [...groups.values()].map(({ cells, count }) => [String(count), ...cells]);
  const table = formatTable(["TIMES", "METHOD", "PATH", "STATUS", "REQUEST", "RESPONSE", "TEST"], rows);
  return rows.length === 0
    ? "No exchanges."
    : `${table}\n\n${exchanges.length} in all. --json has each, with its shapes.`;
}

function outline(shape: FieldShape | null): string {
  if (shape === null) return "";
  if (shape.types?.includes("array")) return `[${outline(shape.items ?? null)}]`;
  if (shape.properties === undefined) return shape.types?.join("|") ?? "?";
  const names = Object.keys(shape.properties);
  return `{${[...names.slice(0, MAX_LISTED_FIELDS), ...(names.length > MAX_LISTED_FIELDS ? ["…"] : [])].join(", ")}}`;
}
