// Layers work at the same time only where each one's edits can be told apart. Otherwise they take turns, which shows it too.
import { join, posix } from "node:path";
import { agentConfigSchema } from "@gatewright/agents";
import { loadOwnership } from "@gatewright/lead";
import { findViewProblem, inspectPath, type Layer, loadConfig, sandboxConfigSchema } from "@gatewright/project";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

/** For each layer, the folders of which it gets a copy. Null when they take turns. */
export type PrivateFolders = Value<"privateFolders">;

export function* planSideBySide(flow: Flow, key: Key, layers: Layer[]): Work<PrivateFolders> {
  const entry = ENTRIES.privateFolders(key);
  if (layers.length === 1 || (flow.has(ENTRIES.adopted(key)) && !flow.has(entry))) return {};
  return yield* flow.once(entry, `Prepare the layers ${layers.join(", ")}`, async () => {
    const config = loadConfig(flow.feature.root);
    // Turns would repeat the finished calls of a stage that has begun.
    const mayTakeTurns = !flow.has(ENTRIES.earlierOutputs(key));
    if (mayTakeTurns && config.section("agent", agentConfigSchema).parallel === 1) return null;
    const { use } = config.section("sandbox", sandboxConfigSchema);
    if (use === "never") return {};
    const folders = await findPrivateFolders(flow, layers);
    if (typeof folders !== "string") return folders;
    if (use === "if-possible" || !mayTakeTurns) return {};
    flow.setting.notify(`The layers take turns, since their edits could not be told apart: ${folders}.`);
    return null;
  });
}

/** A text says why there are none. */
async function findPrivateFolders({ feature }: Flow, layers: Layer[]): Promise<PrivateFolders | string> {
  const { paths } = await loadOwnership({ feature: feature.path });
  const areas = paths
    .filter(({ layer, path }) => layers.includes(layer) && !path.startsWith("!"))
    .map((owned) => ({ ...owned, folder: findFolder(feature.root, owned.path) }));
  // The root holds the settings, which must not change unseen.
  const loose = areas.find(({ folder }) => folder === null);
  if (loose) return `the ${loose.layer} layer owns ${loose.path}, which is in no folder of its own`;
  const problem = await findViewProblem(feature.root);
  if (problem !== null) return `this system gives them no private folders (${problem})`;
  const listForeign = (layer: Layer): string[] =>
    keepOutermost(areas.flatMap((area) => (area.layer !== layer && area.folder) || []));
  return Object.fromEntries(layers.map((layer) => [layer, listForeign(layer)]));
}

/** The folder that holds all that this file, folder or glob names. Null for the root, and for what lies behind a link. */
function findFolder(root: string, pattern: string): string | null {
  const names = posix.normalize(pattern).split("/");
  const wild = names.findIndex((name) => name === "" || /[*?{]/.test(name));
  const isFolder = inspectPath(join(root, pattern))?.isFile() === false;
  const above = names.slice(0, wild === -1 && isFolder ? undefined : wild);
  const isPlain = (_: string, index: number): boolean =>
    inspectPath(join(root, ...above.slice(0, index + 1)))?.isDirectory() ?? true;
  return /^(|\.\.?|\.git|\.kairos)$/.test(above[0] ?? "") || !above.every(isPlain) ? null : above.join("/");
}

function keepOutermost(folders: string[]): string[] {
  const unique = [...new Set(folders)];
  return unique.filter((folder) => !unique.some((other) => folder.startsWith(`${other}/`)));
}
