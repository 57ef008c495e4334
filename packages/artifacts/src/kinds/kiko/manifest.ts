import * as z from "zod";
import { choice, scalar, word } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import { defineKind } from "../kind.js";

const path = scalar("an absolute path", z.string, (raw) => {
  const value = word.read(raw, () => {});
  return /^(?:[A-Za-z]:)?[\\/]/.test(value) ? value : undefined;
});
const findingId = scalar("an id such as F1", z.string, (raw) => /^[*`]*(F\d+)[*`]*$/.exec(raw.toUpperCase())?.[1]);

export const manifest = defineKind({
  summary: "One dispatch of a kiko role. gatewright kiko run writes it, and it is never changed.",
  path: /(?:^|\/)\.implement\/[^/]+\/dispatch\/[^/]+\.md$/,
  recognises: ({ lines }) =>
    ["role", "spec", "output"].every((key) => lines.some((line) => new RegExp(`^\\W*${key}\\W*:`, "i").test(line))),
  title: "",
  body: () => ({
    role: label("Role", choice(["implementer", "reviewer"]), { required: true }),
    branch: label("Branch", word, { required: true }),
    spec: label("Spec", path, { required: true }),
    facts: label("Facts", path, { required: true }),
    output: label("Output", path, { required: true }),
    priorResult: label("Prior result", path, { optional: true }),
    firstFindingId: label("First finding ID", findingId, { optional: true }),
    priorDisposition: label("Prior disposition", choice(["spec-issue-rejected"]), { optional: true }),
  }),
  check({ role, priorResult, firstFindingId, priorDisposition }, flag) {
    const demand = (key: string, reason: string): void =>
      flag({ rule: "missing-value", message: `"${key}:" is missing, and ${reason} needs it.`, expected: key }, [
        "role",
      ]);
    if (role === "reviewer" && firstFindingId === null) demand("First finding ID", "a reviewer");
    if (role === "reviewer" && priorResult === null) demand("Prior result", "a reviewer");
    else if (priorDisposition !== null && priorResult === null) demand("Prior result", "a disposition");
  },
});
