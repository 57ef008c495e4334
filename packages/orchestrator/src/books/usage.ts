import { type CallRecord, formatCost, formatDuration, type Usage } from "@gatewright/agents";
import { editSection, escapeCell, FILES } from "@gatewright/artifacts/internal";
import { toProjectPath } from "../feature/files.js";
import type { Flow } from "../workflow/flow.js";
import { writeGenerated } from "./generated-file.js";

/** One section for each run, so a table that upstream wrote stays. It has only what the agent CLI reported. */
export async function writeUsage(flow: Flow): Promise<void> {
  const { feature, history, setting } = flow;
  if (history.calls.length === 0) return;
  const describe = ({ role, model = "", verdict, state, usage, durationMs }: CallRecord, index: number): string[] => {
    return [String(index + 1), role, model, verdict ?? state, ...listFigures(usage, durationMs)];
  };
  const rows = [
    ["#", "Agent", "Model", "Check", "Input", "Output", "Cost", "Time"],
    Array<string>(8).fill("---"),
    ...history.calls.map(describe),
    ["**Total**", "", "", "", ...listFigures(history.usage, history.usage.durationMs)],
  ];
  const table = rows.map((cells) => `| ${cells.map((cell) => escapeCell(cell) || "—").join(" | ")} |`).join("\n");
  await writeGenerated(flow, toProjectPath(feature, FILES.usage), (text) =>
    editSection(text || `# Usage — ${feature.name}\n`, `Run ${setting.records.run}`, () => table, FILES.usage),
  );
}

function listFigures({ inputTokens, outputTokens, costUsd }: Usage, durationMs: number): string[] {
  return [
    String(inputTokens ?? ""),
    String(outputTokens ?? ""),
    costUsd === undefined ? "" : formatCost(costUsd),
    formatDuration(durationMs),
  ];
}
