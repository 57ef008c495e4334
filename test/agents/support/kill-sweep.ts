import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runJobs } from "../../../libs/agents/src/test-support/jobs.js";
import { killAtWrite } from "../../support/kill.js";
import { readFile } from "../../support/project.js";
import { createJobs, startJobsCli } from "./build-jobs-cli.js";

/** Kills three jobs, under a limit of one that is granted once more, at each `stride`th write. Returns the number of kills. */
export async function sweep(cli, { when, stride = 1, most = Number.POSITIVE_INFINITY }) {
  const jobs = Object.fromEntries([..."abc"].map((name) => [name, `echo >> starts-${name}; touch out/${name}`]));
  const args = ["jobs", "--answer", "limit=continue", "--json"];
  for (let kills = 0; kills < most; kills += 1) {
    const write = (kills + 1) * stride;
    const root = createJobs(jobs, { limits: { dispatches: 1 } });
    const killed = await startJobsCli(cli, root, args, killAtWrite(write, { when }));
    if (killed.signal !== "SIGKILL") return kills;
    // With its outcome printed, a command is over, and to type it again is to answer again.
    if (killed.stdout !== "") continue;
    const finished = [..."ab"].filter((name) => existsSync(join(root, "out", name)));
    const { document } = await runJobs(root, jobs, { controls: { answers: ["limit=continue"] } });
    expect(document?.text, `write ${write}`).toContain("(2 in this run)");
    for (const name of "ab") expect(existsSync(join(root, "out", name))).toBe(true);
    for (const name of finished) expect(readFile(root, `starts-${name}`)).toBe("\n");
    expect(existsSync(join(root, "starts-c"))).toBe(false);
  }
  return most;
}
