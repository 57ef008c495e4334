import type { Gap } from "@gatewright/tables/internal";
import type { Point } from "../point.js";
import { readOwner, withdraw } from "./subjects.js";

const ABOUT_VALUES = /^column-(type|default|values|check)$/;
const ABOUT_KEYS = /index|unique|check|key|values|on-(delete|update)/;

/** A statement that was not run as written leaves unchecked only what it bears on. */
export function applyGaps(points: Point[], gaps: Gap[]): Point[] {
  return points.map((point) => {
    const gap = gaps.find((candidate) => bearsOn(candidate, point));
    if (gap === undefined) return point;
    const { file, line } = gap.place;
    return withdraw(
      point,
      `${file === null ? gap.migration : `${file}:${line}`} was not run as written: ${gap.reason}`,
    );
  });
}

function bearsOn({ reach, tables, names }: Gap, point: Point): boolean {
  const { table, column } = readOwner(point);
  if (!tables.includes(table)) return false;
  const isNamed = column !== null && names.includes(column);
  if (reach === "link") return isNamed && /foreign-key|on-(delete|update)/.test(point.rule);
  if (reach === "value") return isNamed && ABOUT_VALUES.test(point.rule);
  const lacksKey = point.outcome === "mismatch" && ABOUT_KEYS.test(point.rule);
  if (reach === "keys") return lacksKey;
  return lacksKey || isNamed || (point.outcome === "mismatch" && names.includes(table));
}
