// An ACP agent without the SDK. Its prompt's first line is a script, and what it receives is appended to `received`.
const { appendFileSync, writeFileSync } = require("node:fs");

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (update) => send({ method: "session/update", params: { sessionId: "s1", update } });
const waiting = new Map();
const until = (key) => new Promise((resolve) => waiting.set(key, resolve));
const options = ["allow_always", "allow_once", "reject_once"].map((kind) => ({ kind, optionId: kind, name: kind }));

const tools = {
  update,
  until,
  write: writeFileSync,
  say: (text) => update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } }),
  async ask(toolCall) {
    send({ id: "ask", method: "session/request_permission", params: { sessionId: "s1", toolCall, options } });
    return (await until("ask")).result.outcome;
  },
};
const handlers = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: { loadSession: true } }),
  "session/new": () => ({ sessionId: "s1" }),
  "session/load": () => tools.say("Replayed.") ?? {},
  "session/set_model": () => ({}),
  async "session/prompt"({ prompt }) {
    const script = new Function(...Object.keys(tools), `return (async () => { ${prompt[0].text.split("\n")[0]} })()`);
    return (await script(...Object.values(tools))) ?? { stopReason: "end_turn" };
  },
};

console.log("A banner, which is no message.");
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", async (line) => {
    appendFileSync("received", `${line}\n`);
    const { id, method, params, ...response } = JSON.parse(line);
    if (id === undefined || method === undefined) return waiting.get(id ?? method)?.(response);
    try {
      send({ id, result: await handlers[method](params) });
    } catch (error) {
      send({ id, error });
    }
  });
