import { apiSection } from "../../design/api/api-section.js";
import { dataSection } from "../../design/data/data-section.js";
import type { Design } from "../../design/model.js";
import { integer, nullable, yesNo } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import { section, spreadSection } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { defineKind, type Flag, named } from "../kind.js";
import { checkUniqueIds } from "../rules.js";
import { domains, proseSection, readyStatus, summary } from "./common.js";
import { optionalLedgerUpdate } from "./ledger-update.js";
import { counts, flaggedConflicts, riskRules, risks } from "./rated-rows.js";

/** Folded headings that plainly mean API Contracts or Data Model. */
const CHANGED = "(?:new|added|proposed|changed|modified|removed|dropped|existing|unchanged)?";
const ABOUT = "(?:design|changes?|contracts?|spec(?:ification)?s?|surface|overview|reference|definitions?)?";
export const API_HEADING = new RegExp(
  `^${CHANGED}(?:(?:http|rest(?:ful)?|public|backend)?api(?:endpoints?|routes)?|(?:http|rest)?(?:endpoints?|routes)|(?:public)?interfaces?)${ABOUT}$`,
);
export const DATA_HEADING = new RegExp(
  `^${CHANGED}(?:datamodels?|(?:database|db|data|sql)?(?:schema|tables)|(?:database|db)(?:model)?)${ABOUT}$`,
);

const MARKS =
  "After a name, write (new), (modified), (removed), (renamed from `old`) or (unchanged). Mark a row with the same words in a Change column.";

export const architecture = defineKind({
  summary: "The design. The lead builds its contracts from Data Model and API Contracts.",
  path: named("02-architecture"),
  phases: ["architect", "architect-agent"],
  title: "Architecture",
  keys: {
    status: readyStatus,
    promptable: key(yesNo, { required: true, hint: "yes | no: whether an implementer can start from this alone" }),
    riskCounts: counts,
    domains: key(nullable(domains)),
    testFirst: key(yesNo, { hint: "yes | no: whether the tests should be written before the code" }),
    contractChange: key(yesNo, { hint: "yes | no: whether an endpoint, a schema or a public interface changes" }),
    behaviourDelta: key(yesNo, { hint: "yes | no: whether something that users do today changes" }),
    threatRows: key(integer, { hint: "how many Risks rows are security threats" }),
  },
  body: () => ({
    summary,
    selectedOption: proseSection("Selected Option", "The design in a few sentences, and why."),
    technologyChoices: section(
      "Technology Choices",
      table({ component: column("Component"), choice: column("Choice"), why: column("Why") }),
      { optional: true },
    ),
    integrationPoints: section(
      "Integration Points",
      table({ system: column("System"), how: column("How to integrate") }),
      {
        optional: true,
      },
    ),
    data: spreadSection("Data Model", dataSection, {
      resembles: DATA_HEADING,
      optional: true,
      aliases: ["Database Changes", "Database Schema", "Data Models"],
      sign: /^\W*column\W+type\b.*\|/i,
      hint: `${MARKS}\nOf a modified table, list only the columns that change. Say under **Migration safety** how existing rows are kept safe.`,
    }),
    api: spreadSection("API Contracts", apiSection("fields"), {
      resembles: API_HEADING,
      optional: true,
      aliases: ["API Contract", "API", "Endpoints", "API Endpoints"],
      sign: /^#+\W*(?:GET|POST|PUT|PATCH|DELETE) \//,
      hint: `${MARKS}\nOf a modified endpoint, list only what changes. A Function, Command, Message, Event, Job or Procedure goes here too.`,
    }),
    errorHandling: proseSection(
      "Error Codes & Handling",
      "Bullets: the shape of an error, logging, transactions, retries.",
      {
        aliases: ["Error Handling", "Error Codes"],
      },
    ),
    performanceTargets: proseSection("Performance Targets", "Optional. Figures that can be measured."),
    behaviourChanges: proseSection("Behaviour Delta", "What users will find changed, or: N/A.", {
      aliases: ["Behavior Delta"],
    }),
    risks,
    flaggedConflicts,
    ledgerUpdate: optionalLedgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    riskRules.check(data, flag);
    checkDesign(data, flag);
  },
  repair: riskRules.repair,
});

export function checkDesign(design: Design, flag: Flag): void {
  checkUniqueIds(
    design.endpoints.map(({ method, path }) => ({ id: `${method} ${path}` })),
    ["endpoints"],
    flag,
  );
  checkUniqueIds(
    design.tables.map(({ name }) => ({ id: name })),
    ["tables"],
    flag,
  );
  for (const [index, { columns }] of design.tables.entries()) {
    checkUniqueIds(
      columns.map(({ name }) => ({ id: name })),
      ["tables", index, "columns"],
      flag,
    );
  }
}
