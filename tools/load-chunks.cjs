// Copied into dist/. Loads the CLI's chunks with the bytecode that the build left beside them, if it fits this Node.
// Nothing is written at run time. Without a cache, or when V8 refuses one, the chunk is compiled as usual.
const { existsSync, readFileSync } = require("node:fs");
const { join, sep } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const CACHES = join(__dirname, `bytecode-${process.version}-${process.platform}-${process.arch}`);
// One cache for each first word, so that a command reads no bytecode but that of its own kin.
const OWN_CACHE = join(CACHES, /^\w*/.exec(process.argv[2] ?? "")[0] || "lead");
const cacheFolder = existsSync(OWN_CACHE) ? OWN_CACHE : join(CACHES, "lead");
const META = { url: pathToFileURL(__filename).href };
const chunks = new Map();

const isChunk = (id) => /^\.\/[^/]+\.cjs$/.test(id);
const load = (id) => (isChunk(id) ? loadChunk(id.slice(2)) : require(id));
// A command imports far more than it calls, since a package's entry leads to all of its chunks.
const requireChunk = Object.assign(
  (id) => (id.startsWith("lazy:") ? lazy(() => load(id.slice(5))) : load(id)),
  require,
);
const importChunk = async (id) => (isChunk(id) ? loadChunk(id.slice(2)) : import(id));

/** Stands for a module's exports, and loads it when one is read. From then on they are its own, at no further cost. */
function lazy(loadModule) {
  const get = (_, name) => {
    const loaded = loadModule();
    Object.setPrototypeOf(exports, loaded);
    return loaded[name];
  };
  const exports = Object.create(new Proxy({}, { get }));
  return exports;
}

function loadChunk(name) {
  if (chunks.has(name)) return chunks.get(name).module.exports;
  const [filename, cache] = [__dirname + sep + name, cacheFolder + sep + name];
  const source = `(function(module,exports,require,__filename,__dirname,__importMeta,__import,__lazy){${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, requireChunk, filename, __dirname, META, importChunk, lazy);
  chunks.set(name, { script, module });
  return module.exports;
}

module.exports = { OWN_CACHE, chunks, loadChunk };
