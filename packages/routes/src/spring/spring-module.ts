import type { Handler, Middleware, Sources } from "../route.js";
import { findAnnotation, listAnnotated, listOverrides } from "./annotations.js";
import { readAnswers } from "./answers.js";
import {
  type ErrorHandling,
  listAdvice,
  listExceptionHandlers,
  listUnseenFailures,
  resolveException,
} from "./exceptions.js";
import { invoke } from "./java/calls.js";
import type { JavaType, Method } from "./java/declarations.js";
import type { JavaProject } from "./java/java-project.js";
import { Trace } from "./java/trace.js";
import { makeInstance, placeOf } from "./java/values.js";
import { translatePath } from "./mappings.js";
import { describeRefusals, listChildren, listMiddleware } from "./middleware.js";
import { findModule, readSettings, type Settings } from "./settings.js";
import type { Wiring } from "./wiring.js";

/** What holds for every controller of one Maven or Gradle module. */
export class SpringModule {
  private readonly settings: [Settings, ...Settings[]];
  private readonly handling: ErrorHandling;
  private readonly hasOwnProblemDetails: boolean;
  private readonly middleware: Middleware[];

  constructor(
    private readonly folder: string,
    sources: Sources,
    project: JavaProject,
    private readonly wiring: Wiring,
  ) {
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
    const global = advice.flatMap((type) => listExceptionHandlers(type, project));
    this.handling = { project, settings, local: [], global, hasProblemDetails: isEnabled || this.hasOwnProblemDetails };
    const inheriting = advice.filter((type) => project.listOutsideParents(type).some(({ isForeign }) => isForeign));
    this.middleware = [
      ...wiring.middleware,
      ...listMiddleware(this.handling),
      ...inheriting.map(({ name }) => ({ name: `the advice ${name}`, responses: null })),
    ];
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

  readHandler(type: JavaType, methods: [Method, ...Method[]]): Handler {
    const { project } = this.handling;
    const handling = { ...this.handling, local: listExceptionHandlers(type, project) };
    const trace = new Trace(project);
    for (const group of listOverrides(type, project))
      if (findAnnotation(group, /^ModelAttribute$/, project))
        invoke(group[0], makeInstance(type.name, { type }), [], trace);
    const responses = readAnswers(methods, type, [], trace);
    const outcomes = trace.thrown.map((thrown) => resolveException(thrown, handling));
    const statuses = methods[0].parameters.length > 0 ? [400, 405, 406, 413, 415] : [405, 406];
    const place = placeOf(methods[0], methods[0]);
    const middleware = [
      ...outcomes.flatMap((outcome) => outcome.middleware),
      ...listUnseenFailures(handling),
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
    if (broken !== undefined) middleware.push({ name: `${broken}, which does not parse,`, responses: null });
    const { hidden, comparedTexts } = trace;
    return {
      responses: [...responses, ...outcomes.flatMap((outcome) => outcome.responses)],
      hidden,
      middleware,
      comparedTexts,
    };
  }
}
