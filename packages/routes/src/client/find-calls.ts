import { isComponent, isScript } from "@gatewright/syntax";
import { UNKNOWN } from "../path-pattern.js";
import type { FunctionCode } from "../script/lower/code.js";
import { exploreUncalled } from "../script/run/explore.js";
import type { UnfollowedCall } from "../script/run/machine.js";
import { is, listPresent, type Value } from "../script/run/value.js";
import { startMachine } from "../script/start-machine.js";
import type { Sources } from "../sources.js";
import type { Client, ClientCall } from "./client.js";
import { CHANGES_URL, Injector, installAngular } from "./libraries/angular.js";
import { installAxios } from "./libraries/axios.js";
import { installFetch } from "./libraries/fetch.js";
import { installKy } from "./libraries/ky.js";
import { installNuxt } from "./libraries/nuxt.js";
import { installPlatform } from "./libraries/platform.js";
import { installQueries } from "./libraries/queries.js";
import { installTypedClients } from "./libraries/typed-clients.js";
import { Mentions } from "./mentions.js";
import { Recorder } from "./recorder.js";

const LIBRARIES = [installFetch, installAxios, installKy, installTypedClients];
const STEPS_FOR_CALL = 6_000;
const STEPS_FOR_FUNCTION = 40_000;
/** A line this long is a bundle's, and not the project's own code. */
const MINIFIED = /^.{5000}/m;

export async function findCalls(sources: Sources, baseUrl: string | undefined): Promise<Client> {
  const machine = await startMachine(sources);
  machine.budget.stepsForCall = STEPS_FOR_CALL;
  const mentions = new Mentions(sources);
  const looseCalls: Client["looseCalls"] = [];
  const calls: { call: ClientCall; explored: FunctionCode | null }[] = [];
  let explored: FunctionCode | null = null;
  const recorder = new Recorder(machine, baseUrl, (call) => calls.push({ call, explored }));
  installPlatform(machine);
  installQueries(recorder);
  for (const install of LIBRARIES) install(recorder);
  machine.modules.onTree = (file, tree) => mentions.collect(file, tree);
  machine.onUnfollowedCall = (call) => looseCalls.push(...readLooseCall(call));

  const files = new Set<string>();
  let changesUrls = false;
  for (const file of sources.files.filter((name) => isScript(name) || isComponent(name))) {
    const text = sources.read(file);
    if (!MINIFIED.test(text) || text.split("\n", 50).length === 50) files.add(file);
    changesUrls ||= CHANGES_URL.test(text);
  }
  const injector = new Injector(machine);
  installAngular(recorder, injector, changesUrls);
  installNuxt(recorder, sources);
  for (const file of files) machine.modules.load(file);
  const outermost = new Set(machine.closures.keys());
  const escapes: { code: FunctionCode; value: Value }[] = [];
  exploreUncalled(machine, {
    steps: STEPS_FOR_FUNCTION,
    inject: (type) => injector.listArguments(type),
    onDone({ code }, outcomes) {
      // What leaves a component or its event handlers is lost.
      if (outermost.has(code) && !/^[A-Z]/.test(code.name))
        escapes.push(...outcomes.flatMap(listPresent).map((value) => ({ code, value })));
    },
    enter({ code, scope }) {
      if (!files.has(scope.module.file)) return false;
      explored = code;
      machine.run += 1;
      return true;
    },
    onGaveUp: (place, reason) => machine.modules.unread.push({ place, reason }),
  });
  // A caller that cannot be read, such as a template or a store, gets the error or the whole response, and may show it.
  for (const { code, value } of escapes)
    if (!machine.called.has(code) && is(value, "unknown")) value.watcher?.onHandOver?.(value.key ?? "error");
  // A wrapper that was explored on its own makes a request to anywhere. Its callers say where.
  const isWrapper = ({ call, explored: root }: (typeof calls)[number]): boolean =>
    root !== null && /^[/\uFFFC]*$|\uFFFC$/.test(call.path) && (machine.called.has(root) || !/\w/.test(call.path));
  return {
    calls: calls.filter((entry) => !isWrapper(entry)).map(({ call }) => call),
    looseCalls,
    unread: machine.modules.unread,
    findMention: (value) => mentions.find(value),
  };
}

function readLooseCall({ callee, args, site }: UnfollowedCall): Client["looseCalls"] {
  if (is(callee, "external") && /^(express|fastify|hono|path|react-router|next\/navigation)/.test(callee.name))
    return [];
  return args
    .flatMap((arg) => listPresent(is(arg, "object") ? arg.props.get("url") : arg))
    .filter((arg): arg is string => typeof arg === "string" && /^\uFFFC?\/\w/.test(arg))
    .map((url) => ({ path: `${UNKNOWN}/${url.replace(/[?#].*/, "")}`, label: site.label, place: site }));
}
