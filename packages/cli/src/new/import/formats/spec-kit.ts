import type { Requirement, SpecFormat } from "../spec-format.js";
import { listAncestors, type Passage, type SpecSection } from "../spec-sections.js";

const ID = /^(?:\[[ xX]\]\s+)?[*_`~]*((?:N?FR|SC|[A-Z]{2,5})(?:[-‑][A-Z]+)*[-‑]?\d+(?:\.\d+)*[a-z]?)\b[*_`~]*/;
/** Ids of things that are no requirement: stories, tasks, questions, decisions and the like. */
const OTHER_ID = /^(?:US|UC|ADR|DEC|OQ|RISK|ASM|CHK|HTTP|ISO|RFC|UTF|SHA|AES)\b|^[A-Z]+\d/;
// Headings get translated, but a story keeps its number and its priority.
const STORY = /(?:story|\bUS)\s*-?(\d+[a-z]?)|(\d+).*[(（].*\bP\d\s*[)）]/i;

export const specKit: SpecFormat = {
  name: "spec-kit",
  sign: "spec.md (Spec Kit)",
  matches: ({ files }) => files.some((file) => /^spec\.md$/i.test(file)),
  requirementFiles: /^spec\.md$/i,
  designFiles: /^(contracts\/|data-model\.md$|[^/]*\.(sql|prisma)$)/i,
  read(folder) {
    const sections = folder.sections(folder.files.find((file) => /^spec\.md$/i.test(file)) ?? "");
    let scenarios = 0;
    const counts = new Map<string, number>();
    const requirements = sections.flatMap((section) => {
      const headed = readHeading(section);
      if (headed !== undefined) return [headed];
      const story = listAncestors(section).flatMap(({ title }) => STORY.exec(title)?.slice(1).find(Boolean) ?? [])[0];
      const visit = (passage: Passage): Requirement[] => {
        const numbered = readNumbered(passage);
        if (numbered !== undefined) return numbered;
        if (!isScenario(passage, story !== undefined)) return (passage.items ?? []).flatMap(visit);
        passage.isCarried = true;
        if (story === undefined) return [{ sourceId: `AS-${++scenarios}`, text: passage.text }];
        counts.set(story, (counts.get(story) ?? 0) + 1);
        return [{ sourceId: `US${story}-${counts.get(story)}`, text: passage.text }];
      };
      return section.passages.flatMap(visit);
    });
    const title = sections.find(({ depth }) => depth === 1)?.title.replace(/^[^:：]*[:：]\s*/, "");
    return { title: title || folder.name, requirements };
  },
};

function matchId(text: string): { sourceId: string; rest: string } | undefined {
  const [whole, id] = ID.exec(text) ?? [];
  if (whole === undefined || id === undefined || (OTHER_ID.test(id) && !/^(N?FR|SC)/.test(id))) return undefined;
  const rest = text
    .slice(whole.length)
    .replace(/^\s*[-–—:：.]\s*(?:\*\*(?=\s))?/, "")
    .trim();
  // `**FR-002 Export**: …` keeps its bold name whole.
  const isStillBold = whole.split("**").length === 2 && !/^\s*[:：.]\s*\*\*/.test(text.slice(whole.length));
  return { sourceId: id.replaceAll("‑", "-"), rest: isStillBold ? `**${rest}` : rest };
}

function readHeading(section: SpecSection): Requirement | undefined {
  const own = matchId(section.title);
  if (own === undefined || section.passages.some(({ text }) => matchId(text) !== undefined)) return undefined;
  for (const passage of section.passages) passage.isCarried = true;
  const text = [own.rest, ...section.passages.map(({ source }) => source)].filter(Boolean).join("\n");
  return { sourceId: own.sourceId, text };
}

function readNumbered(passage: Passage): Requirement[] | undefined {
  const [first = "", ...others] = passage.cells ?? [passage.text];
  const own = passage.type === "code" ? undefined : matchId(first.trim());
  const text = [own?.rest, ...others.map((cell) => cell.trim())].filter(Boolean).join(" — ");
  if (own === undefined || text === "") return undefined;
  passage.isCarried = true;
  return [{ sourceId: own.sourceId, text }, ...(passage.items ?? []).flatMap((item) => readNumbered(item) ?? [])];
}

function isScenario({ type, text, number }: Passage, isInStory: boolean): boolean {
  const hasSteps = /^[\s*_]*(?:given|scenario)\b[\s\S]*\bthen\b/i.test(text);
  return (type !== "code" && hasSteps) || (isInStory && number !== undefined);
}
