import { GatewrightError } from "@gatewright/artifacts";
import { foldName } from "@gatewright/artifacts/internal";
import type { ChangeResult } from "../changes.js";

interface Row {
  id: string;
  text: string;
}

/** A table that is being changed. Lookups take the same time however long it is. */
export class Rows<R extends Row> {
  private readonly byId = new Map<string, R>();
  private readonly byText = new Map<string, R[]>();
  private readonly repeatedIds = new Set<string>();
  private highest = 0;

  constructor(
    readonly all: R[],
    private readonly prefix: string,
    private readonly file: string,
  ) {
    for (const row of all) this.index(row);
  }

  find(id: string): R | undefined {
    return this.byId.get(foldName(id));
  }

  get(id: string): R {
    const row = this.find(id);
    if (row === undefined) throw new GatewrightError("row-not-found", `${this.file} has no row ${id}.`);
    if (this.repeatedIds.has(foldName(id))) {
      throw new GatewrightError("duplicate-id", `${this.file} has two rows ${row.id}.`, {
        hint: "Give one of them a new id.",
      });
    }
    return row;
  }

  listTwins(text: string): R[] {
    return this.byText.get(foldText(text)) ?? [];
  }

  append(cells: Omit<R, "id">): ChangeResult {
    const row = { id: `${this.prefix}${this.highest + 1}`, ...cells } as R;
    this.all.push(row);
    this.index(row);
    return { id: row.id, changed: true };
  }

  private index(row: R): void {
    const [id, twins] = [foldName(row.id), this.listTwins(row.text)];
    if (this.byId.has(id)) this.repeatedIds.add(id);
    this.byId.set(id, row);
    twins.push(row);
    this.byText.set(foldText(row.text), twins);
    this.highest = Math.max(this.highest, Number(/\d{1,12}/.exec(row.id)?.[0] ?? 0));
  }
}

/** Only spacing and letter case: `x > 1` and `x < 1` are not twins. */
export function foldText(text: string): string {
  return text.normalize().toLowerCase().replaceAll(/\s+/g, " ").trim();
}
