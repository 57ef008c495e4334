// Which test is running. Each runner is asked through its internals, so an answer may be missing, and is then left out.
const { AsyncLocalStorage, AsyncResource } = require("node:async_hooks");
const Module = require("node:module");
const vm = require("node:vm");
const { attempt } = require("./log.cjs");

const running = new AsyncLocalStorage();
const jestGlobals = [];
let mochaRunnable;
let nodeTest;

/** `{ test, testFile, inHook }`. For a hook that serves several tests, `test` is the name of their suite. */
function findTest() {
  return attempt(() => askVitest() ?? askJest() ?? askMocha() ?? askNode());
}

function attach() {
  watchNodeTests();
  watchMocha();
  watchVitest();
  watchJest();
}

function name(node, getName, getParent) {
  const names = [];
  for (let step = node; getParent(step); step = getParent(step)) names.unshift(getName(step));
  return names.filter(Boolean).join(" > ");
}

function watchNodeTests() {
  const { runInAsyncScope } = AsyncResource.prototype;
  AsyncResource.prototype.runInAsyncScope = function (action, ...rest) {
    const kind = this.constructor.name;
    if (kind !== "Test" && kind !== "TestHook") return runInAsyncScope.call(this, action, ...rest);
    const test = this;
    nodeTest = test;
    // Following async calls slows every promise, so it is done only once tests overlap.
    if (!isConcurrent(test)) return runInAsyncScope.call(this, action, ...rest);
    const tracked = function (...args) {
      return running.run(test, () => Reflect.apply(action, this, args));
    };
    return runInAsyncScope.call(this, tracked, ...rest);
  };
}

function isConcurrent({ parent, parentTest }) {
  const outer = parentTest ?? parent;
  return Boolean(outer) && (outer.concurrency > 1 || isConcurrent(outer));
}

function askNode() {
  let current = running.getStore() ?? nodeTest;
  // After a subtest, its parent goes on.
  while (current?.endTime && current.constructor.name === "Test" && current.parent?.parent) current = current.parent;
  if (current === undefined) return undefined;
  const inHook = current.constructor.name === "TestHook";
  const owner = inHook ? current.parentTest : current;
  const test = owner
    ? name(
        owner,
        (step) => step.name,
        (step) => step.parent,
      )
    : "";
  // A helper may be what calls `test`, so the place of the call is second best.
  return { test, testFile: process.env.NODE_TEST_CONTEXT ? process.argv[1] : current.loc?.file, inHook };
}

function watchMocha() {
  const { load } = Module.prototype;
  Module.prototype.load = function (file) {
    const result = load.call(this, file);
    if (/\/mocha\/lib\/runnable\.c?js$/.test(file))
      attempt(() => watchRunnables(this.exports.Runnable ?? this.exports));
    return result;
  };
}

function watchRunnables({ prototype }) {
  const { run } = prototype;
  prototype.run = function (done) {
    mochaRunnable = this;
    return run.call(this, done);
  };
}

function askMocha() {
  if (mochaRunnable === undefined) return undefined;
  const { type, title, ctx, parent } = mochaRunnable;
  const owner = type === "test" ? mochaRunnable : / each" hook/.test(title) ? ctx.currentTest : parent;
  return { test: owner.titlePath().join(" > "), testFile: owner.file, inHook: owner === parent };
}

/** Its worker names one current test, which is wrong while several run. Its state exists before any file is run. */
function watchVitest() {
  const { runInThisContext } = vm;
  const watched = new WeakSet();
  vm.runInThisContext = (...args) => {
    const worker = globalThis.__vitest_worker__;
    if (worker && !watched.has(worker)) {
      watched.add(worker);
      let { current } = worker;
      const set = (task) => {
        current = task;
        if (task?.concurrent || running.getStore()) running.enterWith(task);
      };
      attempt(() => Object.defineProperty(worker, "current", { get: () => current, set, configurable: true }));
    }
    return runInThisContext(...args);
  };
}

function askVitest() {
  const worker = globalThis.__vitest_worker__;
  if (worker === undefined) return undefined;
  const own = running.getStore();
  const task = own?.concurrent ? own : worker.current;
  const test = task
    ? name(
        task,
        (step) => step.name,
        (step) => ("filepath" in step ? null : (step.suite ?? step.file)),
      )
    : "";
  return {
    test,
    testFile: task?.file?.filepath ?? worker.filepath,
    inHook: task === undefined || task.type === "suite",
  };
}

/** Jest runs each file in a context of its own, and keeps its state on that context's global object. */
function watchJest() {
  const { createContext } = vm;
  vm.createContext = (...args) => {
    const context = createContext(...args);
    if (process.env.JEST_WORKER_ID) {
      attempt(() => jestGlobals.unshift(new WeakRef(vm.runInContext("this", context))));
      jestGlobals.splice(8);
    }
    return context;
  };
}

function askJest() {
  const key = Symbol.for("$$jest-matchers-object");
  const global = jestGlobals.map((reference) => reference.deref()).find((one) => one?.[key]);
  if (global === undefined) return undefined;
  const { currentConcurrentTestName, currentTestName, testPath } = global[key].state;
  const concurrent = currentConcurrentTestName?.();
  if (concurrent) return { test: concurrent, testFile: testPath, inHook: false };
  const circus =
    global[Object.getOwnPropertySymbols(global).find((symbol) => symbol.description === "JEST_STATE_SYMBOL")];
  if (circus === undefined) return { test: currentTestName ?? "", testFile: testPath, inHook: !currentTestName };
  const current = circus.currentlyRunningTest;
  const test = current
    ? name(
        current,
        (step) => step.name,
        (step) => step.parent,
      )
    : "";
  return { test, testFile: testPath, inHook: !current };
}

module.exports = { attach, findTest };
