import { choice, code, text } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import { prose } from "../../parts/prose.js";
import { section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { defineKind, named } from "../kind.js";
import { layer } from "./common.js";

const path = column("Path", code, { required: true, aliases: ["File"] });

export const layerReport = defineKind({
  summary: "What one layer's agent did. Files grows with each call, and the rest is replaced.",
  path: named("03-layer-[a-z]+"),
  recognises: ({ keys }) => keys.includes("layer") && keys.includes("step"),
  title: "",
  keys: {
    layer: key(layer, { required: true }),
    step: key(choice(["red", "green", "fix", "refactor"]), { required: true }),
    status: key(choice(["complete", "partial", "blocked"]), { required: true }),
  },
  body: () => ({
    files: section(
      "Files",
      table({ path, change: column("Change", text, { hint: "created, modified or deleted" }), step: column("Step") }),
    ),
    notes: section("Notes", prose, { hint: "One to five lines. If the status is partial or blocked, say why." }),
    requests: section("Cross-domain requests", table({ path, change: column("Needed change"), why: column("Why") }), {
      hint: "Changes that you need in files of another layer.",
    }),
    clarifications: section(
      "Clarifications",
      table({ point: column("Contract point"), reading: column("Reading used") }),
      {
        hint: "Where a contract could be read in two ways.",
      },
    ),
    otherSections: otherSections(),
  }),
  check({ layer: owner, step }, flag) {
    const steps = owner === "tests" ? ["red", "fix"] : ["green", "fix", "refactor"];
    if (owner === null || step === null || steps.includes(step)) return;
    const expected = steps.join(" | ");
    flag(
      {
        rule: "contradiction",
        message: `The ${owner} layer has no step ${step}, expected ${expected}.`,
        found: step,
        expected,
      },
      ["step"],
    );
  },
});
