// The paths that an app's packages may serve. Their source is not in the repository.
import { posix } from "node:path";
import * as z from "zod";
import { lookUp, type ParsedFiles } from "../declarations/parsed-files.js";
import { type Doubt, type Route, UNKNOWN } from "../route.js";
import { listInstalledPaths, readPackage, SETS_PATH } from "./installed.js";

/** Packages that register routes once they are installed, and where they do so by default. */
const PACKAGES: Record<string, string> = {
  "laravel/sanctum": "sanctum",
  "laravel/passport": "oauth",
  "laravel/horizon": "horizon",
  "laravel/telescope": "telescope",
  "laravel/cashier": "stripe",
  "laravel/fortify":
    "login logout register forgot-password reset-password email two-factor-challenge user/profile-information " +
    `user/password user/confirm${UNKNOWN} user/two-factor${UNKNOWN}`,
  "livewire/livewire": "livewire",
  "darkaonline/l5-swagger": "api/documentation docs",
  "dedoc/scramble": "docs",
  "knuckleswtf/scribe": `docs${UNKNOWN}`,
  "nuwave/lighthouse": "graphql",
  "api-platform/laravel": "api",
  "binaryk/laravel-restify": "api/restify",
  "dingo/api": "",
  "laravel/folio": "",
  "spatie/laravel-route-attributes": "",
  "spatie/laravel-route-discovery": "",
};

/** Well-known packages that have a service provider, and register no route. */
const NO_ROUTES =
  /^(illuminate\/|nesbot\/|nunomaduro\/|pestphp\/|socialiteproviders\/|laravel-notification-channels\/|laravel\/(framework|tinker|ui|socialite|scout|helpers|prompts|sail|pail|pint|octane|pennant|wayfinder|[\w-]+-channel)$|spatie\/laravel-(permission|query-builder|data|activitylog|medialibrary|backup|sluggable|translatable|tags|settings|package-tools|fractal|ray)$|(inertiajs\/inertia-laravel|sentry\/sentry-laravel|tightenco\/ziggy|maatwebsite\/excel|barryvdh\/laravel-(dompdf|ide-helper)|(fruitcake|barryvdh)\/laravel-cors|fideloper\/proxy|[\w-]+\/jwt-auth|intervention\/image(-laravel)?|owen-it\/laravel-auditing)$)/;
/** A package that says this of itself makes routes out of the app's own models or controllers. */
const MAKES_ROUTES = /\b(crud|json:?-?api|headless|cms|auto[- ]?rout\w+|rest(ful)?[- ]api)\b/i;

const requirements = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({ require: requirements }).catch({ require: {} });
const lockedSchema = z.object({
  name: z.string(),
  description: z.string().catch(""),
  extra: z.object({ laravel: z.unknown() }).optional().catch(undefined),
});
const lockSchema = z.object({ packages: z.array(lockedSchema) }).catch({ packages: [] });

export interface Package {
  name: string;
  description: string;
  /** The app requires it itself. */
  isDirect: boolean;
}

/** Those that may have a service provider, and that nothing is known of. */
export function listUnknownPackages(home: string, files: ParsedFiles): Package[] {
  const { packages } = lockSchema.parse(parseJson(files.read(`${home}composer.lock`)));
  const locked = new Map(packages.map((one) => [one.name, one]));
  const required = Object.keys(manifestSchema.parse(parseJson(files.read(`${home}composer.json`))).require);
  return [...new Set([...required, ...locked.keys()])].flatMap((name) => {
    const { description = "", extra } = locked.get(name) ?? {};
    // Without a lock file, nothing shows that a package has no service provider.
    const hasProvider = locked.has(name)
      ? extra?.laravel !== undefined || /laravel/i.test(name + description)
      : name.includes("/");
    const isKnown = NO_ROUTES.test(name) || lookUp(PACKAGES, name) !== undefined;
    return hasProvider && !isKnown ? { name, description, isDirect: required.includes(name) } : [];
  });
}

export function doubtPackages(home: string, routes: Route[], files: ParsedFiles): Doubt[] {
  const file = `${home}composer.json`;
  const lines = files.read(file).split("\n");
  const findLine = (name: string): number => lines.findIndex((text) => text.includes(`"${name}"`)) + 1;
  const doubt = (name: string, path: string): Doubt => ({
    methods: null,
    path,
    reason: `${name} may serve it`,
    place: { file, line: Math.max(1, findLine(name)) },
  });
  const own = [...new Set(routes.flatMap(({ path }) => /^\/*([\w.-]+)(\/|$)/.exec(path)?.[1] ?? []))];
  const known = Object.entries(PACKAGES)
    .filter(([name]) => findLine(name) > 0 || files.read(`${home}composer.lock`).includes(`"name": "${name}"`))
    .flatMap(([name, paths]) => paths.split(" ").map((path) => doubt(name, `${path}/${UNKNOWN}`)));

  const unknown = listUnknownPackages(home, files).flatMap(({ name, description, isDirect }) => {
    const shown = listInstalledPaths(readPackage(name, home, files)).map((path) => doubt(name, path));
    if (!isDirect) return shown;
    const about = `${name} ${description}`;
    if (MAKES_ROUTES.test(about) && !/\b(client|sdk|wrapper|doc\w*)\b/i.test(about)) return doubt(name, `/${UNKNOWN}`);
    const short = name.replace(/.*\//, "").replace(/^laravel-|-laravel$/, "");
    const configured = files
      .listStarting(`${home}config/`)
      .filter((path) => fold(posix.basename(path)).includes(fold(short)))
      .flatMap((path) => [...files.read(path).matchAll(SETS_PATH)].map(([, value = ""]) => value));
    // Among the app's own paths, a package keeps to those of its source, to its name or to the path that it is given.
    return [
      { ...doubt(name, `/${UNKNOWN}`), except: own },
      ...shown,
      ...[short, ...configured].map((path) => doubt(name, `${UNKNOWN}/${path}/${UNKNOWN}`)),
    ];
  });
  return [...known, ...unknown];
}

function fold(name: string): string {
  return name.replaceAll(/[-_]/g, "").toLowerCase();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
