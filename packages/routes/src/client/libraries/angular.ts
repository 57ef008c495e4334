import { UNKNOWN } from "../../path-pattern.js";
import { construct } from "../../script/run/classes.js";
import type { Machine } from "../../script/run/machine.js";
import { readKey } from "../../script/run/members.js";
import { concatenate } from "../../script/run/operators.js";
import { ARGUMENT, type ClassValue, is, type Value } from "../../script/run/value.js";
import type { Recorder } from "../recorder.js";

const SENDS = /^@angular\/common\/http\.HttpClient\.(get|post|put|patch|delete|head|options|request)$/;
/** An interceptor that does this mostly puts a base before the URL. */
export const CHANGES_URL = /\.clone\(\s*\{[^}]*\burl\b/;

export function installAngular(recorder: Recorder, injector: Injector, hasUnknownBase: boolean): void {
  const { machine } = recorder;
  machine.libraries.push(({ name }, args, site) => {
    if (name === "@angular/core.inject") return { value: injector.get(args[0]) };
    const verb = SENDS.exec(name)?.[1];
    if (verb === undefined) return null;
    const [method, url, ...rest] = verb === "request" ? args : [verb, ...args];
    const hasBody = /^(post|put|patch)$/.test(verb);
    const options = rest[Number(hasBody)];
    const request = {
      method,
      url: hasUnknownBase ? concatenate([UNKNOWN, url]) : url,
      body: hasBody ? rest[0] : readKey(machine, options, "body"),
      query: readKey(machine, options, "params"),
    };
    const response = recorder.record(request, site);
    recorder.raiseFailure(response, site);
    return { value: response };
  });
}

/** Gives a class what its constructor's types name, as Angular does: a library's service, or one of the project's. */
export class Injector {
  private readonly instances = new Map<ClassValue, Value>();

  constructor(private readonly machine: Machine) {}

  listArguments({ code, scope, parent }: ClassValue): Value[] | undefined {
    if (code.decorators.length === 0) return undefined;
    const params = code.members.find(({ key }) => key === "constructor")?.params;
    if (params === undefined) return is(parent, "class") ? this.listArguments(parent) : undefined;
    return params.map(({ type }) =>
      type.is === "name" ? this.get(this.machine.modules.readName(scope.module.file, type.name)) : ARGUMENT,
    );
  }

  get(type: Value): Value {
    if (!is(type, "class")) return is(type, "external") ? type : ARGUMENT;
    if (!this.instances.has(type)) {
      // Two services may need each other.
      this.instances.set(type, ARGUMENT);
      const site = { file: type.scope.module.file, line: type.code.line, label: type.code.name };
      this.instances.set(type, construct(this.machine, type, this.listArguments(type) ?? [], site));
    }
    return this.instances.get(type);
  }
}
