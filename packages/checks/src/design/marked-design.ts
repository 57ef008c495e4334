import type { Check } from "../check.js";
import { createPoint, type Point, unchecked } from "../point.js";
import { refineResponses } from "../refine-responses.js";
import { type Items, keepPresent, present, spellOutChanges, turnRound } from "./changes.js";
import { identifySubject, listPromises, type Promised } from "./promises.js";

/** These are only filed under a table. What they judge is a migration, whatever the design says of that table. */
const ABOUT_A_MIGRATION = /^(migration(-edited)?|runner|rollback|upgrade|required-column|data-loss)$/;

/** Stands between a design, which is a change, and the checks, which only compare. */
export class MarkedDesign {
  /** With what must be gone. */
  private readonly all: Items;
  private readonly roots: Promised[];
  private readonly promises = new Map<string, Promised>();

  constructor({ endpoints, tables }: Items) {
    const exact = endpoints.map((endpoint) => ({
      ...endpoint,
      responses: endpoint.responses.filter(({ isRange }) => !isRange),
    }));
    this.all = spellOutChanges({ endpoints: exact.map(refineResponses), tables });
    this.roots = listPromises(this.all);
    const pending = [...this.roots];
    for (const promise of pending) {
      this.promises.set(identifySubject(promise.subject), promise);
      for (const part of promise.parts) pending.push(part);
    }
  }

  viewFor({ layer, sendsRequests }: Check): Items {
    const { endpoints, tables } = this.all;
    return {
      endpoints: sendsRequests
        ? endpoints.map((endpoint) => ({ ...endpoint, request: present(endpoint.request) }))
        : endpoints,
      tables: layer === "database" ? tables : keepPresent({ endpoints: [], tables }).tables,
    };
  }

  /** What one check's points say about the change. */
  judge(points: Point[]): Point[] {
    return points.flatMap((point) => {
      const { method = null, path = null, table = null } = point.args;
      const owner = this.promises.get(
        identifySubject(
          table === null ? { rule: "route", args: { method, path } } : { rule: "table", args: { table } },
        ),
      );
      const promise = this.promises.get(identifySubject(point));
      if (promise?.change === "removed") return turnRound(point, promise.noun);
      if (point.rule === "probes" && owner?.change === "removed") return [];
      if (point.outcome !== "mismatch" || owner === undefined || point.args.removed === true) return point;
      // Of a modified endpoint only what is listed is promised, so its other fields may stay.
      const isUnlisted = /^(?:request|call)-field$/.test(point.rule) && point.args.expected === null;
      if (isUnlisted && owner.change !== undefined && owner.change !== "new") return [];
      if (table === null || !owner.unchanged || point.rule === "table") return point;
      if (ABOUT_A_MIGRATION.test(point.rule)) return point;
      const { expected: _expected, found: _found, ...args } = point.args;
      const reason = `the table is marked unchanged, and the design gives ${point.expected} where it has ${point.found}`;
      return createPoint({ ...point, args }, unchecked(reason));
    });
  }

  /** Gives each point the design's words for it. A promise that no check looked at is not lost either. */
  account(points: Point[]): Point[] {
    const outcomes = new Map(points.map((point) => [identifySubject(point), point.outcome]));
    const stated = new Map<string, string>();
    const missed: Point[] = [];
    const describeAll = (promise: Promised): string => [promise.stated, ...promise.parts.map(describeAll)].join("; ");
    const visit = (promise: Promised): void => {
      const key = identifySubject(promise.subject);
      const skipped = promise.parts.filter(({ subject }) => !outcomes.has(identifySubject(subject)));
      // What is missing or unchecked as a whole stands for its parts.
      const isWhole = outcomes.get(key) !== "passed";
      stated.set(key, [promise.stated, ...(isWhole ? skipped.map(describeAll) : [])].join("; "));
      for (const part of isWhole ? [] : skipped)
        missed.push({
          ...createPoint(part.subject, unchecked("no check could look at it")),
          stated: describeAll(part),
        });
      for (const part of promise.parts) if (!skipped.includes(part)) visit(part);
    };
    for (const root of this.roots) if (outcomes.has(identifySubject(root.subject))) visit(root);
    const withWords = points.map((point) => {
      const words = stated.get(identifySubject(point));
      return words === undefined ? point : { ...point, stated: words };
    });
    return [...withWords, ...missed];
  }
}
