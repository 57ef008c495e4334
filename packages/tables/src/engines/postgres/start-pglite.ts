import { setFlagsFromString } from "node:v8";
import { type Extension, PGlite, parse, protocol } from "@electric-sql/pglite";
import { runWithin, TimeLimitError } from "../time-limit.js";
import { startFromCache } from "./data-folder.js";

const START_PARAMETERS = [...PGlite.defaultStartParams, "-c", "shared_buffers=16MB"];
let running = 0;
/** Started ahead, with no extension. Null for one that failed to. */
const spares = new Set<Promise<LimitedPGlite | null>>();

/** PGlite with a time limit on each message, also on those of an app that it serves. */
export class LimitedPGlite extends PGlite {
  limitSeconds = 60;
  private overrun: TimeLimitError | undefined;
  private readonly own = new WeakSet<Uint8Array>();

  /**
   * One round trip, where `query` takes six for each statement. The rows are the first's, and an error ends them all.
   * `isOwn`: they hold nothing of the project's, and need no limit.
   */
  async select<T>(statements: string[], { isOwn = false } = {}): Promise<T[]> {
    const { serialize } = protocol;
    const run = [serialize.bind(), serialize.describe({ type: "P" }), serialize.execute()];
    const message = Buffer.concat([
      ...statements.flatMap((text) => [serialize.parse({ text }), ...run]),
      serialize.sync(),
    ]);
    if (isOwn) this.own.add(message);
    const { messages } = await this.runExclusive(() => this.execProtocol(message, { syncToFs: false }));
    return (parse.parseResults(messages, this.parsers)[0]?.rows ?? []) as T[];
  }

  override execProtocolRawSync(message: Uint8Array): ReturnType<PGlite["execProtocolRawSync"]> {
    if (this.overrun !== undefined) throw this.overrun;
    if (this.own.has(message) || runsNothing(message)) return super.execProtocolRawSync(message);
    try {
      return runWithin(this.limitSeconds, () => super.execProtocolRawSync(message));
    } catch (error) {
      if (error instanceof TimeLimitError) this.overrun = error;
      throw error;
    }
  }

  /** `COPY … PROGRAM` runs nothing. PGlite would throw here, and then answer every later query with silence. */
  override handleExternalCmd(command: string, mode: string): number {
    return command === "locale -a" ? super.handleExternalCmd(command, mode) : 0;
  }

  override async close(): Promise<void> {
    await super.close().finally(() => countEngines(-1));
  }
}

/** A lone Parse, Describe, Close or Flush. Its length follows its letter. */
function runsNothing(message: Uint8Array): boolean {
  const bytes = Buffer.from(message.buffer, message.byteOffset, message.length);
  return (
    "PDCH".includes(bytes.toString("latin1", 0, 1)) && bytes.length > 4 && bytes.readInt32BE(1) === bytes.length - 1
  );
}

export async function startPglite(extensions: Record<string, Extension>, limitSeconds: number): Promise<LimitedPGlite> {
  const [spare] = Object.keys(extensions).length === 0 ? spares : [];
  if (spare !== undefined) spares.delete(spare);
  const pglite = (await spare) ?? (await startEngine(extensions));
  pglite.limitSeconds = limitSeconds;
  return pglite;
}

/** For the next `startPglite`. `discard` closes it, unless it was taken. */
export function startSpare(): { discard(): Promise<void> } {
  const spare = startEngine({}).catch(() => null);
  spares.add(spare);
  return { discard: async () => (spares.delete(spare) ? (await spare)?.close() : undefined) };
}

async function startEngine(extensions: Record<string, Extension>): Promise<LimitedPGlite> {
  countEngines(1);
  try {
    return await startFromCache(async (loadDataDir) => {
      const pglite = new LimitedPGlite({ loadDataDir, extensions, startParams: START_PARAMETERS });
      await pglite.waitReady;
      return pglite;
    });
  } catch (error) {
    countEngines(-1);
    throw error;
  }
}

/** Optimising PostgreSQL's wasm costs more than it saves in one check. The flags are the whole process's, so they go back. */
function countEngines(change: number): void {
  running += change;
  const prefix = running > 0 ? "--no-" : "--";
  setFlagsFromString(`${prefix}wasm-dynamic-tiering ${prefix}wasm-tier-up`);
}
