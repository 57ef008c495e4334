// The two sweeps are the suite's longest, so each has a file and a worker of its own.
import { expect, test } from "vitest";
import { SCENARIOS, sweep } from "../../kiko/support/kill-sweep.js";

test.each(Object.keys(SCENARIOS))(
  "%s: killed after each write in turn, the same command ends as it would have",
  async (name) => {
    expect(await sweep(await SCENARIOS[name](), { when: "after" })).toBeGreaterThan(10);
  },
);
