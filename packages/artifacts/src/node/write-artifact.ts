import { createHash } from "node:crypto";
import * as z from "zod";
import { toKindName } from "../document/format.js";
import { detectKind } from "../document/parse.js";
import { renderArtifact } from "../document/render.js";
import { updateArtifact } from "../document/update.js";
import { formatPath } from "../equality.js";
import { GatewrightError } from "../error.js";
import type { ArtifactInput, KindName } from "../kinds/index.js";
import { Clash, mergeData } from "../merge.js";
import { unpackBase } from "./base.js";
import { type EditResult, editFile } from "./edit-file.js";
import { writeFileAtomically } from "./write-atomically.js";

const documentSchema = z.object({
  artifactKind: z.string(),
  data: z.record(z.string(), z.unknown()),
  base: z.string().optional(),
});

/**
 * Takes what `artifacts parse --json` printed. A file that exists gets the edits made to the data since.
 * Where those cannot be told, it gets the whole data, and `backup` names the copy of what it held.
 */
export async function writeArtifact(
  document: unknown,
  file?: string,
  options: { dryRun?: boolean } = {},
): Promise<EditResult & { kind: KindName; backup: string | null }> {
  const { data: checked } = documentSchema.safeParse(document);
  if (checked === undefined) {
    throw new GatewrightError(
      "invalid-data",
      "Expected the document of `artifacts parse --json`, with artifactKind and data.",
      {
        hint: "A jq filter must keep the whole document, such as: jq '.data.status = \"ready\"'",
      },
    );
  }
  const kind = toKindName(checked.artifactKind);
  const data = checked.data as ArtifactInput<KindName>;
  if (file === undefined) return { kind, text: renderArtifact(kind, data), changed: true, backup: null };

  let backup: string | null = null;
  const splice = (text: string | null): string => {
    const own = detectKind(text ?? "", file);
    if (own !== null && own !== kind) {
      throw new GatewrightError("wrong-kind", `${file} is ${own}, and the document is ${kind}. Nothing was written.`);
    }
    if (text === null) return renderArtifact(kind, data);
    const base = checked.base === undefined ? undefined : unpackBase(checked.base, file);
    const next = updateArtifact(text, kind, (now) => (base === undefined ? data : merge(base, data, now, file)), {
      file,
    });
    if (base === undefined && next !== text) {
      backup = `${file}.${createHash("sha256").update(text).digest("hex").slice(0, 8)}.bak`;
      if (!options.dryRun) writeFileAtomically(backup, text);
    }
    return next;
  };
  const result = await editFile(file, splice, options);
  return { kind, ...result, backup };
}

function merge(base: unknown, edited: unknown, current: unknown, file: string): ArtifactInput<KindName> {
  try {
    return mergeData(base, edited, current) as ArtifactInput<KindName>;
  } catch (error) {
    if (!(error instanceof Clash)) throw error;
    const place = formatPath(["data", ...error.path]);
    throw new GatewrightError(
      "edit-conflict",
      `${file}: you changed ${place}, and so did someone else after your parse.`,
      {
        hint: "Nothing was written. Parse the file again, and repeat your edit.",
      },
    );
  }
}
