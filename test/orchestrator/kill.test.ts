import { expect, test } from "vitest";
import { STORIES, sweep } from "./support/kill-sweep.js";

// A sample. The suite under test/external kills far more often, and in a layered run too.
test("killed again and again, the same command ends as it would have", async () => {
  expect(await sweep(Object.values(STORIES)[0], [83, 97], 3)).toBeGreaterThan(2);
});
