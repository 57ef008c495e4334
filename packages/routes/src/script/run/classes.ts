import type { ClassCode } from "../lower/code.js";
import { call, callFunction } from "./call.js";
import { createClosure, evaluate } from "./evaluate.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import { type ClassValue, type FunctionValue, is, type ObjectValue, OPAQUE, type Site, type Value } from "./value.js";
import { readVariable } from "./variables.js";

/** Holds the class whose constructor is running, for `super()` to find. */
const OWN_CLASS = "own class";

export function createClass(machine: Machine, code: ClassCode, outer: Scope): ClassValue {
  const parent = code.parent === null ? undefined : evaluate(machine, code.parent, outer);
  const scope = outer.enter("block");
  const type: ClassValue = { kind: "class", code, scope, parent, methods: new Map(), props: new Map() };
  machine.declare(scope, code.name, type);
  machine.declare(scope, OWN_CLASS, type);
  machine.declare(scope, "super", parent);
  machine.declare(scope, "this", type);
  for (const { key, value, kind, isStatic } of code.members) {
    if (isStatic) type.props.set(key, evaluate(machine, value, scope));
    else if (kind === "method" && value.op === "function") {
      machine.methodNames.add(key);
      const method = createClosure(machine, value, scope);
      if (method.code.form === "getter" && code.parent !== null) machine.getterNames.add(key);
      type.methods.set(key, Object.assign(method, { owner: type }));
    }
  }
  machine.classes.push(type);
  return type;
}

export function construct(machine: Machine, type: ClassValue | FunctionValue, args: Value[], site: Site): Value {
  const instance = machine.createObject();
  if (type.kind === "function") {
    instance.rest = OPAQUE;
    return callFunction(machine, type, args, site, instance) ?? instance;
  }
  instance.madeBy = type;
  instance.place = site;
  initialise(machine, type, instance, args, site);
  return instance;
}

export function callSuper(machine: Machine, scope: Scope, args: Value[], site: Site): undefined {
  const type = readVariable(machine, OWN_CLASS, scope);
  const instance = readVariable(machine, "this", scope);
  if (is(type, "class") && is(instance, "object")) inherit(machine, type, instance, args, site);
}

function initialise(machine: Machine, type: ClassValue, instance: ObjectValue, args: Value[], site: Site): void {
  const own = type.methods.get("constructor");
  if (own === undefined) {
    inherit(machine, type, instance, args, site);
    return;
  }
  if (type.parent === undefined) {
    // Fields may use `constructor(private loans)`, which TypeScript sets first.
    for (const [index, param] of own.code.params.entries()) {
      if (param.op === "name" && type.code.members.some(({ kind }) => kind === "field"))
        instance.props.set(param.name, args[index]);
    }
    setFields(machine, type, instance);
  }
  callFunction(machine, own, args, site, instance);
}

function inherit(machine: Machine, type: ClassValue, instance: ObjectValue, args: Value[], site: Site): void {
  const { parent } = type;
  if (is(parent, "class")) {
    initialise(machine, parent, instance, args, site);
  } else if (parent !== undefined) {
    const base = call(machine, parent, args, site);
    if (is(base, "object"))
      Object.assign(instance, {
        props: new Map([...instance.props, ...base.props]),
        families: base.families,
        rest: base.rest,
      });
    else instance.rest = base;
  }
  setFields(machine, type, instance);
}

function setFields(machine: Machine, type: ClassValue, instance: ObjectValue): void {
  const scope = type.scope.enter("function");
  machine.declare(scope, "this", instance);
  for (const { key, value, kind, isStatic } of type.code.members) {
    if (kind === "field" && !isStatic) instance.props.set(key, evaluate(machine, value, scope));
  }
}
