import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/** Gathers words until its input closes, which the system does for us however we die. */
const WAIT_SCRIPT = 'while read -r word; do [ "$word" = cancel ] && exit; set -- "$@" "$word"; done';

export interface Watchdog {
  /** One more argument for the script. */
  add(word: string): void;
  cancel(): void;
}

/** Has a shell script run once this process is gone, also after SIGKILL. */
export function runAfterDeath(script: string, args: string[]): Watchdog {
  const child = spawn("/bin/sh", ["-c", `${WAIT_SCRIPT}; ${script}`, "gatewright-watchdog", ...args], {
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  for (const emitter of [child, child.stdin]) emitter.on("error", () => {});
  child.unref();
  (child.stdin as Socket).unref();
  return { add: (word) => child.stdin.write(`${word}\n`), cancel: () => child.stdin.end("cancel\n") };
}
