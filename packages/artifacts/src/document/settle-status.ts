import type { KindName } from "../kinds/index.js";
import { isOutstanding } from "../kinds/kairos/rated-rows.js";
import { decideCodeStatus, decideSecurityStatus, decideTestStatus } from "../kinds/kairos/reviews.js";
import { parseArtifact } from "./parse.js";
import { updateArtifact } from "./update.js";

/** Sets a review's status from the rows that are unanswered or to be mitigated. Other kinds come back as they are. */
export function settleStatus(text: string, kind: KindName, file = ""): string {
  if (kind === "code-review") {
    const { data } = parseArtifact(text, { kind, file });
    const { status } = decideCodeStatus(data.issues.filter(isOutstanding));
    return updateArtifact(text, kind, { ...data, status }, { file });
  }
  if (kind === "security-review") {
    const { data } = parseArtifact(text, { kind, file });
    const { status } = decideSecurityStatus(data.findings.filter(isOutstanding), data.enforcement);
    return updateArtifact(text, kind, { ...data, status }, { file });
  }
  if (kind !== "test-verification") return text;
  const { data } = parseArtifact(text, { kind, file });
  const { status } = decideTestStatus(data.issues.filter(isOutstanding), data);
  return updateArtifact(text, kind, { ...data, status }, { file });
}
