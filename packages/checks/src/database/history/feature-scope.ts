import type { Table } from "@gatewright/artifacts";
import {
  type Action,
  isMissed,
  listNames,
  type Migration,
  readAction,
  type SchemaSource,
} from "@gatewright/tables/internal";
import type { CheckInput } from "../../check.js";
import type { Subject } from "../../point.js";
import { asksForRollbacks } from "../asks-for-rollbacks.js";
import { aboutPart, aboutTable } from "../subjects.js";

/** Which migrations are the feature's own, and which concern the contract. The others are history, and are not blamed. */
export class FeatureScope {
  /** False when nothing says which migrations are new: no feature, or one that has changed none. */
  readonly isKnown: boolean;
  /** The files that the feature deleted, and that the runner would look for. */
  readonly missing: string[];
  readonly asksForRollbacks: boolean;
  readonly contractText: string;
  private readonly changed: Map<string, string>;
  private readonly byBareName: Map<string, Table>;
  private readonly actions = new Map<Migration, Action[]>();

  constructor(
    { since, contractText }: CheckInput,
    readonly tables: Table[],
    source: SchemaSource,
  ) {
    this.changed = new Map(
      since?.changes.flatMap(({ path, change }) => (change === "deleted" ? [] : [[path, change]])),
    );
    this.isKnown = source.migrations.some((migration) => this.owns(migration));
    this.missing = (since?.changes ?? []).flatMap(({ path, change }) =>
      change === "deleted" && isMissed(path, source) ? path : [],
    );
    this.contractText = contractText;
    this.asksForRollbacks = asksForRollbacks(contractText);
    this.byBareName = new Map(tables.map((table) => [listNames(table.name).at(-1) ?? table.name, table]));
  }

  owns({ up, down }: Migration): boolean {
    return this.ownsFile(up.file) || this.ownsFile(down?.file ?? null);
  }

  isNew({ up }: Migration): boolean {
    return this.changed.get(up.file ?? "") === "created";
  }

  ownsFile(file: string | null): boolean {
    return file !== null && this.changed.has(file);
  }

  findTable(name: string): Table | undefined {
    return this.byBareName.get(name.toLowerCase());
  }

  /** One for each statement. */
  listActions(migration: Migration): Action[] {
    const actions = this.actions.get(migration) ?? migration.up.statements.map(({ sql }) => readAction(sql));
    this.actions.set(migration, actions);
    return actions;
  }

  /** The first of the contract's tables that the migration changes. */
  findChanged(migration: Migration): Table | undefined {
    const changed = this.listChanged(migration);
    return this.tables.find((table) => changed.some((name) => this.findTable(name) === table));
  }

  /** A point's field has to begin with a table, so a migration is filed under one. */
  about(rule: string, migration: Migration | string): Subject {
    const name = typeof migration === "string" ? migration : migration.name;
    const table =
      typeof migration === "string" ? undefined : (this.findChanged(migration)?.name ?? this.listChanged(migration)[0]);
    return aboutPart(aboutTable(table ?? this.tables[0]?.name ?? "migrations"), rule, `${rule} ${name}`, {
      migration: name,
    });
  }

  private listChanged(migration: Migration): string[] {
    return this.listActions(migration).flatMap(({ kind, table }) => (kind === null || table === null ? [] : table));
  }
}
