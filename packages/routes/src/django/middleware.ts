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
const LEAVES_BODIES =
  /^(django|corsheaders|whitenoise|debug_toolbar|allauth|axes|csp|silk|waffle|reversion|auditlog|simple_history|oauth2_provider|social_django|two_factor|crum|sentry_sdk|ddtrace|elasticapm|opentelemetry|wagtail|django_(prometheus|otp|structlog|htmx|guid|hosts|tenants|browser_reload|permissions_policy))\./;
const HANDS_ON_RESPONSE =
  /(?<!def |\w)(?!patch_|add_never|isinstance|[gh][ea][ts]attr)\w+\(([^()\n]*[,=] ?)?((resp\w*|res)[,)]|(await )?(self\.)?get_response\()/;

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
  const suspect = listed.find(({ name, meaning }) => {
    if (!("node" in meaning)) return !LEAVES_BODIES.test(name);
    const { own = [meaning], outside = [] } = meaning.kind === "class" ? project.readLineage(meaning) : {};
    return (
      outside.some((base) => !LEAVES_BODIES.test(base)) ||
      own.some(({ node }) => HANDS_ON_RESPONSE.test(node.text)) ||
      // A helper may do it.
      files.search(WRITES_REQUEST).length > 0
    );
  });
  return { request: has(WRITES_REQUEST), response: has(WRITES_RESPONSE), suspect: suspect?.name };
}
