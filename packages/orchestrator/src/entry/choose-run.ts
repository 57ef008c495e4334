// Whether a command goes on with a run, starts another, or has nothing to do.
import type { ArtifactData } from "@gatewright/artifacts";
import { AREAS, readIntent } from "@gatewright/derive/internal";
import { maskKnownSecrets } from "@gatewright/project";
import { ENTRIES } from "../workflow/entries.js";
import type { Records } from "../workflow/records.js";

export interface RunChoice {
  /** `follow-up` covers the areas that the last run left out. `new` archives that run. */
  kind: "first" | "resume" | "follow-up" | "new" | "none";
  /** The prompt, unless an earlier command has given it. */
  newPrompt: string | undefined;
  earlierPrompts: string[];
  /** What `--answer new-run=` takes. It names the run, so the same command again starts no further one. */
  nextRun: number;
}

export function chooseRun(
  latest: Records,
  settings: ArtifactData<"run"> | null,
  { prompt = "", answers = [] }: { prompt?: string; answers?: string[] },
): RunChoice {
  const earlier = latest.find(ENTRIES.request())?.value;
  const earlierPrompts = [
    ...(earlier?.earlierPrompts ?? []),
    ...(latest.find(ENTRIES.ignoredPrompts())?.value ?? []),
    ...(earlier?.prompt ? [earlier.prompt] : []),
  ];
  const isKnown = earlierPrompts.some((each) => maskKnownSecrets(each) === maskKnownSecrets(prompt));
  const newPrompt = prompt.trim() === "" || isKnown ? undefined : prompt;
  const nextRun = (settings?.run ?? 1) + 1;
  const choose = (kind: RunChoice["kind"]): RunChoice => ({ kind, newPrompt, earlierPrompts, nextRun });

  const saysComplete = settings?.runStatus === "complete";
  const isReported = earlier === undefined ? saysComplete : latest.find(ENTRIES.reported()) !== undefined;
  // Only a closing question is left, or the one that offers a follow-up.
  const isBetweenRuns =
    latest.find(ENTRIES.booksClosed()) !== undefined ||
    (earlier?.isFollowUp === true && latest.find(ENTRIES.earlierRunKept()) === undefined);
  const remaining = saysComplete ? AREAS.filter((area) => !(settings.areas ?? AREAS).includes(area)) : [];

  if (isReported || isBetweenRuns) {
    if (answers.some((answer) => answer.replaceAll(" ", "").toLowerCase() === `new-run=${nextRun}`))
      return choose("new");
    // After an analysis, a prompt is about building it. After a build, it is new work unless it asks for what is left.
    const wanted = readIntent(prompt).areas ?? AREAS;
    const goesOn = remaining.includes("development") || wanted.every((area) => remaining.includes(area));
    if (newPrompt !== undefined) return choose(goesOn ? "follow-up" : "new");
  }
  if (isReported && saysComplete) return choose(remaining.length > 0 ? "follow-up" : "none");
  return choose(earlier === undefined ? "first" : "resume");
}
