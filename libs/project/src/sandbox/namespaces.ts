// Linux. util-linux makes a user, a mount and a network namespace, for which no privilege is needed.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, type Server, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import { quoteCause } from "../process/run-for-output.js";
import { planMounts } from "./mounts.js";
import type { Access, Sandbox } from "./sandbox.js";
import { findSystemPath, findSystemPrograms, listUserFlags } from "./user-namespace.js";

/**
 * Holds the namespaces open until we are gone. A socket stays in the network that it was made in, so this makes each
 * one inside and hands it to us.
 */
const KEEPER = `
const net = require("node:net");
process.on("disconnect", () => process.exit()).on("message", ({ id, port, host, listens }) => {
  const made = listens ? net.createServer().listen(port, host) : net.connect(port, host);
  made.on("error", ({ code, message }) => process.send({ id, error: { code, message } }));
  made.on(listens ? "listening" : "connect", () => process.send({ id }, made, () => listens && made.close()));
});
process.send({ id: 0 });`;

export async function openNamespaces(access: Access): Promise<Sandbox | { problem: string }> {
  const programs = findSystemPrograms(["unshare", "nsenter", "mount", "mountpoint", "ip"]);
  if ("problem" in programs) return programs;
  const { unshare, nsenter } = programs;
  const asUser = listUserFlags();
  const lines = ["set -e", "ip link set lo up", `unshare ${asUser.join(" ")} true`, ...planMounts(access), 'exec "$@"'];
  const setUp = ["/bin/sh", "-c", lines.join("\n"), "gatewright-sandbox", process.execPath, "-e", KEEPER];
  const keeper = spawn(unshare, ["--map-root-user", "--mount", "--net", ...setUp], {
    cwd: "/",
    env: { PATH: findSystemPath(), LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const complaint = keeper.stderr === null ? "" : text(keeper.stderr);
  const { ready, ask } = talkTo(keeper);
  const open = new Set<Server | Socket>();
  const close = (): void => {
    for (const each of open) "destroy" in each ? each.destroy() : each.close();
    keeper.kill("SIGKILL");
  };
  try {
    await ready;
    for (const port of access.ports) open.add(relay(await ask<Server>(port, "127.0.0.1", true), port, open));
  } catch (error) {
    close();
    return { problem: quoteCause((await complaint) || (error as Error).message) };
  }
  const enter = [nsenter, `--target=${keeper.pid}`, "--user", "--mount", "--net", "--preserve-credentials"];
  return {
    wrap: (line, cwd) => [...enter, unshare, ...asUser, `--wd=${cwd}`, "/bin/sh", "-c", line],
    connect: (port, host) => ask<Socket>(port, host, false),
    countRefusals: () => countRefusals(`/proc/${keeper.pid}/net/snmp`),
    close,
  };
}

/** Each protocol has a line of names and a line of values. A name that does not resolve shows as a packet with no route or port. */
function countRefusals(file: string): number {
  const rows = readFileSync(file, "utf8")
    .split("\n")
    .map((line) => line.split(" "));
  const read = (name: string): number => {
    const at = rows.findIndex((row) => row.includes(name));
    return Number(rows[at + 1]?.[rows[at]?.indexOf(name) ?? -1] ?? 0);
  };
  return read("AttemptFails") + read("OutNoRoutes") + read("NoPorts");
}

interface Reply {
  id: number;
  error?: { code: string; message: string };
}

function talkTo(keeper: ChildProcess): {
  ready: Promise<unknown>;
  ask<Handle>(port: number, host: string, listens: boolean): Promise<Handle>;
} {
  const waiting = new Map<number, (reply: Reply, handle: unknown) => void>();
  keeper.on("message", (reply: Reply, handle) => waiting.get(reply.id)?.(reply, handle));
  const gone = once(keeper, "exit").then(() => Promise.reject(new Error("the sandbox has ended")));
  const awaitReply = <Handle>(id: number): Promise<Handle> => {
    const replied = new Promise<Handle>((resolve, reject) => {
      waiting.set(id, ({ error }, handle) =>
        error === undefined ? resolve(handle as Handle) : reject(Object.assign(new Error(), error)),
      );
    });
    return Promise.race([replied, gone]).finally(() => waiting.delete(id));
  };
  let lastId = 0;
  return {
    ready: awaitReply(lastId),
    ask(port, host, listens) {
      lastId += 1;
      keeper.send({ id: lastId, port, host, listens }, () => {});
      return awaitReply(lastId);
    },
  };
}

/** Passes each connection that is made inside on to the same port outside. */
function relay(server: Server, port: number, open: Set<Server | Socket>): Server {
  return server.on("connection", (inner) => {
    const outer = connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => inner.destroy());
    open.add(inner.setNoDelay().on("error", () => {}));
    inner.on("close", () => open.delete(inner) && outer.end());
    inner.pipe(outer).pipe(inner);
  });
}
