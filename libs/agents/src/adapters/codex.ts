import * as z from "zod";
import type { Adapter, AgentEvent, Trouble } from "./adapter.js";
import { listSandboxFlags } from "./codex-sandbox.js";
import { parseLine } from "./parse-line.js";

/** Codex gives no status field, only these words. */
const CAUSES: [RegExp, Trouble["cause"]][] = [
  [
    /out of credits|spend cap|billing hard limit|upgrade to Plus|quota exceeded|exceeded your current quota|insufficient_quota|status:? 402\b/i,
    "quota",
  ],
  [/status:? 40[13]\b|missing environment variable|sign in again/i, "bad-key"],
  [/status:? (429|5\d\d)\b|rate limit|usage limit|high demand|at capacity/i, "rate-limit"],
  [/connection failed|error sending request/i, "unreachable"],
];

const itemSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("agent_message"), text: z.string() }),
  z.object({ type: z.literal("command_execution"), command: z.string() }),
  z.object({ type: z.literal("file_change"), changes: z.array(z.object({ path: z.string() })) }),
]);
const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.enum(["item.started", "item.completed"]), item: itemSchema }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal("error"), message: z.string() }),
]);

export const codexAdapter: Adapter = {
  title: "Codex",
  program: "codex",
  installHint: "Install it with: npm install -g @openai/codex",
  keyHint: "Run codex login, or check the API key of your model provider.",
  cumulative: ["inputTokens", "outputTokens"],

  async prepare(request) {
    const { model, session, args } = request;
    return {
      args: [
        ...["exec", "--json", "--skip-git-repo-check"],
        ...(await listSandboxFlags(request)),
        // Otherwise it waits for a connection until the time-out.
        ...["-c", "features.unbounded_connection_retries=false"],
        ...(model === undefined ? [] : ["--model", model]),
        ...args,
        // Flags that follow `resume` would not set the sandbox.
        ...(session === undefined ? [] : ["resume", session]),
        "-",
      ],
    };
  },

  readLine(line): AgentEvent[] {
    const event = parseLine(line, lineSchema);
    switch (event?.type) {
      case "thread.started":
        return [{ type: "session", id: event.thread_id }];
      case "item.started":
      case "item.completed":
        return readItem(event.item, event.type === "item.completed");
      case "turn.completed":
        return [
          { type: "usage", usage: { inputTokens: event.usage.input_tokens, outputTokens: event.usage.output_tokens } },
          { type: "finished" },
        ];
      case "turn.failed":
        return [readFailure(event.error.message), { type: "finished" }];
      case "error":
        return [readNotice(event.message)];
      default:
        return [];
    }
  },
};

function readItem(item: z.infer<typeof itemSchema>, isCompleted: boolean): AgentEvent[] {
  if (item.type === "command_execution") return isCompleted ? [] : [{ type: "activity", text: item.command }];
  if (!isCompleted) return [];
  if (item.type === "agent_message") return [{ type: "message", text: item.text }];
  const edits = item.changes.map(({ path }) => ({ type: "edit" as const, path }));
  return [{ type: "activity", text: `Edit ${edits.map(({ path }) => path).join(", ")}` }, ...edits];
}

function readFailure(text: string): Trouble {
  return { type: "trouble", cause: CAUSES.find(([pattern]) => pattern.test(text))?.[1] ?? "other", text };
}

function readNotice(text: string): AgentEvent {
  const failure = readFailure(text);
  // One more try is how the client renews a login that has expired.
  const isRepeated = /^Reconnecting\W+[2-9]/.test(text);
  return isRepeated && failure.cause === "bad-key" ? failure : { type: "activity", text };
}
