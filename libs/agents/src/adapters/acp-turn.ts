import {
  type AgentCapabilities,
  type ClientContext,
  client,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionConfigOption,
  type SessionUpdate,
  type Stream,
  type ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import * as z from "zod";
import { isPermitted, listPaths } from "./acp-permissions.js";
import type { AgentEvent, AgentRequest } from "./adapter.js";
import { explainCommands } from "./role-commands.js";

export interface Turn {
  request: AgentRequest;
  prompt: string;
  /** Cancels the turn. */
  signal: AbortSignal;
  report(event: AgentEvent): void;
  onPrompt(): void;
}

interface Session {
  sessionId: string;
  configOptions?: SessionConfigOption[] | null;
}

const SHELL_NOTE =
  "A command with $(...), a here-document or > is refused. If your file tool will not read a file that git ignores, use cat.";

const count = z.number().nonnegative();
const responseSchema = z.object({
  stopReason: z.string(),
  // Not yet a stable part of the protocol.
  usage: z
    .object({ inputTokens: count, outputTokens: count, totalTokens: count, thoughtTokens: count.nullish() })
    .optional()
    .catch(undefined),
});

/** Opens a session and sends the prompt. Gives the reason for which the agent stopped. */
export function takeTurn(stream: Stream, turn: Turn): Promise<string> {
  const { request, prompt, signal, report, onPrompt } = turn;
  const tools = new Map<string, ToolCallUpdate>();
  // A request or an update need only carry what is new about a tool call.
  const remember = (update: ToolCallUpdate): ToolCallUpdate => {
    const news = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const tool = { ...tools.get(update.toolCallId), ...Object.fromEntries(news) } as ToolCallUpdate;
    if (tool.status === "completed" && ["edit", "delete", "move"].includes(tool.kind ?? ""))
      for (const path of listPaths(tool)) report({ type: "edit", path });
    if (tool.status === "completed" || tool.status === "failed") tools.delete(tool.toolCallId);
    else tools.set(tool.toolCallId, tool);
    return tool;
  };
  let isPrompted = false;
  let words = "";
  const flushWords = (): void => {
    if (words.trim() !== "") report({ type: "message", text: words });
    words = "";
  };

  const readUpdate = (update: SessionUpdate): void => {
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") words += update.content.text;
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") remember(update);
    if (update.sessionUpdate === "tool_call") {
      flushWords();
      report({ type: "activity", text: update.title });
    }
    if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD" && update.cost.amount >= 0) {
      report({ type: "usage", usage: { costUsd: update.cost.amount } });
    }
  };
  const answer = ({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse => {
    if (signal.aborted) return { outcome: { outcome: "cancelled" } };
    const tool = remember(toolCall);
    const verdict = isPermitted(request, tool) ? "allow" : "reject";
    if (verdict === "reject") report({ type: "denied", text: tool.title ?? tool.kind ?? "a tool" });
    // Never `always`, which an agent may store in the user's settings.
    const optionId = options.find(({ kind }) => kind === `${verdict}_once`)?.optionId;
    return { outcome: optionId === undefined ? { outcome: "cancelled" } : { outcome: "selected", optionId } };
  };

  return (
    client({ name: "gatewright" })
      .onRequest("session/request_permission", ({ params }) => answer(params))
      // Loading a session replays it.
      .onNotification("session/update", ({ params }) => (isPrompted ? readUpdate(params.update) : undefined))
      .connectWith(stream, async (agent) => {
        const greeting = await agent.request("initialize", {
          protocolVersion: PROTOCOL_VERSION,
          clientCapabilities: {},
        });
        z.object({ protocolVersion: z.literal(PROTOCOL_VERSION) }).parse(greeting);
        const session = await openSession(agent, request, greeting.agentCapabilities);
        const { sessionId } = session;
        report({ type: "session", id: sessionId });
        if (request.model !== undefined) await chooseModel(agent, session, request.model);

        isPrompted = true;
        onPrompt();
        signal.addEventListener("abort", () => agent.notify("session/cancel", { sessionId }).catch(() => {}));
        const text = `${prompt.trimEnd()}\n\n${explainCommands(request)}\n${SHELL_NOTE}\n`;
        const response = await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
        // Updates that came just ahead of the response may still be on their way through the SDK.
        await new Promise(setImmediate);
        const { stopReason, usage } = responseSchema.parse(response);
        // opencode gives the tokens of the turn's last request only.
        if (usage && greeting.agentInfo?.name.toLowerCase() !== "opencode") {
          const outputTokens = usage.outputTokens + (usage.thoughtTokens ?? 0);
          // Some agents count cached tokens as input, and some only in the total.
          const inputTokens = Math.max(usage.inputTokens, usage.totalTokens - outputTokens);
          report({ type: "usage", usage: { inputTokens, outputTokens } });
        }
        return stopReason;
      })
      .finally(flushWords)
  );
}

async function openSession(
  agent: ClientContext,
  { root, session }: AgentRequest,
  capabilities?: AgentCapabilities,
): Promise<Session> {
  const place: NewSessionRequest = { cwd: root, mcpServers: [] };
  const method = findResumeMethod(capabilities);
  if (session !== undefined && method !== undefined) {
    try {
      return { ...(await agent.request(method, { ...place, sessionId: session })), sessionId: session };
    } catch (error) {
      // The agent no longer has that conversation.
      if (!(error instanceof RequestError)) throw error;
    }
  }
  const created = await agent.request("session/new", place);
  z.object({ sessionId: z.string() }).parse(created);
  return created;
}

function findResumeMethod(capabilities: AgentCapabilities | undefined): "session/resume" | "session/load" | undefined {
  if (capabilities?.sessionCapabilities?.resume) return "session/resume";
  return capabilities?.loadSession ? "session/load" : undefined;
}

async function chooseModel(agent: ClientContext, { sessionId, configOptions }: Session, model: string): Promise<void> {
  const configId = configOptions?.find(({ category }) => category === "model")?.id;
  try {
    // The second is the earlier form, which Gemini CLI has.
    if (configId !== undefined) await agent.request("session/set_config_option", { sessionId, configId, value: model });
    else await agent.request("session/set_model", { sessionId, modelId: model });
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    throw new RequestError(error.code, `could not choose the model ${model}: ${error.message}`);
  }
}
