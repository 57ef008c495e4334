import { LLMock } from "@copilotkit/aimock";
import { onTestFinished } from "vitest";
import { CLIENTS, configureClient } from "./agent-clis.js";

export const USAGE_PER_TURN = { input_tokens: 1000, output_tokens: 100 };

/**
 * Starts a model server on loopback that plays a script to one real client, until the running test ends.
 *
 * `script(prompt, messages)` is called once for each prompt, and gives the model's turns, in order:
 * `{ run: command }`, `{ write: path, text }`, `{ status, message?, type? }` for an API error, or a function that gives one of those
 * when its turn comes. After the last, the model says "Done.". Calls that run side by side need different prompts.
 *
 * Returns `agent`, the section for gatewright.yaml, and `conversations`: each prompt with what its tools answered.
 */
export async function startScriptedModel(name, script, options) {
  const conversations = [];
  const server = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 10_000 });
  server.on({ predicate: () => true }, async ({ messages }) => {
    const { prompt, results } = readLatestExchange(messages);
    if (results.length === 0) conversations.push({ prompt, turns: script(prompt, messages.map(readText)) });
    const conversation = conversations.findLast((each) => each.prompt === prompt);
    conversation.results = results;
    const turn = conversation.turns[results.length];
    return respond(CLIENTS[name], typeof turn === "function" ? await turn() : turn);
  });
  await server.start();
  onTestFinished(() => server.stop());
  return { agent: configureClient(name, server.url, options), conversations };
}

function respond(client, turn) {
  if (turn === undefined) return { content: "Done.", usage: USAGE_PER_TURN };
  const { status, ...error } = turn;
  if (status) return { status, retryAfter: 1, error: { message: `Scripted error ${status}`, ...error } };
  const [name, input] = turn.run ? client.run(turn.run) : client.write(turn.write, turn.text);
  return { toolCalls: [{ name, arguments: JSON.stringify(input) }], usage: USAGE_PER_TURN };
}

/** A resumed conversation begins with earlier exchanges, each of which ends in the model's closing words. */
function readLatestExchange(messages) {
  const closing = messages.findLastIndex((message) => message.role === "assistant" && readText(message) === "Done.");
  const exchange = messages.slice(closing + 1);
  const firstReply = exchange.findIndex(({ role }) => role === "assistant");
  const opening = firstReply === -1 ? exchange : exchange.slice(0, firstReply);
  return {
    prompt: readText(opening.findLast(({ role }) => role === "user")),
    results: exchange.filter(({ role }) => role === "tool").map(readText),
  };
}

function readText({ content }) {
  return Array.isArray(content) ? content.map(({ text = "" }) => text).join("\n") : (content ?? "");
}
