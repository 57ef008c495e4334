// Which of the project's middleware rewrites bodies, and the routes that it applies to.
import { posix } from "node:path";
import { findNodes, type Located, type ParsedFiles } from "../declarations/parsed-files.js";
import type { Rewrites } from "../declarations/responses.js";
import { UNKNOWN } from "../route.js";
import { readPackage } from "./installed.js";
import { listUnknownPackages } from "./packages.js";
import { readArray, readChain } from "./php.js";
import type { PhpProject } from "./php-project.js";

const MIDDLEWARE = /\$next\(|extends [\w\\]*TransformsRequest\b/;
const WRITES_RESPONSE =
  /->set(Data|Json)\(|\$next\([\s\S]*->(getData\(|getOriginalContent\(|original\b)|json_decode\(\$res|->setContent\([^;]*json/i;
const WRITES_REQUEST =
  /(\$req\w*|request\(\))->(replace|merge(IfMissing)?|offset(Set|Unset)|setJson|(request|query|json\(\))->(add|set|remove|replace))\(|function cleanArray\(/;
const REGISTERS = /(^|\/)(Kernel|bootstrap\/app|\w+Provider)\.php$/;
const REWRITING_PACKAGES = /"[\w.-]+\/[\w.-]*(camel|snake|convert-case)[\w.-]*"\s*:/;
const INSTALLS = /->(push|prepend|append)Middleware(ToGroup)?\(/;
const SAYS_IT_WRAPS = /\b(wrap|envelop|camel|snake|standardi[sz]|unif[iy]|format)\w*\b.*\b(responses?|keys)\b/i;
const HANDS_ON_RESPONSE = /(\$\w+) = \$next\([\s\S]*\w\(([^()\n]*, *)?\1[,)]|\w\(\$next\(/;
const CLASS_NAME = /\b[A-Z]\w*(?:\\\w+)*\\(?:Middlewares?(?:\\\w+)+|\w+Middleware\b)/g;
const LEAVES_BODIES =
  /^(Illuminate|Laravel|Inertia|Sentry|Fruitcake|Fideloper|Barryvdh|Tymon|PHPOpenSourceSaver|Stancl|Spatie\\(Permission|Csp|Multitenancy))\\/;

/** `named` is the source that gives the route its middleware: the calls around it, and its controller. */
export function findRewrites(named: string, home: string, project: PhpProject): Rewrites {
  const { files } = project;
  const [seen] = files.remember(`rewriting ${home}`, () => listRewriting(home, files));
  if (seen !== undefined || REWRITING_PACKAGES.test(files.read(`${home}composer.json`)))
    return { request: true, response: true };
  const words = new Set(named.match(/[\w.-]+/g));
  const applies = (name: string, depth: number): boolean =>
    words.has(name) ||
    (depth < 3 &&
      listRegistrations(name, project).some(
        (alias) => alias === undefined || (alias !== name && applies(alias, depth + 1)),
      ));
  const list = (pattern: RegExp): string[] =>
    files
      .search(MIDDLEWARE)
      .filter(
        (file) =>
          pattern.test(files.read(file)) && project.findHome(file) === home && applies(posix.basename(file, ".php"), 0),
      );
  const fields = list(WRITES_REQUEST).flatMap((file) => listWritten(file, project));
  const library = files
    .search(/Middleware/)
    .flatMap((file) => files.read(file).match(CLASS_NAME) ?? [])
    .find(
      (name) => !LEAVES_BODIES.test(name) && !project.findClass(name, home) && applies(name.replace(/.*\\/, ""), 0),
    );
  return {
    request: fields.some((name) => name.includes(UNKNOWN)),
    fields,
    response: list(WRITES_RESPONSE).length > 0,
    suspect:
      list(HANDS_ON_RESPONSE)[0] ?? library ?? files.remember(`suspect ${home}`, () => listSuspects(home, files))[0],
  };
}

/** The installed packages that put middleware of their own on every route, and rewrite responses there. */
function listRewriting(home: string, files: ParsedFiles): string[] {
  return listUnknownPackages(home, files).flatMap(({ name }) => {
    const texts = readPackage(name, home, files);
    const rewrites = texts.some((text) => MIDDLEWARE.test(text) && WRITES_RESPONSE.test(text));
    return rewrites && texts.some((text) => INSTALLS.test(text)) ? name : [];
  });
}

/** Those whose middleware changes requests. Of one that is not installed, only its own words are known. */
function listSuspects(home: string, files: ParsedFiles): string[] {
  return listUnknownPackages(home, files).flatMap(({ name, description }) => {
    const texts = readPackage(name, home, files);
    const isSuspect =
      texts.length === 0
        ? SAYS_IT_WRAPS.test(description)
        : texts.some((text) => INSTALLS.test(text)) &&
          texts.some((text) => MIDDLEWARE.test(text) && (WRITES_REQUEST.test(text) || SAYS_IT_WRAPS.test(description)));
    return isSuspect ? `of ${name}` : [];
  });
}

/** The fields that a middleware merges into the request. `UNKNOWN` stands for any other way to change it. */
function listWritten(file: string, project: PhpProject): string[] {
  const calls = findNodes(project.files.tree(file).root, /^member_call_expression$/).filter(
    ({ text }) => text.search(WRITES_REQUEST) === 0,
  );
  const keys = calls.flatMap((node) => {
    const call = readChain(node).calls.at(-1);
    return (
      (/^(merge|add)/.test(call?.name ?? "") ? readArray(call?.args[0])?.map(({ key }) => key) : undefined) ?? [
        undefined,
      ]
    );
  });
  return keys.length === 0 ? [UNKNOWN] : keys.map((key) => project.readText(file, key));
}

/** The aliases and groups that a class or an alias is registered under. Undefined stands for every route. */
function listRegistrations(name: string, project: PhpProject): (string | undefined)[] {
  const { files } = project;
  const registering = files
    .search(/iddleware/)
    .filter((file) => REGISTERS.test(file) && files.read(file).includes(name));
  return registering.flatMap((file) => {
    const classes = findNodes(files.tree(file).root, /^class_constant_access_expression$/).filter(({ text }) =>
      `\\${text}`.endsWith(`\\${name}::class`),
    );
    const aliases = findNodes(files.tree(file).root, /^array_element_initializer$/).filter(
      ({ text }) => text.slice(1, -1).split(":")[0] === name,
    );
    return [...classes, ...aliases].map((node) => findAlias({ file, node }, project));
  });
}

function findAlias(use: Located, project: PhpProject): string | undefined {
  for (const outer of project.files.listAncestors(use)) {
    const call = readChain(outer).calls.at(-1);
    if (outer.type === "array_element_initializer" && outer.parts.length === 2)
      return project.readText(use.file, outer.parts[0]);
    if (call !== undefined && /^(web|api)$/.test(call.name)) return call.name;
    if (call !== undefined && /Group$|^(group|aliasMiddleware)$/.test(call.name))
      return project.readText(use.file, call.args[0]);
    // These give an order, or take middleware away.
    if (/^(priority|remove)$/.test(call?.name ?? "") || outer.text.startsWith("$middlewarePriority")) return "";
  }
  return undefined;
}
