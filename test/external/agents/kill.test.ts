import { expect, test } from "vitest";
import { buildJobsCli } from "../../agents/support/build-jobs-cli.js";
import { sweep } from "../../agents/support/kill-sweep.js";

const cli = await buildJobsCli();

test.each(["after", "before"])(
  "killed %s each write in turn, the same command repeats no finished call and spends no answer twice",
  async (when) => {
    expect(await sweep(cli, { when })).toBeGreaterThan(15);
  },
);
