// Git cannot tell which of several agents changed a file. Time can: a client says when it runs a tool that may write.
import { join } from "node:path";
import { inspectPath, listWorkTree } from "@gatewright/project";
import * as z from "zod";
import type { ToolEvent } from "../adapters/adapter.js";

/** A client may announce a tool once it has written, and some file systems round times down. */
const SLACK_MS = 2_000;
/** During a long command, since the next write to a file hides the time of the last. */
const LOOK_AGAIN_MS = 2_000;

/** Times are milliseconds since 1970. */
export const writesSchema = z.object({
  /** The files that changed while one of its tools ran, whoever changed them. */
  seen: z.array(z.object({ path: z.string(), at: z.number() })),
  /** When it cannot have written. Empty for a client that announces no tool. */
  idle: z.array(z.object({ from: z.number(), to: z.number() })),
});
export type Writes = z.infer<typeof writesSchema>;

export interface WriteWatcher {
  take(event: ToolEvent): void;
  /** The process has ended. */
  close(): Promise<Writes>;
}

export function watchWrites(root: string): WriteWatcher {
  const running = new Set<string>();
  const seen = new Map<string, Writes["seen"][number]>();
  const idle: Writes["idle"] = [];
  let hasAnnounced = false;
  /** When it last went from idle to busy, or back. */
  let since = Date.now();
  let looking = Promise.resolve();
  let pending = 0;

  const look = (): void => {
    const [from, to] = [since - SLACK_MS, Date.now()];
    pending += 1;
    looking = looking.then(async () => {
      for (const change of await listChanged(root, from, to)) seen.set(`${change.at} ${change.path}`, change);
      pending -= 1;
    });
  };
  const endIdleness = (): void => {
    const to = Date.now() - SLACK_MS;
    if (to > since) idle.push({ from: since, to });
    since = Date.now();
  };
  const timer = setInterval(() => running.size > 0 && pending === 0 && look(), LOOK_AGAIN_MS).unref();

  return {
    take({ id, state }) {
      if (state === "started") {
        if (running.size === 0) endIdleness();
        running.add(id);
        hasAnnounced = true;
      } else if (running.delete(id)) {
        look();
        if (running.size === 0) since = Date.now();
      }
    },
    async close() {
      clearInterval(timer);
      if (running.size > 0 || !hasAnnounced) look();
      else endIdleness();
      await looking;
      return { seen: [...seen.values()], idle };
    },
  };
}

/** The files that changed during a tool of `writer`, while `other` ran none. */
export function listWritesBeside(writer: Writes[], other: Writes[]): string[] {
  const spans = other.flatMap(({ idle }) => idle);
  const isIdle = (at: number): boolean => spans.some(({ from, to }) => from < at && at < to);
  return writer.flatMap(({ seen }) => seen.filter(({ at }) => isIdle(at)).map(({ path }) => path));
}

async function listChanged(root: string, from: number, to: number): Promise<Writes["seen"]> {
  // Agents are changing the tree meanwhile. What is wrong with it for good is reported by the next snapshot.
  const paths = await listWorkTree(root).catch(() => []);
  return paths.flatMap((path) => {
    const at = readChangeTime(join(root, path));
    return from <= at && at <= to ? { path, at } : [];
  });
}

/** Unlike the time of modification, this one is set by a move too, and no command can put it back. */
function readChangeTime(file: string): number {
  return Math.floor(inspectPath(file)?.ctimeMs ?? 0);
}
