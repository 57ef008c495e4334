import { expect, test } from "vitest";
import { STORIES, sweep } from "../../orchestrator/support/kill-sweep.js";

test.each(Object.keys(STORIES))("%s: killed every few writes, the same command ends as it would have", async (name) => {
  expect(await sweep(STORIES[name], [3, 5, 8, 13, 4, 21, 6, 34])).toBeGreaterThan(5);
});
