import { expect, test } from "vitest";
import { SCENARIOS, sweep } from "../../kiko/support/kill-sweep.js";

test.each(Object.keys(SCENARIOS))(
  "%s: killed before each write in turn, the same command ends as it would have",
  async (name) => {
    expect(await sweep(await SCENARIOS[name](), { when: "before" })).toBeGreaterThan(10);
  },
);
