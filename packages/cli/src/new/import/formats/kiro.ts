import type { Requirement, SpecFormat } from "../spec-format.js";
import { listAncestors, type SpecSection } from "../spec-sections.js";

const FILE = /^(requirements|bugfix)\.md$/i;
// Headings get translated: `Requirement 2`, `需求 2：…`, `2. Sign in`.
const NUMBERED_HEADING = /^[^\d:：]{0,30}?(\d+(?:\.\d+)*)(?![\d.]*\d)(?!\p{Ll})/u;
const OWN_NUMBER = /^[*_]*(\d+(?:\.\d+)+)\.?[*_]*:?\s+/;

export const kiro: SpecFormat = {
  name: "kiro",
  sign: "requirements.md (Kiro)",
  matches: ({ files }) => files.some((file) => FILE.test(file)),
  requirementFiles: FILE,
  designFiles: /^design\.md$|\.(sql|prisma|ya?ml)$|(openapi|swagger)[^/]*\.json$/i,
  read(folder) {
    const sections = folder.files.filter((file) => FILE.test(file)).flatMap(folder.sections);
    const counts = new Map<string, number>();
    return { title: folder.name, requirements: sections.flatMap((section) => readCriteria(section, counts)) };
  },
};

function readCriteria(section: SpecSection, counts: Map<string, number>): Requirement[] {
  const headings = listAncestors(section).filter(({ depth }) => depth > 1);
  const group = headings.flatMap(({ title }) => NUMBERED_HEADING.exec(title)?.[1] ?? [])[0];
  return section.passages.flatMap((passage) => {
    if (passage.type === "code" || passage.type === "row") return [];
    if (OWN_NUMBER.test(passage.text)) {
      passage.isCarried = true;
      return passage.text.split(/\n(?=[*_]*\d+\.\d+\b)/).map((text) => {
        return { sourceId: OWN_NUMBER.exec(text)?.[1] ?? "", text: text.replace(OWN_NUMBER, "") };
      });
    }
    const isCriterion = passage.number !== undefined || (passage.type === "item" && /\bshall\b/i.test(passage.text));
    if (group === undefined || !isCriterion) return [];
    // Tasks cite the number that a reader sees, and Markdown counts on where every item is typed as `1.`.
    const number = Math.max(passage.number ?? 0, (counts.get(group) ?? 0) + 1);
    counts.set(group, number);
    passage.isCarried = true;
    return [{ sourceId: `${group}.${number}`, text: passage.text }];
  });
}
