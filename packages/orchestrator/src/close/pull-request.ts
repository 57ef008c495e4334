import { basename } from "node:path";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import { deriveConfigSchema, findBase } from "@gatewright/derive/internal";
import { GatewrightError, git, isEnvFile, isEnvSample, loadConfig, tryGit } from "@gatewright/project";
import { describeFeature } from "../report/describe-feature.js";
import { listSome } from "../verify/verification.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

type Offer = NonNullable<Value<"pullRequestOffer">>;

/** Offers to commit the run's files, push them, and open a pull request with the report. */
export function* offerPullRequest(flow: Flow, published: string[]): Work<void> {
  const { feature, trace, history, setting } = flow;
  if (flow.skips(ENTRIES.pullRequestOffer())) return;
  const own = [...trace.changedFiles, ...trace.editedFiles, ...published];
  const offer = yield* flow.once(ENTRIES.pullRequestOffer(), "See whether a pull request can be opened", () =>
    planRequest(feature, own),
  );
  if (offer === null) return;

  // Whoever answered ahead meant the run's work, not what else came to lie in the project.
  const mustBeShown = offer.files.some(
    (file) =>
      !(trace.changedFiles.has(file) || published.includes(file)) ||
      (isEnvFile(basename(file)) && !isEnvSample(basename(file))),
  );
  let problem: string | null = null;
  for (let attempt = 1; ; attempt += 1) {
    const { option } = yield* flow.ask({
      id: "pr",
      key: `pr ${attempt}`,
      text: [...(problem === null ? [] : [problem]), ...describeOffer(offer)].join("\n"),
      options: [
        { id: "yes", description: "Push it, and open or update the request", covers: offer.files, mustBeShown },
        { id: "no", description: "Leave everything here" },
      ],
      recommended: "no",
    });
    if (option === "no") return flow.log("pull request", { choice: option });
    const result: Value<"pullRequest"> = yield* flow.once(
      ENTRIES.pullRequest(undefined, attempt),
      "Open the pull request",
      async () => {
        const refusal = await commitWork(feature, offer);
        if (refusal !== null) return { problem: refusal };
        const { openPullRequest } = await import("@gatewright/report/pull-request");
        const report = await describeFeature(feature, {
          verification: trace.verification,
          calls: history.calls,
          openPhase: null,
        });
        const opened = await openPullRequest(
          { root: feature.root, path: feature.root, ...offer },
          report,
          setting.notify,
        );
        if ("url" in opened) setting.notify(`Pull request: ${opened.url}`);
        return opened;
      },
    );
    if ("url" in result) return flow.log("pull request", { choice: option, note: result.url });
    problem = result.problem;
  }
}

/** Null without a remote on GitHub or GitLab, or with nothing to merge. */
async function planRequest({ root, name }: FeatureFolder, own: string[]): Promise<Offer | null> {
  if ((await tryGit(root, ["remote"])).stdout === "") return null;
  const found = await findBase(root, loadConfig(root).section("derive", deriveConfigSchema).base);
  if (found === null) return null;
  const base = (await git(root, ["rev-parse", "--abbrev-ref", found.branch])).replace(/^origin\//, "");
  const current = await git(root, ["branch", "--show-current"]);
  const isNew = current === "" || current === base;
  const branch = isNew ? name.replaceAll(/[^\p{L}\p{N}_-]+/gu, "-") : current;
  const { findDestination } = await import("@gatewright/report/pull-request");
  const destination = await findDestination({ root, path: root, branch, base });
  const dirty = await listDirty(root);
  const files = [...new Set(own)].filter((file) => dirty.has(file)).sort();
  const isAhead = (await git(root, ["rev-parse", "HEAD"])) !== found.commit;
  if (destination === null || (files.length === 0 && !isAhead)) return null;
  const { host, repository } = destination.place.source;
  return { branch, base, isNew, files, remote: `${host}/${repository}` };
}

function describeOffer({ branch, base, isNew, files, remote }: Offer): string[] {
  return [
    `Push ${isNew ? "a new branch " : ""}${branch} to ${remote}, and open a pull request into ${base} with the run's report?`,
    // Every file, since a commit takes in none that the question did not name.
    ...(files.length === 0 ? [] : ["These files are committed first:", ...listSome(files, files.length)]),
  ];
}

/** Safe to repeat. Returns what stood in the way, or null. */
async function commitWork({ root, name }: FeatureFolder, { branch, isNew, files }: Offer): Promise<string | null> {
  try {
    const current = await git(root, ["branch", "--show-current"]);
    if (current !== branch && !isNew) return `The work was on ${branch}, which is no longer checked out.`;
    if (current !== branch) await git(root, ["switch", "--quiet", "--create", branch]);
    const dirty = await listDirty(root);
    const input = files.filter((file) => dirty.has(file)).join("\0");
    if (input === "") return null;
    const paths = ["--pathspec-from-file=-", "--pathspec-file-nul"];
    await git(root, ["update-index", "--add", "--remove", "-z", "--stdin"], { input: `${input}\0` });
    // `--only` leaves out whatever else someone has staged.
    await git(root, ["--literal-pathspecs", "commit", "--quiet", "--only", "--message", name, ...paths], { input });
    return null;
  } catch (error) {
    if (error instanceof GatewrightError) return `Nothing was pushed. ${error.message}`;
    throw error;
  }
}

async function listDirty(root: string): Promise<Set<string>> {
  const lists = [
    await git(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", "HEAD", "--"]),
    await git(root, ["ls-files", "--others", "--exclude-standard", "-z"]),
  ];
  return new Set(lists.flatMap((list) => list.split("\0")));
}
