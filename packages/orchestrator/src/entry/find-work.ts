import { statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { GatewrightError } from "@gatewright/artifacts";
import {
  findFoldersOfRef,
  JOURNAL_FOLDER,
  nameFeatureFolder,
  nameReference,
  readText,
} from "@gatewright/artifacts/internal";
import { type FeatureFolder, findFeatureFolder, findProjectRoot, listFeatureFolders } from "@gatewright/artifacts/node";
import { readIssue } from "@gatewright/derive";
import { locate } from "../feature/files.js";
import type { Request } from "../phases/request.js";
import { ENTRIES } from "../workflow/entries.js";
import { openRecords } from "../workflow/records.js";

export interface WorkOptions {
  /** An issue (`#7`, `SHOP-7`, its address), or a feature folder. */
  ref?: string;
  /** A file that holds the issue. With it, the tracker is not read. */
  issue?: string;
  /** The folder to use, where several fit. */
  feature?: string;
  /** What the run is for, in the user's words. */
  prompt?: string;
  cwd?: string;
}

type Source = Omit<Request, "replies">;

export interface FoundWork {
  feature: FeatureFolder;
  /** Reads the issue. A resumed run has it in its journal, and never calls this. */
  readSource(): Promise<Source>;
}

/** Finds the feature's folder, or names a new one. It creates nothing. */
export async function findWork(options: WorkOptions): Promise<FoundWork> {
  const { cwd = process.cwd(), prompt } = options;
  const root = findProjectRoot(cwd);
  const ref = options.ref !== undefined && nameReference(options.ref) !== null ? options.ref : undefined;
  const named = options.feature ?? (ref === undefined ? options.ref : undefined);
  const path = options.issue === undefined ? undefined : resolve(cwd, options.issue);
  const [issueFile, text] = path === undefined ? [] : [relative(root, path), readText(path)];

  let reading: Promise<Source> | undefined;
  const readSource = (): Promise<Source> => {
    reading ??=
      text !== undefined || ref === undefined
        ? Promise.resolve({ ref, issueFile, issueText: text, prompt })
        : readTracker(ref, root, prompt);
    return reading;
  };
  if (named !== undefined && statSync(resolve(cwd, named), { throwIfNoEntry: false })?.isFile()) {
    throw new GatewrightError("usage", `${named} is a file, not an issue or a feature folder.`, {
      hint: `If it holds the issue, write: --issue ${named}`,
    });
  }
  if (named !== undefined) return { feature: findFeatureFolder(named, cwd), readSource };
  if (ref === undefined && text === undefined && prompt === undefined) {
    throw new GatewrightError("usage", "Nothing to run.", {
      hint: "Give an issue such as '#7', --issue FILE, or --prompt TEXT.",
    });
  }

  const key = ref ?? /^[*_\s]*issue[*_:\s]+(#\d+|[a-z][a-z\d]*-\d+)[*_\s]*$/im.exec(text ?? "")?.[1];
  const [found, ...others] = key === undefined ? findFoldersOfFile(root, issueFile) : findFoldersOfRef(root, key);
  if (found !== undefined && others.length > 0) {
    const hint = `Choose one with --feature: ${[found, ...others].map(({ name }) => name).join(", ")}`;
    throw new GatewrightError("ambiguous-feature", `${key ?? issueFile} fits several feature folders.`, { hint });
  }
  if (found !== undefined) return { feature: found, readSource };
  const { issueText } = await readSource();
  const name = nameFeatureFolder(findTitle(issueText ?? prompt ?? ""), key);
  return { feature: { name, path: join(root, ".kairos", name), root }, readSource };
}

async function readTracker(ref: string, root: string, prompt: string | undefined): Promise<Source> {
  const read = await readIssue({ ref, cwd: root });
  if (!read.ok) return { ref, prompt, issueFailure: read.reason };
  const { title, description, labels, epic } = read.value;
  return { ref, prompt, labels, epic, issueText: `# ${title.replaceAll(/\s+/g, " ")}\n\n${description}` };
}

/** An issue file has no reference, so a run of it is known by the file's path, whatever its title is now. */
function findFoldersOfFile(root: string, issueFile: string | undefined): FeatureFolder[] {
  if (issueFile === undefined) return [];
  return listFeatureFolders(root).filter((feature) => {
    const records = openRecords(locate(feature, JOURNAL_FOLDER));
    const isOurs = records.find(ENTRIES.request())?.value.issueFile === issueFile;
    // The same file may hold the next issue once this one is done. Then the title decides.
    return isOurs && records.find(ENTRIES.reported()) === undefined;
  });
}

function findTitle(text: string): string {
  return (/^\uFEFF?#\s+(.+)/m.exec(text) ?? /\S.*/.exec(text))?.at(-1) ?? "";
}
