import * as z from "zod";
import { tidySpaces } from "../../markdown/names.js";
import type { Part } from "../../parts/part.js";
import { prose, proseOrNone } from "../../parts/prose.js";
import { record } from "../../parts/record.js";
import { section } from "../../parts/section.js";
import { type HeadingFormat, otherSections, subsections } from "../../parts/subsections.js";
import { defineKind, type Flag } from "../kind.js";
import { checkCited, checkUniqueIds, collectIds, findIds } from "../rules.js";

type ItemHeading = { id: string; cites: string[]; name: string };
export type SpecItem = ItemHeading & { text: string };

const HEADING = /^[*_`]*([RDAO]) ?(\d{1,9})\b[*_`]* ?(?:\(([^()]{0,500})\))?[*_`]* ?(?:[—–:.-]+ ?)?(.*)$/is;

/** The letter of each list, and the lists that its items cite. */
const LISTS = {
  requirements: { letter: "R", cites: [] },
  decisions: { letter: "D", cites: ["requirements"] },
  acceptance: { letter: "A", cites: ["requirements", "decisions"] },
  outOfScope: { letter: "O", cites: [] },
} as const;
type ListName = keyof typeof LISTS;

export const spec = defineKind({
  summary: "What is to be built. Each R and each D must be cited by an A. Build it with: gatewright kiko run SPEC",
  path: /(?:^|\/)\.kiko\/docs\/[^/]+\/spec\.md$/,
  recognises: ({ headings }) => headings.some((heading) => /^\d*normativerequirements$/.test(heading)),
  title: "Spec",
  body: () => ({
    goal: section("Goal", prose, { hint: "Why this is wanted. It binds nobody." }),
    glossary: section("Glossary", proseOrNone, { emptyAs: "None" }),
    requirements: section("Normative Requirements", items("R", [], "An outcome that holds whatever the internals."), {
      required: true,
    }),
    decisions: section("Binding Design Decisions", items("D", ["R1"], "An internal choice that is binding."), {
      emptyAs: "None",
    }),
    acceptance: section("Observable Acceptance", items("A", ["R1", "D1"], "What one sees when they hold."), {
      required: true,
    }),
    outOfScope: section("Out of Scope", items("O", [], "Something that is not promised."), { emptyAs: "None" }),
    otherSections: otherSections(),
  }),
  inspect({ blocks }, report) {
    // It would pass for text of the item above.
    for (const { first } of blocks.filter(({ type, text }) => type === "line" && /^#+\s*[RDAO]\d/.test(text))) {
      report({ rule: "invalid-entry", message: "This is no heading: a space must follow the # marks." }, first);
    }
  },
  check(data, flag) {
    if (data.requirements.length === 0) {
      flag({ rule: "missing-value", message: "A spec needs at least one R item.", expected: "### R1 — name" }, [
        "requirements",
      ]);
    }
    for (const list of Object.keys(LISTS) as ListName[]) checkList(data, list, flag);
  },
});

function checkList(data: Record<ListName, SpecItem[]>, list: ListName, flag: Flag): void {
  const { letter, cites: homes } = LISTS[list];
  const citable = collectIds(...homes.map((home) => data[home]));
  const letters = homes.map((home) => LISTS[home].letter).join(" or ");
  const covered = new Set(data.acceptance.flatMap(({ cites }) => cites));
  checkUniqueIds(data[list], [list], flag);
  for (const [index, { id, cites, name, text }] of data[list].entries()) {
    const path = [list, index];
    if (homes.length > 0) checkCited(cites, citable, `the spec's ${letters} items`, path, flag);
    if (homes.length > 0 && !cites.some((cited) => cited.startsWith("R"))) {
      flag({ rule: "missing-value", message: `${id} cites no R item.`, expected: `### ${id} (R1) — name` }, path);
    }
    if ("RD".includes(letter) && !covered.has(id)) {
      flag(
        {
          rule: "uncovered-item",
          message: `${id} is cited by no A item.`,
          found: id,
          expected: "an A item that cites it",
        },
        path,
      );
    }
    for (const found of findIds(`${name} ${text}`, "DECISION")) {
      flag(
        { rule: "dangling-id", message: `${id} cites ${found}, but the roles never see decisions.md.`, found },
        path,
      );
    }
  }
}

function items(letter: string, cites: string[], text: string): Part<SpecItem[]> {
  const example = { id: `${letter}1`, cites, name: "Name" };
  const heading: HeadingFormat<ItemHeading> = {
    shape: () => ({
      id: z.string().regex(new RegExp(`^${letter}\\d+$`)),
      cites: z.array(z.string()).default(() => []),
      name: z.string().trim().default(""),
    }),
    parse(title) {
      const item = parseHeading(title);
      return item?.id.startsWith(letter) ? item : undefined;
    },
    print: printHeading,
    claims: (title) => parseHeading(title) !== undefined,
    insists: { on: () => true, form: printHeading(example) },
  };
  return subsections(heading, record({ text: prose }), { example: { ...example, text } });
}

function parseHeading(title: string): ItemHeading | undefined {
  const [, letter, number, cited = "", name = ""] = HEADING.exec(tidySpaces(title)) ?? [];
  if (letter === undefined) return undefined;
  return { id: `${letter.toUpperCase()}${number}`, cites: readCited(cited), name: name.replace(/\*\*$/, "").trim() };
}

/** `R1, R3–R5` is R1, R3, R4 and R5. */
function readCited(text: string): string[] {
  const spelt = text
    .toUpperCase()
    .replaceAll(/\b([RD])(\d{1,3}) ?(?:[–—-]|\.\.) ?\1?(\d{1,3})\b/g, (_, letter, from, to) =>
      Array.from({ length: to - from + 1 }, (_item, step) => `${letter}${Number(from) + step}`).join(" "),
    );
  return findIds(spelt, "[RDAO]");
}

function printHeading({ id, cites, name }: ItemHeading): string {
  return `${id}${cites.length > 0 ? ` (${cites.join(", ")})` : ""}${name === "" ? "" : ` — ${name}`}`;
}
