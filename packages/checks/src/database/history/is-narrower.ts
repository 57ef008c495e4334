import type { CatalogueColumn } from "@gatewright/tables/internal";

/** Within a family, how much a type holds. A size in brackets takes the place of the last number. */
const CAPACITIES: [family: string, pattern: RegExp, capacity: number][] = [
  ["number", /^tinyint/, 3],
  ["number", /^smallint/, 5],
  ["number", /^mediumint/, 7],
  ["number", /^int/, 10],
  ["number", /^bigint/, 19],
  ["number", /^(real|float)/, 38],
  ["number", /^double/, 308],
  ["number", /^(numeric|decimal)/, 1000],
  ["text", /^tinytext/, 255],
  ["text", /^(text|citext|clob)/, 1e9],
  ["text", /^mediumtext/, 2e9],
  ["text", /^(longtext|varchar|char)/, 4e9],
  ["time", /^date$/, -1],
  ["time", /^(timestamp|datetime)/, 6],
];

interface Capacity {
  family: string;
  size: number;
  /** Digits after the point. */
  scale: number;
}

/** Whether some value that the column could hold no longer fits. */
export function isNarrower(before: CatalogueColumn, after: CatalogueColumn): boolean {
  const { enumValues } = after;
  if (before.enumValues !== null)
    return enumValues !== null && before.enumValues.some((value) => !enumValues.includes(value));
  const [from, to] = [measure(before.type), enumValues === null ? measure(after.type) : null];
  if (from === null || before.type === after.type) return false;
  // Text holds anything, and anything else holds only some texts.
  if (from.family !== to?.family) return from.family === "text" || (to !== null && to.family !== "text");
  const losesSign = after.type.includes("unsigned") && !before.type.includes("unsigned");
  return to.size < from.size || to.scale < from.scale || losesSign;
}

export function describeType({ type, enumValues }: CatalogueColumn): string {
  return enumValues === null ? type : `enum(${enumValues.join("|")})`;
}

function measure(type: string): Capacity | null {
  const text = type.toLowerCase();
  const [family, , capacity] =
    CAPACITIES.find(([, pattern]) => pattern.test(text) && !text.startsWith("interval")) ?? [];
  if (family === undefined || capacity === undefined || text.endsWith("[]")) return null;
  const [size, scale = 0] = /\(([\d, ]+)\)/.exec(text)?.[1]?.split(",").map(Number) ?? [];
  if (family === "text")
    return { family, size: size ?? Math.min(capacity, /char/.test(text) ? 1e9 : capacity), scale: 0 };
  if (family === "time" || /int/.test(text)) return { family, size: capacity, scale: 0 };
  return size === undefined ? { family, size: capacity, scale: capacity } : { family, size: size - scale, scale };
}
