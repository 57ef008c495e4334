// Who published what stands in the contracts themselves, as comments, because the features' folders are not kept.
import * as z from "zod";

const publicationSchema = z.object({ feature: z.string(), digest: z.string(), changed: z.array(z.string()) });
export type Publication = z.infer<typeof publicationSchema>;

const COMMENT = /^<!-- published (\{.*\}) -->[ \t]*$/gm;

/** Oldest first. A comment that someone has broken is no record. */
export function listPublications(text: string): Publication[] {
  return [...text.matchAll(COMMENT)].flatMap(([, json = ""]) => {
    try {
      return [publicationSchema.parse(JSON.parse(json))];
    } catch {
      return [];
    }
  });
}

/** Above the first section, where no reader takes it for a part of an item. */
export function addPublication(text: string, publication: Publication): string {
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const line = `<!-- published ${JSON.stringify(publication).replaceAll(">", "\\u003e").replaceAll("<", "\\u003c")} -->`;
  const last = [...text.matchAll(COMMENT)].at(-1);
  if (last !== undefined) {
    const at = last.index + last[0].length;
    return text.slice(0, at) + end + line + text.slice(at);
  }
  const at = /(?<=^\uFEFF?)## /m.exec(text)?.index;
  return at === undefined ? `${text}${end}${line}${end}` : text.slice(0, at) + line + end + end + text.slice(at);
}
