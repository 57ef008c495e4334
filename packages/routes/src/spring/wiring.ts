// What an app sets up in code or by a dependency, beside its annotated controllers.
import type { TreeNode } from "@gatewright/syntax";
import { textsOf } from "../interpreter/values.js";
import { type Doubt, type Middleware, type Place, type Sources, UNKNOWN } from "../route.js";
import { lowerExpression } from "./java/lower-expression.js";
import type { JavaProgram } from "./java/program.js";
import { findBodyLibrary } from "./libraries.js";
import { describeRefusals } from "./middleware.js";
import { findModule } from "./settings.js";

export interface Wiring {
  doubts: Doubt[];
  middleware: Middleware[];
  /** A filter that may change bodies. */
  rewriter?: string;
  /** A library puts every response into an envelope. */
  wrapsResponses?: boolean;
  /** Code configures Jackson, or replaces it. */
  setsNaming: boolean;
  hasOwnSerializers: boolean;
  /** Set in code. An uncertain one may hold for some controllers only. */
  prefixes: { module: string; path: string; isCertain: boolean }[];
}

const UNFOLLOWED: [RegExp, string][] = [
  [/\bRouterFunctions?\b|\b(?:coRouter|router)\s*\{/, "functional routes are not followed"],
  [
    /\bregisterMapping\(|\bServletRegistrationBean\b|@WebServlet\b|\bRouteLocator\b/,
    "routes registered in code are not followed",
  ],
  [/\bextends\s+RequestMappingHandlerMapping\b|\.setContextPath\(/, "paths that are changed in code are not followed"],
  [
    /@RepositoryRestResource\b|spring-boot-starter-data-rest/,
    "Spring Data REST makes routes that source does not show",
  ],
];
const KOTLIN_MAPPING = /@(?:\w+Mapping|(?:Rest)?Controller)\b|\baddPathPrefix\b/;
const UNREAD_MIDDLEWARE =
  /\bFilterRegistrationBean\b|\b(?:new\s+|:\s*)\w*(?:HandlerInterceptor|OncePerRequestFilter)\b|\bnew\s+(?:Default)?ErrorAttributes\b|\b(?:Web)?Filter\s+\w+\s*\(/;
const WRAPS_BODIES =
  /\b(?:new|extends)\s+\w*(?:Response|Request)(?:Wrapper|Decorator)\b(?<=(?:Servlet|Caching|Http)\w+)|\bHandlerMethodReturnValueHandler\b|\bFilterRegistrationBean<(?!>|Cors|Forwarded|Character|\w*Logging)/;
const SECURITY =
  /\bSecurity(?:Web)?FilterChain\b|@(?:Enable\w*Security|PreAuthorize|Secured|RolesAllowed)\b|starter-(?:security|oauth2)/;
const PATH_SETTERS =
  /\b(addPathPrefix|loginProcessingUrl|logoutUrl|setFilterProcessesUrl|addViewController|addRedirectViewController)\b/;
const FOR_EVERY_CONTROLLER = /->\s*true$|(?:forAnnotation|isAnnotationPresent)\(\s*RestController\.class\s*\)$/;
const SETS_NAMING =
  /[pP]ropertyNamingStrategy\(|\b(addMixIn|mixIn|setVisibility)\(|(Gson|FastJson)HttpMessageConverter/;
const ADDS_SERIALIZERS =
  /\b(addSerializer|serializerByType|JsonComponent|WRITE_DATES_AS_TIMESTAMPS)\b|\bObjectMapper \w+\(/;
const BUILD_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|(\/\/.*|\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->)/g;

export function readWiring(sources: Sources, program: JavaProgram): Wiring {
  const { project } = program;
  const wiring: Wiring = { doubts: [], middleware: [], prefixes: [], setsNaming: false, hasOwnSerializers: false };
  const doubt = (path: string, reason: string, place: Place): void => {
    wiring.doubts.push({ methods: null, path, reason, place });
  };
  const files = [
    ...sources.files.filter((file) => /\.(java|kt)$/.test(file)),
    ...sources.projectFiles.filter((file) => BUILD_FILE.test(file)),
  ];
  for (const file of files) {
    const text = sources
      .read(file)
      .replace(STRING_OR_COMMENT, (whole, comment) => comment?.replace(/[^\n]/g, "") ?? whole);
    const when = (pattern: RegExp, note: (place: Place) => void): void => {
      const index = text.search(pattern);
      if (index !== -1) note({ file, line: text.slice(0, index).split("\n").length });
    };
    const addUnread = (name: string): number => wiring.middleware.push({ name, responses: null });
    for (const [pattern, reason] of UNFOLLOWED) when(pattern, (place) => doubt(UNKNOWN, reason, place));
    when(/\b(?:javax|jakarta)\.ws\.rs\b/, (place) => {
      for (const path of listResourcePaths(text)) doubt(path, "JAX-RS resources are not followed", place);
    });
    when(UNREAD_MIDDLEWARE, () => addUnread(`the middleware set up in ${file}`));
    when(WRAPS_BODIES, () => {
      wiring.rewriter ??= `the middleware in ${file}`;
    });
    const library = BUILD_FILE.test(file) ? findBodyLibrary(text, sources.projectFiles) : undefined;
    if (library !== undefined) wiring.rewriter ??= `the library ${library.name}`;
    wiring.wrapsResponses ||= library?.wraps || text.includes("@EnableGracefulResponse");
    when(SECURITY, (place) => wiring.middleware.push(describeRefusals("Spring Security", [401, 403], true, place)));
    when(/starter-actuator/, (place) => doubt(`${UNKNOWN}/actuator/${UNKNOWN}`, "Actuator may serve it", place));
    // A cache has a mapper of its own.
    if (!text.includes("Redis")) {
      wiring.setsNaming ||= SETS_NAMING.test(text) && !keepsOwnMapper(file, text, sources);
      wiring.hasOwnSerializers ||= ADDS_SERIALIZERS.test(text);
    }
    if (file.endsWith(".kt")) {
      when(KOTLIN_MAPPING, (place) => doubt(UNKNOWN, "Kotlin source is not read", place));
      when(/ControllerAdvice\b/, () => addUnread(`the advice in ${file}`));
    }
    const [owner] = PATH_SETTERS.test(text) ? (project.load(file)?.types ?? []) : [];
    if (owner === undefined) continue;
    for (const { name, args, line } of listPathSetters(project.readTree(file))) {
      const [only = UNKNOWN, other] = textsOf(program.evaluate(lowerExpression(args[0]), owner));
      const path = other === undefined ? only : UNKNOWN;
      if (name !== "addPathPrefix") doubt(`${UNKNOWN}/${path}`, `${name}() may serve it`, { file, line });
      else
        wiring.prefixes.push({
          module: findModule(file),
          path,
          isCertain: FOR_EVERY_CONTROLLER.test(args[1]?.text ?? ""),
        });
    }
  }
  return wiring;
}

/** A resource serves only what lies below the path of its class. A client's interface serves nothing. */
function listResourcePaths(text: string): string[] {
  if (text.includes("@RegisterRestClient")) return [];
  const paths = [...text.matchAll(/^@Path\((?:"([^"{]*)"\))?/gm)].map(([, path]) => path);
  const isPlain =
    paths.length > 0 && !paths.includes(undefined) && text.match(/\b(class|interface)\s+[A-Z]/g)?.length === 1;
  return isPlain ? paths.map((path) => `${UNKNOWN}/${path}/${UNKNOWN}`) : [UNKNOWN];
}

/** It makes a mapper for itself, as a client of another service does, and no configuration hands that to Spring. */
function keepsOwnMapper(file: string, text: string, { files, read }: Sources): boolean {
  const name = new RegExp(`\\b${/(\w*)\.\w+$/.exec(file)?.[1]}\\b`);
  const handsOver = (code: string): boolean =>
    /@Bean\b|\bWebMvcConfigur/.test(code) && /\b(Object|Json)Mapper|MessageConverter/.test(code) && name.test(code);
  return (
    /\bnew\s+ObjectMapper\(|\bJsonMapper\.builder\(/.test(text) &&
    !files.some((other) => /\.(java|kt)$/.test(other) && handsOver(read(other)))
  );
}

function listPathSetters(root: TreeNode): { name: string; args: TreeNode[]; line: number }[] {
  return [...root.walk()]
    .filter(({ type }) => type === "method_invocation")
    .map((call) => ({
      name: call.field("name")?.text ?? "",
      args: call.field("arguments")?.parts ?? [],
      line: call.line,
    }))
    .filter(({ name }) => PATH_SETTERS.test(name));
}
