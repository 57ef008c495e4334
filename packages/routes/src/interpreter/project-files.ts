import type { TreeNode, TreeParser } from "@gatewright/syntax";
import { explainFailure } from "../explain-failure.js";
import { type Place, type Sources, UNKNOWN } from "../route.js";
import type { Routers } from "../router-tree.js";
import { tuneEngine } from "../tune-engine.js";
import type { Machine } from "./machine.js";

/** A call that looks as if it registers a route, with what its own text says of the path. */
export interface Site {
  file: string;
  line: number;
  path: string;
}

/** Parses files as they are needed. A function's body is lowered when it is first called. */
export class ProjectFiles {
  readonly sites: Site[] = [];

  constructor(
    readonly sources: Sources,
    private readonly parser: TreeParser,
    private readonly routers: Routers,
  ) {
    tuneEngine(sources);
  }

  /** Null for a file that cannot be read. If it may register routes, any endpoint may be in it. */
  lower<Result>(file: string, mayRegister: RegExp, read: (root: TreeNode) => Result): Result | null {
    return this.guard(file, mayRegister, () => {
      const { root, errorLine } = this.parser(this.sources.read(file), { defersBodies: true });
      return errorLine === null
        ? read(root)
        : this.giveUp(mayRegister, "the file does not parse", { file, line: errorLine });
    });
  }

  /** Whatever goes wrong in the work on one file is a doubt about that file. */
  guard<Result>(file: string, mayRegister: RegExp, work: () => Result): Result | null {
    try {
      return work();
    } catch (error) {
      return this.giveUp(mayRegister, explainFailure(error), { file, line: 1 });
    }
  }

  private giveUp(mayRegister: RegExp, reason: string, place: Place): null {
    if (mayRegister.test(this.sources.read(place.file))) this.routers.doubt(UNKNOWN, reason, place);
    return null;
  }

  /** A registration that start-up never came to is not taken for missing. */
  doubtUnreachedSites(machine: Machine): void {
    for (const { file, line, path } of this.sites) {
      if (machine.reachedLines.has(`${file}:${line}`)) continue;
      this.routers.doubt(path, "how this registration is reached could not be followed", { file, line });
    }
  }
}
