import { spawnSync } from "node:child_process";

/** Containers and some distributions refuse namespaces. Asked apart from the product, so that its faults skip no test. */
export const HAS_SANDBOX =
  process.platform === "darwin" ||
  spawnSync("unshare", ["--map-user=0", "--net", "ip", "link", "set", "lo", "up"], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
  }).status === 0;

/** Only these give layers private folders, and tell of a refused connection. */
export const HAS_NAMESPACES = HAS_SANDBOX && process.platform === "linux";
