// Most of a bare start is `initdb`. Its result is the same every time, so it is kept in the user's cache folder.
import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import envPaths from "env-paths";

/** A test holds this to the installed version. */
export const PGLITE_VERSION = "0.6.3";

export function locateCache(): string {
  return join(envPaths("gatewright", { suffix: "" }).cache, `pglite-${PGLITE_VERSION}.tar.gz`);
}

/** Starts from an empty data folder, given as a tar archive. A cache that is missing or damaged is made anew. */
export async function startFromCache<T>(start: (archive: Blob) => Promise<T>, file = locateCache()): Promise<T> {
  try {
    // gzip's checksum reveals a damaged file.
    return await start(new Blob([gunzipSync(await readFile(file), { chunkSize: 2 ** 22 })]));
  } catch {
    const archive = await createArchive();
    await save(file, gzipSync(await archive.arrayBuffer(), { level: 1 }));
    return start(archive);
  }
}

async function createArchive(): Promise<Blob> {
  const pglite = await PGlite.create({ initDbStartParams: ["--wal-segsize=1"] });
  try {
    // A start then has no log to replay.
    await pglite.exec("CHECKPOINT");
    return await pglite.dumpDataDir("none");
  } finally {
    await pglite.close();
  }
}

/** The rename is atomic, so neither a second run nor a kill leaves half a file under the name. */
async function save(file: string, bytes: Uint8Array): Promise<void> {
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, bytes);
    await rename(draft, file);
  } catch {
    // A home folder that cannot be written only makes each start slower.
    await rm(draft, { force: true }).catch(() => {});
  }
}
