// What may change a body between the client and an action: Rack middleware, a gem, or the controller's own filters.
import type { Located, ParsedFiles } from "../declarations/parsed-files.js";
import type { Rewrites } from "../declarations/responses.js";
import type { Controller, Controllers } from "./controllers.js";
import { hasRewritingGem } from "./gems.js";

const RACK_MIDDLEWARE = /\bapp\.call\(/;
const WRITES_REQUEST =
  /(rack\.input|request_parameters|RACK_INPUT)\W*\]\s*=[^=]|\bupdate_param\b|(params|parameters)\.(deep_)?transform_keys!|self\.params\s*=[^=]/;
/** Middleware that only answers by itself, or sets headers, has no need to read the body that it gets back. */
const READS_RESPONSE = /app\.call\([\s\S]*\b(\w*body|response|resp?)\.(each|map|first|join|body|to_ary)\b/;
const HANDS_ON_RESPONSE = /app\.call\([\s\S]*\w\(([^()\n]*, *)?(\w*body|response|resp?)[,)]|\w\(\*?@?app\.call\(/;
const ADDS_MIDDLEWARE =
  /^[^#\n]*\bmiddleware\.(?:use|unshift|(?:insert\w*|swap)[ (][^,\n]+,)[ (]*(?:::)?([A-Z][\w:]*)/gm;
const LEAVES_BODIES =
  /^(Rack::(Cors|Attack|Deflater|Brotli|Timeout|Runtime|MethodOverride|Static|ETag|Session|Auth|MiniProfiler|UTF8Sanitizer)|Action(Dispatch|Controller)|Active\w+|Rails|OmniAuth|Warden|Sentry|Prometheus\w*|Flipper|Apartment|RequestStore|I18n)\b/;

/** `methods` are the action, its filters and all that they call. */
export function findRewrites(controller: Controller, methods: Located[], controllers: Controllers): Rewrites {
  const { files } = controllers;
  if (hasRewritingGem(controller.home, files)) return { request: true, response: true };
  const has = (name: string): boolean => controllers.listMethods(controller, name).length > 0;
  const rack = files.search(RACK_MIDDLEWARE).map((file) => files.read(file));
  const own = [...methods, ...controllers.listMacros(controller)].map(({ node }) => node.text);
  return {
    request:
      has("params") ||
      files.search(/parameter_parsers/).length > 0 ||
      [...rack, ...own].some((text) => WRITES_REQUEST.test(text)),
    response:
      has("render") ||
      rack.some((text) => READS_RESPONSE.test(text) && /json/i.test(text)) ||
      own.some((text) => /response\.body\s*=[^=]/.test(text)) ||
      files.search(/Renderers\.add\W+json\b|include_root_in_json\s*=\s*true/).length > 0,
    suspect:
      files.search(RACK_MIDDLEWARE).find((file) => HANDS_ON_RESPONSE.test(files.read(file))) ??
      findUnknownMiddleware(files),
  };
}

function findUnknownMiddleware(files: ParsedFiles): string | undefined {
  const own = files.search(RACK_MIDDLEWARE).map((file) => files.read(file));
  return files
    .search(/\bmiddleware\./)
    .flatMap((file) => [...files.read(file).matchAll(ADDS_MIDDLEWARE)].map(([, name = ""]) => name))
    .find((name) => {
      const definition = new RegExp(`\\bclass [\\w:]*${name.replace(/.*:/, "")}\\b`);
      return !LEAVES_BODIES.test(name) && !own.some((text) => definition.test(text));
    });
}
