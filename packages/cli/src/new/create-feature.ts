import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GatewrightError, newArtifact } from "@gatewright/artifacts";
import {
  escapeInline,
  FILES,
  findFoldersOfRef,
  nameFeatureFolder,
  nameReference,
} from "@gatewright/artifacts/internal";
import { findProjectRoot } from "@gatewright/artifacts/node";
import * as z from "zod";

export interface NewFeatureOptions {
  title: string;
  /** The issue that the feature is for: `#7`, `SHOP-7` or its address. */
  ref?: string;
  cwd?: string;
  dryRun?: boolean;
}

export const newFeatureSchema = z.object({
  kind: z.literal("new-feature"),
  feature: z.string(),
  /** From the project root, like the files. */
  path: z.string(),
  /** False when the feature has a folder already. Only an import writes to it then. */
  created: z.boolean(),
  files: z.array(z.string()),
  dryRun: z.boolean(),
  /** With `--from`. */
  imported: z
    .object({
      format: z.enum(["spec-kit", "openspec", "kiro"]),
      source: z.string(),
      criteria: z.array(z.object({ id: z.string(), text: z.string() })),
      endpoints: z.int(),
      tables: z.int(),
      /** What could not be carried over. Files count from `source`. */
      leftOut: z.array(z.object({ file: z.string(), line: z.int().nullable(), reason: z.string() })),
    })
    .optional(),
});
export type NewFeature = z.infer<typeof newFeatureSchema>;

/** Starts a feature folder with skeletons. A folder that is in use gets none: a run would take them for finished phases. */
export function createFeature({ title: typed, ref, cwd, dryRun = false }: NewFeatureOptions): NewFeature {
  const title = typed.trim().replaceAll(/\s+/g, " ");
  const root = findProjectRoot(cwd);
  const { feature, path, isEmpty: created } = chooseFolder(root, title, ref);
  const files = created ? Object.entries(renderSkeletons(title)) : [];
  for (const [name, text] of dryRun ? [] : files) {
    mkdirSync(dirname(join(root, path, name)), { recursive: true });
    writeFileSync(join(root, path, name), text, { flag: "wx" });
  }
  return { kind: "new-feature", feature, path, created, files: files.map(([name]) => `${path}/${name}`), dryRun };
}

export function chooseFolder(
  root: string,
  title: string,
  ref: string | undefined,
): { feature: string; path: string; isEmpty: boolean } {
  if (!/[\p{L}\p{N}]/u.test(title)) {
    throw new GatewrightError("usage", "The title needs a word.", { hint: "For example: gatewright new 'Lend tools'" });
  }
  const feature = findFolderOfRef(root, ref) ?? nameFeatureFolder(title, ref);
  const path = `.kairos/${feature}`;
  return { feature, path, isEmpty: !existsSync(join(root, path)) || readdirSync(join(root, path)).length === 0 };
}

function findFolderOfRef(root: string, ref: string | undefined): string | undefined {
  if (ref === undefined) return undefined;
  if (nameReference(ref) === null) {
    throw new GatewrightError("usage", `"${ref}" is no issue reference.`, {
      hint: "Give a number such as '#7', a key such as SHOP-7, or the issue's address.",
    });
  }
  const names = findFoldersOfRef(root, ref).map(({ name }) => name);
  if (names.length <= 1) return names[0];
  throw new GatewrightError("ambiguous-feature", `${ref} has several feature folders already.`, {
    hint: `Go on in one of: ${names.join(", ")}`,
  });
}

function renderSkeletons(title: string): Record<string, string> {
  const text = escapeInline(title);
  return {
    [FILES.requirements]: newArtifact("requirements", { title: `Requirements: ${text}` }),
    [FILES.architecture]: newArtifact("architecture", { title: `Architecture: ${text}` }),
    [FILES.constraints]: newArtifact("constraints"),
    [FILES.decisions]: newArtifact("decisions"),
    [FILES.questions]: newArtifact("open-questions"),
  };
}
