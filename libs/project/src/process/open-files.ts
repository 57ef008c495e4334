import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { identifyProcess } from "@gatewright/artifacts/internal";
import { listTree } from "./process-tree.js";

export interface OpenFiles {
  paths: string[];
  /** The far ports of the connections that the processes made, but not of those among themselves. */
  remotePorts: number[];
}

const [ESTABLISHED, LISTENING] = ["01", "0A"];

/** What a child and its descendants hold open at this moment. Only Linux tells: elsewhere the lists are empty. */
export function listOpenFiles(pid: number): OpenFiles {
  const root = process.platform === "linux" ? identifyProcess(pid) : null;
  if (root === null) return { paths: [], remotePorts: [] };
  const paths = listTree([root]).flatMap((member) =>
    whileItLasts(() => readdirSync(`/proc/${member.pid}/fd`)).flatMap((descriptor) =>
      whileItLasts(() => [readlinkSync(`/proc/${member.pid}/fd/${descriptor}`)]),
    ),
  );
  const held = new Set(paths);
  const sockets = ["tcp", "tcp6"]
    .flatMap((table) => whileItLasts(() => readFileSync(`/proc/net/${table}`, "utf8").split("\n")))
    .map((line) => line.trim().split(/\s+/))
    .filter((cells) => held.has(`socket:[${cells[9]}]`))
    .map(([, local, remote, state]) => ({ local: readPort(local), remote: readPort(remote), state }));
  const served = new Set(sockets.filter(({ state }) => state === LISTENING).map(({ local }) => local));
  const outgoing = sockets.filter(
    ({ local, remote, state }) => state === ESTABLISHED && !served.has(local) && !served.has(remote),
  );
  return { paths, remotePorts: outgoing.map(({ remote }) => remote) };
}

function readPort(address = ""): number {
  return Number.parseInt(address.split(":")[1] ?? "", 16);
}

/** A process may end, or close a file, while we look. */
function whileItLasts(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
