import { FILES, namesTests } from "@gatewright/artifacts/internal";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import type { Row } from "@gatewright/report";
import { isUsable, readArtifact } from "../feature/files.js";
import type { Proof } from "./load-proof.js";

const SHOWN_TESTS = 5;
const CAN_FAIL = {
  yes: "yes: they fail on the code from before",
  no: "no: they pass on the code from before too",
  "does-not-load": "only weakly: their file does not load on the code from before",
};

export function listCriteria(
  feature: FeatureFolder,
  criteria: { id: string; text: string }[],
  proof: Proof | null,
): Row[] {
  const results = new Map(proof?.criteria.map((it) => [it.id, it]));
  const verification =
    isUsable(feature, FILES.testVerification) && readArtifact(feature, FILES.testVerification, "test-verification");
  const claims = new Map(
    (verification || undefined)?.criteriaMapping.map((row) => [
      /AC-\d+/.exec(row.criterion)?.[0],
      namesTests(row.tests) ? row.tests : "",
    ]),
  );
  return criteria.map(({ id, text }) => {
    const { tests = [], canFail = null } = results.get(id) ?? {};
    const titles = tests
      .slice(0, SHOWN_TESTS)
      .map(({ title, outcome }) => (outcome === "passed" ? title : `${title} (${outcome})`));
    if (tests.length > SHOWN_TESTS) titles.push(`and ${tests.length - SHOWN_TESTS} more`);
    const claim = claims.get(id) ? `None was seen to cite it. A reviewer names: ${claims.get(id)}` : "None cites it.";
    const isMet = tests.some(({ outcome }) => outcome === "passed") && canFail !== "no";
    return {
      tone: tests.some(({ outcome }) => outcome === "failed") ? "bad" : isMet ? "good" : "open",
      cells: [
        id,
        text,
        titles.join("; ") || claim,
        canFail === null ? (tests.length > 0 ? "not tried" : "") : CAN_FAIL[canFail],
      ],
    };
  });
}
