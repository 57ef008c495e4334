// Middleware, filters and formatters that may rewrite a body.
import type { Rewrites } from "../declarations/responses.js";
import type { CSharpProject } from "./csharp-project.js";

/** Code that swaps the stream only to log it copies it back, and writes nothing of its own. */
const WRITES_STREAM =
  /^(?=[\s\S]*\bResponse\.Body\s*=[^=])[\s\S]*\.(WriteAsJsonAsync|WriteAsync|SerializeAsync|Write)\(/i;
const WRITES_REQUEST = /\bRequest\.Body\s*=[^=]|:\s*\w*(Json|Text)InputFormatter\b/i;
const WRAPS_RESULT =
  /(Result(Filter|Executing)|ActionExecuted|ActionExecutionDelegate)[\s\S]*(\.Value\s*=[^=]|\.Value\b[\s\S]*\.Result\s*=[^=]|\.Result\s*=[^=;]*\.Value\b)|Result(Filter|Executing)[\s\S]*\.Result\s*=\s*new \w*(Object|Json)Result|UseApiResponseAndExceptionWrapper|:\s*(\w*JsonOutputFormatter|ObjectResultExecutor)\b/;
/** An endpoint filter that keeps the result, and returns something that is made of it. */
const WRAPS_ENDPOINT = /EndpointFilter[\s\S]*?\b(\w+) = await next\([\s\S]*\breturn (?!\1;)[^;]*[({=,]\s*\w/;
const SWAPS_STREAM = /^(?![\s\S]*\.CopyTo(Async)?\()[\s\S]*\bResponse\.Body\s*=[^=]/;
const ADDS_MIDDLEWARE = /(?:\.UseMiddleware<|\bFilters\.Add(?:<|\(new |\(typeof\()|\bapp\s*\.(?=Use[A-Z]\w*\())(\w+)/g;
/** A library's registration that adds a filter around every result. */
const ADDS_WRAPPER =
  /(?<=\.)Add(Abp|JsonApi|\w*(Unif(y|ied)Result|(Response|Result|Api|Auto)Wrap|Envelope|ApiRes(ponse|ult))\w*)(?=[(<])/g;
const LEAVES_BODIES =
  /^(Use(Routing|Endpoints|Mvc\w*|Authentication|Authorization|Cors|Hsts|HttpsRedirection|\w*Files|FileServer|Spa|\w*Exception\w*|StatusCodePages\w*|ProblemDetails|\w*Swagger\w*|OpenApi|ReDoc|\w*Logging|\w*RateLimit\w*|Response(Caching|Compression)|Request\w+|OutputCache|\w*Headers|Session|CookiePolicy|Antiforgery|WebSockets|PathBase|When|Middleware|MigrationsEndPoint|IdentityServer|\w*Health\w*|\w*Metric\w*|Hangfire\w*|Sentry\w*|OpenTelemetry\w*|WebAssemblyDebugging)|(Authorize|Produces|Consumes|AutoValidate|RequireHttps|ResponseCache)\w*)$/;

export function findRewrites(isController: boolean, { files }: CSharpProject): Rewrites {
  const has = (pattern: RegExp): boolean => files.search(pattern).length > 0;
  const added = files
    .search(/\.Use[A-Z]|\bFilters\.Add/)
    .flatMap((file) => [...files.read(file).matchAll(ADDS_MIDDLEWARE)].map(([, name = ""]) => name));
  const isOwn = (name: string): boolean => has(new RegExp(`\\bclass ${name}\\b|\\b${name}\\(\\s*this `));
  const wrappers = files
    .search(new RegExp(ADDS_WRAPPER.source))
    .flatMap((file) => files.read(file).match(ADDS_WRAPPER) ?? []);
  return {
    request: has(WRITES_REQUEST),
    response:
      wrappers.some((name) => !isOwn(name)) ||
      has(WRITES_STREAM) ||
      has(WRAPS_ENDPOINT) ||
      (isController && has(WRAPS_RESULT)),
    suspect: files.search(SWAPS_STREAM)[0] ?? added.find((name) => !LEAVES_BODIES.test(name) && !isOwn(name)),
  };
}
