// Gems that put their own middleware around an app, with no line in the app to show it.
import { join } from "node:path";
import type { ParsedFiles } from "../declarations/parsed-files.js";
import { findFolders, readInstalled } from "../libraries/installed.js";

const RENAMING =
  /^(olive_branch|cp-sparrow|jsonapi-(rails|resources))$|camel|snake|keys?[_-](transform|inflect|case|convert)|(response|json)[_-](wrapper|envelope)/;
const LEAVES_BODIES = /profiler|bullet|console|errors|sentry|reload/;
/** A gem that is made for this is small. A large one, such as a tracer, has these words for other ends. */
const MAX_FILES = 40;
const SIGNS = [
  /\bmiddleware\.(use|insert|unshift)/,
  /\b(JSON|Oj|MultiJson)\.(parse|load|decode)\b/,
  /\b(JSON|Oj|MultiJson)\.(generate|dump|encode)\b|\.to_json\b/,
  /\bcamelize\b|transform_keys|app\.call\([\s\S]*body\.(each|map|first|join)\b/,
];

export function hasRewritingGem(home: string, files: ParsedFiles): boolean {
  const found = files.remember(`gems ${home}`, () => {
    const names = files.read(`${home}Gemfile`).match(/(?<=^\s*gem\W+)[\w-]+/gm) ?? [];
    return names.filter(
      (name) => RENAMING.test(name) || (!LEAVES_BODIES.test(name) && isSeenTo(name, join(files.root, home))),
    );
  });
  return found.length > 0;
}

function isSeenTo(name: string, home: string): boolean {
  const steps = [
    /^(vendor|\.bundle)$/,
    /^(bundle|gems)$/,
    /^ruby$/,
    /./,
    /^gems$/,
    new RegExp(`^${name}-\\d`),
    /^lib$/,
  ];
  return findFolders(home, ...steps).some((folder) => {
    const texts = [...readInstalled(folder, /\.rb$/).values()];
    return texts.length <= MAX_FILES && SIGNS.every((sign) => texts.some((text) => sign.test(text)));
  });
}
