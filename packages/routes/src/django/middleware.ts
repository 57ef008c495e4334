// Middleware in the settings that may rewrite a body.
import { findNodes } from "../declarations/parsed-files.js";
import type { Rewrites } from "../declarations/responses.js";
import { readString } from "./python.js";
import type { PythonProject } from "./python-project.js";

const WRITES_REQUEST = /\b(request\.(_body|_stream|POST|data|_full_data))\s*=[^=]/;
const WRITES_RESPONSE =
  /\b(resp\w*|res)\.(data|content)(\[[^\n]*\])?\s*=[^=]|\b(resp\w*|res)\.data\.(update|pop|setdefault)\(|\b(resp\w*|res)\.(data|content)\b[\s\S]*Response\(|Response\([^\n]*\b(resp\w*|res)\.(data|content)\b/;
/** All that shows of a library's middleware is its name. */
const REWRITING_NAME = /camel|snake|underscor|envelope|wrapp|json|format/i;

/** One that tests for HTML, and knows nothing of JSON, leaves an API alone. */
export function findRewrites(project: PythonProject): Rewrites {
  const { files } = project;
  const listed = files.search(/^\s*\w*MIDDLEWARE\w*\b/m).flatMap((file) =>
    findNodes(files.tree(file).root, /^expression_statement$/)
      .filter(({ text }) => /^\w*MIDDLEWARE/.test(text))
      .flatMap((statement) => findNodes(statement, /^string$/))
      .flatMap((node) => readString(node)?.match(/^\w+(\.\w+)+$/)?.[0] ?? [])
      .map((name) => ({ name, meaning: project.findDotted(name, file) })),
  );
  const has = (pattern: RegExp): boolean =>
    listed.some(({ name, meaning }) => {
      if (!("node" in meaning)) return REWRITING_NAME.test(name);
      const own = meaning.kind === "class" ? project.readLineage(meaning).own : [meaning];
      return own.some(
        ({ node: { text } }) => pattern.test(text) && !(text.includes("text/html") && !/json|\.data\b/i.test(text)),
      );
    });
  return { request: has(WRITES_REQUEST), response: has(WRITES_RESPONSE) };
}
