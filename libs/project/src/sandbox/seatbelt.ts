// macOS. The app shares the machine's loopback, and a profile says which of its ports may be reached.
import { existsSync } from "node:fs";
import { quoteCause } from "../process/run-for-output.js";
import { runProcess } from "../process/run-process.js";
import { type Access, type Sandbox, UNCONFINED } from "./sandbox.js";

const PROGRAM = "/usr/bin/sandbox-exec";

export async function openSeatbelt({ scratch, paths, ports, appPort }: Access): Promise<Sandbox | { problem: string }> {
  if (!existsSync(PROGRAM)) return { problem: `${PROGRAM} is not installed` };
  const own = [scratch, ...paths].map((path) => `(subpath ${JSON.stringify(path)})`);
  const profile = [
    "(version 1) (allow default) (deny file-write*) (deny network-outbound)",
    `(allow file-write* (subpath "/dev") ${own.join(" ")})`,
    ...own.map((filter) => `(allow network-outbound (remote unix-socket ${filter}))`),
    ...[...ports, appPort ?? []].flat().map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
  ].join("\n");
  const wrap = (line: string): string[] => [PROGRAM, "-p", profile, "/bin/sh", "-c", line];
  // One sandbox cannot be opened inside another, such as an agent's.
  const { exitCode, output } = await runProcess({ command: wrap("true"), cwd: scratch });
  return exitCode === 0 ? { ...UNCONFINED, wrap } : { problem: quoteCause(output) };
}
