// A second run on a finished folder. The first one's files move to `runs/`, and the ledger goes on.
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import {
  cutSections,
  editFile,
  FILES,
  listArchivedRuns,
  readText,
  readTextIfExists,
} from "@gatewright/artifacts/internal";
import { type FeatureFolder, writeFileAtomically } from "@gatewright/artifacts/node";
import { isUsable, locate, readArtifact, toProjectPath } from "../feature/files.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { openNextRun } from "./follow-up.js";
import { readSlicePlan } from "./slices.js";

/** They are about the issue, not about one run. */
const STAYING: string[] = [FILES.tracking, FILES.context, FILES.triage];
const RUN_SECTIONS = /^(?:issuealignment|phases|fileschanged|runsummary|openquestions|openconstraints|acceptedrisks)$/;

/** `hasNewWork` says whether a prompt asks for something that the requirements may lack. */
export function* archiveRun(flow: Flow, hasNewWork: boolean): Work<void> {
  const { feature } = flow;
  const { folder, files, number, hasSlices } = flow.observe(ENTRIES.archive(), () => {
    const last = Number(/\d+$/.exec(listArchivedRuns(feature.path).at(-1) ?? "0")?.[0]);
    const entries = readdirSync(feature.path, { withFileTypes: true });
    return {
      folder: `runs/run-${last + 1}`,
      files: entries
        .filter((each) => each.isFile() && !each.name.startsWith(".") && !STAYING.includes(each.name))
        .map(({ name }) => name),
      number: Math.max(last + 1, readArtifact(feature, FILES.run, "run")?.run ?? 1),
      hasSlices: readSlicePlan(feature) !== null,
    };
  });
  const archived = (file: string): string => locate(feature, `${folder}/${file}`);

  yield* flow.once(ENTRIES.archived(), "Archive the finished run", () => {
    mkdirSync(archived(""), { recursive: true });
    const copies = { "run.md": FILES.run, [FILES.tracking]: FILES.tracking };
    for (const [name, file] of Object.entries(copies))
      if (existsSync(locate(feature, file))) copyFileSync(locate(feature, file), archived(name));
    for (const file of files.filter((each) => existsSync(locate(feature, each)))) {
      // The slices must outlive the run. Left in place, the file counts as the earlier run's, and is written again.
      if (file === FILES.requirements && hasSlices && hasNewWork) copyFileSync(locate(feature, file), archived(file));
      else renameSync(locate(feature, file), archived(file));
    }
  });
  yield* flow.once(ENTRIES.nextRunOpened(), "Open the next run", async () => {
    if (hasSlices && !hasNewWork)
      writeFileAtomically(locate(feature, FILES.requirements), readText(archived(FILES.requirements)));
    if (existsSync(locate(feature, FILES.tracking)))
      await editFile(
        locate(feature, FILES.tracking),
        (text) => cutSections(text ?? "", RUN_SECTIONS, FILES.tracking).rest,
      );
    const earlierRuns = listArchivedRuns(feature.path).map((run) => run.replace("runs/", ""));
    await openNextRun(feature, { run: number + 1, earlierRuns, scope: "" });
    flow.setting.notify(`The finished run is archived in ${toProjectPath(feature, folder)}/.`);
  });
  flow.log(`run ${number + 1}`, { note: `the earlier run is in ${folder}` });
}

/** What an agent may want to read of the earlier runs, from the project root. */
export function listArchivedInputs(feature: FeatureFolder): string[] {
  return listArchivedRuns(feature.path)
    .flatMap((run) => [FILES.requirements, FILES.architecture, FILES.implementation].map((file) => `${run}/${file}`))
    .filter((file) => existsSync(locate(feature, file)))
    .map((file) => toProjectPath(feature, file));
}

interface EarlierCriteria {
  texts: Map<string, string>;
  highest: number;
  slices: string[];
}

/** Tests cite the criteria by id, so an id must mean in every run what it meant in the first. */
export function readEarlierCriteria(feature: FeatureFolder): EarlierCriteria {
  const runs = listArchivedRuns(feature.path);
  const versions = runs
    .map((run) => `${run}/${FILES.requirements}`)
    .flatMap((file) => (isUsable(feature, file) && readArtifact(feature, file, "requirements")) || []);
  const texts = new Map(versions.flatMap(({ criteria }) => criteria.map(({ id, text }) => [id, text] as const)));
  // After a clean-up, only the tracking file still has the ids.
  const tracked = runs.flatMap(
    (run) => readTextIfExists(locate(feature, `${run}/${FILES.tracking}`))?.match(/(?<=^\| )AC-\d+/gm) ?? [],
  );
  const highest = [...texts.keys(), ...tracked].reduce((most, id) => Math.max(most, toNumber(id)), 0);
  return { texts, highest, slices: versions.at(-1)?.slices.map(({ id }) => id) ?? [] };
}

export function findRenumbering(feature: FeatureFolder): string | null {
  const { texts, highest, slices } = readEarlierCriteria(feature);
  if (highest === 0) return null;
  const requirements = readArtifact(feature, FILES.requirements, "requirements");
  const earlierIds = new Map([...texts].map(([id, text]) => [text, id]));
  const faults = (requirements?.criteria ?? []).flatMap(({ id, text }) => {
    if (texts.get(id) === text) return [];
    if (earlierIds.has(text)) return `${id} was ${earlierIds.get(text)} in an earlier run. Keep that id.`;
    if (toNumber(id) > highest || isRewording(texts.get(id) ?? "", text)) return [];
    return `${id} meant something else in an earlier run. Number new criteria from AC-${highest + 1}.`;
  });
  const lost = slices.filter((id) => !requirements?.slices.some((slice) => slice.id === id));
  return (
    [...faults, ...(lost.length > 0 && slices.length > 1 ? [`Keep the slices ${lost.join(", ")}.`] : [])].join("\n") ||
    null
  );
}

/** At least half of the shorter one's longer words are in the other. */
function isRewording(before: string, after: string): boolean {
  const split = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu));
  const [old, next] = [split(before), split(after)];
  const shared = [...old].filter((word) => next.has(word)).length;
  return shared > 0 && shared * 2 >= Math.min(old.size, next.size);
}

function toNumber(id: string): number {
  return Number(id.slice("AC-".length));
}
