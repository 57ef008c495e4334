import {
  CONFIG_FILE,
  GatewrightError,
  type ProjectConfig,
  type TestConfig,
  testConfigSchema,
} from "@gatewright/project";
import { AGENT_NAMES, type AgentName } from "../adapters/adapters.js";
import type { Call } from "../calls/call.js";
import { type AgentConfig, agentConfigSchema } from "./agent-config.js";

const CHOICES = `The choices are ${AGENT_NAMES.join(", ")}.`;

/** What a role may run when the project names no test command. */
const USUAL_TEST_COMMANDS = [
  "npm test",
  "npm run test",
  "pnpm test",
  "yarn test",
  "node --test",
  "pytest",
  "python -m pytest",
  "go test",
  "cargo test",
  "mvn test",
  "make test",
];

/** The project's settings, with the command line's on top. */
export interface AgentSetup {
  agent: AgentConfig & { use: AgentName };
  test: TestConfig;
  /** `--model`, which beats every model in the file. */
  model: string | undefined;
}

/** The settings for one call. */
export interface ResolvedAgent {
  name: AgentName;
  command: string[] | undefined;
  model: string | undefined;
  args: string[];
  allow: string[];
  network: boolean;
}

export function loadAgentSetup(config: ProjectConfig, flags: { agent?: string; model?: string }): AgentSetup {
  const section = config.section("agent", agentConfigSchema);
  const use = parseAgentFlag(flags.agent) ?? section.use;
  if (use === undefined) {
    const hint = `Set agent.use in ${CONFIG_FILE}, or pass --agent. ${CHOICES}`;
    throw new GatewrightError("agent-not-configured", "No agent is configured.", { hint, exitCode: 3 });
  }

  // A command, a model and arguments are meant for the client that they were written for.
  const isSameClient = section.use === undefined || section.use === use;
  const agent = isSameClient ? { ...section, use } : { ...forgetClient(section), use };
  return { agent, test: config.section("test", testConfigSchema), model: flags.model };
}

export function parseAgentFlag(wanted: string | undefined): AgentName | undefined {
  const name = AGENT_NAMES.find((each) => each === wanted?.toLowerCase());
  if (name !== undefined || wanted === undefined) return name;
  throw new GatewrightError("usage", `Unknown agent "${wanted}". ${CHOICES}`);
}

export function resolveAgent({ agent, test, model }: AgentSetup, call: Call): ResolvedAgent {
  const [, role] = Object.entries(agent.roles).find(([name]) => isSameRole(name, call.role)) ?? [];
  const name = role?.use ?? agent.use;
  const shared = name === agent.use ? agent : undefined;
  return {
    name,
    command: role?.command ?? shared?.command,
    model: (shared && model) ?? role?.model ?? call.models?.[name] ?? shared?.model,
    args: [...(shared?.args ?? []), ...(role?.args ?? [])],
    allow: [...listTestCommands(test), ...(call.access === "read" ? [] : agent.allow), ...(role?.allow ?? [])],
    network: agent.network,
  };
}

function isSameRole(a: string, b: string): boolean {
  const normalize = (name: string): string => name.toLowerCase().replace(/-agent$/, "");
  return normalize(a) === normalize(b);
}

function forgetClient(section: AgentConfig): AgentConfig {
  const blank = { use: undefined, command: undefined, model: undefined, args: [] };
  const roles = Object.entries(section.roles).map(([name, role]) => [name, role && { ...role, ...blank }]);
  return { ...section, ...blank, roles: Object.fromEntries(roles) };
}

function listTestCommands({ prepare, command }: TestConfig): string[] {
  const lines = [...(prepare ? [prepare] : []), ...(command ? [command] : USUAL_TEST_COMMANDS)];
  // A client judges each part of a compound line by itself.
  const parts = lines.flatMap((line) => line.split(/&&|\|\||[;|\n]/)).map((part) => part.trim());
  return parts.filter((part) => part !== "").flatMap((part) => [part, `${part} *`]);
}
