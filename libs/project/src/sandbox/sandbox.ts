import { once } from "node:events";
import { connect, type Socket } from "node:net";

/** What a command may reach, besides reading files. */
export interface Access {
  /** The throwaway copy's own folder. */
  scratch: string;
  /** Further files and folders that may be written. They exist, and are no links. */
  paths: string[];
  /** Ports of this machine's loopback. */
  ports: number[];
  /** The port that an app inside will listen on. */
  appPort?: number;
}

export interface Sandbox {
  /** The program and arguments that run this shell line inside. */
  wrap(line: string, cwd: string): string[];
  /** Connects to something that listens inside. */
  connect(port: number, host: string): Promise<Socket>;
  /** How many connections have failed inside, whatever a program then said of it. Only Linux tells. */
  countRefusals(): number;
  close(): void;
}

export const UNCONFINED: Sandbox = {
  wrap: (line) => ["/bin/sh", "-c", line],
  async connect(port, host) {
    const socket = connect(port, host);
    await once(socket, "connect");
    return socket;
  },
  countRefusals: () => 0,
  close() {},
};
