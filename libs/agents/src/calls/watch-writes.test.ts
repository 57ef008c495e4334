import { afterEach, expect, test, vi } from "vitest";
import { createFolder, createRepo, writeFiles } from "../../../../test/support/project.js";
import { listWritesBeside, watchWrites } from "./watch-writes.js";

afterEach(() => vi.useRealTimers());

const tool = (state) => ({ type: "tool", id: "1", state });
/** Files get the real time, so the clock is set around it. */
const setClock = (start, seconds) => vi.setSystemTime(start + seconds * 1000);

/** The owner's one tool runs between these seconds, and the other's from -100 to 100. The file changes at 0. */
async function listBlamed(root, ownerTool) {
  const start = Date.now();
  vi.useFakeTimers({ toFake: ["Date"] });
  setClock(start, -300);
  const [owner, other] = [watchWrites(root), watchWrites(root)];
  const events = [
    [-100, () => other.take(tool("started"))],
    [0, () => writeFiles(root, { "src/app.js": "changed" })],
    [100, () => other.take(tool("ended"))],
    ...ownerTool.map((second, index) => [second, () => owner.take(tool(index === 0 ? "started" : "ended"))]),
  ];
  for (const [second, act] of events.sort(([a], [b]) => a - b)) {
    setClock(start, second);
    act();
  }
  setClock(start, 300);
  const blamed = listWritesBeside([await other.close()], [await owner.close()]);
  return blamed.filter((path) => path.startsWith("src/"));
}

test.each([
  ["before its owner's first tool", [200, 210], ["src/app.js"]],
  ["after its owner's last tool", [-210, -200], ["src/app.js"]],
  ["during a tool of its owner's", [-90, 90], []],
  ["during a tool that never ends", [-90], []],
  ["beside an owner that announces no tool", [], []],
])("a change during another's command, %s", async (_, ownerTool, blamed) => {
  expect(await listBlamed(createRepo({ "src/app.js": "" }), ownerTool)).toEqual(blamed);
});

test("a new file is seen, also outside a repository", async () => {
  expect(await listBlamed(createFolder(), [200, 210])).toEqual(["src/app.js"]);
});
