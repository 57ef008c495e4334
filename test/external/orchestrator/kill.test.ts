import { expect, test } from "vitest";
import { STORIES, sweep } from "../../orchestrator/support/kill-sweep.js";

const GAPS = [3, 5, 8, 13, 4, 21, 6, 34];

test.each(Object.keys(STORIES))("%s: killed every few writes, the same command ends as it would have", async (name) => {
  // One gap must outlast the longest step, which is begun anew: copying the layers' folders, a write for each file.
  expect(await sweep(STORIES[name], [...GAPS, ...GAPS, 89])).toBeGreaterThan(5);
});
