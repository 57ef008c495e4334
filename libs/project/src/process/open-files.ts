import { readdirSync, readlinkSync } from "node:fs";
import { identifyProcess } from "@gatewright/artifacts/internal";
import { listTree } from "./process-tree.js";

/** What a child and its descendants hold open at this moment. Only Linux tells: elsewhere the list is empty. */
export function listOpenFiles(pid: number): string[] {
  const root = process.platform === "linux" ? identifyProcess(pid) : null;
  return listTree(root === null ? [] : [root]).flatMap((member) =>
    whileItLasts(() => readdirSync(`/proc/${member.pid}/fd`)).flatMap((descriptor) =>
      whileItLasts(() => [readlinkSync(`/proc/${member.pid}/fd/${descriptor}`)]),
    ),
  );
}

/** A process may end, or close a file, while we look. */
function whileItLasts(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
