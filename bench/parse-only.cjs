// The yardstick for the API check: parse the given files, and those below the given folders, with the check's parsers.
const { readdirSync, readFileSync, statSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const load = createRequire(join(__dirname, "../libs/syntax/package.json"));
const files = process.argv
  .slice(2)
  .flatMap((path) =>
    statSync(path).isFile() ? [path] : readdirSync(path, { recursive: true }).map((name) => join(path, name)),
  );

function parseScripts(scripts) {
  for (const file of scripts) {
    const plugins = [
      ...(/\.[cm]?tsx?$/.test(file) ? ["typescript"] : []),
      ...(file.endsWith("ts") ? [] : ["jsx"]),
      "decorators-legacy",
    ];
    load("@babel/parser").parse(readFileSync(file, "utf8"), {
      sourceType: "unambiguous",
      errorRecovery: true,
      attachComment: false,
      plugins,
    });
  }
}

async function parseTrees(grammar, sources) {
  if (sources.length === 0) return;
  const { Language, Parser } = load("web-tree-sitter");
  await Parser.init();
  const language = await Language.load(load.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`));
  const parser = new Parser().setLanguage(language);
  for (const file of sources) {
    const tree = parser.parse(readFileSync(file, "utf8"));
    if (!process.env.LEAVE_TREES_IN_WASM) readNodes(tree.walk());
    tree.delete();
  }
}

/** Babel's parser gives JavaScript objects. tree-sitter's leaves its tree in wasm memory, from where this fetches it. */
function readNodes(cursor) {
  const nodes = [];
  do {
    const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex, startPosition } = cursor;
    nodes.push({ nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex, startPosition });
  } while (cursor.gotoFirstChild() || gotoNext(cursor));
  cursor.delete();
  return nodes;
}

function gotoNext(cursor) {
  while (!cursor.gotoNextSibling()) if (!cursor.gotoParent()) return false;
  return true;
}

const select = (pattern) => files.filter((file) => pattern.test(file));
parseScripts(select(/(?<!\.test|\.d)\.[cm]?[jt]sx?$/));
parseTrees("go", select(/\.go$/)).then(() => parseTrees("python", select(/\.py$/)));
