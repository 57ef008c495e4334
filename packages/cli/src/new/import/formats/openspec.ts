import type { SpecFolder } from "../spec-folder.js";
import type { Requirement, SpecFormat } from "../spec-format.js";
import { carry, listAncestors, type SpecSection } from "../spec-sections.js";

const SPEC_FILE = /^(specs\/.+\/)?spec\.md$/i;
const HEADING = /^(requirement|scenario)\b[^:：]*[:：]\s*(\S.*)$/i;

export const openSpec: SpecFormat = {
  name: "openspec",
  sign: "proposal.md or specs/*/spec.md (OpenSpec)",
  matches: (folder) =>
    folder.files.some((file) => /^(proposal\.md|specs\/.+\/spec\.md)$/i.test(file)) ||
    (folder.files.includes("spec.md") && folder.sections("spec.md").some((it) => readHeading(it)?.isScenario)),
  requirementFiles: SPEC_FILE,
  designFiles: /^(design|proposal)\.md$|\.(sql|prisma|ya?ml|json)$/i,
  read(folder) {
    const files = folder.files.filter((file) => SPEC_FILE.test(file));
    const requirements = files.flatMap((file) => folder.sections(file).flatMap(readRequirement));
    return { title: readTitle(folder), requirements };
  },
};

function readHeading(section: SpecSection | undefined): { name: string; isScenario: boolean } | undefined {
  const [, kind, name] = HEADING.exec(section?.title ?? "") ?? [];
  return name === undefined ? undefined : { name, isScenario: kind?.toLowerCase() === "scenario" };
}

function readRequirement(section: SpecSection): Requirement[] {
  const heading = readHeading(section);
  if (heading === undefined) return [];
  const ancestors = listAncestors(section.parent);
  const isRemoved = ancestors.some(({ title }) => /^removed\b/i.test(title));
  const owner = heading.isScenario ? ancestors.map(readHeading).find(Boolean) : undefined;
  const text = carry(section.passages) || heading.name;
  // A scenario's name is unique only within its requirement.
  const sourceId = owner === undefined ? heading.name : `${owner.name} / ${heading.name}`;
  return [{ sourceId, text: isRemoved ? `This no longer holds.\n${text}` : text, isRemoved }];
}

function readTitle(folder: SpecFolder): string {
  const proposal = folder.files.find((file) => /^proposal\.md$/i.test(file));
  const title = proposal && folder.sections(proposal).find(({ depth }) => depth === 1)?.title;
  return title?.replace(/^(?:change )?(?:change|proposal)\b\s*[:：-]?\s*/i, "") || folder.name;
}
