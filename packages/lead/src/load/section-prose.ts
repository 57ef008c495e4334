import { cutSections, listStatements } from "@gatewright/artifacts/internal";

/** The bodies of the sections whose folded heading fits. */
export function readSectionText(text: string, heading: RegExp): string {
  return cutSections(text, heading)
    .sections.map((section) => section.replace(/^.*(\n[=-]+ *$)?/m, ""))
    .join("\n\n");
}

/** What a section says outside its table, unless it only says that there is nothing. */
export function listRemarks(text: string, heading: RegExp): string[] {
  const prose = readSectionText(text, heading).replaceAll(/^.*\|.*$/gm, "");
  return listStatements(prose).filter((rule) => !/^[\W_]*(none|nothing|no|n\/a)(?![a-z])/i.test(rule));
}
