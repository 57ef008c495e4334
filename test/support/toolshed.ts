import { locateCache, startFromCache } from "../../packages/tables/src/engines/postgres/data-folder.js";
import { copyToolshed } from "../../scripts/copy-toolshed.js";
import { commitAll, createFolder, readFile, writeFiles } from "./project.js";

const SHED = "test/shed.js";

/** A copy of the example whose tests start from our prepared data folder, since `initdb` is most of their time. */
export async function createToolshed() {
  const root = createFolder();
  copyToolshed(root);
  await startFromCache(async () => {});
  const archive = `(await import("node:zlib")).gunzipSync(readFileSync(${JSON.stringify(locateCache())}))`;
  const start = `PGlite.create({ loadDataDir: new Blob([${archive}]) })`;
  writeFiles(root, { [SHED]: readFile(root, SHED).replace("PGlite.create()", start) });
  commitAll(root, "Start the tests' database faster");
  return root;
}
