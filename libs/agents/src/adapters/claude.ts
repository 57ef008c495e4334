import * as z from "zod";
import { addUsage, type Usage } from "../calls/usage.js";
import type { Adapter, AgentEvent, Trouble } from "./adapter.js";
import { listPermissionFlags } from "./claude-permissions.js";
import { parseLine } from "./parse-line.js";

/** The client would go on for three minutes. */
const MAX_CONNECTION_ATTEMPTS = 5;

/** The first that has `--permission-prompts`. */
const MINIMUM_VERSION = "2.1.259";
const QUOTA = /specified (?:workspace )?API usage limits|credit balance|spend limit|out of usage credits/i;

const tokens = z.number().default(0);
const blockSchema = z.object({
  text: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
});
const resultSchema = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  terminal_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  total_cost_usd: z.number().optional(),
  usage: z
    .object({
      input_tokens: tokens,
      output_tokens: tokens,
      cache_read_input_tokens: tokens,
      cache_creation_input_tokens: tokens,
    })
    .prefault({}),
  modelUsage: z
    .record(
      z.string(),
      z.object({
        inputTokens: tokens,
        outputTokens: tokens,
        cacheReadInputTokens: tokens,
        cacheCreationInputTokens: tokens,
      }),
    )
    .default({}),
  permission_denials: z.array(z.object({ tool_name: z.string(), tool_input: blockSchema.shape.input })).default([]),
});
const lineSchema = z.union([
  z.object({ type: z.literal("system"), subtype: z.literal("init"), session_id: z.string() }),
  z.object({
    type: z.literal("system"),
    subtype: z.literal("api_retry"),
    attempt: z.number(),
    error_status: z.number().nullish(),
  }),
  z.object({ type: z.literal("assistant"), message: z.object({ content: z.array(blockSchema) }) }),
  resultSchema,
]);

export const claudeAdapter: Adapter = {
  title: "Claude Code",
  program: "claude",
  installHint: "Install it with: npm install -g @anthropic-ai/claude-code",
  keyHint: "Check ANTHROPIC_API_KEY, or start claude and log in.",
  cumulative: ["inputTokens", "outputTokens", "costUsd"],
  // After SIGTERM it would not report what the call has cost.
  stopSignal: "SIGINT",

  prepare(request) {
    const { model, session, budgetUsd, args, ignoreProjectFiles } = request;
    return {
      args: [
        ...["--print", "--output-format", "stream-json", "--verbose"],
        ...listPermissionFlags(request),
        ...(ignoreProjectFiles ? ["--setting-sources", "user", "--strict-mcp-config"] : []),
        ...(model === undefined ? [] : ["--model", model]),
        ...(session === undefined ? [] : [`--resume=${session}`]),
        ...(budgetUsd === undefined ? [] : ["--max-budget-usd", String(budgetUsd)]),
        ...args,
      ],
    };
  },

  readLine(line): AgentEvent[] {
    const event = parseLine(line, lineSchema);
    if (event === undefined) return [];
    if (event.type === "result") return [...readResult(event), { type: "finished" }];
    if (event.type === "assistant") return event.message.content.flatMap(readBlock);
    if (event.subtype === "init") return [{ type: "session", id: event.session_id }];
    return readRetry(event.error_status ?? null, event.attempt);
  },

  readExit({ exitCode, stderr }): AgentEvent[] {
    if (exitCode === 0 || !stderr.includes("unknown option '--permission-prompts'")) return [];
    return [{ type: "trouble", cause: "too-old", text: `version ${MINIMUM_VERSION} or later is needed` }];
  },
};

function readBlock({ text, name, input }: z.infer<typeof blockSchema>): AgentEvent[] {
  if (name === undefined) return text === undefined ? [] : [{ type: "message", text }];
  const path = /^(Write|(Multi|Notebook)?Edit)$/.test(name) && (input?.file_path ?? input?.notebook_path);
  const activity: AgentEvent = { type: "activity", text: describeTool(name, input) };
  return typeof path === "string" ? [activity, { type: "edit", path }] : [activity];
}

function readRetry(status: number | null, attempt: number): AgentEvent[] {
  const text = status === null ? "no connection" : `status ${status}`;
  // One more try is how the client renews a login that has expired.
  if (status === 401 && attempt > 1) return [{ type: "trouble", cause: "bad-key", text }];
  if (status === null && attempt >= MAX_CONNECTION_ATTEMPTS) return [{ type: "trouble", cause: "unreachable", text }];
  return [{ type: "activity", text: `Retrying after ${text}` }];
}

function readResult(event: z.infer<typeof resultSchema>): AgentEvent[] {
  const events: AgentEvent[] = [{ type: "usage", usage: { ...countTokens(event), costUsd: event.total_cost_usd } }];
  for (const { tool_name, tool_input } of event.permission_denials) {
    events.push({ type: "denied", text: describeTool(tool_name, tool_input) });
  }
  if (!event.is_error) return events;
  const text = event.result ?? event.errors?.join("; ") ?? event.subtype;
  return [...events, { type: "trouble", cause: findCause(event, text), text }];
}

/** `usage` leaves out what subagents used, so it only stands in where `modelUsage` is missing. */
function countTokens({ usage, modelUsage }: z.infer<typeof resultSchema>): Usage {
  const models = Object.values(modelUsage).map((model) => ({
    inputTokens: model.inputTokens + model.cacheReadInputTokens + model.cacheCreationInputTokens,
    outputTokens: model.outputTokens,
  }));
  if (models.length > 0) return models.reduce<Usage>(addUsage, {});
  const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
  return { inputTokens, outputTokens: usage.output_tokens };
}

function findCause(event: z.infer<typeof resultSchema>, text: string): Trouble["cause"] {
  const status = event.api_error_status ?? 0;
  if (event.subtype === "error_max_budget_usd") return "over-budget";
  if (status === 402 || QUOTA.test(text)) return "quota";
  if (status === 401 || status === 403 || /\/login|not logged in/i.test(text)) return "bad-key";
  if (status === 429 || status >= 500) return "rate-limit";
  return event.terminal_reason === "api_error" && /connect/i.test(text) ? "unreachable" : "other";
}

function describeTool(name: string, input: Record<string, unknown> = {}): string {
  return `${name} ${input.command ?? input.file_path ?? input.pattern ?? ""}`.trim();
}
