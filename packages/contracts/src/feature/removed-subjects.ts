import { createTitleMatcher } from "@gatewright/tests";
import { type Design, listRemovedNames, mentions } from "./design.js";

/** Whether a test's title names something that the design removes, so that the test may go too. */
export function testsWhatIsRemoved(title: string, design: Design): boolean {
  // A field called `days` would excuse every title with that word.
  const wholes = new Set(
    [...design.tables, ...(design.interfaces ?? [])].map(({ name, renamedFrom }) => renamedFrom ?? name),
  );
  const contains = createTitleMatcher(title);
  return listRemovedNames(design)
    .filter((name) => wholes.has(name) || !/^[a-z]+$/.test(name))
    .some((name) => (name.includes(" /") ? mentions(blankParameters(title), blankParameters(name)) : contains(name)));
}

function blankParameters(text: string): string {
  return text.replaceAll(/\{\w*\}|(?<=\/):\w+/g, "{}");
}
