import type { Adapter } from "./adapter.js";

const ADAPTERS = {
  claude: async () => (await import("./claude.js")).claudeAdapter,
  codex: async () => (await import("./codex.js")).codexAdapter,
  acp: async () => (await import("./acp.js")).acpAdapter,
  command: async () => (await import("./command.js")).commandAdapter,
} satisfies Record<string, () => Promise<Adapter>>;

export type AgentName = keyof typeof ADAPTERS;
export const AGENT_NAMES = Object.keys(ADAPTERS) as AgentName[];

export function loadAdapter(name: AgentName): Promise<Adapter> {
  return ADAPTERS[name]();
}

/** Agents that speak the Agent Client Protocol, and the arguments that start each in that mode. */
export const ACP_COMMANDS: Record<string, string[]> = {
  gemini: ["--acp"],
  opencode: ["acp"],
  copilot: ["--acp"],
  "cursor-agent": ["acp"],
  goose: ["acp"],
};
