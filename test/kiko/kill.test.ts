import { expect, test } from "vitest";
import { SCENARIOS, sweep } from "./support/kill-sweep.js";

// A sample. test/external/kiko/kill.test.ts kills at every write.
test.each([
  ["a whole run", 33],
  ["an amendment", 7],
  ["a kick-off", 41],
])("killed during %s, the same command ends as it would have", async (name, stride) => {
  expect(await sweep(await SCENARIOS[name](), { stride, most: 2 })).toBeGreaterThan(1);
});
