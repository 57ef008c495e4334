import type { Column } from "@gatewright/artifacts";
import type { CatalogueColumn, CatalogueTable, Engine } from "@gatewright/tables/internal";
import { listNames, quoteName } from "@gatewright/tables/internal";
import { mismatch, passed, type Result, unchecked } from "../../point.js";
import { compareCheck } from "./compare-check.js";
import { compareDefault } from "./compare-default.js";
import { compareEnum } from "./compare-enum.js";
import { compareForeignKey, compareUnique, findForeignKey } from "./compare-keys.js";
import { type Claim, readClaims, readEnumValues } from "./read-claims.js";

/** A result, and the words that follow `table.column` in its field. */
export type Aspect = [name: string, result: Result];

const NOT_ENFORCED = /\b(logical|soft|polymorphic|(app|application)[ -]level|not enforced|no (constraint|fk))\b/i;

export function readColumnClaims({ constraints, fk }: Column): Claim[] {
  if (NOT_ENFORCED.test(fk)) return [...readClaims(constraints), { kind: "other", text: fk }];
  const isBareTarget = /^`?[\w"]+(\s*[.(]|`?$|`?\s+on\s)/i.test(fk) && !/^(fk|yes|no|none|references)\b/i.test(fk);
  const reference = isBareTarget ? `references ${fk}` : fk.replace(/^no$/i, "").replace(/^yes$/i, "fk");
  return [...readClaims(constraints), ...readClaims(reference)];
}

export async function compareColumn(
  engine: Engine,
  stated: Column,
  column: CatalogueColumn,
  table: CatalogueTable,
): Promise<Aspect[]> {
  const claims = readColumnClaims(stated);
  const type = stated.type.replaceAll(/`|\*\*|\(\)$/g, "").trim();
  const values = readEnumValues(type);
  const aspects: Aspect[] = [];
  if (values !== null) aspects.push(["type", await compareEnum(engine, values, column, table)]);
  else if (/^enum$/i.test(type) && column.enumValues !== null) aspects.push(["type", passed(column.type)]);
  // Prisma's name for it.
  else if (type === "Json" && column.type === "jsonb") aspects.push(["type", passed(column.type)]);
  else if (!/^[-–—]?$/.test(type)) aspects.push(["type", await compareType(engine, type, column)]);

  const hasTarget = claims.some(({ kind }) => kind === "references");
  for (const claim of claims.filter(({ kind }) => kind !== "foreignKey" || !hasTarget)) {
    const aspect = await compareClaim(engine, claim, column, table);
    if (aspect === null) continue;
    const [name, result] = aspect;
    const twins = aspects.filter(([other]) => other.replace(/ \d+$/, "") === name).length;
    aspects.push([twins === 0 ? name : `${name} ${twins + 1}`, result]);
  }
  return aspects;
}

async function compareClaim(
  engine: Engine,
  claim: Claim,
  column: CatalogueColumn,
  table: CatalogueTable,
): Promise<Aspect | null> {
  const nullability = column.notNull ? "NOT NULL" : "nullable";
  switch (claim.kind) {
    case "primaryKey":
      // Several columns may share it, so it is compared for the whole table.
      return null;
    case "notNull":
      return [
        "nullability",
        column.notNull
          ? passed(nullability)
          : mismatch("NOT NULL", nullability, { expected: { nullable: false }, found: { nullable: true } }),
      ];
    case "nullable":
      return [
        "nullability",
        column.notNull
          ? mismatch("nullable", nullability, { expected: { nullable: true }, found: { nullable: false } })
          : passed(nullability),
      ];
    case "unique":
      return ["unique", compareUnique(claim.columns ?? [column.name], table)];
    case "counts":
      return [
        "identity",
        column.counts
          ? passed("numbered by the engine")
          : mismatch("auto-increment", "no counter", { expected: "identity", found: null }),
      ];
    case "indexed": {
      const leads = table.indexes.some(({ keys }) => listNames(keys[0] ?? "").includes(column.name.toLowerCase()));
      return [
        "index",
        leads
          ? passed("an index begins with it")
          : mismatch("an index", "no index", { expected: "index", found: null }),
      ];
    }
    case "default":
      return ["default", await compareDefault(engine, claim.text, column)];
    case "enum":
      return ["values", await compareEnum(engine, claim.values, column, table)];
    case "check":
      return ["check", await compareCheck(engine, claim.text, table)];
    case "bound":
      if (!/int|num|dec|real|doub|floa/i.test(column.type)) {
        return ["check", unchecked(`"${claim.text}" has no single meaning for a column of type ${column.type}`)];
      }
      return ["check", await compareCheck(engine, `${quoteName(column.name)} ${claim.text}`, table)];
    case "foreignKey":
      return ["foreign key", compareForeignKey(null, column, table)];
    case "references":
      return ["foreign key", compareForeignKey(claim.text.replace(/^self\b.*/i, table.name), column, table)];
    case "onDelete":
    case "onUpdate": {
      const name = claim.kind === "onDelete" ? "on delete" : "on update";
      const action = findForeignKey(column, table)[0]?.[claim.kind];
      if (action === undefined) return [name, unchecked("the column has no foreign key")];
      // MySQL checks both at once, so they are one.
      const isSame =
        action === claim.text ||
        (engine.dialect === "mysql" && [action, claim.text].every((one) => /^(restrict|no action)$/.test(one)));
      return [
        name,
        isSame
          ? passed(action)
          : mismatch(`${name} ${claim.text}`, `${name} ${action}`, { expected: claim.text, found: action }),
      ];
    }
    case "touched":
      if (column.stampsUpdates !== undefined && /^on update:? (current_timestamp|now)\b/i.test(claim.text)) {
        const expected = "on update CURRENT_TIMESTAMP";
        if (column.stampsUpdates) return ["on update", passed(expected)];
        if (!table.hasTriggers)
          return ["on update", mismatch(expected, "no ON UPDATE", { expected: "current_timestamp", found: null })];
      }
      return [
        "on update",
        unchecked(`"${claim.text}" is the work of a trigger or of the app, and no catalogue shows it`),
      ];
    case "other":
      return ["constraint", unchecked(`"${claim.text}" is not a constraint that can be compared`)];
  }
}

async function compareType(engine: Engine, stated: string, column: CatalogueColumn): Promise<Result> {
  const comparison = await engine.compareType(stated, column);
  if (comparison.same === null) return unchecked(comparison.reason);
  return comparison.same
    ? passed(comparison.actual)
    : mismatch(stated, comparison.actual, { expected: stated, found: comparison.actual });
}
