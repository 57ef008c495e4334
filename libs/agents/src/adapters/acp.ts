import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { type AnyMessage, RequestError } from "@agentclientprotocol/sdk";
import { maskSecrets } from "@gatewright/project";
import * as z from "zod";
import { describeExit } from "../calls/describe-exit.js";
import { takeTurn } from "./acp-turn.js";
import type { Adapter, AgentEvent, AgentRequest, Conversation, Trouble } from "./adapter.js";
import { ACP_COMMANDS } from "./adapters.js";
import { parseLine } from "./parse-line.js";

/** For the agent to open a session, and for a message to follow a line that is none, such as a banner. */
const START_MS = { silent: 120_000, afterOtherOutput: 15_000 };
const CANCEL_MS = 3_000;
const EXIT_MS = 2_000;
const MODE_HINT = "Does agent.command start it in ACP mode?";

/** By default opencode asks for nothing, and ends its turn at the first refusal. */
const OPENCODE_SETTINGS = {
  OPENCODE_PERMISSION: { edit: "ask", bash: "ask", webfetch: "ask" },
  OPENCODE_CONFIG_CONTENT: { experimental: { continue_loop_on_deny: true } },
};

/** The protocol has a code for a missing login only. Gemini CLI gives the HTTP status as the code. */
const CAUSES: [codes: number[], RegExp, Trouble["cause"]][] = [
  [[402], /credit balance|out of credits|insufficient_quota|specified API usage limits/i, "quota"],
  [
    [-32000, 401, 403],
    /unauthorized|invalid.{0,5}api.key|api key not valid|authentication (failed|required)/i,
    "bad-key",
  ],
  [[429, 503, 529], /rate.limit|too many requests|overloaded/i, "rate-limit"],
  [[], /ECONNREFUSED|ENOTFOUND|fetch failed|cannot connect/i, "unreachable"],
];

const messageSchema = z.looseObject({ jsonrpc: z.literal("2.0") }).refine((each) => "id" in each || "method" in each);

const COMMANDS = Object.entries(ACP_COMMANDS).map(([program, args]) => `[${[program, ...args].join(", ")}]`);

/** Any agent that speaks the Agent Client Protocol on its standard input and output. */
export const acpAdapter: Adapter = {
  title: "The ACP agent",
  installHint: `Install an agent that speaks ACP, and set agent.command in gatewright.yaml to one of ${COMMANDS.join(", ")}.`,
  keyHint: "Start the agent by itself and log in, or check its API key.",
  cumulative: ["costUsd"],

  prepare({ args }) {
    const env = Object.entries(OPENCODE_SETTINGS).map(([key, value]) => [
      key,
      process.env[key] ?? JSON.stringify(value),
    ]);
    return { args, env: Object.fromEntries(env) };
  },
  converse,
};

function converse(request: AgentRequest, prompt: string, report: (event: AgentEvent) => void): Conversation {
  const input = new PassThrough();
  const incoming = new PassThrough({ objectMode: true });
  const cancelled = new AbortController();
  let state: "starting" | "working" | "over" = "starting";
  let otherOutput: string | undefined;
  let timer: NodeJS.Timeout | undefined;

  const end = (trouble?: Omit<Trouble, "type">): void => {
    if (state === "over") return;
    state = "over";
    clearTimeout(timer);
    if (trouble && !cancelled.signal.aborted) report({ type: "trouble", ...trouble });
    input.end();
    report({ type: "finished", graceMs: EXIT_MS });
  };
  const fail = (text: string): void => end({ cause: "other", text });
  const describeOutput = (): string => `sent a line that is no ACP message: ${otherOutput}. ${MODE_HINT}`;
  const awaitStart = (): void => {
    clearTimeout(timer);
    if (otherOutput !== undefined) timer = setTimeout(() => fail(describeOutput()), START_MS.afterOtherOutput);
    else timer = setTimeout(() => fail(`opened no session within two minutes. ${MODE_HINT}`), START_MS.silent);
  };
  awaitStart();

  const stream = {
    readable: ReadableStream.from<AnyMessage>(incoming),
    writable: new WritableStream<AnyMessage>({
      write: (message) => void (input.writable && input.write(`${JSON.stringify(message)}\n`)),
    }),
  };
  const onPrompt = (): void => {
    clearTimeout(timer);
    if (state === "starting") state = "working";
  };
  const turn = takeTurn(stream, { request, prompt, report, onPrompt, signal: cancelled.signal }).then(
    (stopReason) => (stopReason === "end_turn" ? end() : fail(`ended its turn with the reason ${stopReason}`)),
    // Where the process has ended, its exit says more than the closed connection.
    (error: unknown) => (incoming.writableEnded && !isAnswer(error) ? undefined : end(explainError(error))),
  );

  return {
    input,
    receive(line) {
      if (line.trim() === "" || state === "over") return;
      const message = parseLine(line, messageSchema);
      if (message !== undefined) incoming.write(message);
      const wasOther = otherOutput !== undefined;
      otherOutput =
        message === undefined ? (otherOutput ?? JSON.stringify(maskSecrets(line).slice(0, 200))) : undefined;
      if (state === "working" && message === undefined) fail(describeOutput());
      else if (state === "starting" && wasOther !== (message === undefined)) awaitStart();
    },
    async cancel() {
      if (state !== "working") return;
      cancelled.abort();
      await Promise.race([turn, sleep(CANCEL_MS, undefined, { ref: false })]);
    },
    async close(process) {
      incoming.end();
      await turn;
      if (process?.outcome !== "exited") return end();
      if (otherOutput !== undefined) return fail(describeOutput());
      fail(
        state === "starting"
          ? `${describeExit(process)}, before it opened a session. ${MODE_HINT}`
          : `${describeExit(process)}, in the middle of its turn`,
      );
    },
  };
}

function isAnswer(error: unknown): boolean {
  return error instanceof RequestError;
}

function explainError(error: unknown): Omit<Trouble, "type"> {
  if (!(error instanceof RequestError)) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
    return { cause: "other", text: `sent an answer that breaks the protocol: ${cause.replaceAll(/\s+/g, " ")}` };
  }
  const text = [error.message, ...(error.data ? [JSON.stringify(error.data)] : [])].join(" ");
  const [, , cause = "other"] = CAUSES.find(([codes, words]) => codes.includes(error.code) || words.test(text)) ?? [];
  return { cause, text };
}
