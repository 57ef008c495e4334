import {
  BROWSER_FILE,
  classifyFolder,
  isBrowserOnly,
  ROUTE_FILE,
  SERVER_FOLDER,
  SERVER_LANGUAGE,
} from "./folder-kind.js";
import type { RepoView } from "./repo-view.js";

export type Layers = Record<"tests" | "backend" | "frontend" | "database", string[]>;

/** The glob that gives a source file to a layer. */
interface Claim {
  layer: "backend" | "frontend";
  glob: string;
}

const CLIENT_NAMES =
  "web|frontend|client|ui|public|static|components|resources/js|resources/assets|app/javascript|app/frontend|main/webapp";
const FOLDERS = {
  tests: /^((?:[^/]+\/){0,2}?(?:tests?|spec|e2e|[\w.]+\.\w*Tests))\//,
  client: new RegExp(`^((?:(?:apps|packages|services|src)/)?(?:${CLIENT_NAMES}))/`),
  other: /^((?:(?:apps|packages|services)\/)?[^/]+)\//,
};
const NOT_THE_APP =
  /^(docs?|examples?|scripts?|tools|bench(marks)?|out|prisma|reports|htmlcov)\/|^([^/]*\.(config|conf|setup|d)\.\w+|(setup|conftest|noxfile)\.py|[^/]*\.html)$/;

/** Tests that stand beside the code. */
const TEST_FILES: [RegExp, string][] = [
  [/\.test\.\w+$/, "**/*.test.*"],
  [/\.spec\.\w+$/, "**/*.spec.*"],
  [/(^|\/)__tests__\//, "**/__tests__/**"],
  [/_test\.go$/, "**/*_test.go"],
  [/(^|\/)test_[^/]*\.py$/, "**/test_*.py"],
];

export function detectLayers(repo: RepoView, database: string[]): { layers: Layers; backendFiles: string[] } {
  const sources = repo.files.filter((file) => BROWSER_FILE.test(file) || SERVER_LANGUAGE.test(file));
  // `app/api/test/route.ts` serves a path.
  const testFolderOf = (file: string): string | undefined =>
    ROUTE_FILE.test(file) ? undefined : FOLDERS.tests.exec(file)?.[1];
  const outsideTests = sources.filter((file) => testFolderOf(file) === undefined);
  const besideCode = TEST_FILES.filter(([pattern]) => outsideTests.some((file) => pattern.test(file)));
  const isMigration = (file: string): boolean => database.some((glob) => file.startsWith(glob.replace(/\*+$/, "")));
  const code = outsideTests.filter(
    (file) => !isMigration(file) && !NOT_THE_APP.test(file) && !besideCode.some(([test]) => test.test(file)),
  );
  const claims = claimFiles(repo, code);
  const globsOf = (layer: Claim["layer"]): string[] =>
    dropCovered([...claims.values()].flat().flatMap((claim) => (claim.layer === layer ? claim.glob : [])));
  const testFolders = new Set(sources.flatMap((file) => testFolderOf(file) ?? []));
  return {
    layers: {
      tests: [...[...testFolders].map((folder) => `${folder}/**`), ...besideCode.map(([, glob]) => glob)],
      backend: globsOf("backend"),
      frontend: globsOf("frontend"),
      database,
    },
    backendFiles: code.filter((file) => claims.get(file)?.every(({ layer }) => layer === "backend")),
  };
}

function claimFiles(repo: RepoView, code: string[]): Map<string, Claim[]> {
  const folders = new Map<string, string[]>();
  for (const file of code) {
    const folder = findFolder(repo, file);
    folders.set(folder, folders.get(folder) ?? []);
    folders.get(folder)?.push(file);
  }
  const around = {
    isBrowserOnly: isBrowserOnly(repo, code),
    hasServerFolder: [...folders.keys()].some((folder) => SERVER_FOLDER.test(folder)),
  };
  // Files at the root come last, as people list them.
  const sorted = [...folders].sort(([one], [other]) => Number(one === "") - Number(other === ""));
  return new Map(
    sorted.flatMap(([folder, files]) => {
      const isNamedForClient = FOLDERS.client.exec(`${folder}/`)?.[1] === folder;
      const kind = classifyFolder(repo, { folder, files, isNamedForClient, ...around });
      const claim = kind === "client" ? claimInClient : claimInServer;
      return files.map((file): [string, Claim[]] => [file, claim(file, folder, repo)]);
    }),
  );
}

/** The npm package that a file is in, or else its top folder. Empty for a file at the root. */
function findFolder(repo: RepoView, file: string): string {
  const top = (FOLDERS.client.exec(file) ?? FOLDERS.other.exec(file))?.[1] ?? "";
  const parents = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
  return parents.findLast((folder) => folder.length >= top.length && repo.packages.has(folder)) ?? top;
}

// The checks read only a layer's own files, so a handler beside the pages must still reach the backend.
function claimInClient(file: string, folder: string): Claim[] {
  const extension = SERVER_LANGUAGE.exec(file)?.[1];
  if (extension === undefined) return [{ layer: "frontend", glob: folder === "" ? file : `${folder}/**` }];
  return [{ layer: "backend", glob: folder === "" ? `*.${extension}` : `${folder}/**/*.${extension}` }];
}

function claimInServer(file: string, folder: string, repo: RepoView): Claim[] {
  // Beside a script at the root stand the tools' own settings. A Go or Python file there is the app's.
  if (folder === "") return [{ layer: "backend", glob: file.replace(/^.*\.(go|py)$/, "*.$1") }];
  const whole: Claim = { layer: "backend", glob: `${folder}/**` };
  if (SERVER_LANGUAGE.test(file) || ROUTE_FILE.test(file)) return [whole];
  const inside = file.slice(folder.length + 1);
  const own = repo.packages.get(folder);
  const isAngular = own?.all.has("@angular/core") && inside.startsWith("src/app/");
  const part = isAngular ? "src/app" : own && FOLDERS.client.exec(inside)?.[1];
  if (part) return [whole, { layer: "frontend", glob: `${folder}/${part}/**` }];
  const extension = /\.(tsx|jsx|vue|svelte)$/.exec(file)?.[1];
  if (extension === undefined || SERVER_FOLDER.test(folder)) return [whole];
  return [whole, { layer: "frontend", glob: `${folder}/**/*.${extension}` }];
}

/** Leaves out twins, and what lies inside a folder that is listed whole. */
function dropCovered(globs: string[]): string[] {
  const unique = [...new Set(globs)];
  const folders = unique.filter((glob) => glob.endsWith("/**"));
  return unique.filter((glob) => !folders.some((other) => other !== glob && glob.startsWith(other.slice(0, -2))));
}
