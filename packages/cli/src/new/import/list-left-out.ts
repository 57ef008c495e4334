import type { SpecFolder } from "./spec-folder.js";
import type { LeftOut, SpecFormat } from "./spec-format.js";

/** All of the folder that did not become a criterion or a part of the design. */
export function listLeftOut(folder: SpecFolder, format: SpecFormat, designFiles: Set<string>): LeftOut[] {
  const explained = new Set(folder.leftOut.map(({ file }) => file));
  const rest = folder.files.flatMap((file): LeftOut[] => {
    if (format.requirementFiles.test(file)) return listSections(folder, file);
    if (designFiles.has(file)) {
      return /\.md$/i.test(file) ? [{ file, line: null, reason: "all but its endpoints and tables" }] : [];
    }
    const reason = format.designFiles.test(file) ? "no endpoint or table was found in it" : "the whole file";
    return explained.has(file) ? [] : [{ file, line: null, reason }];
  });
  return [...folder.leftOut, ...rest];
}

function listSections(folder: SpecFolder, file: string): LeftOut[] {
  return folder.sections(file).flatMap(({ title, passages }) => {
    // A label such as `**Acceptance Scenarios**:` says nothing by itself.
    const rest = passages.filter(({ isCarried, text }) => !isCarried && !/^\*\*[^*]*\*\*[:：]?$/.test(text));
    const what = passages.some(({ isCarried }) => isCarried) ? "the text beside the criteria" : "the text";
    return rest[0] === undefined ? [] : [{ file, line: rest[0].line, reason: `${what} under "${title}"` }];
  });
}
