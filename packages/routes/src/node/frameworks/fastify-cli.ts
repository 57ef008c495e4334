import { posix } from "node:path";
import { isScript } from "@gatewright/syntax";
import type { Sources } from "../../route.js";

const START = /\bfastify start\b([^"&|;]*)/;

/** The plugin that a package's script gives to `fastify start`, which makes the app itself. */
export function findStartedPlugins(sources: Sources): { file: string; prefix: string }[] {
  return sources.projectFiles
    .filter((file) => posix.basename(file) === "package.json")
    .flatMap((manifest) => {
      const words = START.exec(sources.read(manifest))?.[1] ?? "";
      const started = words.split(" ").findLast(isScript);
      if (started === undefined) return [];
      const stems = [started, started.replace(/^(\.\/)?(dist|build)\//, "src/")].map((path) =>
        removeExtension(posix.join(posix.dirname(manifest), path)),
      );
      const file = sources.files.find((name) => isScript(name) && stems.includes(removeExtension(name)));
      return file === undefined ? [] : [{ file, prefix: / (?:-x|--prefix)[ =](\S+)/.exec(words)?.[1] ?? "" }];
    });
}

function removeExtension(path: string): string {
  return path.replace(/\.\w+$/, "");
}
