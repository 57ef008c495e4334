import type { Dialect } from "../engines/engine.js";
import type { Runner } from "../runners/runner.js";
import { countLines } from "../sql-text.js";
import { createScript, type Script } from "./migration.js";

/** tern, MyBatis and home-made runners begin the rollback with such a line, and need none for the migration. */
const DIVIDER =
  /^[ \t]*(?:---- create above \/ drop below ----|--[ \t]*(?:\/\/[ \t]*@undo|!downs|[+@]?down:?))[ \t]*$/im;

export interface Halves {
  up: Script;
  down: Script | null;
  /** The file is laid out to hold both. */
  isDivided: boolean;
}

/** A file's migration, and the rollback that it may hold too. */
export function splitHalves(text: string, file: string, runner: Runner, dialect: Dialect): Halves {
  const read = (start: number, end?: number): Script =>
    createScript(text.slice(start, end), file, dialect, 1 + countLines(text, start));
  const markers = runner.markers === undefined ? [] : [...text.matchAll(runner.markers)];
  if (markers.length > 0) {
    const halves: Partial<Record<"up" | "down", Script>> = {};
    for (const [index, marker] of markers.entries()) {
      const direction = (marker[1] ?? marker[2])?.toLowerCase() === "up" ? "up" : "down";
      const script = read(marker.index, markers[index + 1]?.index);
      const earlier = halves[direction];
      halves[direction] = {
        ...(earlier ?? script),
        statements: [...(earlier?.statements ?? []), ...script.statements],
      };
    }
    return { up: halves.up ?? read(0, markers[0]?.index), down: halves.down ?? null, isDivided: true };
  }
  // The runners that we know would run what follows such a line.
  const divider = runner.id === "plain" ? DIVIDER.exec(text)?.index : undefined;
  const down = divider === undefined ? null : read(divider);
  // A rollback that is commented out is a note for people.
  if (down === null || down.statements.length === 0) return { up: read(0), down: null, isDivided: false };
  return { up: read(0, divider), down, isDivided: true };
}
