import { spawnSync } from "node:child_process";

/** Containers and some distributions refuse namespaces. Asked apart from the product, so that its faults skip no test. */
export const HAS_SANDBOX =
  process.platform === "darwin" ||
  spawnSync("unshare", ["--map-user=0", "--net", "ip", "link", "set", "lo", "up"], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
  }).status === 0;

/** Layers then work side by side, each on copies of the others' folders. */
export const HAS_VIEWS = HAS_SANDBOX && process.platform === "linux";
