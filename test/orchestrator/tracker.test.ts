// `run REF` against a stand-in for glab. test/external holds the tracker calls against the real one.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createFolder, readFile, writeFiles } from "../support/project.js";
import { createSmallFix } from "./support/stories.js";

const GLAB = `#!/bin/sh
if [ "$2" = view ]; then exec cat "$(dirname "$0")/issue.json"; fi
echo "$@" >> "$(dirname "$0")/writes"
`;

test("an issue is read once it can be, gets its size label, and keeps a correction", async () => {
  const project = createSmallFix({ config: "tracker:\n  use: gitlab\n" });
  const bin = createFolder({ glab: GLAB });
  chmodSync(join(bin, "glab"), 0o755);
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  const run = (...answers) => project.call(["run", "#9"], answers);
  expect(await run()).toMatchObject({ id: "issue-unreadable" });

  const issue = { title: "Lost packets", description: "Kale vanishes.", labels: ["bug", "size:L"] };
  writeFiles(bin, { "issue.json": JSON.stringify(issue) });
  const answers = ["areas=all-areas", "triage=skip-bug-triage", "start=change: skip code-reviewer", "start=start"];
  expect(await run(...answers)).toMatchObject({ id: "write-back", feature: "issue-9_lost-packets" });
  expect(await run("write-back=save")).toMatchObject({
    id: "implementation",
    text: expect.stringContaining("no reviewer"),
  });
  expect(readFile(bin, "writes")).toBe(
    "issue update 9 --label size:XS --unlabel size:L\nissue update 9 --description Kale vanishes.\n\n## KAIROS Pipeline\n\nSkip: code-reviewer-agent\n\n",
  );
  expect(project.calls()[0].prompt).toContain("> Kale vanishes.");
  expect(readFile(project.root, ".kairos/issue-9_lost-packets/_tracking.md")).toContain(
    "start gate | — | change: skip code-reviewer",
  );
});
