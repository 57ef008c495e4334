// Which of two registrations comes first, as far as the source shows it.
import type { Sources } from "./sources.js";

/** How a registration comes about. */
export interface Origin {
  /** The file that leads to it, unless that is the one which makes the router. Two such files run in no known order. */
  unit?: string;
  /** Its unit may be loaded by a computed name, and so even before the router's own file goes on. */
  isAnyTime?: boolean;
  /** The undecided conditions that it lies under, each known by its identity. */
  conditions?: unknown[];
}

/** A registration's place in one router. A route has one for each router that leads to it, outermost first. */
export interface Turn extends Origin {
  index: number;
}

const COMPUTED_IMPORT =
  /(?<![.\w])(require|import)\(\s*(?!\s|["'][^"'\n]*["']\s*[,)])|\bimport\.meta\.glob|\brequire\.context\(|["'](require-?(all|dir|directory|glob)|consign)["']|\b(import_module|__import__|exec_module)\(/;
const SERVES = /\.listen\(|\bserve\(|\b(uvicorn|app)\.run\(/;

/** Whether the first is there, and earlier, whenever the second is there. */
export function comesBefore(first: Turn[], second: Turn[]): boolean {
  const [one, other] = findFork(first, second) ?? [];
  if (one === undefined || other === undefined || one.index > other.index || isOrderOpen(first, second)) return false;
  const holding = second.flatMap(({ conditions = [] }) => conditions);
  return first.every(({ conditions = [] }) => conditions.every((condition) => holding.includes(condition)));
}

export function isOrderOpen(first: Turn[], second: Turn[]): boolean {
  const [one, other] = findFork(first, second) ?? [];
  if (one === undefined || other === undefined || one.unit === other.unit) return false;
  return (one.unit !== undefined && other.unit !== undefined) || Boolean(one.isAnyTime || other.isAnyTime);
}

/** Their turns in the innermost router that both pass. */
function findFork(first: Turn[], second: Turn[]): [Turn?, Turn?] | undefined {
  const depth = first.findIndex(({ index }, at) => index !== second[at]?.index);
  return depth === -1 ? undefined : [first[depth], second[depth]];
}

/** The modules whose top levels are running, each imported by the one before. */
export class RunningModules {
  private readonly stack: { file: string; conditions: unknown[] }[] = [];
  private hasComputedImport: boolean | undefined;

  constructor(private readonly sources: Sources) {}

  get current(): string | undefined {
    return this.stack.at(-1)?.file;
  }

  /** `conditions` are those that the import lies under. */
  enter(file: string, conditions: unknown[]): void {
    this.stack.push({ file, conditions });
  }

  leave(): void {
    this.stack.pop();
  }

  /** Of what `file` adds now, to a router that was made while `maker` was current. */
  describe(maker: string | undefined, file: string, own: unknown[]): Origin {
    const conditions = [...this.stack.flatMap((module) => module.conditions), ...own];
    if (maker === undefined || this.stack.some((module) => module.file === maker)) return { conditions };
    const { files, read } = this.sources;
    const unit = this.stack[0]?.file ?? file;
    this.hasComputedImport ??= files.some((one) => COMPUTED_IMPORT.test(read(one)));
    return { conditions, unit, isAnyTime: this.hasComputedImport && !SERVES.test(read(unit)) };
  }
}
