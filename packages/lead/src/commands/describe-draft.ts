import type { DraftReport } from "@gatewright/contracts";
import { count, listSome } from "@gatewright/project";

const SHOWN = 20;

export function describeDraft({ contracts, endpoints, tables, added, leftOut, dryRun }: DraftReport): string {
  const some = (lines: string[]): string[] => [
    ...lines.slice(0, SHOWN).map((line) => `  ${line}`),
    ...(lines.length > SHOWN ? [`  and ${lines.length - SHOWN} more; --json lists them all`] : []),
  ];
  const outcome =
    added.length > 0
      ? `${dryRun ? "Would add" : "Added"} to ${contracts}:`
      : endpoints + tables > 0
        ? `${contracts} lacks nothing.`
        : "Nothing was written.";
  return [
    `The code has ${count(endpoints, "endpoint")} and ${count(tables, "table")} that a check can prove. ${outcome}`,
    ...some(added),
    ...(leftOut.length > 0 ? ["", "Left out:", ...some(groupByReason(leftOut))] : []),
  ].join("\n");
}

/** A hundred routes that share one reason would hide the other reasons. */
function groupByReason(leftOut: DraftReport["leftOut"]): string[] {
  return [...new Set(leftOut.map(({ reason }) => reason))].map(
    (reason) => `${listSome(leftOut.flatMap((it) => (it.reason === reason ? it.what : [])))}: ${reason}`,
  );
}
