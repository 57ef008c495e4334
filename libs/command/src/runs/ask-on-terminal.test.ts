import { getEventListeners } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { askOnTerminal } from "./ask-on-terminal.js";

test("a question leaves no listener on the run's signal, and that signal still ends one", async () => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => vi.restoreAllMocks());
  const run = new AbortController();
  const asked = askOnTerminal({ id: "plan", text: "", options: [{ id: "approve", description: "" }] }, run.signal);
  expect(getEventListeners(run.signal, "abort")).toEqual([]);
  run.abort();
  expect(await asked).toBeUndefined();
});
