// When a bean exists, and which requests a mapping takes besides by method and path.
import { textsOf } from "../interpreter/values.js";
import { UNKNOWN } from "../route.js";
import { readAttribute } from "./annotations.js";
import { type Annotation, type JavaType, nameConstant } from "./java/declarations.js";
import type { JavaProgram } from "./java/program.js";
import type { Settings } from "./settings.js";

export interface Limits {
  /** Why only some requests for its method and path get to it. */
  condition?: string;
  takesJson: boolean;
  givesJson: boolean;
}

const JSON_TYPE = /json|\*|^ALL(_VALUE)?$/i;
const FORM_TYPE = /form.(data|urlencoded)|multipart/i;

/** The annotation that may keep a bean from being made. One that holds with the app's own settings does not count. */
export function findBeanCondition(type: JavaType, settings: Settings, program: JavaProgram): Annotation | undefined {
  const pending = new Set(type.annotations);
  for (const annotation of pending) {
    if (/^(Profile|Conditional(On\w+)?)$/.test(annotation.name) && !holds(annotation, settings, program))
      return annotation;
    for (const meta of program.project.resolve(annotation.name, annotation.owner.file)?.annotations ?? [])
      pending.add(meta);
  }
  return undefined;
}

function holds(annotation: Annotation, settings: Settings, program: JavaProgram): boolean {
  const read = (...names: string[]): string[] => readAttribute(annotation, names, program).flatMap(textsOf);
  if (annotation.name === "Profile") {
    const get = (key: string): string[] =>
      settings
        .get(`spring.profiles.${key}`)
        ?.split(",")
        .map((name) => name.trim())
        .filter(Boolean) ?? [];
    const named = [...get("active"), ...get("include")];
    const chosen = [named, get("default"), ["default"]].find((names) => names.length > 0) ?? [];
    const active = [...chosen, ...chosen.flatMap((name) => get(`group.${name}`))];
    const isKnown = !active.some((name) => name.includes(UNKNOWN));
    const fits = (term: string): boolean => {
      const [, not, name = ""] = /^\s*(!?)\s*([\w.-]+)\s*$/.exec(term) ?? [];
      return not === "" ? active.includes(name) : not === "!" && isKnown && !active.includes(name);
    };
    return read("value").some(
      (text) => !text.includes("(") && text.split("|").some((all) => all.split("&").every(fits)),
    );
  }
  if (!/^ConditionalOn(Boolean)?Property$/.test(annotation.name))
    return annotation.name === "ConditionalOnWebApplication" && annotation.attributes.size === 0;
  const [prefix = ""] = read("prefix");
  const [wanted = annotation.name.includes("Boolean") ? "true" : ""] = read("havingValue");
  return read("name", "value").every((name) => {
    const key = prefix === "" ? name : `${prefix.replace(/\.$/, "")}.${name}`;
    const value = settings.get(key)?.toLowerCase();
    if (`${key}${value}`.includes(UNKNOWN)) return false;
    if (value === undefined) return read("matchIfMissing")[0] === "true";
    return wanted === "" ? value !== "false" : value === wanted.toLowerCase();
  });
}

/** `params` and `headers` of the class and the method add up. A method's media types replace those of its class. */
export function readLimits(mappings: Annotation[], program: JavaProgram): Limits {
  const read = (mapping: Annotation, name: string): string[] =>
    (mapping.attributes.get(name) ?? []).flatMap((expr) =>
      textsOf(program.evaluate(expr, mapping.owner)).map((text) =>
        text.includes(UNKNOWN) ? nameConstant(expr) : text,
      ),
    );
  const readTypes = (names: string[], header: RegExp): string[] =>
    mappings
      .map((one) => [
        ...names.flatMap((name) => read(one, name)),
        ...read(one, "headers").filter((text) => header.test(text)),
      ])
      .findLast((types) => types.length > 0) ?? ["*/*"];
  const allows = (types: string[], pattern: RegExp): boolean =>
    types.some((type) => (type.startsWith("!") ? !pattern.test(type) : pattern.test(type)));
  const consumes = readTypes(["consumes", "contentType"], /^content-type=/i);
  const takesJson = allows(consumes, JSON_TYPE);
  // A request that lacks a parameter meets `!name`.
  const limiting = ["params", "headers", "version"].find((name) =>
    mappings.some((one) =>
      read(one, name).some(
        (text) => !/^!|!=/.test(text) && !(name === "headers" && /^(accept|content-type)=/i.test(text)),
      ),
    ),
  );
  const limit = limiting ?? (takesJson || allows(consumes, FORM_TYPE) ? undefined : "consumes");
  return {
    condition: limit && `its mapping takes only the requests that fit its \`${limit}\``,
    takesJson,
    givesJson: allows(readTypes(["produces", "accept"], /^accept=/i), JSON_TYPE),
  };
}
