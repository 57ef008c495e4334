import type { TreeNode, TreeParser } from "@gatewright/syntax";
import { type Sources, UNKNOWN } from "../route.js";
import type { Routers } from "../router-tree.js";
import type { Machine } from "./machine.js";

/** A call that looks as if it registers a route, with what its own text says of the path. */
export interface Site {
  file: string;
  line: number;
  path: string;
}

/** Parses files as they are needed. No tree is kept: each is lowered and dropped. */
export class ProjectFiles {
  readonly sites: Site[] = [];

  constructor(
    readonly sources: Sources,
    private readonly parser: TreeParser,
    private readonly routers: Routers,
  ) {}

  /** Null for a file that cannot be read. If it may register routes, any endpoint may be in it. */
  lower<Result>(file: string, mayRegister: RegExp, lower: (root: TreeNode) => Result): Result | null {
    const text = this.sources.read(file);
    const { root, errorLine } = this.parser(text);
    const giveUp = (reason: string, line: number): null => {
      if (mayRegister.test(text)) this.routers.doubt(UNKNOWN, reason, { file, line });
      return null;
    };
    if (errorLine !== null) return giveUp("the file does not parse", errorLine);
    try {
      return lower(root);
    } catch (error) {
      if (error instanceof RangeError) return giveUp("the file is nested too deeply to follow", 1);
      throw error;
    }
  }

  /** A registration that start-up never came to is not taken for missing. */
  doubtUnreachedSites(machine: Machine): void {
    for (const { file, line, path } of this.sites) {
      if (machine.reachedLines.has(`${file}:${line}`)) continue;
      this.routers.doubt(path, "how this registration is reached could not be followed", { file, line });
    }
  }
}
