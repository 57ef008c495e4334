// An approved QA plan goes to its tester: as a comment on the issue, or as a file that a comment points to.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { editSection, FILES } from "@gatewright/artifacts/internal";
import { attachFile, postComment, postEpicComment } from "@gatewright/derive/internal";
import { loadKairosSettings, maskSecrets, parseProjectFolder, writeFileAtomically } from "@gatewright/project";
import { writeGenerated } from "../books/generated-file.js";
import { readArtifact, toProjectPath } from "../feature/files.js";
import { ENTRIES } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, RUN } from "../workflow/keys.js";
import { isRetired, selectCases, updateCatalogue } from "./catalogue.js";
import { extractPlan, QA_HEADING, readCore } from "./extract.js";

const QA = at(RUN, "qa");
const SUGGESTED_FOLDER = "docs/qa-plans";
/** Jira takes 32,767 characters in a comment, and the others more. */
const MAX_COMMENT_LENGTH = 30_000;

/** For the gate. */
export function describeDelivery(flow: Flow, areas: string[]): string[] {
  const { route } = prepare(flow, areas);
  const ref = flow.trace.pipeline?.issue.ref;
  const epic = flow.trace.pipeline?.epic;
  const told = `, and says so on ${ref}${epic ? ` and on its epic ${epic.key}` : ""}. On GitLab it is attached too`;
  if (route === "file") return [`Approving writes the plan into the project's QA folder${ref ? told : ""}.`];
  return route === "comment" && ref ? [`Approving posts the plan on ${ref}.`] : [];
}

export function* deliverPlan(flow: Flow, areas: string[]): Work<void> {
  const { feature, notify } = flow.setting;
  if (flow.skips(ENTRIES.qaExtract())) return;
  const { route, core, body } = flow.observe(ENTRIES.qaExtract(), () => prepare(flow, areas));
  yield* flow.once(ENTRIES.catalogueUpdated(), "Update the regression catalogue", async () => {
    const plan = readArtifact(feature, FILES.qaPlan, "qa-plan");
    if (plan !== null) await updateCatalogue(feature, plan, areas);
  });
  if (route === "none") return;

  const folder = route === "file" ? yield* chooseFolder(flow) : null;
  const path = folder === null ? null : `${folder}/${nameFile(flow)}.md`;
  const comment = `${QA_HEADING}\n\n${path === null ? body : `${core}\n\nThe whole plan is in \`${path}\`.`}\n`;
  yield* flow.once(ENTRIES.qaWritten(), "Write the tester's plan", async () => {
    await writeGenerated(flow, toProjectPath(feature, FILES.qaFile), () => `${QA_HEADING}\n\n${body}\n`);
    await writeGenerated(flow, toProjectPath(feature, FILES.qaComment), () => comment);
    if (path === null) return;
    // An epic's file has a section for each feature. So has a feature's own file for each of its runs.
    const { run } = readArtifact(feature, FILES.run, "run") ?? {};
    const title = (run ?? 1) > 1 ? `${feature.name}, run ${run}` : feature.name;
    await writeGenerated(flow, path, (text) =>
      editSection(text || `# QA Test Plan — ${nameFile(flow)}\n`, title, () => body, path),
    );
    notify(`The QA plan is in ${path}.`);
  });

  const ref = flow.trace.pipeline?.issue.ref ?? null;
  const entry = ENTRIES.qaPosted();
  const wasCutShort = flow.setting.records.wasCutShort(entry);
  const verdict = yield* flow.once(entry, "Post the QA plan", async () => {
    const paste = `The text to paste is in ${toProjectPath(feature, FILES.qaComment)}.`;
    // A comment cannot be posted so that a repeat does no harm.
    if (wasCutShort) return report(flow, "unknown", `The QA plan may or may not have reached ${ref}. ${paste}`);
    if (ref === null)
      return report(flow, "not posted", path === null ? `No issue was named for the QA plan. ${paste}` : "");
    const link = path === null ? "" : await attachPlan(flow, ref, body);
    const posted = await postComment(feature.root, ref, comment + link);
    if (posted.ok && path !== null)
      await tellEpic(flow, ref, `${QA_HEADING}\n\nThe plan for ${ref} is now in \`${path}\`.\n`);
    return posted.ok
      ? report(flow, "posted", `The QA plan is posted on ${ref}.`)
      : report(flow, "not posted", `The QA plan was not posted: ${posted.reason}. ${paste}`);
  });
  flow.log("QA delivery", { verdict, note: path ?? "" });
}

/** The project's file is not committed yet, so a tester could not open it. Returns the comment's last line, if any. */
async function attachPlan({ setting }: Flow, ref: string, body: string): Promise<string> {
  const file = join(setting.journalFolder, "qa-plan.md");
  writeFileAtomically(file, `${QA_HEADING}\n\n${body}\n`);
  const attached = await attachFile(setting.feature.root, ref, file);
  if (!attached.ok) setting.notify(`The QA plan was not attached: ${attached.reason}.`);
  return attached.ok && attached.value !== null ? `\nAttached: ${attached.value}\n` : "";
}

async function tellEpic({ setting, trace }: Flow, ref: string, text: string): Promise<void> {
  const epic = trace.pipeline?.epic;
  if (!epic) return;
  const posted = await postEpicComment(setting.feature.root, ref, epic, text);
  if (!posted.ok) setting.notify(`The epic ${epic.key} got no comment: ${posted.reason}.`);
}

function report({ setting }: Flow, verdict: string, message: string): string {
  if (message !== "") setting.notify(message);
  return verdict;
}

function prepare(
  { feature, trace }: Flow,
  areas: string[],
): { route: "comment" | "file" | "none"; core: string; body: string } {
  const plan = readArtifact(feature, FILES.qaPlan, "qa-plan");
  if (plan === null || (plan.delivery ?? "none") === "none") return { route: "none", core: "", body: "" };
  const body = maskSecrets(
    extractPlan(
      plan,
      selectCases(feature, areas).filter((row) => !isRetired(plan, row)),
    ),
  );
  const isFile = plan.delivery === "file" || Boolean(trace.pipeline?.epic) || body.length > MAX_COMMENT_LENGTH;
  return { route: isFile ? "file" : "comment", core: maskSecrets(readCore(plan)), body };
}

function nameFile({ feature, trace }: Flow): string {
  const key = trace.pipeline?.epic?.key;
  return key === undefined ? feature.name : key.replace(/^[&#]?(\d+)$/, "epic-$1").replaceAll(/[^\w-]+/g, "-");
}

/** Asked once for a project. */
function* chooseFolder(flow: Flow): Work<string> {
  const { feature } = flow;
  const configured = flow.observe(ENTRIES.qaFolder(QA), () =>
    keepInside(feature.root, loadKairosSettings(feature.root).qaDir().value),
  );
  if (configured !== null) return configured;
  for (let round = 1; ; round += 1) {
    const key = at(QA, round);
    const { text = SUGGESTED_FOLDER } = yield* flow.ask({
      id: "qa-dir",
      key,
      text: `${round > 1 ? "That is no folder inside the project. " : ""}Where does this project keep its QA plans?`,
      options: [
        { id: "default", description: `In ${SUGGESTED_FOLDER}/` },
        { id: "folder", description: "Somewhere else", input: { label: "a folder, from the project root" } },
      ],
      recommended: "default",
    });
    const folder = yield* flow.once(ENTRIES.qaFolder(key), "Remember the QA folder", () => {
      const chosen = keepInside(feature.root, parseProjectFolder(text) ?? null);
      if (chosen !== null) writeFileAtomically(join(feature.root, ".kairos/.qa-dir"), `${chosen}\n`);
      return chosen;
    });
    if (folder !== null) return folder;
  }
}

/** A link on the way may lead out of the project. */
function keepInside(root: string, folder: string | null): string | null {
  if (folder === null) return null;
  let existing = join(root, folder);
  while (!existsSync(existing)) existing = dirname(existing);
  return relative(realpathSync(root), realpathSync(existing)).startsWith("..") ? null : folder;
}
