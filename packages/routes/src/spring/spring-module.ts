import { declareSuccesses } from "../interpreter/responses.js";
import { type Handler, type HandlerResponse, type Middleware, type Sources, UNKNOWN } from "../route.js";
import { findAnnotation, listAnnotated, listOverrides } from "./annotations.js";
import { findBeanCondition, type Limits } from "./conditions.js";
import {
  type ErrorHandling,
  listAdvice,
  listExceptionHandlers,
  listUnseenFailures,
  resolveExceptions,
} from "./exceptions.js";
import { describeType } from "./jackson.js";
import { type Annotation, type JavaType, type Method, placeOf } from "./java/declarations.js";
import type { JavaProgram } from "./java/program.js";
import { translatePath } from "./mappings.js";
import { describeRefusals, listChildren, listMiddleware } from "./middleware.js";
import { describeRequest } from "./request.js";
import { readResponses } from "./responses.js";
import { findModule, readSettings, type Settings } from "./settings.js";
import type { Wiring } from "./wiring.js";

/** What holds for every controller of one Maven or Gradle module. */
export class SpringModule {
  private readonly settings: [Settings, ...Settings[]];
  private readonly handling: ErrorHandling;
  private readonly hasOwnProblemDetails: boolean;
  private readonly inheritingAdvice: JavaType[];
  private middleware: Middleware[] | undefined;

  constructor(
    private readonly folder: string,
    sources: Sources,
    program: JavaProgram,
    private readonly wiring: Wiring,
  ) {
    const { project } = program;
    this.settings = readSettings(sources, folder);
    const [settings] = this.settings;
    const apps = listAnnotated(["SpringBootApplication"], project).map(({ file }) => findModule(file.path));
    const isOfAnotherApp = (module: string): boolean =>
      module !== folder && apps.includes(module) && apps.includes(folder);
    const advice = listAdvice(project).filter(({ file }) => !isOfAnotherApp(findModule(file.path)));
    this.hasOwnProblemDetails = listChildren(["ResponseEntityExceptionHandler"], project).length > 0;
    const isEnabled = ["mvc", "webflux"].some(
      (stack) => settings.get(`spring.${stack}.problemdetails.enabled`) === "true",
    );
    const global = advice.flatMap((type) => {
      const mayBeAbsent = findBeanCondition(type, settings, program) !== undefined;
      return listExceptionHandlers(type, project).map((one) => ({
        ...one,
        isSelective: one.isSelective || mayBeAbsent,
      }));
    });
    this.handling = { program, settings, local: [], global, hasProblemDetails: isEnabled || this.hasOwnProblemDetails };
    this.inheritingAdvice = advice.filter((type) =>
      project.listOutsideParents(type).some(({ isForeign }) => isForeign),
    );
  }

  /** The whole path with no profile active, and the others that a profile or a prefix may make of it. */
  place(path: string): { usual: string; others: string[] } {
    const prefixes = this.wiring.prefixes.filter(({ module }) => module === this.folder);
    const [first] = prefixes;
    const build = (settings: Settings, prefix: string): string =>
      translatePath(`${settings.prefix}/${settings.expand(`${prefix}/${path}`)}`);
    const certain = first?.isCertain ? first.path : "";
    const usual = build(this.settings[0], certain);
    const possible = [certain, ...this.wiring.prefixes.map((prefix) => prefix.path)];
    const others = new Set(this.settings.flatMap((settings) => possible.map((prefix) => build(settings, prefix))));
    others.delete(usual);
    return { usual, others: [...others] };
  }

  findCondition(type: JavaType): Annotation | undefined {
    return findBeanCondition(type, this.settings[0], this.handling.program);
  }

  readHandler(type: JavaType, methods: [Method, ...Method[]], limits: Limits): Handler {
    const { program } = this.handling;
    const { project } = program;
    const handling = { ...this.handling, local: listExceptionHandlers(type, project) };
    const { result, run } = program.machine.observe(() => {
      for (const group of listOverrides(type, project))
        if (findAnnotation(group, /^ModelAttribute$/, project)) program.invoke(group[0], type);
      return { given: readResponses(methods, type, [], program), failures: resolveExceptions(handling) };
    });
    const { given, failures } = result;
    const responses = [...given, ...failures.responses];
    const statuses = methods[0].parameters.length > 0 ? [400, 405, 406, 413, 415] : [405, 406];
    const place = placeOf(methods[0], methods[0].owner);
    this.middleware ??= [
      ...listUnseenFailures(this.handling),
      ...this.wiring.middleware,
      ...listMiddleware(this.handling),
      ...this.inheritingAdvice.map(({ name }) => ({ name: `the advice ${name}`, responses: null })),
    ];
    const middleware = [
      ...failures.middleware,
      ...listUnseenFailures({ ...handling, global: [] }),
      ...this.middleware,
      // An advice that extends Spring's own often answers a failed validation with 422 and a code.
      describeRefusals(
        "Spring's binding and validation",
        this.hasOwnProblemDetails ? [...statuses, 422] : statuses,
        this.hasOwnProblemDetails,
        place,
      ),
    ];
    const [broken] = project.broken.keys();
    if (broken !== undefined) middleware.push({ name: `${broken}, which could not be read,`, responses: null });
    const mayRefuse = ({ status }: HandlerResponse): boolean => status === null || status === 400 || status === 422;
    const checksByHand = run.hidden !== null || failures.middleware.length > 0 || responses.some(mayRefuse);
    const declared = this.readDeclared(methods, given, checksByHand, limits);
    const { rewriter } = this.wiring;
    return { ...declared, responses, hidden: run.hidden, middleware, rewriter, comparedTexts: [...run.comparedTexts] };
  }

  private readDeclared(
    methods: [Method, ...Method[]],
    given: HandlerResponse[],
    checksByHand: boolean,
    { takesJson, givesJson }: Limits,
  ): Pick<Handler, "request" | "declared"> {
    const { program, settings } = this.handling;
    const [{ returnType, parameters, owner }] = methods;
    const place = placeOf(methods[0], owner);
    const reading = {
      program,
      naming: this.wiring.setsNaming ? UNKNOWN : (settings.get("spring.jackson.property-naming-strategy") ?? ""),
      hasOwnSerializers:
        this.wiring.hasOwnSerializers ||
        settings.get("spring.jackson.serialization.write-dates-as-timestamps") === "true",
    };
    const isRewritten =
      !givesJson ||
      this.wiring.wrapsResponses ||
      listChildren(["ResponseBodyAdvice"], program.project).length > 0 ||
      findAnnotation(methods, /^JsonView$/, program.project);
    const shape = isRewritten
      ? {}
      : describeType(returnType, { file: owner.file }, { ...reading, direction: "response" });
    const isDocument =
      shape.types?.every((type) => type === "object" || type === "array") &&
      returnType.args[0]?.name !== "Map" &&
      !returnType.name.endsWith("Map");
    // Code that cannot be read may throw, but it changes the status only through the servlet response.
    const takesResponse = parameters.some(({ type }) => /Response$|Exchange$/.test(type.name));
    const successes = (takesResponse ? undefined : declareSuccesses(given, place)) ?? [];
    if (isRewritten) for (const response of given) Object.assign(response, { shape: undefined, fields: undefined });
    const request = describeRequest(methods, { ...reading, direction: "request", hasAllRules: !checksByHand });
    const isBodyRead =
      takesJson && listChildren(["RequestBodyAdvice", "RequestBodyAdviceAdapter"], program.project).length === 0;
    return {
      request: isBodyRead || request.body === undefined ? request : { ...request, body: {} },
      declared: [...successes, ...(isDocument ? [{ status: null, shape, place }] : [])],
    };
  }
}
