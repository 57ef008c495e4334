import * as z from "zod";
import { apiSection } from "../../design/api/api-section.js";
import { dataSection } from "../../design/data/data-section.js";
import { unwrapCode, wrapCode } from "../../markdown/inline.js";
import { bullets, entries } from "../../parts/entries.js";
import { code, type Field, percent } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import { listOrTable } from "../../parts/list-or-table.js";
import { prose } from "../../parts/prose.js";
import { record } from "../../parts/record.js";
import { section, spreadSection } from "../../parts/section.js";
import { otherSections, subsections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { LAYERS, type Layer } from "../../vocabulary.js";
import { defineKind, named } from "../kind.js";
import { API_HEADING, checkDesign, DATA_HEADING } from "./architecture.js";
import { layer } from "./common.js";

const coverageTarget: Field<number | null> = {
  ...percent,
  expected: "a percentage, or none",
  read(raw, reject) {
    if (/^\W*(?:none|not|no)\b/i.test(String(raw))) return null;
    return percent.read(/\d{1,3}(?:[.,]\d{1,6})? ?%/.exec(String(raw))?.[0] ?? raw, reject);
  },
  print: (value) => `${value}%`,
};

const groups = subsections(
  {
    shape: () => ({ title: z.string().trim().min(1) }),
    parse: (title) => ({ title: title.replaceAll(/^[*_]+|[*_:]{1,6}$/g, "") }),
    print: ({ title }) => title,
  },
  record({ items: bullets }),
);

const overrides = listOrTable<{ path: string; layer: Layer | null }>(
  entries({
    schema: () => z.strictObject({ path: z.string().min(1), layer: z.enum(LAYERS) }),
    parse(line) {
      const [, path, owner] = /^(.*?\S)\s*(?:→|->|=>)\s*[*`]*([a-z]+)/i.exec(line) ?? [];
      const found = owner === undefined ? null : layer.read(owner, () => {});
      return path === undefined || found === null ? undefined : { path: unwrapCode(path), layer: found };
    },
    print: (entry) => `${wrapCode(entry.path)} → ${entry.layer}`,
    form: "`path` → layer",
    insists: (line, isBullet) => isBullet || /→|->/.test(line),
    lines: "read",
  }),
  table({
    path: column("Path", code, { required: true, aliases: ["File"] }),
    layer: column("Layer", layer, { required: true, aliases: ["Owner"] }),
  }),
);

export const contracts = defineKind({
  summary: "What every layer builds against. gatewright lead plan writes it from the architecture.",
  path: named("03-contracts"),
  recognises: ({ headings }) =>
    headings.some((heading) => /^(?:contract\d)?(?:api|database|db|test)contract$/.test(heading)),
  title: "Contracts",
  body: () => ({
    testContract: section(
      "CONTRACT 1: TEST CONTRACT",
      record({
        coverageTarget: label("Coverage target", coverageTarget, { style: "bold", blankAs: "none" }),
        notes: prose,
        groups,
      }),
      { pattern: /^(?:contract\d)?testcontract/ },
    ),
    api: spreadSection("CONTRACT 2: API CONTRACT", apiSection("bodies"), {
      resembles: API_HEADING,
      pattern: /^(?:contract\d)?apicontract/,
      optional: true,
    }),
    apiConstraints: section("API Constraints", bullets, { optional: true, when: () => false }),
    data: spreadSection("CONTRACT 3: DATABASE CONTRACT", dataSection, {
      resembles: DATA_HEADING,
      pattern: /^(?:contract\d)?(?:database|db)contract/,
      optional: true,
    }),
    databaseConstraints: section("Database Constraints", bullets, { optional: true, when: () => false }),
    patternContract: section("CONTRACT 4: PATTERN CONTRACT", record({ notes: prose, groups }), {
      pattern: /^(?:contract\d)?patterncontract/,
    }),
    checklist: section("Contract Checklist", bullets, { optional: true, when: () => false }),
    overrides: section("File Ownership Overrides", overrides),
    otherSections: otherSections(),
  }),
  check(data, flag) {
    checkDesign(data, flag);
    const parts = [
      data.endpoints,
      data.interfaces,
      data.apiNotes,
      data.tables,
      data.enums,
      data.dataNotes,
      data.testContract.groups,
      data.patternContract.groups,
    ];
    if (parts.some(({ length }) => length > 0) || data.testContract.notes + data.patternContract.notes !== "") return;
    flag({ rule: "missing-section", message: "The file holds no contract.", expected: "TEST CONTRACT" }, []);
  },
});
