import { GatewrightError } from "@gatewright/artifacts";
import { listContractFiles } from "@gatewright/contracts";
import { type PublishReport, publishFeature } from "@gatewright/lead";
import { loadConfig } from "@gatewright/project";
import { listSome } from "../verify/verification.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";

/** What keeps a feature from having anything to publish, as against a fault that a person can mend. */
const NOTHING_TO_PUBLISH = ["not-closed", "no-architecture"];

/** Offers to put the design into the project's contracts. Returns the files that this changed. */
export function* offerPublishing(flow: Flow): Work<string[]> {
  const { feature, trace, setting } = flow;
  if (flow.skips(ENTRIES.publishOffer())) return [];
  // A mismatch that a person approved at a gate is no more true than an accepted gap.
  const gaps = (trace.verification?.design?.mismatches ?? []).map((line) => line.split(": ")[0] ?? line);
  const publish = async (dryRun: boolean): Promise<PublishReport | null> => {
    try {
      return await publishFeature({ feature: feature.path, gaps, dryRun });
    } catch (error) {
      if (!(error instanceof GatewrightError)) throw error;
      const hint = `Then run: gatewright lead publish ${feature.name}`;
      if (!NOTHING_TO_PUBLISH.includes(error.code))
        setting.notify(`Not published. ${error.message}\n${error.hint} ${hint}`);
      return null;
    }
  };
  const lines = yield* flow.once(ENTRIES.publishOffer(), "See what the design changes in the contracts", async () => {
    const { contracts, added = [], changed = [], removed = [] } = (await publish(true)) ?? {};
    const changes = Object.entries({ added, changed, removed }).flatMap(([word, names]) =>
      names.map((name) => `${word} ${name}`),
    );
    return changes.length === 0
      ? []
      : [`Publish this design to ${contracts}, so that later changes are checked against it?`, ...listSome(changes)];
  });
  if (lines.length === 0) return [];
  const { option } = yield* flow.ask({
    id: "publish",
    key: "publish",
    text: lines.join("\n"),
    options: [
      { id: "yes", description: "Write these changes" },
      { id: "no", description: "Leave the contracts as they are" },
    ],
    recommended: "yes",
  });
  flow.log("publish", { choice: option });
  if (option === "no") return [];
  return yield* flow.once(ENTRIES.published(), "Publish the design", async () =>
    (await publish(false)) === null ? [] : listContractFiles(loadConfig(feature.root)),
  );
}
