// What the architecture says outside its endpoints and tables. Layers read only the contracts, so it must get there.
import type { ArtifactData } from "@gatewright/artifacts";
import { listStatements } from "@gatewright/artifacts/internal";
import type { Architecture } from "./documents.js";

const ANSWERS = /pre-?contract|checklist/i;
const ERRORS = /^[\W\d]*errors? (?:\w+ )?(?:envelope|shape|format|body)/i;
const TARGETS = /^[\W\d]*(?:performance|non-?functional)/i;

export function readArchitectureText(
  data: ArtifactData<"architecture">,
): Pick<Architecture, "errorRules" | "answers" | "targets" | "prose"> {
  const under = (title: RegExp): string[] =>
    data.otherSections.filter((section) => title.test(section.title)).flatMap(({ text }) => listLabelled(text));
  const others = data.otherSections.filter(
    ({ title }) =>
      ![ANSWERS, ERRORS, TARGETS].some((known) => known.test(title)) && !/alternative|rejected/i.test(title),
  );
  return {
    errorRules: [...listStatements(data.errorHandling), ...under(ERRORS)],
    answers: under(ANSWERS),
    targets: [...listLabelled(data.performanceTargets), ...under(TARGETS)],
    prose: [data.selectedOption, ...others.map(({ text }) => text)].flatMap(listStatements),
  };
}

/** Under `### Ownership`, "Only the author" means nothing without its heading. */
function listLabelled(text: string): string[] {
  return listStatements(text.replaceAll(/^#{1,6} +(.+)\n+(?![#|`*-])/gm, "$1: "));
}
