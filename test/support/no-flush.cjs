// Flushing to disk guards against a power cut, which no test causes: what was written outlives a SIGKILL without it.
// It would be a quarter of the suite's time.
require("node:fs").fsyncSync = () => {};
require("node:module").syncBuiltinESMExports();
