// A person may edit any artifact while the run waits. Nothing goes on from one that was not checked as it now is.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { JOURNAL_FOLDER } from "@gatewright/artifacts/internal";
import { type FeatureFolder, writeFileAtomically } from "@gatewright/artifacts/node";
import { isUsable, keepCopy, locate, orNull, parseFile } from "../feature/files.js";
import { findOutputFault } from "../stages/output-faults.js";
import { ENTRIES, type Value } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import type { Key } from "../workflow/keys.js";

type Version = Value<"shownArtifacts">[string];

/** Notes the version of each artifact that has reached a gate, and keeps a copy of it. */
export function rememberArtifacts(flow: Flow, key: Key): void {
  const { feature, trace } = flow;
  const entry = ENTRIES.shownArtifacts(key);
  const files = [...trace.gated.keys()];
  const versions = flow.skips(entry)
    ? Object.fromEntries(files.map((file) => [file, { hash: null, isValid: false }]))
    : flow.observe(
        entry,
        () =>
          Object.fromEntries(
            files
              .filter((file) => orNull(() => isUsable(feature, file)))
              .map((file) => [file, readVersion(flow, file)]),
          ),
        (read) => keepVersions(feature, read),
      );
  for (const [file, version] of Object.entries(versions)) trace.shown.set(file, version);
}

/** Asks while an artifact that a gate has shown is broken. Returns the sound ones that have changed since. */
export function* confirmArtifacts(flow: Flow, key: Key, except: string[] = []): Work<string[]> {
  const { feature, trace } = flow;
  const shown = [...trace.shown].filter(([file]) => !except.includes(file));
  for (let look = 1; ; look += 1) {
    const entry = ENTRIES.changedArtifacts(key, look);
    if (shown.length === 0 || flow.skips(entry)) return [];
    const changes = flow.observe(entry, () =>
      shown
        .filter(([file, { hash }]) => hashFile(feature, file) !== hash || hash === null)
        .map(([file, { isValid }]) => ({ file, fault: findFault(feature, file, isValid) })),
    );
    const sound = changes.flatMap(({ file, fault }) => (fault === null ? file : []));
    const broken = changes.filter(({ fault }) => fault !== null);
    if (broken.length === 0) return sound;

    const copies = broken.flatMap(({ file }) => {
      const hash = trace.shown.get(file)?.hash;
      return hash ? { file, hash } : [];
    });
    const { option } = yield* flow.ask({
      id: "invalid-artifact",
      key: entry.key,
      text: ["Since a gate showed them, these files have become invalid:", ...broken.map(({ fault }) => fault)].join(
        "\n",
      ),
      options: [
        { id: "retry", description: "I have mended them; check again" },
        ...(copies.length > 0 ? [{ id: "restore", description: "Put back what the gate showed" }] : []),
        { id: "accept", description: "Go on with them as they are" },
      ],
    });
    flow.log("invalid artifact", { choice: option, note: broken.map(({ file }) => file).join(", ") });
    if (option === "accept") {
      for (const { file } of broken) trace.shown.delete(file);
      return sound;
    }
    if (option !== "restore") continue;
    yield* flow.once(ENTRIES.artifactsRestored(entry.key), "Put the artifacts back", () => {
      for (const { file, hash } of copies) {
        const copy = keepCopy(feature, file);
        writeFileAtomically(locate(feature, file), readFileSync(locateVersion(feature, hash), "utf8"));
        flow.setting.notify(`${file} is restored.${copy === null ? "" : ` What it held is in ${copy}.`}`);
      }
    });
  }
}

/** Whether a person may have edited the file since a gate showed it. */
export function hasChangedSinceShown({ feature, trace }: Flow, file: string): boolean {
  return trace.shown.has(file) && trace.shown.get(file)?.hash !== hashFile(feature, file);
}

function readVersion({ feature, trace }: Flow, file: string): Version {
  const hash = hashFile(feature, file) ?? "";
  const known = trace.shown.get(file);
  if (known?.hash === hash) return known;
  return { hash, isValid: findFault(feature, file, true) === null };
}

function keepVersions(feature: FeatureFolder, versions: Record<string, Version>): void {
  for (const [file, { hash }] of Object.entries(versions)) {
    if (hash !== null && !existsSync(locateVersion(feature, hash)))
      writeFileAtomically(locateVersion(feature, hash), readFileSync(locate(feature, file), "utf8"));
  }
}

/** A file that the run took over may have had errors all along. It need only stay usable. */
function findFault(feature: FeatureFolder, file: string, isStrict: boolean): string | null {
  if (!existsSync(locate(feature, file))) return `${file} is gone.`;
  const kind = orNull(() => parseFile(feature, file))?.kind;
  if (kind === undefined) return `${file} cannot be read.`;
  const usable = isUsable(feature, file);
  if (usable && !isStrict) return null;
  return findOutputFault(feature, { file, kind }) ?? (usable ? null : `${file} is not filled in.`);
}

function hashFile(feature: FeatureFolder, file: string): string | null {
  const path = locate(feature, file);
  return existsSync(path) ? createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 16) : null;
}

function locateVersion(feature: FeatureFolder, hash: string): string {
  return locate(feature, `${JOURNAL_FOLDER}/shown/${hash}`);
}
