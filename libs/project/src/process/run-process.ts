import { once } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import {
  findCancelSignal,
  identifyProcess,
  type ProcessIdentity,
  throwIfCancelled,
} from "@gatewright/artifacts/internal";
import { learnEnvFiles, learnSecrets } from "@gatewright/secrets";
import { runAfterDeath } from "./after-death.js";
import { type ChildRecord, recordChild } from "./children.js";
import { findInterruption, stopOnInterrupt } from "./interrupts.js";
import { listTree, type StopOptions, stopTree } from "./process-tree.js";
import { type HeldProcess, type SpawnOptions, spawnHeld } from "./spawn-held.js";
import { type OutputOptions, type OutputWatcher, type Tails, watchOutput } from "./watch-output.js";

const BRANCH_POLL_MS = 500;
/** A daemon that got away may keep the output pipes open for ever. */
const DRAIN_MS = 2_000;
/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Each argument is a process group. */
const KILL_SCRIPT = 'for signal in TERM KILL; do for id; do kill -s $signal -- "-$id"; done; sleep 1; done';
const ENV_FOLDERS = 5_000;

export interface ProcessOptions extends SpawnOptions, OutputOptions, StopOptions {
  /** Standard input. It is closed after this text, or when this stream ends. */
  input?: string | Readable;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** The child is recorded in this folder's journal before it begins, so that `endSurvivors` can find it. */
  journalFolder?: string;
  /** What the journal calls the child. */
  label?: string;
  /** It is ended even if we are killed. Otherwise that is left to `endSurvivors`. */
  endsWithUs?: boolean;
}

export interface ProcessResult extends Tails {
  /** `stopped`: by `stop()` or the abort signal. */
  outcome: "exited" | "timed-out" | "stopped";
  /** Null when a signal ended it. */
  exitCode: number | null;
  signal: NodeJS.Signals | null;
  durationMs: number;
}

export interface RunningProcess {
  pid: number;
  /** Settles once the process and its descendants have ended. */
  finished: Promise<ProcessResult>;
  readTails(): Tails;
  /** Ends it with its descendants. Harmless if it has ended already. */
  stop(): Promise<ProcessResult>;
}

/**
 * Runs a command to its end. Any exit code is a result. A program that does not exist is an error with the code
 * `program-not-found`; within a shell line, the shell reports it as exit code 127.
 *
 * Ctrl-C and SIGTERM stop every child's tree and then end this process. If the program has its own listener for the
 * signal, an error with the code `interrupted` is thrown instead.
 */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  return (await startProcess(options)).finished;
}

/** Like `runProcess`, for something that is stopped later, such as a server. */
export async function startProcess(options: ProcessOptions): Promise<RunningProcess> {
  await findInterruption();
  throwIfCancelled();
  learnSecrets(options.env ?? {});
  // The child may load these, and print what they hold.
  learnEnvFiles(options.cwd, ENV_FOLDERS);
  const output = watchOutput(options);
  let held: HeldProcess | undefined;
  try {
    held = await spawnHeld(options);
    const root = identifyProcess(held.pid) ?? { pid: held.pid, startTime: "" };
    const { journalFolder, command, label = typeof command === "string" ? command : (command[0] ?? "") } = options;
    const record = journalFolder === undefined ? undefined : recordChild(journalFolder, root, label);
    return supervise({ held, root, output, record }, options);
  } catch (error) {
    held?.abandon();
    await output.close();
    throw error;
  }
}

interface Child {
  held: HeldProcess;
  root: ProcessIdentity;
  output: OutputWatcher;
  record: ChildRecord | undefined;
}

function supervise({ held, root, output, record }: Child, options: ProcessOptions): RunningProcess {
  const { child, pid } = held;
  const { input = "", timeoutMs } = options;
  const signal = AbortSignal.any([options.signal, findCancelSignal()].filter((given) => given !== undefined));
  const watchdog = options.endsWithUs ? runAfterDeath(KILL_SCRIPT, [String(pid)]) : undefined;
  const startedAt = performance.now();
  const branches = trackBranches(root, (branch) => {
    record?.noteBranch(branch);
    watchdog?.add(String(branch.pid));
  });
  let outcome: ProcessResult["outcome"] = "exited";
  let stopping: Promise<unknown> | undefined;
  const stop = (reason: ProcessResult["outcome"]): void => {
    if (stopping !== undefined) return;
    outcome = reason;
    stopping = stopTree([root, ...branches.list()], options);
  };
  const abort = (): void => stop("stopped");
  const timer =
    timeoutMs === undefined ? undefined : setTimeout(() => stop("timed-out"), Math.min(timeoutMs, MAX_TIMER_MS));

  const cleanUp = async (): Promise<ProcessResult> => {
    const closed = once(child, "close");
    const [exitCode, exitSignal] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
    const durationMs = Math.round(performance.now() - startedAt);
    clearTimeout(timer);
    branches.stop();
    signal.removeEventListener("abort", abort);
    // A daemon that a successful command left behind, such as a database for the tests, is meant to stay.
    stopping ??= stopTree(exitCode === 0 ? [root] : [root, ...branches.list()], options);
    await stopping;
    watchdog?.cancel();
    await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
    for (const pipe of child.stdio) pipe?.destroy();
    await output.close();
    record?.noteEnd();
    return { outcome, exitCode, signal: exitSignal, durationMs, ...output.readTails() };
  };
  const ended = cleanUp();
  const unregister = stopOnInterrupt(async () => {
    abort();
    await ended;
  });
  const finished = ended.finally(() => {
    unregister();
    throwIfCancelled();
    return findInterruption();
  });
  // The owner of a server may not be waiting yet.
  finished.catch(() => {});

  output.watch(child.stdout, "stdout");
  output.watch(child.stderr, "stderr");
  if (typeof input === "string") child.stdin.end(input);
  else input.pipe(child.stdin);
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  else held.release();

  return {
    pid,
    finished,
    readTails: output.readTails,
    stop() {
      abort();
      return finished;
    },
  };
}

/** Agents run their tools in new sessions. Once the agent has died, only these notes lead to them. */
function trackBranches(
  root: ProcessIdentity,
  onBranch: (branch: ProcessIdentity) => void,
): { list(): ProcessIdentity[]; stop(): void } {
  let branches: ProcessIdentity[] = [];
  const timer = setInterval(() => {
    const members = listTree([root, ...branches]).filter(({ pid, leadsSession }) => leadsSession && pid !== root.pid);
    const fresh = members.filter(({ pid }) => !branches.some((known) => known.pid === pid));
    for (const member of fresh) onBranch(member);
    branches = [...branches, ...fresh];
  }, BRANCH_POLL_MS);
  return { list: () => branches, stop: () => clearInterval(timer) };
}
